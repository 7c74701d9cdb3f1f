"""A d20 round that does not go straight: actions with no dice, and mobs that are cut short."""

import pytest

from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.preparation import AddScene
from stormtable.game.campaign.scenes import StartScene
from stormtable.game.characters.roster import RemoveCharacter
from stormtable.game.characters.sheet import SetMark
from stormtable.game.fight.lifecycle import (
    ChangeSide,
    EndFight,
    ResetFight,
    SetPresence,
    StartFight,
)
from stormtable.game.fight.state import Band
from stormtable.game.systems.d20.rolling import EndAction, SpendOnDie, ThrowD20
from stormtable.game.systems.d20.setup import plan_of
from stormtable.game.systems.d20.turn_taking import (
    Defend,
    Pass,
    PassSide,
    TakeAim,
    TakeTurn,
    Target,
)
from stormtable.menus.d20.turn import possible_defenders
from tests.game.fight.support import Melee
from tests.game.support import (
    IBIS,
    JUNO,
    RAIN,
    SCARAB,
    THUG_1,
    THUG_2,
    THUG_3,
    THUGS,
    WRENNA,
    menu_of,
    move_for_row,
    plan,
)

HEROES = (JUNO, IBIS, WRENNA, RAIN)


def in_mid_mob(*faces):
    return Melee(first="foes").play(Pass(SCARAB), ThrowD20(THUGS, faces))


@pytest.mark.parametrize("effect", ["up", "stymied"])
@pytest.mark.parametrize("move", [Pass(JUNO), TakeAim(JUNO), PassSide("heroes")])
def test_a_cards_condition_does_not_outlast_an_action_with_no_dice(effect, move):
    assert not Melee(heroes=effect).play(move).card()[JUNO].conditions


def test_nor_does_it_stay_with_those_of_a_mob_who_hold_back():
    fight = Melee(first="foes", foes="stymied").play(ThrowD20(THUGS, (2,)), EndAction(THUGS))
    assert not fight.card()[THUG_3].conditions


@pytest.mark.parametrize(
    "last", [SetPresence((THUG_3,), "fled"), RemoveCharacter(THUG_3), Pass(THUG_3)]
)
def test_a_mob_does_not_attack_again_when_its_last_member_drops_out(last):
    fight = in_mid_mob(2, 2).play(last)
    assert fight.turn == IBIS
    assert fight.play(TakeTurn(THUGS)).turn == THUGS


@pytest.mark.parametrize("faces", [(2,), (2, 10)])
def test_a_mobs_attack_ends_with_its_round(faces):
    fight = in_mid_mob(*faces).card()
    assert fight.order() == [IBIS, JUNO, RAIN, WRENNA, SCARAB, THUGS]


def test_a_mobs_attack_does_not_go_on_in_the_next_fight():
    fight = in_mid_mob(2).play(EndFight())
    (thug,) = (key for key, block in fight.game.bestiary.items() if block.name == "Thug")
    fight.play(AddScene(Scene("More", foes=(Band(thug, 3),))))
    fight.play(StartScene(*fight.game.scenes))
    assert (fight.turn, fight.game.actions[THUGS].acted) == (IBIS, ())


def test_a_mob_that_spread_out_also_attacks_one_who_comes_later():
    fight = Melee(first="foes").play(SetPresence((JUNO,), "hidden"), ThrowD20(THUGS, (2, 2, 2)))
    assert plan_of(fight.play(SetPresence((JUNO,), "present")).game, THUGS).targets == HEROES


def test_many_on_one_stays_many_when_an_option_is_set_between_its_dice():
    fight = Melee(first="foes").play(plan(THUGS, together=True), ThrowD20(THUGS, (10,)))
    assert len(fight.play(plan(THUGS, options=("sweep",))).roll(THUGS).rollers) == 3


def test_one_of_a_mob_who_changes_sides_leaves_it_until_a_reset():
    fight = Melee().play(ChangeSide(THUG_1, "heroes"))
    assert fight.order() == [IBIS, JUNO, RAIN, WRENNA, THUG_1, SCARAB, THUGS]
    assert fight.card().play(ResetFight())[THUG_1].group == fight[THUG_2].group
    assert fight.game.table.clock.round == 1


def test_the_one_whom_a_mobs_next_die_is_for_may_defend():
    fight = in_mid_mob(2)
    assert possible_defenders(fight.game, THUGS) == [IBIS]
    bare = fight.roll(THUGS).aims[0].dn
    fight.play(Defend(IBIS, THUGS), ThrowD20(IBIS, (15,)), EndAction(IBIS))
    assert (fight.turn, fight.roll(THUGS).aims[0].dn) == (THUGS, bare + 2)


def test_a_tap_on_the_attacker_takes_a_defence_back_and_one_on_a_foe_attacks():
    fight = Melee(first="foes").attack(SCARAB, JUNO).play(Defend(JUNO, SCARAB))
    assert fight.play(move_for_row(fight.game, SCARAB)).turn == SCARAB
    roll = fight.play(TakeTurn(JUNO), Target(JUNO, THUG_1)).roll(JUNO)
    assert (roll.plan[:2], roll.targets) == (Melee().roll(JUNO).plan[:2], (THUG_1,))


def test_a_defence_that_was_not_rolled_is_forgotten_with_its_round():
    assert not Melee(first="heroes").play(Defend(JUNO)).card().roll(JUNO).plan.defence


def test_the_usual_weapon_is_ready_after_another_skill_before_the_fight_or_in_it():
    usual, search = Melee().roll(JUNO).plan, (plan(JUNO, skill="find", dn=8), ThrowD20(JUNO, (5,)))
    fight = Melee(*search, starts=False).play(StartFight((JUNO, SCARAB)))
    assert fight.roll(JUNO).plan == usual
    assert fight.play(*search).card().roll(JUNO).plan == usual


def test_one_who_is_knocked_down_cannot_take_aim():
    Melee().play(SetMark(JUNO, "knocked_down", True)).refuses(TakeAim(JUNO), "knocked down")


def test_a_tap_on_the_attacker_after_a_defence_goes_on_with_the_attack():
    fight = (
        Melee(first="foes").attack(SCARAB, JUNO).play(Defend(JUNO, SCARAB), ThrowD20(JUNO, (15,)))
    )
    assert fight.play(move_for_row(fight.game, SCARAB)).turn == SCARAB
    assert fight[JUNO].guards == {"dodge": 2}


@pytest.mark.parametrize("actor", [JUNO, SCARAB])
def test_an_ally_is_not_offered_as_the_one_who_counters(actor):
    fight = Melee().play(ChangeSide(SCARAB, "heroes")).attack(actor, THUG_1, 2)
    assert menu_of(fight.play(SpendOnDie(actor)).game, actor).choices("counter") == []


def test_one_who_is_revealed_shares_the_rounds_up_once():
    hide, reveal = (SetPresence((SCARAB,), how) for how in ("hidden", "present"))
    fight = Melee().play(hide).card(foes="up").play(reveal)
    assert fight[SCARAB].conditions == ("up",)
    assert not fight.play(Pass(SCARAB), hide, reveal)[SCARAB].conditions
