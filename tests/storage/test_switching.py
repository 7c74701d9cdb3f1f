"""Adding, opening, deleting and erasing whole tables."""

import pytest

from stormtable.rules.errors import Illegal
from tests.storage.support import Tab, new_journal, stored_tables, texts


def test_a_table_with_the_same_id_is_kept_as_a_copy(tab):
    tab.do(tab.storage.add(new_journal(tab.storage.journal.game.table.id, "x")))
    assert (Tab(tab.store).log, tab.same_table) == (["x"], [False])
    assert stored_tables(tab.store) == [(["a", "b"], "from before a restore"), (["x"], "")]


def test_heads_say_when_each_table_was_last_played(tab):
    def played():
        return [slot.head.saved for slot in tab.do(tab.storage.list_slots()).storage.slots]

    tab.host.time = 1_900_000_000
    tab.do(tab.storage.add(new_journal("restored", "x", now=1_700_000_000)))
    assert played() == [1_800_000_000, 1_700_000_000]
    tab.play("y")
    assert played() == [1_900_000_000, 1_800_000_000]


def test_another_table_can_be_read_without_opening_it(tab):
    async def peek():
        seen.extend(texts(await tab.storage.peek("first")))

    seen = []
    tab.do(tab.storage.add(new_journal("new", "x"))).store.batches.clear()
    assert (tab.do(peek()).log, seen, tab.store.batches) == (["x"], ["a", "b"], [])
    tab.store.head_texts["first"] = "{"
    assert "damaged" in tab.do(peek()).refusals[0]
    assert tab.storage.unreadable is None


def test_no_move_is_made_while_another_table_opens(tab):
    tab.begin(tab.storage.add(new_journal("new")))
    while len(tab.store.head_texts) == 1:
        tab.step()
    with pytest.raises(Illegal, match="being opened"):
        tab.move("c")
    assert tab.settle().play("x").log == ["x"]


def test_a_deleted_table_is_brought_back_and_only_a_closed_one_is_erased(tab):
    assert tab.do(tab.storage.delete("first")).log == Tab(tab.store).log == []
    assert tab.do(tab.storage.open("first")).log == Tab(tab.store).log == ["a", "b"]
    assert ["open" in each for each in tab.do(tab.storage.erase("first")).refusals] == [True]
    tab.do(tab.storage.delete("first")).do(tab.storage.erase("first"))
    assert (tab.store.head_texts, tab.store.records.get("first")) == ({}, None)
