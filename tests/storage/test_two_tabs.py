"""Two tabs at one table."""

import pytest

from tests.storage.support import Tab, stored_tables


def test_a_tab_takes_over_what_another_has_saved(tab, other):
    other.play("c")
    assert tab.catch_up().log == ["a", "b", "c"]
    assert (tab.same_table, tab.warnings, tab.dropped) == ([True], [], [])


def test_the_loser_of_a_race_gets_its_moves_back_oldest_first(tab, other):
    other.play("c")
    tab.move("sent").start_some_work()
    tab.move("waiting").hear_from_the_store()
    tab.move("made while reloading").settle()
    assert tab.dropped == ["sent", "waiting", "made while reloading"]
    assert (tab.log, tab.same_table, tab.warnings) == (["a", "b", "c"], [True], [])


def test_the_listener_can_make_dropped_moves_again(store, other):
    class Replaying(Tab):
        def hear(self, before, warning, dropped):
            super().hear(before, warning, dropped)
            while self.dropped:
                self.move(self.dropped.pop(0))

    tab = Replaying(store)
    other.play("c")
    tab.move("d").move("e").settle()
    assert stored_tables(store) == [(["a", "b", "c", "d", "e"], "")]


def test_a_change_that_is_reported_during_a_write_is_not_missed(tab, other):
    tab.type("notes", text="x").start_some_work()
    other.play("c")
    tab.begin(tab.storage.catch_up()).start_some_work()
    assert tab.settle().log == ["a", "b", "c"]


def test_two_tabs_of_a_new_browser_meet_in_one_table(store):
    one, two = Tab(store), Tab(store)
    one.play("a")
    assert (two.play("b").log, two.dropped) == (["a"], ["b"])
    assert stored_tables(store) == [(["a"], "")]


def test_a_move_on_a_table_that_was_put_away_is_dropped_at_another_table(tab, other):
    other.do(other.storage.delete("first"))
    tab.play("c")
    assert (tab.log, tab.dropped, tab.same_table) == ([], ["c"], [False])
    assert "put this table away" in tab.warning
    assert stored_tables(tab.store) == [(["a", "b"], "deleted")]


def test_a_slot_that_turns_unreadable_is_left_as_it_is(tab):
    tab.store.head_texts["first"] = "{"
    tab.play("c")
    assert (tab.storage.unreadable.slot, tab.store.head_texts["first"]) == ("first", "{")
    assert Tab(tab.store).log == ["a", "b", "c"]


@pytest.mark.parametrize(("moves", "reads_it_all"), [(1, False), (4, False), (5, True)])
def test_a_tab_that_is_a_few_moves_behind_reads_only_what_they_wrote(
    tab, monkeypatch, moves, reads_it_all
):
    tab.play(*map(str, range(37)))
    other, whole_reads, read = Tab(tab.store), [], tab.store.read
    for number in range(moves):
        tab.play(f"new {number}")
    monkeypatch.setattr(tab.store, "read", lambda slot: whole_reads.append(slot) or read(slot))
    assert vars(other.catch_up().storage.journal) == vars(tab.storage.journal)
    assert bool(whole_reads) == reads_it_all
