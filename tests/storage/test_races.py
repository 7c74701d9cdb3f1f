"""Two tabs whose moves, writes and reads fall in any order, while storage comes and goes."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from stormtable.rules.errors import Refusal
from tests.storage.support import MemoryStore, Tab, new_journal, stored_tables

pytestmark = pytest.mark.slow


class Racer(Tab):
    def __init__(self, store):
        super().__init__(store)
        self.name, self.moves, self.typed = self.host.new_id(), [], None

    def type_something(self):
        self.typed = {"field": self.host.new_id()}
        self.type(self.name, **self.typed)

    def try_a_move(self):
        text = self.host.new_id()
        with suppress(Refusal):
            self.move(text)
            self.moves.append(text)


def fail_or_mend(tab):
    tab.store.failure = None if tab.store.failure else "QuotaExceededError"


PLAY = {
    "move": Racer.try_a_move,
    "type": Racer.type_something,
    "start some work": Racer.start_some_work,
    "hear from the store": Racer.hear_from_the_store,
    "settle": Racer.settle,
    "catch up": lambda tab: tab.begin(tab.storage.catch_up()),
    "wait": lambda tab: tab.host.ring_timers(),
    "fail or mend": fail_or_mend,
    "close during a read": lambda tab: setattr(tab.store, "failing_reads", 1),
    "close during a write": lambda tab: setattr(tab.store, "lost_answers", 1),
}
SWITCHING = {
    "new table": lambda tab: tab.begin(tab.storage.add(new_journal(tab.host.new_id()))),
    "delete": lambda tab: tab.begin(tab.storage.delete(tab.storage.slot)),
    "open the first": lambda tab: tab.begin(tab.storage.open("first")),
}
STEPS = PLAY | SWITCHING | {"clear": lambda tab: tab.store.clear()}
_OFTEN = ["move", "start some work", "hear from the store"] * 3


def scripts(*names):
    steps = st.tuples(st.sampled_from([0, 0, 1]), st.sampled_from([*names, *_OFTEN]))
    return st.lists(steps, min_size=10, max_size=50)


def alone(*script):
    return example(False, [(0, step) for step in script])


def race(has_a_table, script):
    """Each move ends up stored, once, or else is handed back as dropped, and never both."""
    store = MemoryStore()
    if has_a_table:
        Tab(store).play("earlier")
    tabs = [Racer(store), Racer(store)]
    for tab, step in script:
        STEPS[step](tabs[tab])
    for tab in tabs:
        tab.settle()
    store.failure, store.failing_reads, store.lost_answers = None, 0, 0
    for tab in tabs:
        assert tab.wait().storage.is_saved
    for tab in tabs * 2:
        tab.catch_up()

    logs = [log for log, _ in stored_tables(store)]
    stored = {text for log in logs for text in log}
    assert all(len(log) == len(set(log)) for log in logs)
    for tab in tabs:
        assert (tab.storage.is_saved, tab.storage.trouble) == (True, "")
        assert [text for text in tab.moves if text not in stored] == tab.dropped
        assert tab.log in logs or not tab.log
    return tabs, stored


@alone("fail or mend", "move", "start some work", "new table", "start some work")
@alone("type", "start some work", "move")
@alone("new table", "start some work", "move")
@settings(max_examples=400)
@given(st.booleans(), scripts(*PLAY, *SWITCHING))
def test_a_move_is_stored_or_its_loss_is_said(has_a_table, script):
    race(has_a_table, script)


@settings(max_examples=400)
@given(st.booleans(), scripts(*PLAY, "clear"))
def test_clearing_the_site_loses_nothing_that_a_tab_has_open(has_a_table, script):
    _, stored = race(has_a_table, script)
    assert ("earlier" in stored) == has_a_table


@settings(max_examples=200)
@given(scripts(*PLAY, "clear"))
def test_what_each_tab_types_is_kept(script):
    tabs, _ = race(True, script)
    for tab in tabs:
        reloaded = Tab(tab.store)
        reloaded.do(reloaded.storage.open(tab.storage.slot))
        assert (
            tab.storage.drafts.get(tab.name) == reloaded.storage.drafts.get(tab.name) == tab.typed
        )


def test_a_move_is_at_risk_until_the_store_has_answered():
    tab, risks = Racer(MemoryStore()), []
    for step in ("type", "settle", "move", "start some work", "hear from the store"):
        STEPS[step](tab)
        risks.append(tab.storage.moves_at_risk)
    tab.settle()
    assert risks == [False, False, True, True, False]
