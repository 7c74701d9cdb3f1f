"""Storage without a browser or a page: a store in memory, and tabs whose work can be stepped."""

import json
import random
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from stormtable.game.core.commands import GAMEMASTER, Command
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, Table
from stormtable.game.events.story import NoteWritten
from stormtable.rules.errors import Refusal
from stormtable.storage import Storage
from stormtable.wording.events import for_gamemaster


class _Say(NamedTuple):
    text: str

    def apply(self, game, _):
        return game.record(NoteWritten(self.text))


def make_move(journal, text, now):
    """The one move of these tests. It logs exactly this text, and gives a `Change`."""
    return journal.apply(Command("c", GAMEMASTER, _Say(text)), now)


def texts(journal):
    return [for_gamemaster(journal.game, entry).text for entry in journal.log]


def new_journal(table_id, *moves, now=1_700_000_000):
    journal = Journal(Game(Table(table_id)))
    for text in moves:
        make_move(journal, text, now)
    return journal


async def ready(value):
    return value


class MemoryStore:
    """As static/storage/store.js."""

    def __init__(self):
        self.batches = []
        self.failure = None
        """The name of the error with which every write fails."""
        self.failing_reads = 0
        self.lost_answers = 0
        """So many writes take effect, and then report that the connection has closed."""
        self.clear()

    def clear(self):
        """As when the browser clears the site's data."""
        self.head_texts, self.records, self._receipts = {}, {}, {}

    def _reading(self, answer):
        if self.failing_reads:
            self.failing_reads -= 1
            answer = {"error": "UnknownError"}
        return ready(json.dumps(answer))

    def heads(self):
        return self._reading({"heads": self.head_texts})

    def read(self, slot):
        held = {"head": self.head_texts.get(slot), "records": self.records.get(slot, {})}
        origin = self.records.get("origins", {}).get(slot)
        return self._reading(held | ({"origin": origin} if origin else {}))

    def read_some(self, slot, keys):
        records = {key: self.records.get(slot, {}).get(key) for key in json.loads(keys)}
        origin = self.records.get("origins", {}).get(slot)
        return self._reading(
            {"head": self.head_texts.get(slot), "records": records, "origin": origin}
        )

    def write(self, text, writer, serial):
        result = self.failure or self._write(json.loads(text), writer, serial)
        if self.lost_answers:
            self.lost_answers -= 1
            result = "UnknownError"
        return ready(result)

    def _write(self, batch, writer, serial):
        if self._receipts.get(writer) == serial:
            return "ok"
        if any("expect" in p and p["expect"] != self.head_texts.get(p["slot"]) for p in batch):
            return "conflict"
        self.batches.append(batch)
        self._receipts[writer] = serial
        for part in batch:
            slot = part["slot"]
            if part.get("erase"):
                del self.head_texts[slot], self.records[slot]
                continue
            if "head" in part:
                self.head_texts[slot] = part["head"]
            discard = part.get("discard", {}).items()
            held = dict(item for item in self.records.get(slot, {}).items() if item not in discard)
            merged = held | part.get("records", {})
            self.records[slot] = {key: value for key, value in merged.items() if value is not None}
        return "ok"

    def persist(self):
        return ready(True)


class MemoryStorageHost:
    _ids = random.Random(1)

    def __init__(self, store):
        self.store, self.time = store, 1_800_000_000
        self.work, self.timers = deque(), []

    def now(self):
        return self.time

    def new_id(self):
        return f"{self._ids.getrandbits(48):012x}"

    def spawn(self, work):
        self.work.append(work)

    def call_later(self, seconds, callback):
        self.timers.append((seconds, callback))

    def ring_timers(self):
        timers, self.timers = self.timers, []
        for _, callback in timers:
            callback()

    def run(self):
        while self.work:
            try:
                self.work.popleft().send(None)
            except StopIteration:
                continue
            raise AssertionError("Nothing in memory has to wait")


class _Later:
    def __init__(self, answer):
        self.answer = answer

    def __await__(self):
        yield
        return (yield from self.answer.__await__())


class _SlowStore:
    """As IndexedDB: transactions take effect in the order of asking, and answer later."""

    def __init__(self, store):
        self.store = store

    def __getattr__(self, name):
        return lambda *arguments: _Later(getattr(self.store, name)(*arguments))


class Tab:
    """Nothing reaches the store until the tab is told to `settle`, or is stepped."""

    def __init__(self, store, settled=True):
        self.store, self.host, self._waiting = store, MemoryStorageHost(_SlowStore(store)), deque()
        self.storage = Storage(self.host, self.hear)
        self.warnings, self.refusals, self._made = [], [], []
        self.dropped = []
        """The texts of the moves that the listener was told were dropped."""
        self.same_table = []
        """For each call of the listener, whether the table was still the same."""
        self.begin(self.storage.start())
        if settled:
            self.settle()

    def hear(self, before, warning, dropped):
        self.same_table.append(before is not None)
        self.warnings += [warning] if warning else []
        self.dropped += [text for each in dropped for made, text in self._made if made is each]

    def begin(self, work):
        async def guarded():
            try:
                await work
            except Refusal as refusal:
                self.refusals.append(str(refusal))

        self.host.spawn(guarded())
        return self

    def _advance(self, queue):
        if queue:
            work = queue.popleft()
            with suppress(StopIteration):
                work.send(None)
                self._waiting.append(work)

    def start_some_work(self):
        self._advance(self.host.work)

    def hear_from_the_store(self):
        self._advance(self._waiting)

    def step(self):
        """Whether there was anything to do."""
        queue = self.host.work or self._waiting
        had_work = bool(queue)
        self._advance(queue)
        return had_work

    def settle(self):
        for _ in range(10_000):
            if not self.step():
                return self
        raise AssertionError("The tab never comes to rest")

    def do(self, work):
        return self.begin(work).settle()

    def move(self, text):
        self.storage.check_may_move()
        change = make_move(self.storage.journal, text, self.host.now())
        self._made.append((change, text))
        self.storage.save(change)
        return self

    def play(self, *moves):
        for text in moves:
            self.move(text).settle()
        return self

    def type(self, form, **fields):
        draft = self.storage.drafts.get(form, {}) | fields
        self.storage.drafts[form] = {name: text for name, text in draft.items() if text}
        self.storage.save_local()
        return self

    def catch_up(self):
        return self.do(self.storage.catch_up())

    def wait(self):
        self.host.ring_timers()
        return self.settle()

    @property
    def log(self):
        return texts(self.storage.journal)

    @property
    def warning(self):
        return " ".join(self.warnings)


def stored_tables(store):
    """The log of each slot with why it is kept, if it is, as a new tab would read them."""
    reader = Storage(MemoryStorageHost(store), None)

    async def read():
        await reader.list_slots()
        for slot in reader.slots:
            found.append((texts(await reader.peek(slot.name)), slot.kept))

    found = []
    with suppress(StopIteration):
        read().send(None)
    return sorted(found)
