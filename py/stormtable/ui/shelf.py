"""The tables that this browser keeps, and the one that is open.

A table lives in a slot, under a head. A write names the head that it expects to find, so of
two tabs that move at once exactly one succeeds. Nothing but `erase` ever removes a slot.
"""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from stormtable.formats import records
from stormtable.formats.codec import to_json
from stormtable.game.journal import Change, Journal
from stormtable.game.state import Game, Table
from stormtable.rules.errors import Illegal, Refusal
from stormtable.ui import slots
from stormtable.ui.host import Host
from stormtable.ui.outbox import NO_CHANGE, Outbox
from stormtable.ui.slots import BROWSER_SLOT, FIRST_SLOT, LOCAL, Local, Part, Slot


class Unreadable(NamedTuple):
    slot: str
    cause: str


class Shelf:
    def __init__(self, host: Host, on_change: Callable[[Game | None, str], None]) -> None:
        """`on_change` hears of a table that was loaded: the game it replaces, and any warning."""
        self._host, self._on_change = host, on_change
        self.slots: list[Slot] = []
        self.trouble = ""
        """The browser's reason, while the table cannot be saved."""
        self.unreadable: Unreadable | None = None
        self.persistent: bool | None = None
        self._writing = self._leaving = self._moves_under_way = False
        self._use(FIRST_SLOT, None, self._fresh())

    def _fresh(self) -> Journal:
        return Journal(Game(Table(self._host.new_id())))

    def _use(self, slot: str, head: str | None, journal: Journal) -> None:
        self.slot, self._head, self.journal = slot, head, journal
        self.drafts: dict[str, dict[str, str]] = {}
        self.backed_up = 0
        self._unsaved = Outbox()
        self._local_changed = False

    @property
    def stateful_parts(self) -> tuple[object, ...]:
        return (self, self.journal, self._unsaved)

    @property
    def is_saved(self) -> bool:
        return not (self._unsaved or self._writing or self._local_changed)

    @property
    def _is_busy(self) -> bool:
        return bool(self._writing or self._leaving or self._unsaved)

    @property
    def moves_at_risk(self) -> bool:
        return bool(self._unsaved or self._moves_under_way)

    # Reading

    async def _ask(self, answer: Awaitable[str]) -> Any:
        data = json.loads(await answer)
        if "error" in data:
            self.trouble = data["error"]
            raise Illegal(f"This browser's storage cannot be read ({self.trouble}).")
        return data

    async def list_slots(self) -> None:
        heads = (await self._ask(self._host.store.heads()))["heads"]
        found = (slots.slot_from(name, text) for name, text in heads.items())
        self.slots = sorted(found, key=lambda slot: -slot.head.saved if slot.head else 0)

    async def start(self) -> None:
        """Opens the table that was open last, or else an empty one."""
        try:
            await self.list_slots()
            last = (await self._ask(self._host.store.read(BROWSER_SLOT)))["records"].get("open")
            usable = [slot.name for slot in self.slots if not (slot.head and slot.head.kept)]
            unused = self._host.new_id() if self.slots else FIRST_SLOT
            await self._load(last if last in usable else next(iter(usable), unused))
        except Refusal:
            self._use(self._host.new_id(), None, self._fresh())

    async def _load(self, slot: str) -> None:
        stored = await self._ask(self._host.store.read(slot))
        head, held = stored["head"], stored["records"]
        if head is None and held.keys() <= {LOCAL}:
            self._use(slot, None, self._fresh())
        else:
            journal, version = self._journal(slot, head, held)
            if version < records.FORMAT:
                await self._shelve(journal, [slots.slot_from(slot, head)], "from before an upgrade")
            else:
                self._use(slot, head, journal)
        drafts, self.backed_up = slots.local_in(held)
        self.drafts = dict(drafts)

    def _journal(self, slot: str, head: Any, held: dict[str, Any]) -> tuple[Journal, int]:
        try:
            return slots.journal_in(head, held)
        except Refusal as error:
            newer = isinstance(error, records.TooNew)
            cause = str(error) if newer else f"The saved table is damaged: {error}"
            self.unreadable = Unreadable(slot, cause)
            raise Illegal(cause) from error

    async def raw(self, slot: str) -> str:
        return await self._host.store.read(slot)

    async def catch_up(self) -> None:
        """Takes over what another tab has saved."""
        if self._is_busy or self.trouble:
            return
        try:
            await self.list_slots()
        except Refusal:
            self._on_change(self.journal.game, "")
            return
        stored = next((slot.text for slot in self.slots if slot.name == self.slot), None)
        if stored != self._head and not self._is_busy:
            await self._reload(overtaken=False)

    async def _reload(self, overtaken: bool) -> None:
        before, slot, drafts = self.journal, self.slot, self.drafts
        game, warning, self._writing = before.game, "", True
        try:
            await self.list_slots()
            stored = next((each for each in self.slots if each.name == slot), None)
            if stored is None or (stored.head and stored.head.kept):
                warning = _PUT_AWAY
                await self.start()
            else:
                await self._load(slot)
                self.drafts = drafts
        except Refusal:
            self._carry_on_apart()
        finally:
            self._writing = False
        if self.journal is not before and (overtaken or before.game is not game):
            warning = f"{warning} Your last move was not made." if warning else _OVERTAKEN
        self._on_change(game if self.slot == slot else None, warning)
        self.flush()

    def _carry_on_apart(self) -> None:
        """Moves the open table to a slot of its own, and leaves what is stored as it is."""
        self.slot, self._head = self._host.new_id(), None
        self._unsaved = Outbox(NO_CHANGE)

    # Saving moves

    def save(self, change: Change) -> None:
        self._unsaved.add(change)
        self.flush()

    def save_local(self) -> None:
        self._local_changed = True
        self.flush()

    def flush(self) -> None:
        """Has all that is unsaved written, as soon as the event at hand has been answered."""
        if not (self._writing or self._leaving or self.is_saved):
            self._writing = True
            self._host.spawn(self._write())

    def _batch(self, moves: records.Writes, head: str | None) -> str:
        part: Part = {"slot": self.slot, "records": dict(moves)}
        batch = [part]
        if self._local_changed:
            part["records"][LOCAL] = to_json(Local(self.drafts, self.backed_up))
        if moves:
            part |= {"expect": self._head, "head": head}
            batch += [slots.opening(self.slot)] * (self._head is None)
        return json.dumps(batch)

    async def _write(self) -> None:
        sent = self._unsaved.take(self.journal, slot_is_new=self._head is None)
        table = self.journal.game.table
        head = slots.next_head(table, self._head, self._host) if sent else self._head
        batch = self._batch(sent, head)
        self._local_changed, self._moves_under_way = False, bool(sent)
        result = await self._host.store.write(batch)
        self._writing = self._moves_under_way = False
        if result == "ok":
            had_trouble, self._head = self.trouble, head
            self.trouble = had_trouble if self._unsaved and not sent else ""
            if had_trouble != self.trouble:
                self._on_change(self.journal.game, "")
            self.flush()
            if sent and self.persistent is None:
                self.persistent = False
                self.persistent = await self._host.store.persist()
        elif result != "conflict":
            self.trouble = result
            self._unsaved.put_back(sent)
            self._on_change(self.journal.game, "")
        elif self.trouble:
            self._carry_on_apart()
            self._on_change(self.journal.game, _SPLIT)
            self.flush()
        else:
            await self._reload(overtaken=True)

    # Whole tables

    def check_may_move(self) -> None:
        if self._leaving:
            raise Illegal("Another table is being opened. Try again in a moment.")

    @asynccontextmanager
    async def _leave(self) -> AsyncIterator[None]:
        """Waits until the open table is stored, and allows no move until another is open."""
        while self._writing:
            await self._host.store.heads()  # It answers after the transactions ahead of it.
        self.check_may_move()
        log = self.journal.log
        if self._unsaved and log and log[-1].at > self.backed_up:
            raise Illegal("This table is not saved yet. Download a backup of it first.")
        self._leaving = True
        try:
            yield
        finally:
            self._leaving = False
            self.flush()

    async def _commit(self, batch: list[Part]) -> None:
        result = await self._host.store.write(json.dumps(batch))
        if result == "conflict":
            await self.list_slots()
            raise Illegal("Another tab has just changed that table. Try again.")
        if result != "ok":
            raise Illegal(f"This browser could not store that ({result}). Nothing was changed.")
        await self.list_slots()

    def in_play(self, table_id: str) -> list[Slot]:
        return [s for s in self.slots if s.head and s.head.table == table_id and not s.head.kept]

    async def _shelve(self, journal: Journal, replaced: list[Slot], why: str) -> None:
        slot, head = self._host.new_id(), slots.next_head(journal.game.table, None, self._host)
        held = records.all_records(journal)
        batch = [{"slot": slot, "expect": None, "head": head, "records": held}, slots.opening(slot)]
        await self._commit(batch + [slots.marking(old, why, self._host) for old in replaced])
        self._use(slot, head, journal)

    async def add(self, journal: Journal) -> None:
        """Stores and opens a table. One with the same id is kept as a copy."""
        async with self._leave():
            try:
                await self.list_slots()
                twins = self.in_play(journal.game.table.id)
                await self._shelve(journal, twins, "from before a restore")
            except Refusal:
                if not self.trouble:
                    raise
                self._use(self.slot, None, journal)  # Without storage, play goes on in memory.
                self._carry_on_apart()
        self._on_change(None, "")

    async def _find(self, name: str) -> Slot:
        await self.list_slots()
        slot = next((slot for slot in self.slots if slot.name == name), None)
        if slot is None:
            raise Illegal("That table is not stored in this browser.")
        return slot

    async def open(self, name: str) -> None:
        """Opens a table. A kept copy changes places with the table that it is a copy of."""
        async with self._leave():
            slot = await self._find(name)
            stored = await self._ask(self._host.store.read(name))
            self._journal(name, stored["head"], stored["records"])
            batch = [slots.opening(name)]
            if slot.head and slot.head.kept:
                why = "from before a copy was brought back"
                batch += [slots.marking(s, why, self._host) for s in self.in_play(slot.head.table)]
                batch.append(slots.marking(slot, "", self._host))
            await self._commit(batch)
            await self._load(name)
        self._on_change(None, "")

    async def _put_away(self, name: str) -> None:
        await self._commit([slots.marking(await self._find(name), "deleted", self._host)])

    async def delete(self, name: str) -> None:
        if name != self.slot:
            await self._put_away(name)
            return
        async with self._leave():
            await self._put_away(name)
            await self.start()
        self._on_change(None, "")

    async def erase(self, name: str) -> None:
        slot = await self._find(name)
        if name == self.slot:
            raise Illegal("That table is open.")
        await self._commit([{"slot": name, "expect": slot.text, "erase": True}])
        if self.unreadable and self.unreadable.slot == name:
            self.unreadable = None


_OVERTAKEN = (
    "Another tab moved at the same moment, so your last move was not made. "
    "The table is now up to date."
)
_PUT_AWAY = "Another tab put this table away. It is under Tables, unless erased."
_SPLIT = (
    "Another tab changed this table while this one could not save. "
    "Both versions are now under Tables."
)
