"""Spells and miracles, from the editor to the dice and through every format."""

import json

import pytest

from stormtable import read_characters
from stormtable.formats.saves import backup
from stormtable.game.characters.character import Power, Tool
from stormtable.game.systems.pool.round.rolling import EnterFaces
from tests.support import Player, numbers_in
from tests.ui.test_sharing import link_from
from tests.ui.test_sheet import fighting, sheet_of

SMITE = Tool("smite", 18, "spirit", 12, power=Power("faith", 14, "Thunder (loud): once a day."))


@pytest.fixture
def priest(party):
    sheet_of(party, "Tall").tap("Edit").type(power="smite", cast_with="faith", difficulty=14)
    party.type(effect=18, power_axiom="spirit", power_level=12)
    return party.type(power_notes="Thunder (loud):\nonce a day.").tap("Done")


def test_it_is_saved_and_backed_up(priest):
    restored = backup.read(json.loads(backup.write(priest.app.journal))).game
    assert restored.characters[priest.id("Tall")].tool("smite") == SMITE
    assert priest.reloaded().sheet("Tall").tool("smite") == SMITE


def test_it_is_rolled_against_its_difficulty_and_gives_an_effect_total(priest):
    assert (
        priest.tap("Smite 13 faith · difficulty 14 · effect 18").throw(15).outputs["points"] == "1"
    )
    shown = numbers_in(sheet_of(priest, "Tall").region("sheet"))
    assert 18 + 2 in shown
    assert priest.choose("ready:faith:smite").throw(11).outputs["success"] == "failure"
    # An effect total of 18 + 0 would be one more 18 on the sheet.
    assert numbers_in(sheet_of(priest, "Tall").region("sheet")).count(18) == shown.count(18)


def test_against_a_target_the_effect_is_damage(priest):
    priest.choose("ready:faith:smite").tick("Thug 1").throw(15).choose("deal")
    assert priest.sheet("Thug 1").health.wounds > 0  # 18 + 2 against Toughness 9.


def test_its_skill_alone_casts_nothing(party):
    sheet_of(party, "Wrenna").choose("ready:conjuration magic:ember dart").throw(15)
    assert sheet_of(party, "Wrenna").choose("ready:conjuration magic").screen.values["tool"] == ""


def test_it_is_changed_in_place_and_follows_its_skill(priest):
    priest.tap("Edit").tap("smite").type(difficulty=9).tap("Save power")
    priest.tap("faith").type(skill="devotion").tap("Save skill")
    assert priest.sheet("Tall").tools[1:] == (
        SMITE._replace(power=Power("devotion", 9, SMITE.power.notes)),
    )
    priest.tap("Remove devotion").tap("Done")
    assert "“devotion”" in priest.insist("Smite").alert


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"cast_with": ""}, "skill"),
        ({"effect": "lots"}, "“lots”"),
        ({"power": "thorn spear"}, "“thorn spear”"),
        ({"power_notes": "x" * 501}, "500"),
        ({"power_level": 3}, "level"),
    ],
)
def test_a_bad_one_is_refused_and_stays_typed(priest, fields, cause):
    before = priest.game
    priest.tap("Edit").type(**{"power": "bless", "cast_with": "faith"} | fields)
    assert cause in priest.tap("Save power").alert
    assert (priest.game, bool(priest.screen.values["power"])) == (before, True)


def test_in_torglike_the_effect_is_added_to_the_width(pool_party):
    sheet_of(pool_party, "Tall").tap("Edit").type(power="smite", cast_with="Spirit", effect=2)
    assert "from 1 to 10" in pool_party.type(difficulty=11).tap("Save power").alert
    pool_party.type(difficulty=5).tap("Done").choose("ready:Spirit:smite").tick("Thug 1").throw(
        6, 6, 1
    )
    assert "4 shock" in pool_party.text


def test_links_carry_it_and_merge_changes_to_it(priest):
    phone = Player(link_from(priest, "Tall")).tap("Add to")
    assert phone.sheet("Tall").tool("smite") == SMITE
    sheet_of(phone, "Tall").tap("Edit").tap("smite").type(effect=19).tap("Done")
    link = link_from(phone, "Tall")
    priest.edit("Tall", shock=1).open(link).tap("Update")
    assert priest.sheet("Tall").tool("smite") == SMITE._replace(damage=19)
    assert priest.sheet("Tall").health.shock == 1


def test_a_stat_block_has_it_in_words_and_gives_it_back(priest):
    block = priest.tap("Edit").tap("Copy stat block").host.clipboard
    line = (
        "smite (cast with faith, difficulty 14, effect 18, spirit 12): Thunder (loud): once a day."
    )
    assert f"Tool: {line}\n" in block
    assert Player("#import").type(text=block).tap("Import").sheet("Tall").tool("smite") == SMITE
    assert read_characters(block.encode())[0]["tools"][1] == {
        "name": "smite",
        "damage": 18,
        "axiom": "spirit",
        "level": 12,
        "power": {"skill": "faith", "difficulty": 14, "notes": "Thunder (loud): once a day."},
    }


@pytest.mark.parametrize(("difficulty", "dn"), [(14, 14), (5, 10)])
def test_a_target_with_dodge_10_needs_the_higher_of_that_and_the_difficulty(priest, difficulty, dn):
    priest.tap("Edit").tap("smite").type(difficulty=difficulty).tap("Done")
    priest.attack("Tall", "Thug 1", skill="faith", tool="smite").throw(15)
    assert priest.outputs["points"] == str(15 - dn)
    assert 18 + 2 in numbers_in(priest.region("roll-answer"))


def test_the_pool_form_takes_a_powers_difficulty_and_gives_it_up(pool_party):
    assert pool_party.attack("Tall", tool="call the mist").screen.values["difficulty"] == "4"
    assert pool_party.type(tool="thorn spear").screen.values["difficulty"] in ("", "1")


@pytest.mark.parametrize(("height", "sets"), [(3, 0), (4, 1)])
def test_in_a_torglike_fight_a_set_below_the_difficulty_does_not_count(height, sets):
    player = sheet_of(fighting("pool"), "Tall").choose("ready:Spirit:call the mist")
    player.app.send(EnterFaces(player.id("Tall"), (height, height, 9)))
    assert len(player.game.combatants[player.id("Tall")].declared.held.sets) == sets
