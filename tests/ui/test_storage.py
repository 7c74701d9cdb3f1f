import copy
import json

import pytest

from tests.support import Player


def test_a_reload_keeps_a_zero_a_half_finished_action_and_the_form(party):
    party.edit("Ibis", possibilities=0).attack("Juno", "Scarab", modifier="1+1").throw(6).choose(
        "spend"
    )
    again = party.reloaded()
    assert (again.game, again.app.journal.log) == (party.game, party.app.journal.log)
    assert again.screen.values == party.screen.values
    assert again.next_die == 20 and again.region("roll-answer") == party.region("roll-answer")


def test_undo_and_redo_reach_150_steps_across_reloads(party):
    start = party.open("#table").game
    for _ in range(150):
        party.tap("Award one Possibility: Juno")
    player = party.reloaded()
    for _ in range(150):
        player.tap("Undo")
    assert player.game == start
    player = player.reloaded()
    for _ in range(150):
        player.tap("Redo")
    assert player.game == party.game


def test_old_steps_are_forgotten_and_their_entries_stay(party):
    party.open("#table")
    for _ in range(210):
        party.tap("Award one Possibility: Juno")
    assert sum(key.startswith("step/") for key in party.store.records["first"]) == 200
    assert party.reloaded().sheet("Juno").possibilities == 220


def test_a_spend_stores_no_notes_skills_or_other_sheets(party):
    party.edit("Juno", notes="A long story. " * 1400).open("#table").tap(
        "Spend one Possibility: Juno"
    )
    (part,) = party.store.batches[-1]
    assert set(part["records"]) == {f"characters/{party.id('Juno')}", "log/0", "step/2", "history"}
    assert len(json.dumps(part)) < 5000


def test_two_tabs_never_spend_the_same_last_point(party):
    party.edit("Juno", possibilities=1).open("#table")
    other = party.reloaded("#table")
    party.tap("Spend one Possibility: Juno")
    other.tap("Counter a Possibility: Juno")
    assert "not made" in other.alert
    assert other.entries() == party.entries() == party.reloaded().entries()
    other.tap("Award one Possibility: Juno")
    assert party.catch_up().sheet("Juno").possibilities == 1


def spoil(key, change):
    def spoiled(store):
        held = store.records["first"]
        name = next(name for name in held if name.startswith(key) and name.count("/") < 2)
        held[name] = change(held[name])
        if held[name] is None:
            del held[name]

    return spoiled


def newer(store):
    store.head_texts["first"] = json.dumps({"format": 99, "shape": "unknown"})


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (spoil("table", lambda text: text[:-3]), "cut short"),
        (spoil("table", lambda text: 7), "text should be"),
        (spoil("log/", lambda text: None), "“log/0” is missing"),
        (spoil("step/", lambda text: None), "part of its log"),
        (
            spoil(
                "characters/", lambda text: text.replace('"possibilities":10', '"possibilities":11')
            ),
            "ledger",
        ),
        (spoil("characters/", lambda text: text.replace('"DEX":11', '"DEX":"11"')), "whole number"),
        (lambda store: store.head_texts.update(first="{"), "damaged"),
        (newer, "newer Stormtable"),
    ],
)
def test_an_unreadable_save_is_never_overwritten(party, harm, cause):
    store = party.store
    harm(store)
    before = copy.deepcopy((store.head_texts["first"], store.records["first"]))
    player = party.reloaded()
    assert cause in player.alert
    player.type(value=3).open("#table").tap("Add example party").press("raw-data", "first")
    raw = json.loads(player.host.downloads["stormtable-raw-data.json"])
    assert (
        (raw["head"], raw["records"])
        == before
        == (store.head_texts["first"], store.records["first"])
    )
    assert len(player.reloaded().game.characters) == 8


def test_full_storage_is_said_and_made_up_for(party):
    party.store.failure = "QuotaExceededError"
    party.open("#table").tap("Award one Possibility: Juno").tap("Award one Possibility: The Brass")
    assert "full" in party.alert
    (text,) = party.press("backup").host.downloads.values()
    assert Player().receive(text.encode()).press("restore").game == party.game
    party.store.failure = None
    assert party.press("next-round").alerts == []
    assert party.reloaded().game == party.game


def test_an_unsaved_table_is_left_only_with_a_backup(party):
    party.store.failure = "QuotaExceededError"
    party.open("#table").press("next-round").open("#tables")
    assert "backup" in str(party.press("new-table").app.refusal) and party.game.characters
    party.store.failure = None
    assert party.press("backup").press("new-table").game.characters == {}


def test_unsaved_play_is_kept_apart_when_another_tab_has_moved_on(party):
    other = party.reloaded("#table")
    party.store.failure = "QuotaExceededError"
    party.open("#table").tap("Award one Possibility: Juno")
    party.store.failure = None
    other.press("next-round")
    assert "Both versions" in party.tap("Award one Possibility: Juno").alert
    assert len(party.store.head_texts) == 2
    assert party.reloaded().sheet("Juno").possibilities == 12


def kept(player):
    player.open("#tables")
    return {slot.head.kept: slot.name for slot in player.app.storage.slots if slot.head.kept}


def test_a_restore_is_shown_first_and_keeps_a_copy(party):
    (text,) = party.press("backup").host.downloads.values()
    party.open("#table").tap("Award one Possibility: Juno").receive(text.encode())
    assert "Juno Harrow (10)" in party.text
    assert party.sheet("Juno").possibilities == 11
    assert party.press("restore").reloaded().sheet("Juno").possibilities == 10
    party.press("open", kept(party)["from before a restore"])
    assert party.reloaded().sheet("Juno").possibilities == 11
    assert list(kept(party)) == ["from before a copy was brought back"]


def test_several_tables_and_a_deleted_one_brought_back(party):
    game = party.game
    party.open("#tables").type(name="Thursdays", system="pool").press("new-table")
    assert party.reloaded().game.table[1:3] == ("Thursdays", "pool")
    party.open("#tables").press("delete", "first")
    assert party.press("open", kept(party)["deleted"]).reloaded().game == game


def test_deleting_the_only_table_and_erasing_it(party):
    party.open("#tables").press("delete", "first")
    assert party.game.characters == party.reloaded().game.characters == {}
    assert "erase" not in party.commands and "erase" in party.press("ask-erase", "first").commands
    assert "first" not in party.press("erase", "first").store.records


def is_reminded(player):
    return "not-now" in player.commands


def test_the_backup_reminder(party):
    assert not is_reminded(party)
    party.host.time += 6 * 24 * 3600
    assert is_reminded(party.open("#table"))
    assert not is_reminded(party.press("backup"))
    party.host.time += 6 * 24 * 3600
    assert not is_reminded(party.open("#table"))
    assert is_reminded(party.press("next-round"))


def test_the_first_warning_comes_once_there_is_something_to_lose(player):
    assert not player.open("#table").offers("Understood")
    assert player.tap("Add example party").reloaded("#table").offers("Understood")
    assert not player.tap("Understood").reloaded("#table").offers("Understood")
    player.host.time += 6 * 24 * 3600
    assert is_reminded(player.open("#table"))


@pytest.mark.parametrize("is_safari", [True, False])
def test_only_safari_is_told_to_install(party, is_safari):
    party.host.clears_idle_sites = is_safari
    for days in (0, 6):
        party.host.time += days * 24 * 3600
        assert ("Safari" in party.open("#table").region("notices")) == is_safari


def test_the_sample_table_has_no_warning(player):
    player.host.clears_idle_sites = True
    player.press("try-a-fight")
    for days in (0, 6):
        player.host.time += days * 24 * 3600
        assert not player.open("#table").screen.regions.get("notices")


@pytest.mark.parametrize("ending", ["act", "adventure"])
def test_a_backup_is_offered_at_each_ending(party, ending):
    party.open("#table").tap("Understood")
    for answer in ("Not now", "Download a backup"):
        assert not party.offers("Download a backup")
        party.open(f"#table?end={ending}").tap("Give the award").tap(answer)
    assert (len(party.host.downloads), party.offers("Download a backup")) == (1, False)
