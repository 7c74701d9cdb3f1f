"""A table in an older format moves to a new slot, and the old slot stays as a copy."""

import copy
import json

import pytest

from stormtable.formats.saves import records
from tests.cases import FIXTURES
from tests.storage.support import Tab, stored_tables

OLD = (["a", "b"], "from before an upgrade")


@pytest.fixture
def outdated(tab, monkeypatch):
    """A store whose one table is a format behind."""
    tab.storage.backed_up = 1234
    tab.type("sheet", notes="text").settle()
    monkeypatch.setattr(records, "FORMAT", records.FORMAT + 1)
    return tab.store


def test_all_is_kept_in_both_slots(outdated):
    before = copy.deepcopy(outdated.records["first"])
    tab = Tab(outdated, settled=False)
    tab.host.time += 3600
    tab.settle()
    again = Tab(outdated).storage
    assert again.slot == tab.storage.slot != "first"
    assert (again.drafts, again.backed_up) == ({"sheet": {"notes": "text"}}, 1234)
    assert {slot.head.saved for slot in again.slots} == {tab.host.time - 3600}
    assert again.in_play(again.journal.game.table.id)[0].head.format == records.FORMAT
    assert stored_tables(outdated) == [(["a", "b"], ""), OLD]
    assert outdated.records["first"] == before


def test_the_drafts_and_backup_time_that_version_1_stored_are_kept(store):
    saved = json.loads((FIXTURES / "format-1" / "storage.json").read_text())
    store.head_texts, store.records = saved["heads"], saved["records"]
    local = json.loads(saved["records"]["first"]["local"])
    Tab(store).play("c")
    again = Tab(store).storage
    assert again.drafts == {form: fields for form, fields in local["drafts"].items() if fields}
    assert again.backed_up == local["backed_up"]


@pytest.mark.parametrize("lead", range(8))
@pytest.mark.parametrize("pace", [1, 100])
def test_two_tabs_that_upgrade_at_once_end_on_one_table(outdated, lead, pace):
    one, two = Tab(outdated, settled=False), Tab(outdated, settled=False)
    for _ in range(lead):
        one.step()
    while any([two.step() for _ in range(pace)] + [one.step()]):
        pass
    assert (one.storage.slot, one.warnings, two.warnings) == (two.storage.slot, [], [])
    assert one.storage.drafts == two.storage.drafts == {"sheet": {"notes": "text"}}
    one.play("c")
    assert two.catch_up().log == ["a", "b", "c"]
    assert stored_tables(outdated) == [OLD, (["a", "b", "c"], "")]


def test_with_no_room_for_the_upgrade_the_table_opens_all_the_same(outdated):
    outdated.failure = "QuotaExceededError"
    tab = Tab(outdated)
    assert (tab.log, tab.storage.trouble) == (["a", "b"], "QuotaExceededError")
    assert not tab.storage.moves_at_risk
    tab.play("c").store.failure = None
    assert stored_tables(tab.wait().store) == [OLD, (["a", "b", "c"], "")]


def test_the_old_copy_can_be_brought_back(outdated):
    tab = Tab(outdated).play("c")
    assert tab.do(tab.storage.open("first")).play("d").log == ["a", "b", "d"]
    assert stored_tables(outdated) == [
        OLD,
        (["a", "b", "c"], "from before a copy was brought back"),
        (["a", "b", "d"], ""),
    ]


@pytest.mark.parametrize("system", ["d20", "pool"])
def test_a_format_2_table_moves_to_a_new_slot_with_its_steps_and_seats(store, system):
    saved = json.loads((FIXTURES / "frozen" / "2" / f"{system}.storage.json").read_text())
    store.head_texts, store.records = copy.deepcopy((saved["heads"], saved["records"]))
    Tab(store)
    again = Tab(store).storage
    old, new = saved["records"]["first"], store.records[again.slot]
    assert {(slot.head.format, slot.kept) for slot in again.slots} == {(2, OLD[1]), (3, "")}
    assert store.records["first"] == old
    assert (new["history"], new["sharing"]) == (old["history"], old["sharing"])
