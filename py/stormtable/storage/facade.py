"""The tables that this browser keeps, and the one that is open, as the app sees them."""

from collections.abc import Callable

from stormtable.game.core.journal import Change, Journal
from stormtable.rules.errors import Refusal
from stormtable.storage.autosave import Autosave, Listener
from stormtable.storage.database import Database, Unavailable
from stormtable.storage.host import StorageHost
from stormtable.storage.loading import Loader, Unreadable, journal_in
from stormtable.storage.local import Drafts
from stormtable.storage.slots import Slot
from stormtable.storage.switching import Switcher


class Storage:
    def __init__(self, host: StorageHost, on_change: Listener) -> None:
        self._host, self._on_change = host, on_change
        self._database = Database(host)
        self._loader = Loader(host, self._database)
        self._autosave = Autosave(host, self._database, self._loader, on_change)
        self._switcher = Switcher(host, self._database, self._loader, self._autosave)

    async def start(self) -> None:
        """Opens the table that was open last, or else an empty one."""
        await self._autosave.open_default()

    # The open table

    @property
    def journal(self) -> Journal:
        return self._autosave.table.journal

    @property
    def slot(self) -> str:
        return self._autosave.table.slot.name

    @property
    def last_played(self) -> int:
        return self._autosave.table.last_played()

    @property
    def drafts(self) -> Drafts:
        """Change it in place, and then call `save_local`."""
        return self._autosave.table.local.drafts

    @property
    def backed_up(self) -> int:
        """When this browser last made a backup of it, or 0. Set it, and then call `save_local`."""
        return self._autosave.table.local.backed_up

    @backed_up.setter
    def backed_up(self, moment: int) -> None:
        self._autosave.table.local.backed_up = moment

    def check_may_move(self) -> None:
        self._switcher.check_may_move()

    def save(self, change: Change) -> None:
        self._autosave.table.changes.append(change)
        self.flush()

    def save_local(self) -> None:
        self._autosave.table.local.is_changed = True
        self.flush()

    def flush(self) -> None:
        """Has all that is unsaved written, as soon as the event at hand has been answered."""
        self._autosave.flush()

    async def catch_up(self) -> None:
        """Writes what is unsaved, and takes over what another tab has saved.

        Call it when the page is hidden or shown, and when another tab reports a write.
        """
        await self._autosave.catch_up()

    # A shared table

    @property
    def sharing(self) -> str:
        """Its seats as JSON, or `""`. Set after a move, they are stored with that move."""
        return self._autosave.table.sharing

    @sharing.setter
    def sharing(self, text: str) -> None:
        self._autosave.table.sharing = text
        self.flush()

    @property
    def stored_revision(self) -> int | None:
        return self._autosave.table.stored_revision

    def after_each_write(self, callback: Callable[[], None]) -> None:
        self._autosave.on_stored = callback

    # How saving goes

    @property
    def is_saved(self) -> bool:
        return self._autosave.table.is_saved

    @property
    def moves_at_risk(self) -> bool:
        return self._autosave.table.moves_at_risk

    @property
    def trouble(self) -> str:
        """The browser's reason, while the table cannot be saved."""
        return self._autosave.trouble

    @property
    def persistent(self) -> bool | None:
        """Whether the browser has agreed to keep the site's data. None until it is asked."""
        return self._autosave.persistent

    @property
    def unreadable(self) -> Unreadable | None:
        return self._loader.unreadable

    @unreadable.setter
    def unreadable(self, table: Unreadable | None) -> None:
        self._loader.unreadable = table

    # All tables

    @property
    def slots(self) -> list[Slot]:
        """As `list_slots` last found them, the most recently played first."""
        return self._database.slots

    async def list_slots(self) -> None:
        await self._database.list_slots()

    def in_play(self, table_id: str) -> list[Slot]:
        return self._database.in_play(table_id)

    async def peek(self, slot: str) -> Journal:
        """A stored table, which is neither opened nor changed."""
        return journal_in(await self._database.read(slot))

    async def others(self) -> dict[Slot, Journal]:
        """The tables in play but for the open one and any that is damaged, the latest first."""
        await self.list_slots()
        tables = {}
        for slot in self.slots:
            if slot.head and not slot.kept and slot.name != self.slot:
                try:
                    tables[slot] = await self.peek(slot.name)
                except Unavailable:
                    raise
                except Refusal:
                    continue
        return tables

    async def raw(self, slot: str) -> str:
        return await self._host.store.read(slot)

    async def add(self, journal: Journal) -> None:
        """Stores and opens a table. One with the same id is kept as a copy."""
        await self._switcher.add(journal)
        self._on_change(None, "", ())

    async def open(self, slot: str) -> None:
        """Opens a table. A kept copy changes places with the table that it is a copy of."""
        await self._switcher.open(slot)
        self._on_change(None, "", ())

    async def delete(self, slot: str) -> None:
        """Takes a table out of play, and keeps it as a copy."""
        if slot == self.slot:
            await self._switcher.delete_open_table()
            self._on_change(None, "", ())
        else:
            await self._switcher.put_away(slot)

    async def erase(self, slot: str) -> None:
        await self._switcher.erase(slot)
