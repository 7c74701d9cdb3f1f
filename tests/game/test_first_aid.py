"""First aid outside a fight. Nobody in the example party has the skill, so a 2 always fails."""

import pytest

from stormtable.game.campaign import clock, world
from stormtable.game.characters import sheet
from stormtable.game.systems.d20.rolling import Deal, EndAction, RollD20, SpendOnDie, ThrowD20
from stormtable.game.systems.d20.turn_taking import GiveFirstAid
from tests.game.support import IBIS, JUNO, WRENNA, Fight, plan


def failed_on_the_ibis(wounds):
    fight = Fight().play(sheet.SetCount(IBIS, "wounds", wounds), sheet.SetCount(IBIS, "shock", 2))
    return fight.play(GiveFirstAid(JUNO, IBIS), ThrowD20(JUNO, (2,)))


@pytest.mark.parametrize("is_ended", [False, True])
def test_nobody_can_try_again_at_once(is_ended):
    fight = failed_on_the_ibis(wounds=1)
    if is_ended:
        fight.play(EndAction(JUNO))
    else:
        fight.refuses(ThrowD20(JUNO, (19,)), "ended").refuses(RollD20(JUNO), "ended")
    for medic in (JUNO, WRENNA):
        fight.refuses(GiveFirstAid(medic, IBIS), "failed")


@pytest.mark.parametrize(("ruling", "minutes"), [("30", 30), ("1440", 1440)])
def test_the_wait_is_the_rulings(ruling, minutes):
    fight = failed_on_the_ibis(wounds=1).play(world.SetRuling("aid-retry", ruling), EndAction(JUNO))
    fight.play(clock.PassMinutes(minutes - 1)).refuses(GiveFirstAid(JUNO, IBIS), "failed")
    assert fight.play(clock.PassMinutes(1), GiveFirstAid(JUNO, IBIS))[IBIS].mending.next_aid == 0


def test_each_further_try_on_a_bleeding_patient_costs_a_round_of_bleeding():
    fight = failed_on_the_ibis(wounds=3).play(EndAction(JUNO))
    fight.refuses(GiveFirstAid(JUNO, IBIS), "failed")
    assert fight.play(clock.NextRound(), GiveFirstAid(JUNO, IBIS))[IBIS].health.shock == 3


def test_a_possibility_can_still_rescue_the_roll():
    fight = failed_on_the_ibis(wounds=0).play(SpendOnDie(JUNO), ThrowD20(JUNO, (19,)), Deal(JUNO))
    assert (fight[IBIS].health.shock, fight[IBIS].mending.next_aid) == (0, 0)


def test_a_conscious_hero_can_treat_herself_and_an_unconscious_one_cannot():
    fight = Fight().play(sheet.SetCount(JUNO, "shock", 3), GiveFirstAid(JUNO, JUNO))
    assert fight.play(ThrowD20(JUNO, (19,)), Deal(JUNO))[JUNO].health.shock == 0
    fight.play(sheet.SetCount(JUNO, "shock", 9)).refuses(GiveFirstAid(JUNO, JUNO), "out")


def test_she_is_not_left_as_the_target_of_her_own_attack():
    fight = Fight().play(sheet.SetCount(JUNO, "shock", 3), GiveFirstAid(JUNO, JUNO))
    assert fight.play(plan(JUNO, skill="fire combat")).game.actions[JUNO].next.targets == ()
