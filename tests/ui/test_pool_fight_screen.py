"""The Torglike fight to try, as it is tapped."""

import re

import pytest

from stormtable.menus.model import Pad
from tests.support import Player, numbers_in


@pytest.fixture
def player():
    return Player().press("try-a-fight", "pool")


def rows(player, *names):
    for name in names:
        player.press("row", player.id(name))
    return player


def test_a_contradiction_asks_for_the_torg_die_and_a_disconnection_loses_the_set(player):
    rows(player, "Wrenna", "Scarab").choose("go:roll").tap("2x9")
    assert (player.prompt.pad.kind, player.prompt.pad.sides) == ("faces", 20)
    player.throw(1)
    assert "disconnected" in player.sheet("Wrenna").conditions
    assert not player.offers("Deal")
    rows(player.tap("Next round"), "Wrenna").choose("skill:reality")
    player.choose("go:roll").tap("2x9")
    assert "disconnected" not in player.sheet("Wrenna").conditions


def test_two_attacks_take_two_targets_and_several_sets(player):
    rows(player.tap("1 attack"), "Trooper 1", "Trooper 2").choose("go:roll")
    assert player.prompt.pad == Pad("sets", sides=10, dice=6, actions=2)
    player.tap("2x9").tap("Sets of 4").tap("4x1").tap("Use these sets")
    assert "4x1" in player.prompt.headline and re.search("2x9.*The Brass Ibis", player.text)
    player.tap("Deal 4 shock").tap("Deal 2 shock")
    assert [player.sheet(f"Trooper {n}").damage.shock for n in (1, 2)] == [4, 2]


@pytest.mark.parametrize("text", ["3x8 2x5", "3 X 8, 2×5", "8,8,8,5,5,1,2"])
def test_a_typed_pool(player, text):
    rows(player, "Scarab").choose("go:roll").type(die=text).press("typed-faces")
    assert player.offers("Deal 3 shock")


def test_a_typed_set_that_the_pool_cannot_hold_is_refused_and_kept(player):
    rows(player, "Scarab").choose("go:roll").type(die="5x8 3x5").press("typed-faces")
    assert 7 in numbers_in(str(player.app.refusal))
    assert player.screen.values["die"] == "5x8 3x5"


def test_the_gamemaster_marks_a_knockdown_in_the_panel(player):
    player.press("panel", f"who:{player.id('Ibis')}")
    assert not ("act-now" in player.choices or player.offers("Haste"))
    assert "6 dice" in player.choose("knock-down").prompt.aside
    assert (
        "7 dice"
        in player.press("panel", f"who:{player.id('Ibis')}").choose("knock-down").prompt.aside
    )


def test_once_all_are_passed_the_next_round_is_one_tap(player):
    player.tap("Options", exact=True).choose("rest-pass")
    assert player.markup.count("data-acted") == len(player.game.combatants)
    assert player.tap("Next round").game.fight.round == 2
    assert "data-acted" not in player.markup


def dice_in(player, region):
    return [int(face) for face in re.findall(r'"die [^"]*">(\d+)', player.screen.regions[region])]


def test_a_pool_that_the_app_rolled_is_shown_as_it_falls_and_as_it_resolves(pool_fight):
    pool_fight.tap("Doctor Scarab").choose("other-side").tap("Doctor Scarab").choose("go:roll")
    pool_fight.host.faces.extend([1, 8, 2, 8, 3, 4, 5, 19])
    pool_fight.choose("roll")
    assert dice_in(pool_fight, "fight-latest") == [8, 8, 1, 2, 3, 4, 5, 19]
    assert dice_in(pool_fight.tap("No set").reloaded(), "fight-answer") == [8, 8, 1, 2, 3, 4, 5, 19]


def test_roll_now_is_not_offered_beside_targets_that_it_would_leave_undeclared(pool_fight):
    assert pool_fight.tap("Doctor Scarab").can_choose("go:roll")
    assert not pool_fight.press("next-target", 1).can_choose("go:roll")
    assert pool_fight.choose("declare").can_choose("go:roll")
