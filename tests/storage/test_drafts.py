"""Typed text is kept, whatever another tab does."""

import json

import pytest

from tests.storage.support import Tab

NOTES = {"sheet": {"notes": "half a sent"}}


def test_a_move_and_the_form_that_follows_it_are_one_transaction(tab):
    tab.store.batches.clear()
    tab.move("c").type("sheet", notes="half a sent").settle()
    again = Tab(tab.store)
    assert (len(tab.store.batches), again.log[-1], again.storage.drafts) == (1, "c", NOTES)


def test_text_typed_before_the_first_move_is_kept(store):
    Tab(store).type("sheet", notes="half a sent").settle()
    assert Tab(store).storage.drafts == NOTES


def test_another_tab_writes_only_its_own_fields(tab, other):
    tab.type("sheet", notes="half a sent").settle()
    other.move("c").type("sheet", name="Ida").settle()
    assert tab.catch_up().storage.drafts == NOTES
    assert Tab(tab.store).storage.drafts == {"sheet": {"notes": "half a sent", "name": "Ida"}}


@pytest.mark.parametrize("steps", range(8))
@pytest.mark.parametrize("loses_a_move", [False, True])
def test_text_typed_at_any_moment_of_a_reload_is_kept(tab, other, loses_a_move, steps):
    other.play("c")
    tab.move("d") if loses_a_move else tab.begin(tab.storage.catch_up())
    for _ in range(steps):
        tab.step()
    tab.type("sheet", notes="half a sent").settle()
    assert (tab.log[-1], tab.storage.drafts, Tab(tab.store).storage.drafts) == ("c", NOTES, NOTES)


def test_an_emptied_field_goes_unless_another_tab_has_typed_on(tab):
    other = Tab(tab.type("sheet", notes="half", name="Ida").settle().store)
    tab.type("sheet", notes="half a sent").settle()
    other.type("sheet", notes="", name="").settle()
    assert Tab(tab.store).storage.drafts == NOTES


def test_text_goes_with_a_table_that_another_tab_puts_away(tab, other):
    other.do(other.storage.delete("first"))
    tab.move("c").type("sheet", notes="half a sent").settle()
    assert tab.storage.drafts == {}
    assert tab.do(tab.storage.open("first")).storage.drafts == NOTES


def test_a_backup_made_in_another_tab_counts(tab, other):
    other.storage.backed_up = 1234
    other.storage.save_local()
    other.play("c")
    tab.type("sheet", notes="x").catch_up()
    assert tab.storage.backed_up == Tab(tab.store).storage.backed_up == 1234


def test_any_text_stays_text(tab):
    drafts = {'a/"b': {"c/d": "[" * 100_000, "é": '\\"{\n'}}
    tab.type('a/"b', **drafts['a/"b']).settle()
    assert Tab(tab.store).storage.drafts == drafts


@pytest.mark.parametrize("damage", ["{", "[" * 100_000, 7, '{"drafts":3}'], ids=range(4))
@pytest.mark.parametrize("key", ["local", "local/backed-up", "local/draft/["])
def test_a_damaged_record_costs_neither_the_table_nor_other_text(tab, key, damage):
    tab.type("sheet", notes="half a sent").settle().store.records["first"][key] = damage
    again = Tab(tab.store)
    assert (again.log, again.storage.drafts, again.storage.backed_up) == (["a", "b"], NOTES, 0)


def test_drafts_that_are_in_one_record_are_read_and_can_be_emptied(store):
    drafts = {"sheet": {"notes": "half a sent", "name": "Ida"}}
    store.records["first"] = {"local": json.dumps({"drafts": drafts, "backed_up": 5})}
    Tab(store).type("sheet", name="").settle()
    again = Tab(store).storage
    assert (again.drafts, again.backed_up) == (NOTES, 5)
