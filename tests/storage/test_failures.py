"""Reads and writes that fail are tried again, and cost nothing."""

import pytest

from tests.storage.support import Tab, new_journal, stored_tables

ALWAYS = 10**6


@pytest.mark.parametrize(
    "retry", [Tab.wait, Tab.catch_up, lambda tab: tab.storage.flush() or tab.settle()]
)
def test_unsaved_moves_are_tried_again(tab, retry):
    tab.store.failure = "UnknownError"
    tab.play("c", "d")
    assert (tab.storage.trouble, tab.storage.moves_at_risk) == ("UnknownError", True)
    tab.store.failure = None
    retry(tab)
    assert (tab.storage.trouble, tab.storage.is_saved, tab.same_table) == ("", True, [True, True])
    assert Tab(tab.store).log == ["a", "b", "c", "d"]


def test_the_wait_grows_to_half_a_minute_and_ends_with_the_trouble(tab):
    tab.store.failure, waits = "UnknownError", []
    tab.play("c", "d")
    for _ in range(7):
        waits += [seconds for seconds, _ in tab.host.timers]
        tab.wait()
    assert waits == [1, 2, 4, 8, 16, 30, 30]
    tab.store.failure = None
    assert tab.wait().host.timers == []


def test_a_write_that_lost_only_its_answer_is_no_conflict(tab, other):
    tab.store.lost_answers = 1
    tab.play("c")
    other.catch_up().play("d")
    assert (tab.wait().log, tab.dropped, tab.warnings) == (["a", "b", "c", "d"], [], [])
    assert stored_tables(tab.store) == [(tab.log, "")]


def test_unsaved_play_is_kept_apart_when_another_tab_has_moved_on(tab, other):
    tab.store.failure = "QuotaExceededError"
    tab.play("c").store.failure = None
    other.play("x")
    assert "Both versions" in tab.wait().warning
    assert stored_tables(tab.store) == [(["a", "b", "c"], ""), (["a", "b", "x"], "")]


def test_a_failed_look_does_not_split_the_table(tab, other):
    other.play("c").store.failing_reads = 1
    assert tab.catch_up().wait().log == ["a", "b", "c"]
    assert (tab.storage.trouble, len(tab.store.head_texts)) == ("", 1)


def test_an_unsaved_table_is_left_only_with_a_backup(tab):
    tab.store.failure = "QuotaExceededError"
    tab.play("c").do(tab.storage.add(new_journal("new")))
    assert ["backup" in each for each in tab.refusals] == [True]
    tab.storage.backed_up = tab.host.now()
    assert tab.do(tab.storage.add(new_journal("new", "x"))).log == ["x"]
    tab.store.failure = None
    assert Tab(tab.wait().store).log == ["x"]


def test_a_failed_read_at_the_start_is_retried_at_once(tab):
    tab.store.failing_reads = 2
    again = Tab(tab.store)
    assert (again.log, again.storage.trouble, again.warnings) == (["a", "b"], "", [])


@pytest.fixture
def blind(tab):
    """A tab that could read nothing when it started."""
    tab.store.failing_reads = ALWAYS
    blind = Tab(tab.store)
    assert (blind.log, blind.storage.trouble) == ([], "UnknownError")
    return blind


@pytest.mark.parametrize("retry", [Tab.wait, Tab.catch_up])
def test_the_table_comes_back_when_it_can_be_read(blind, retry):
    blind.type("roll", value="14").wait().store.failing_reads = 0
    retry(blind)
    assert (blind.log, blind.storage.trouble, blind.same_table[0]) == (["a", "b"], "", False)
    assert "“My table” is back" in blind.warning
    assert Tab(blind.store).storage.drafts == blind.storage.drafts == {"roll": {"value": "14"}}


def test_play_in_the_meantime_is_kept_and_does_not_become_the_default(blind):
    blind.host.time += 60
    blind.play("x").store.failing_reads = 0
    assert "“My table” is under Tables" in blind.wait().warning
    assert (blind.play("y").log, Tab(blind.store).log) == (["x", "y"], ["a", "b"])
    assert stored_tables(blind.store) == [(["a", "b"], ""), (["x", "y"], "")]


def test_a_table_begun_in_the_meantime_does_not_hide_it(blind):
    blind.do(blind.storage.add(new_journal("new", "x"))).store.failing_reads = 0
    assert "“My table” is under Tables" in blind.wait().warning
    assert stored_tables(blind.store) == [(["a", "b"], ""), (["x"], "")]


def test_a_new_browser_that_could_not_be_read_keeps_what_was_played(store):
    store.failing_reads = ALWAYS
    tab = Tab(store).play("x")
    store.failing_reads = 0
    assert (tab.wait().warnings, tab.storage.trouble, Tab(store).log) == ([], "", ["x"])
