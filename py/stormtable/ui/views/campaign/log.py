"""`#log`: everything that happened, a page at a time, newest first."""

from itertools import islice

from stormtable.formats.fields import Draft, Flag, Text
from stormtable.game.state import Entry
from stormtable.ui.components import choosers
from stormtable.ui.components import widgets as w
from stormtable.ui.components.log_lines import log_line
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

WHO, LEDGER_ONLY = Text("who"), Flag("ledger-only")
_PAGE = 40


class LogView(View):
    name, title = "log", "Log"
    inputs = (WHO, LEDGER_ONLY)
    _page = 0

    def enter(self, carried: Draft) -> None:
        self._page = 0

    def typed(self, name: str, text: str, finished: bool) -> None:
        self._page = 0
        super().typed(name, text, finished)

    def _who(self) -> str:
        return WHO(self.draft) if WHO(self.draft) in self.game.characters else ""

    def _entries(self, count: int = _PAGE) -> list[tuple[int, Entry]]:
        log, who, ledger = self.app.journal.log, self._who(), LEDGER_ONLY(self.draft)
        newest = zip(range(len(log) - 1, -1, -1), reversed(log), strict=True)
        wanted = ((at, e) for at, e in newest if who in ("", e.who) and (e.amount or not ledger))
        return list(islice(wanted, self._page * _PAGE, self._page * _PAGE + count))

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        roster = choosers.roster_of(self.game.characters.values())
        screen.regions["log-who"] = choosers.who_options(roster, "Everyone")
        screen.values["who"] = self._who()

    def answer(self, screen: Screen) -> Node:
        entries, host = self._entries(_PAGE + 1), self.app.host
        today = host.local_time(host.now())[:11]
        screen.regions["log-entries"] = "".join(
            log_line(at, entry, host.local_time(entry.at).removeprefix(today))
            for at, entry in entries[:_PAGE]
        )
        screen.flag("newer", self._page)
        screen.flag("older", len(entries) > _PAGE)
        return not entries and w.hint("Nothing yet. Every roll and every change will be here.")

    def do_turn(self, by: str) -> None:
        self._page = max(0, self._page + int(by))

    def do_copy_log(self, _: str) -> None:
        lines = (f"~~{e}~~ (undone)" if e.undone else str(e) for _, e in reversed(self._entries()))
        self.app.copy("\n".join(lines), "page of the log")
