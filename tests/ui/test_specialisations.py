"""Buying specialisations, and the rolls that they apply to."""

import pytest

from stormtable.game.characters.character import Skill, Tool
from stormtable.game.characters.sheet import SaveSkill, SaveTool, SetCount, SetMark
from stormtable.game.characters.specialisations import Specialise
from stormtable.game.systems.readying import value_now
from stormtable.rules.errors import Refusal
from tests.support import Player
from tests.ui.test_sharing import link_from

PISTOL = "service pistol"


def improving(player):
    return player.open("#improve").type(who=player.id("Juno"), special_item=PISTOL)


def rolled(player, skill, tool=""):
    return value_now(player.game, player.sheet("Juno"), skill, tool)


@pytest.mark.parametrize(
    ("system", "skill", "plain"), [("d20", "fire combat", 14), ("pool", "weaponskill", 7)]
)
def test_a_type_and_a_trademark_are_paid_for_and_stack(player, system, skill, plain):
    player.open("#settings").type(system=system).open("#table").tap("Add example party")
    improving(player).type(type="pistols").tap("Buy the type")
    assert (rolled(player, skill, PISTOL), player.sheet("Juno").possibilities) == (plain + 1, 9)
    player.tap("Buy the trademark")
    assert (rolled(player, skill, PISTOL), player.sheet("Juno").possibilities) == (plain + 3, 7)
    assert rolled(player, skill) == plain
    assert not player.offers("Buy the trademark")
    assert player.reloaded().game == player.game
    assert player.tap("Undo").sheet("Juno").possibilities == 9


def test_the_bonus_is_in_the_total_of_an_attack(party):
    improving(party).tap("Buy the trademark")
    assert party.attack("Juno", "Thug 1").throw(11).outputs["total"] == "16"


def test_an_unskilled_character_loses_it(party):
    improving(party).tap("Buy the trademark")
    party.app.send(SetMark(party.id("Juno"), "unskilled", True))
    assert rolled(party, "fire combat", PISTOL) == 11


def test_another_item_of_the_type_is_free_and_renaming_loses_nothing(party):
    juno = party.id("Juno")
    party.app.send(SaveTool(juno, Tool("derringer", 13)))
    improving(party).type(type="pistols").tap("Buy the type").tap("pistols: derringer")
    party.app.send(SaveTool(juno, Tool("Betsy", 13), "derringer"))
    party.app.send(SaveSkill(juno, Skill("shooting", "DEX", 3), "fire combat"))
    assert (rolled(party, "shooting", "Betsy"), party.sheet("Juno").possibilities) == (15, 9)


def test_a_type_with_no_item_gets_a_button_on_the_sheet(party):
    party.app.send(Specialise(party.id("Juno"), "find", "", "secret doors"))
    party.open(f"#sheet?who={party.id('Juno')}").choose("ready:find:secret doors")
    assert party.type(dn=10).throw(11).outputs["total"] == "14"


@pytest.mark.parametrize(
    ("skill", "tool", "balance"),
    [("swimming", PISTOL, 10), ("fire combat", "cannon", 10), ("fire combat", PISTOL, 1)],
)
def test_what_cannot_be_bought_costs_nothing(party, skill, tool, balance):
    party.app.send(SetCount(party.id("Juno"), "possibilities", balance))
    before = party.game
    with pytest.raises(Refusal):
        party.app.send(Specialise(party.id("Juno"), skill, tool))
    assert party.game == before


def test_one_that_a_player_bought_comes_back_in_their_link(party):
    phone = Player(link_from(party, "Juno")).tap("Add to")
    improving(phone).tap("Buy the trademark")
    party.open(link_from(phone, "Juno")).press("update")
    assert (rolled(party, "fire combat", PISTOL), party.sheet("Juno").possibilities) == (16, 8)
