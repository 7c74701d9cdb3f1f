"""Keeps the open table and its slot in step, one transaction at a time.

A write names the head that it expects to find, so of two tabs that move at once exactly one
succeeds. What fails is tried again, after a wait that grows.
"""

from collections.abc import Callable
from contextlib import suppress

from stormtable.game.core.journal import Change
from stormtable.game.core.state import Game
from stormtable.storage import catching_up
from stormtable.storage.database import Database, Unavailable
from stormtable.storage.host import StorageHost
from stormtable.storage.loading import Loader
from stormtable.storage.open_table import OpenTable

Listener = Callable[[Game | None, str, tuple[Change, ...]], None]
"""Hears that the open table, or the trouble with saving it, has changed.

It gets the game that was on show (None if another table is open now), a warning for the user or
"", and this tab's moves that were dropped for another tab's, oldest first. It may move at once.
"""

_FIRST_WAIT, _LONGEST_WAIT = 1, 30
"""Seconds."""


class Autosave:
    def __init__(
        self, host: StorageHost, database: Database, loader: Loader, on_change: Listener
    ) -> None:
        self._host, self._database, self._loader = host, database, loader
        self._on_change = on_change
        self.table = loader.empty_table()
        self.on_stored: Callable[[], None] = lambda: None
        self.trouble = ""
        self.persistent: bool | None = None
        self.is_paused = False
        """While another table is being opened."""
        self._is_spawned = self._is_running = self._is_waiting = self._must_look = False
        self._wait = _FIRST_WAIT

    async def open_default(self) -> None:
        try:
            self.use(await self._loader.default_table())
        except Unavailable as failure:
            stand_in = self._loader.empty_table()
            stand_in.is_stand_in, stand_in.becomes_default = True, False
            self.use(stand_in)
            self._failed(failure)

    def use(self, table: OpenTable) -> None:
        left, self.table = self.table, table
        if left.local is not table.local and left.has_drafts_to_store:
            self._host.spawn(self._store_drafts(left))
        self.flush()

    async def _store_drafts(self, left: OpenTable) -> None:
        with suppress(Unavailable):  # The table has been left, so there is no later try.
            await self._database.write([left.local.part(left.slot.name, left.local.records())])

    def flush(self) -> None:
        if not self._is_spawned and (self._must_look or not self.table.is_saved):
            self._is_spawned = True
            self._host.spawn(self._run())

    async def catch_up(self) -> None:
        self._must_look = True
        await self._run()

    async def finish(self) -> None:
        """Catches up, and returns only when no transaction is under way."""
        while self._is_running:
            await self._host.store.heads()  # It answers after the transactions ahead of it.
        await self.catch_up()

    def resume(self) -> None:
        self.is_paused, self._must_look = False, True
        self.flush()

    async def _run(self) -> None:
        self._is_spawned = False
        if self._is_running or self.is_paused:
            return
        self._is_running, trouble = True, self.trouble
        try:
            while self._must_look or not self.table.is_saved:
                await (self._look() if self.table.is_saved else self._write())
            self.trouble, self._wait = "", _FIRST_WAIT
        except Unavailable as failure:
            self._failed(failure)
        finally:
            self._is_running = False
        if self.trouble != trouble:
            self._on_change(self.table.journal.game, "", ())

    async def _write(self) -> None:
        table = self.table
        write = table.next_write()
        if await self._database.write(write.batch, table.writer, table.serial):
            table.committed(write)
            self.on_stored()
            if write.moves and self.persistent is None:
                self.persistent = False
                self._host.spawn(self._ask_to_persist())
        else:
            table.conflicted()
            await self._look()

    async def _ask_to_persist(self) -> None:
        self.persistent = await self._host.store.persist()

    async def _look(self) -> None:
        """Takes over what has happened to the slot, if anything has."""
        table, self._must_look = self.table, False
        if table.is_stand_in:
            outcome = await catching_up.after_a_failed_start(table, self._loader)
            table.is_stand_in = False
        else:
            listed = await self._database.find(table.slot.name)
            if (listed.text if listed else None) == table.slot.text:
                return
            outcome = await catching_up.after_a_few_moves(
                table, listed, self._database, self._host
            ) or await catching_up.after_a_change(table, self._database, self._loader)
        before = table.journal.game if outcome.table.local is table.local else None
        dropped = () if outcome.table is table else tuple(table.changes)
        self.use(outcome.table)
        self._on_change(before, outcome.warning, dropped)

    def _failed(self, failure: Unavailable) -> None:
        self.trouble, self._must_look = failure.reason, True
        self.table.is_overdue = bool(self.table.changes)
        if not self._is_waiting:
            self._is_waiting = True
            self._host.call_later(self._wait, self._try_again)
            self._wait = min(2 * self._wait, _LONGEST_WAIT)

    def _try_again(self) -> None:
        self._is_waiting = False
        self.flush()
