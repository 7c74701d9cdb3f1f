"""Importing, starting, ordering and ending scenes, and the people in them."""

import json

import pytest

from stormtable.formats.saves import backup, records
from stormtable.game.campaign import people, preparation, scenes, story
from stormtable.game.campaign.adventure import LONGEST_SCENE_NOTES, Scene
from stormtable.game.campaign.foes import FileBlocks
from stormtable.game.core.commands import Undo
from stormtable.game.core.ledger import Award
from stormtable.game.core.place import Place
from stormtable.rules.errors import Refusal
from tests.game.campaign.support import ADVENTURE, Evening
from tests.game.support import Fight


@pytest.fixture
def table():
    return Evening()


def attitudes(table):
    return {each.name: each.attitude for each in people.present(table.game).values()}


def test_one_move_sets_the_place_the_cast_and_the_rounds_and_one_undo_takes_it_back(table):
    before = table.start("The toll house").game
    game = table.start("The bridge").game
    assert (game.table.place, game.cant) == (Place("Nile Empire", "Nippon Tech"), 3)
    assert game.fight.dramatic and game.fight.rounds_left == 2
    foes = {table[who].name: p.presence for who, p in game.combatants.items() if p.side == "foes"}
    assert foes == {f"Glassman {n}": "present" for n in (1, 2, 3)} | {"Warden Aske": "hidden"}
    assert (attitudes(table), game.table.clock.scene) == ({}, 2)
    assert table.play(Undo()).game == before


def test_a_scene_without_foes_or_a_place_ends_the_fight_and_stays_where_it_is(table):
    game = table.start("The bridge").start("The far bank").game
    assert game.fight is None and all(each.is_hero for each in game.characters.values())
    assert game.table.place.second == "Nippon Tech"


def test_the_award_is_due_after_an_acts_last_scene_until_it_is_given(table):
    assert scenes.what_follows(table.game) == (table.key("The toll house"), "")
    table.start("The bridge")
    assert scenes.what_follows(table.game) == (table.key("The far bank"), "act")
    table.play(scenes.EndScene(), story.EndAct(story.proposed_shares(table.game, False)))
    assert scenes.what_follows(table.game) == (table.key("The far bank"), "")
    table.start("The far bank").play(preparation.MarkScene(table.key("Home"), "skipped"))
    assert scenes.what_follows(table.game) == ("", "adventure")
    assert table.game.table.clock.scene == 1


def test_a_scene_moves_through_its_act_and_into_the_next(table):
    down = preparation.MoveScene(table.key("The toll house"), 1)
    assert table.play(down).titles == [["The bridge", "The toll house"], ["The far bank", "Home"]]
    assert table.play(down).titles == [["The bridge"], ["The toll house", "The far bank", "Home"]]
    table.refuses(preparation.MoveScene(table.key("The bridge"), -1), "first")


def test_a_scene_made_up_on_the_spot_follows_the_one_in_play(table):
    table.start("The toll house").play(preparation.ImproviseScene(Scene("A detour")))
    assert table.titles[0] == ["The toll house", "A detour", "The bridge"]
    assert table.game.current_scene.title == "A detour"
    assert "detour" not in table.public_log


def test_importing_a_changed_file_updates_the_scenes_and_keeps_the_progress(table):
    table.play(preparation.MarkScene(table.key("Home"), "skipped")).start("The toll house")
    table.play(preparation.ImproviseScene(Scene("A detour"))).start("The bridge")
    changed = ADVENTURE.replace("The toll house", "The customs post").replace("TOU 8", "TOU 12")
    table.import_(changed.replace("### The far bank", "### The ford\nWet."))
    assert table.titles == [["The customs post", "The bridge"], ["The ford", "Home"]]
    progress = {each.title: each.progress for each in table.game.scenes.values()}
    assert progress == {
        **dict.fromkeys(("The customs post", "The bridge", "A detour"), "played"),
        "The ford": "ahead",
        "Home": "skipped",
    }
    assert table.game.current_scene.title == "The bridge" and table.game.fight
    assert [each.attributes["TOU"] for each in table.game.bestiary.values()] == [9, 12]


def test_an_import_never_replaces_a_foe_that_was_on_file_before():
    table = Evening("")
    own = next(iter(Evening().game.bestiary.values()))._replace(id="", name="Glassman")
    table.play(FileBlocks((own,))).import_(ADVENTURE).import_(ADVENTURE.replace("TOU 8", "TOU 12"))
    toughness = {each.name: each.attributes["TOU"] for each in table.game.bestiary.values()}
    assert toughness == {"Glassman": 9, "Warden Aske": 9, "Glassman (2)": 12}


def test_a_changed_attitude_lasts_unless_a_later_scene_says_something_new(table):
    table.start("The toll house")
    for key in table.game.people:
        table.play(people.Introduce(key), people.SetAttitude(key, "loyal"))
    assert attitudes(table.start("The far bank")) == {"Warden Aske": "loyal", "Tam": "enemy"}


def test_people_turn_into_foes_with_their_stat_block_or_as_average_ords(table):
    table.start("The toll house").play(*map(people.TurnIntoFoe, ("warden aske", "tam")))
    foes = [table[who] for who, part in table.game.combatants.items() if part.side == "foes"]
    assert [(each.name, each.value("willpower")) for each in foes] == [
        ("Warden Aske", 12),
        ("Tam", 8),
    ]
    assert attitudes(table) == {} and len(table.game.combatants) == 6


def test_the_players_log_has_no_title_no_notes_and_nobody_who_was_not_met(table):
    table.start("The toll house").play(people.Introduce("tam"), people.SetAttitude("tam", "enemy"))
    told = table.start("The bridge").start("Home").public_log
    assert "Tam" in told and "Nile Empire" in told
    for secret in ("Glass Road", "toll house", "The bridge", "Home", "Aske", "bribed", "enemy"):
        assert secret not in told


def test_an_adventure_in_play_is_in_the_backup(table):
    table.start("The toll house").play(scenes.ShowText("A lamp burns."))
    assert backup.read(json.loads(backup.write(table.journal))).game == table.game


def test_a_move_in_a_scene_writes_no_record_of_the_adventure(table):
    change = table.start("The toll house").journal.apply(table.command(Award(1)), 0)
    written = records.changed_records(table.journal, change)
    assert {key.partition("/")[0] for key in written} == {"characters", "step", "log", "history"}


def test_deleting_the_adventure_in_play_leaves_a_table_that_can_go_on(table):
    table.start("The bridge").play(preparation.RemoveAdventure(*table.game.adventures))
    assert (table.game.scenes, table.game.playing) == ({}, None) and table.game.fight


def test_a_person_can_be_added_in_mid_scene():
    table = Fight().play(people.AddPerson("  Old   Marn ", "hostile"))
    (person,) = people.present(table.game).values()
    assert (person.name, person.attitude) == ("Old Marn", "hostile")


def test_an_acts_notes_that_are_too_long_are_refused_at_their_field():
    table = Fight().play(preparation.SaveAdventure("", "The Glass Road", ""))
    (adventure,) = table.game.adventures
    with pytest.raises(Refusal) as refused:
        table.play(preparation.SaveAct(adventure, 0, "One", "x" * (LONGEST_SCENE_NOTES + 1)))
    assert refused.value.field == "notes"
