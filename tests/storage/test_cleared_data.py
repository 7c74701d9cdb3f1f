"""The site's data is cleared while a tab is open, which is not the same as an erase."""

import pytest

from tests.storage.support import Tab, new_journal, stored_tables


@pytest.mark.parametrize(
    ("notice", "log"), [(Tab.catch_up, ["a", "b"]), (lambda tab: tab.play("c"), ["a", "b", "c"])]
)
def test_the_table_is_stored_again_whole(tab, notice, log):
    tab.storage.backed_up = 1234
    tab.type("sheet", notes="text").settle().store.clear()
    notice(tab)
    assert (len(tab.warnings), tab.dropped, tab.same_table) == (1, [], [True])
    assert "was cleared" in tab.warning
    again = Tab(tab.store)
    assert (again.log, again.storage.journal.game) == (log, tab.storage.journal.game)
    assert (again.storage.drafts, again.storage.backed_up) == ({"sheet": {"notes": "text"}}, 1234)


def test_it_is_stored_again_before_another_table_opens(tab):
    tab.store.clear()
    tab.do(tab.storage.add(new_journal("new", "x")))
    assert stored_tables(tab.store) == [(["a", "b"], ""), (["x"], "")]


def test_a_tab_with_nothing_stored_has_nothing_to_say(store):
    tab = Tab(store)
    store.clear()
    assert (tab.catch_up().warnings, store.head_texts) == ([], {})


@pytest.mark.parametrize("at_once", [False, True])
def test_two_tabs_go_on_at_one_table(tab, other, at_once):
    tab.store.clear()
    for each in (tab, other):
        each.begin(each.storage.catch_up())
    while at_once and tab.step() | other.step():
        pass
    tab.settle()
    other.settle().play("c")
    assert tab.catch_up().log == ["a", "b", "c"]
    assert stored_tables(tab.store) == [(["a", "b", "c"], "")]


def test_a_tab_that_was_behind_does_not_displace_later_play(tab, other):
    other.play("c").store.clear()
    tab.play("x", "y", "z")
    assert other.catch_up().log == ["a", "b", "c"]
    assert stored_tables(tab.store) == [(["a", "b", "c"], ""), (["a", "b", "x", "y", "z"], "")]


def test_a_new_table_in_the_same_slot_does_not_displace_it(tab):
    tab.store.clear()
    Tab(tab.store).play("x", "y", "z")
    assert "was cleared" in tab.play("c").warning
    assert stored_tables(tab.store) == [(["a", "b", "c"], ""), (["x", "y", "z"], "")]


def erase_here(store):
    other = Tab(store)
    other.do(other.storage.delete("first")).do(other.storage.erase("first"))


def erase_as_version_1_does(store):
    """It removes the slot's head and records, and leaves no note of that."""
    del store.head_texts["first"], store.records["first"]


@pytest.mark.parametrize("erase", [erase_here, erase_as_version_1_does])
@pytest.mark.parametrize("notice", [Tab.catch_up, lambda tab: tab.move("c").type("f", g="h")])
def test_an_erased_table_stays_erased(tab, erase, notice):
    erase(tab.store)
    notice(tab).settle()
    assert (tab.log, ["erased" in each for each in tab.warnings]) == ([], [True])
    assert (tab.store.head_texts, tab.store.records.get("first")) == ({}, None)


def test_it_stays_erased_when_another_table_has_been_begun(tab):
    erase_here(tab.store)
    Tab(tab.store).play("x")
    assert "erased" in tab.catch_up().warning
    assert stored_tables(tab.store) == [(["x"], "")]
