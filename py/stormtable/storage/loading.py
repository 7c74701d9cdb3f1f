"""Reads stored tables, and finds the one to open. Nothing here writes."""

from typing import NamedTuple

from stormtable.formats.saves import records
from stormtable.formats.saves.codec import parse_json, typed
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, new_table
from stormtable.rules.errors import Illegal, Malformed, Refusal
from stormtable.storage.database import Database, Stored, Unavailable
from stormtable.storage.host import StorageHost
from stormtable.storage.local import is_local
from stormtable.storage.open_table import OpenTable
from stormtable.storage.slots import FIRST_SLOT, Head

_TRIES = 3


class Unreadable(NamedTuple):
    """A table that is damaged or too new. Its slot is never written to."""

    slot: str
    cause: str


def journal_in(stored: Stored) -> Journal:
    try:
        if not isinstance(stored.slot.text, str):
            raise Malformed("its head record is missing.")
        head = parse_json(stored.slot.text)
        version = records.format_of(head, "The saved table")
        typed(Head, head)
        held = {key: text for key, text in stored.records.items() if not is_local(key)}
        return records.load(typed(dict[str, str], held), version)
    except records.TooNew:
        raise
    except Refusal as error:
        raise Illegal(f"The saved table is damaged: {error}") from error


class Loader:
    def __init__(self, host: StorageHost, database: Database) -> None:
        self._host, self._database = host, database
        self.unreadable: Unreadable | None = None

    def empty_table(self, stored: Stored | None = None) -> OpenTable:
        return OpenTable(self._host, Journal(Game(new_table(self._host.new_id()))), stored)

    def table_in(self, stored: Stored) -> OpenTable:
        try:
            return OpenTable(self._host, journal_in(stored), stored)
        except Refusal as error:
            self.unreadable = Unreadable(stored.slot.name, str(error))
            raise

    async def default_table(self, other_than: str = "") -> OpenTable:
        """The table that was open last, or else the one played last, or else an empty one."""
        failures = 0
        while True:
            try:
                stored = await self._read_default(other_than)
                if not stored.slot.kept:  # Another tab may have put it away since it was listed.
                    return self._table_or_empty(stored)
            except Unavailable:
                failures += 1
                if failures == _TRIES:
                    raise

    async def _read_default(self, other_than: str) -> Stored:
        database = self._database
        await database.list_slots()
        usable = [s.name for s in database.slots if not s.kept and s.name != other_than]
        unused = self._host.new_id() if database.slots else FIRST_SLOT
        last = await database.last_open()
        return await database.read(last if last in usable else next(iter(usable), unused))

    def _table_or_empty(self, stored: Stored) -> OpenTable:
        if stored.slot.text is None and all(map(is_local, stored.records)):
            # An erased slot stays empty, so that a tab that still has its table can tell.
            return self.empty_table(None if stored.origin else stored)
        try:
            return self.table_in(stored)
        except Refusal:
            return self.empty_table()
