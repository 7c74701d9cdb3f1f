"""A backup about to be restored: what it holds, and what it would do to a table that is here."""

from collections.abc import Callable

from stormtable.formats.saves.backup import seats_in
from stormtable.game.core import table_comparison
from stormtable.game.core.journal import Journal
from stormtable.rules.errors import Illegal
from stormtable.rules.skills import SYSTEM_NAMES
from stormtable.rules.words import counted, listed
from stormtable.ui import markup as h
from stormtable.ui.app import App
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node

_MOST_DIFFERENCES = 20
_STANDINGS = {
    "same": "The backup has the same play as {name}, which is here already.",
    "older": "The backup is older than {name}, which was last played on {when}.",
    "newer": "The backup is newer than {name}, which was last played on {when}.",
    "parted": "The backup and {name}, last played on {when}, have each gone their own way.",
}


class BackupPreview:
    def __init__(self, app: App, backup: Journal) -> None:
        self._app, self._backup = app, backup
        self._stored: tuple[Journal, int] | None = None
        self._has_looked = False

    async def look(self) -> None:
        """Finds a stored table with the backup's id."""
        storage, table_id = self._app.storage, self._backup.game.table.id
        if not storage.trouble:
            for slot, journal in (await storage.others()).items():
                if slot.head and slot.head.table == table_id:
                    self._stored = self._stored or (journal, slot.head.saved)
        self._has_looked = True

    @property
    def _twin(self) -> tuple[Journal, int] | None:
        """That table, and when it was last played."""
        app = self._app
        is_open = app.game.table.id == self._backup.game.table.id
        return (app.journal, app.storage.last_played) if is_open else self._stored

    def paint(self, restore: Callable[[str], None]) -> Node:
        game, log = self._backup.game, self._backup.log
        names = [f"{c.name} ({c.possibilities})" for c in game.characters.values()]
        when = f", the last on {self._app.host.local_time(log[-1].at)}" if log else ""
        about = [
            f"{SYSTEM_NAMES[game.table.system]}, in {game.zone.name}",
            f"{counted(len(names), 'character')}{': ' if names else ''}{listed(names)}",
            f"{counted(len(log), 'entry')} in the log{when}",
        ]
        if seats_in(self._backup):
            about.append("The players' seats and their keys. Start sharing, and their links work.")
        offer = self._has_looked and self._offer(restore)
        return [w.headline(f"A backup of {game.table.name}"), w.bullets(about), offer]

    def _offer(self, restore: Callable[[str], None]) -> Node:
        twin = self._twin
        standing = (
            table_comparison.compare_histories(self._backup, twin[0]) if twin else "unrelated"
        )
        if twin is None or standing == "unrelated":
            return [
                w.hint("It opens as another table. No table here changes."),
                w.buttons(w.button("Restore this backup", restore, style="primary")),
            ]
        here, played = twin
        name, when = here.game.table.name, self._app.host.local_time(played)
        loses_play = standing in ("older", "parted")
        changes = table_comparison.table_differences(here, self._backup)
        if len(changes) > _MOST_DIFFERENCES:
            changes[_MOST_DIFFERENCES:] = [f"And {len(changes) - _MOST_DIFFERENCES} more"]
        styles = ("", "primary") if loses_play else ("primary", "")
        return [
            (w.warning if loses_play else w.hint)(
                _STANDINGS[standing].format(name=name, when=when)
            ),
            bool(changes) and [h.h2[f"What would change at {name}"], w.bullets(changes)],
            w.buttons(
                w.button(
                    "Restore this backup", restore, None, styles[0], f"{name} is put away as a copy"
                ),
                w.button(
                    "Keep both", restore, "both", styles[1], "The backup opens as another table"
                ),
            ),
        ]

    def to_restore(self, keeps_both: bool) -> Journal:
        if not self._has_looked:
            raise Illegal("Your tables have not been read yet. Choose the backup again.")
        backup, twin = self._backup, self._twin
        if twin and (
            keeps_both or table_comparison.compare_histories(backup, twin[0]) == "unrelated"
        ):
            ending = " (backup)" if backup.game.table.name == twin[0].game.table.name else ""
            return table_comparison.as_separate_table(backup, self._app.host.new_id(), ending)
        return backup
