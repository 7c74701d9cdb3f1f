"""Two tabs whose moves, writes and reads fall in any order, while storage comes and goes."""

from collections import deque
from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from stormtable.formats import records
from stormtable.game import ledger
from stormtable.game.journal import Journal
from stormtable.game.state import Game, Table
from stormtable.rules.errors import Refusal
from stormtable.ui.app import App
from tests.support import MemoryHost, Player


class Later:
    def __init__(self, answer):
        self.answer = answer

    def __await__(self):
        yield
        return (yield from self.answer.__await__())


class SlowStore:
    """As IndexedDB: transactions take effect in the order of asking, and answer later."""

    def __init__(self, store):
        self.store = store

    def __getattr__(self, name):
        return lambda *arguments: Later(getattr(self.store, name)(*arguments))


class Tab:
    def __init__(self, store):
        self.host, self.waiting = MemoryHost(SlowStore(store)), deque()
        self.app = App(self.host, lambda _: None, lambda _: None, self.look)
        self.moves = []
        """Those that the user has not been told are lost."""
        self.host.spawn(self.app.shelf.start())
        self.settle()

    def look(self):
        if "move was not made" in str(self.app.refusal):
            self.moves = []
        self.app.refusal = None

    def advance(self, queue):
        if queue:
            work = queue.popleft()
            try:
                work.send(None)
            except StopIteration:
                return
            self.waiting.append(work)

    def settle(self):
        while self.host.work or self.waiting:
            self.advance(self.host.work or self.waiting)

    def move(self):
        game, why = self.app.game, self.host.new_id()
        heroes = [*game.characters][:1]
        with suppress(Refusal):
            self.app.move(ledger.award(game, heroes, 1, why) if heroes else game.say(why))
            self.moves.append(why)

    def new_table(self):
        self.app.later(self.app.shelf.add(Journal(Game(Table(self.host.new_id())))))


STEPS = {
    "move": Tab.move,
    "type": lambda tab: tab.app.shelf.save_local(),
    "start some work": lambda tab: tab.advance(tab.host.work),
    "hear from the store": lambda tab: tab.advance(tab.waiting),
    "settle": Tab.settle,
    "catch up": lambda tab: tab.host.spawn(tab.app.shelf.catch_up()),
    "new table": Tab.new_table,
    "delete": lambda tab: tab.app.later(tab.app.shelf.delete(tab.app.shelf.slot)),
    "open the first": lambda tab: tab.app.later(tab.app.shelf.open("first")),
}
_OFTEN = ["move", "start some work", "hear from the store"] * 3
steps = st.tuples(st.sampled_from([0, 0, 1]), st.sampled_from([*STEPS, *_OFTEN, "fail or mend"]))


def stored(store, slot):
    return records.load(store.records[slot])


def alone(*script):
    return example(False, [(0, step) for step in script])


@alone("fail or mend", "move", "start some work", "new table", "start some work")
@alone("type", "start some work", "move")
@alone("new table", "start some work", "move")
@settings(max_examples=400)
@given(st.booleans(), st.lists(steps, min_size=10, max_size=40))
def test_a_move_is_stored_or_its_loss_is_said(with_party, script):
    store = (Player().press("example-party") if with_party else Player()).store
    tabs = [Tab(store), Tab(store)]
    for tab, step in script:
        if step == "fail or mend":
            store.failure = None if store.failure else "QuotaExceededError"
        else:
            STEPS[step](tabs[tab])
    for tab in tabs:
        tab.settle()
    store.failure = None
    for step in ("type", "catch up"):
        for tab in tabs:
            STEPS[step](tab)
            tab.settle()

    journals = {slot: stored(store, slot) for slot in store.head_texts}
    texts = {entry.text for journal in journals.values() for entry in journal.log}
    for tab in tabs:
        shelf = tab.app.shelf
        assert (shelf.is_saved, shelf.trouble, set(tab.moves) - texts) == (True, "", set())
        assert shelf.journal.log == (journals[shelf.slot].log if shelf.slot in journals else [])


def test_a_move_is_at_risk_until_the_store_has_answered(party):
    tab, risks = Tab(party.store), []
    for step in ("type", "settle", "move", "start some work", "hear from the store"):
        STEPS[step](tab)
        risks.append(tab.app.shelf.moves_at_risk)
    tab.settle()
    assert risks == [False, False, True, True, False]
