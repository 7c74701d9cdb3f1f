"""Adds, opens, deletes and erases whole tables. Nothing but `erase` ever removes a slot."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from stormtable.formats.saves.backup import seats_in
from stormtable.game.core.journal import Journal
from stormtable.rules.errors import Illegal
from stormtable.storage import slots
from stormtable.storage.autosave import Autosave
from stormtable.storage.database import Database, Unavailable
from stormtable.storage.host import StorageHost
from stormtable.storage.loading import Loader
from stormtable.storage.open_table import OpenTable
from stormtable.storage.slots import SHARING, Part, Slot

_JUST_CHANGED = "Another tab has just changed that table. Try again."


class _Handover(NamedTuple):
    """Puts a table away as a copy. The table that replaces it takes over its seats."""

    batch: list[Part]
    sharing: str
    revision: int
    """A seat ignores a view whose revision is not above the one that it has."""


class Switcher:
    def __init__(
        self, host: StorageHost, database: Database, loader: Loader, autosave: Autosave
    ) -> None:
        self._host, self._database, self._loader, self._autosave = host, database, loader, autosave

    def check_may_move(self) -> None:
        if self._autosave.is_paused:
            raise Illegal("Another table is being opened. Try again in a moment.")

    @asynccontextmanager
    async def _leaving(self) -> AsyncIterator[None]:
        """Waits until the open table is stored, and allows no move until another is open."""
        autosave = self._autosave
        await autosave.finish()
        self.check_may_move()
        table, log = autosave.table, autosave.table.journal.log
        if table.moves_at_risk and log and log[-1].at > table.local.backed_up:
            raise Illegal("This table is not saved yet. Download a backup of it first.")
        autosave.is_paused = True
        try:
            yield
        finally:
            autosave.resume()

    async def _commit(self, batch: list[Part], writer: str = "", serial: int = 0) -> None:
        has_committed = await self._database.write(batch, writer, serial)
        with suppress(Unavailable):  # A stale list must not make a stored change look failed.
            await self._database.list_slots()
        if not has_committed:
            raise Illegal(_JUST_CHANGED)

    async def _find(self, name: str) -> Slot:
        slot = await self._database.find(name)
        if slot is None:
            raise Illegal("That table is not stored in this browser.")
        return slot

    async def _putting_aside(self, table_id: str, why: str) -> _Handover:
        batch, sharing, revision = [], "", 0
        for twin in self._database.in_play(table_id):
            stored = await self._database.read(twin.name)
            sharing = sharing or str(stored.records.get(SHARING, ""))
            revision = max(revision, twin.head.revision if twin.head else 0)
            marking = slots.marking(twin, why, self._host.new_id())
            batch.append(marking | {"records": {SHARING: None}})
        return _Handover(batch, sharing, revision)

    async def add(self, journal: Journal) -> None:
        table = OpenTable(self._host, journal)
        table.is_only_copy = True
        async with self._leaving():
            try:
                await self._database.list_slots()
                aside = await self._putting_aside(journal.game.table.id, "from before a restore")
                # The seats that are here win, so that a backup revives no withdrawn link.
                table.sharing = aside.sharing or seats_in(journal)
                table.follows_revision = aside.revision
                write = table.next_write()
                await self._commit(write.batch + aside.batch, table.writer, table.serial)
                table.committed(write)
            except Unavailable:
                if not self._autosave.trouble:
                    raise
                # Without storage, play goes on in memory.
                table.is_stand_in = self._autosave.table.is_stand_in
            self._autosave.use(table)

    async def open(self, name: str) -> None:
        async with self._leaving():
            slot = await self._find(name)
            self._loader.table_in(await self._database.read(name))
            batch = [slots.opening(name)]
            if slot.head and slot.kept:
                why = "from before a copy was brought back"
                aside = await self._putting_aside(slot.head.table, why)
                revision = max(slot.head.revision, aside.revision) + 1
                back = slots.replacing(slot, revision, self._host.new_id())
                if aside.sharing:
                    back["records"] = {SHARING: aside.sharing}
                batch += [*aside.batch, back]
            await self._commit(batch)
            stored = await self._database.read(name)
            if stored.slot.kept:
                raise Illegal(_JUST_CHANGED)
            self._autosave.use(self._loader.table_in(stored))

    async def put_away(self, name: str) -> None:
        await self._commit([slots.marking(await self._find(name), "deleted", self._host.new_id())])

    async def delete_open_table(self) -> None:
        name = self._autosave.table.slot.name
        async with self._leaving():
            await self.put_away(name)
            await self._autosave.open_default()

    async def erase(self, name: str) -> None:
        slot = await self._find(name)
        if name == self._autosave.table.slot.name:
            raise Illegal("That table is open.")
        await self._commit([{"slot": name, "expect": slot.text, "erase": True}])
        if self._loader.unreadable and self._loader.unreadable.slot == name:
            self._loader.unreadable = None
