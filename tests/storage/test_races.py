"""Two tabs whose moves, writes and reads fall in any order, while storage comes and goes."""

from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from stormtable.rules.errors import Refusal
from tests.storage.support import MemoryStore, Tab, new_journal, stored_tables


class Racer(Tab):
    def __init__(self, store):
        super().__init__(store)
        self.moves = []

    def try_a_move(self):
        text = self.host.new_id()
        with suppress(Refusal):
            self.move(text)
            self.moves.append(text)


def fail_or_mend(tab):
    tab.store.failure = None if tab.store.failure else "QuotaExceededError"


STEPS = {
    "move": Racer.try_a_move,
    "type": lambda tab: tab.type("form", field=tab.host.new_id()),
    "start some work": Racer.start_some_work,
    "hear from the store": Racer.hear_from_the_store,
    "settle": Racer.settle,
    "catch up": lambda tab: tab.begin(tab.storage.catch_up()),
    "new table": lambda tab: tab.begin(tab.storage.add(new_journal(tab.host.new_id()))),
    "delete": lambda tab: tab.begin(tab.storage.delete(tab.storage.slot)),
    "open the first": lambda tab: tab.begin(tab.storage.open("first")),
    "fail or mend": fail_or_mend,
}
_OFTEN = ["move", "start some work", "hear from the store"] * 3
steps = st.tuples(st.sampled_from([0, 0, 1]), st.sampled_from([*STEPS, *_OFTEN]))


def alone(*script):
    return example(False, [(0, step) for step in script])


@alone("fail or mend", "move", "start some work", "new table", "start some work")
@alone("type", "start some work", "move")
@alone("new table", "start some work", "move")
@settings(max_examples=400)
@given(st.booleans(), st.lists(steps, min_size=10, max_size=40))
def test_a_move_is_stored_or_its_loss_is_said(has_a_table, script):
    store = MemoryStore()
    if has_a_table:
        Tab(store).play("earlier")
    tabs = [Racer(store), Racer(store)]
    for tab, step in script:
        STEPS[step](tabs[tab])
    for tab in tabs:
        tab.settle()
    store.failure = None
    for tab in tabs * 2:
        tab.catch_up()

    logs = [log for log, _ in stored_tables(store)]
    stored = {text for log in logs for text in log}
    for tab in tabs:
        assert (tab.storage.is_saved, tab.storage.trouble) == (True, "")
        assert set(tab.moves) - stored == set(tab.dropped)
        assert tab.log in [*logs, []]


def test_a_move_is_at_risk_until_the_store_has_answered():
    tab, risks = Racer(MemoryStore()), []
    for step in ("type", "settle", "move", "start some work", "hear from the store"):
        STEPS[step](tab)
        risks.append(tab.storage.moves_at_risk)
    tab.settle()
    assert risks == [False, False, True, True, False]
