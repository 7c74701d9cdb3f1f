"""What time, first aid and rest do. Juno has Toughness 9, and Wrenna a PER of 11."""

import pytest

from stormtable.game.campaign import clock, world
from stormtable.game.characters import sheet
from stormtable.game.characters.character import Skill
from stormtable.game.characters.reality import RaiseBubble
from stormtable.game.core.state import Place
from stormtable.game.events.damage import Recovered
from stormtable.game.fight.lifecycle import EndFight
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.d20.rolling import Deal, EndAction, ThrowD20
from stormtable.game.systems.d20.setup import roll_of
from stormtable.game.systems.d20.turn_taking import Defend, GiveFirstAid, Pass, TryRecovery
from stormtable.menus import healing_options
from tests.game.fight.support import Melee
from tests.game.support import JUNO, WRENNA, Fight

TRAINED = sheet.SaveSkill(WRENNA, Skill("first aid", "PER", 3))


def rounds(fight, count):
    for _ in range(count):
        fight.card()
    return fight


def mark(name):
    return sheet.SetMark(JUNO, name, True)


def aid(fight):
    fight.play(GiveFirstAid(WRENNA, JUNO), ThrowD20(WRENNA, (19,)))
    dn = roll_of(fight.game, WRENNA).outcome.results[0].dn
    return dn, fight.play(Deal(WRENNA))[JUNO].state


def test_a_shock_goes_each_minute_and_wakes_one_who_fell_from_it():
    fight = Melee(first="heroes").hurt(JUNO, shock=9)
    assert rounds(fight, 5)[JUNO].state == "unconscious, 9 shock"
    assert (rounds(fight, 1)[JUNO].state, JUNO in fight.order()) == ("8 shock", True)
    assert [(e.how, e.now.shock) for e in fight.events(Recovered, JUNO)] == [("waking", 8)]
    assert fight.play(clock.PassMinutes(5))[JUNO].state == "3 shock"


def test_a_knockout_lasts_a_minute_and_its_k_half_an_hour():
    fight = Melee(first="heroes").play(mark("k"), mark("knocked_out"))
    assert rounds(fight, 5)[JUNO].state == "unconscious, a K"
    assert rounds(fight, 1).play(clock.PassMinutes(28))[JUNO].state == "half knocked out (K)"
    assert fight.play(clock.PassMinutes(1))[JUNO].state == "unhurt"


@pytest.mark.parametrize(
    "moves", [[Pass(JUNO)], [Defend(JUNO), ThrowD20(JUNO, (5,)), EndAction(JUNO)], []]
)
def test_one_who_is_knocked_down_can_only_stand_or_defend_and_then_it_is_over(moves):
    fight = Melee(first="heroes").play(mark("knocked_down"))
    fight.refuses(ThrowD20(JUNO, (15,)), "knocked down").play(*moves)
    assert (fight if moves else fight.card())[JUNO].state == "unhurt"


@pytest.mark.parametrize(("dies", "state"), [(True, "dead"), (False, "mortally wounded, 8 shock")])
def test_the_mortally_wounded_bleed_until_the_gamemaster_has_the_word(dies, state):
    fight = Melee(first="heroes").hurt(JUNO, wounds=3, shock=6)
    assert rounds(fight, 2)[JUNO].health.shock == 8
    fight.refuses(recovery.DecideFate(JUNO, dies), "not dying")
    assert rounds(fight, 9)[JUNO].state == "unconscious, mortally wounded, 9 shock"
    assert fight.play(recovery.DecideFate(JUNO, dies), clock.PassMinutes(1))[JUNO].state == state


def test_in_a_fight_first_aid_only_stops_the_bleeding():
    fight = Melee(TRAINED, first="heroes").hurt(JUNO, wounds=3, shock=4)
    assert aid(fight) == (15, "mortally wounded, 4 shock")
    assert rounds(fight, 3)[JUNO].health.shock == 4


def test_a_fourth_wound_can_be_taken_back_within_a_round():
    fight = Melee(TRAINED, first="heroes").hurt(JUNO, wounds=4).card()
    assert aid(fight) == (18, "mortally wounded")
    assert fight.card()[JUNO].health.shock == 1
    late = rounds(Melee(TRAINED, first="heroes").hurt(JUNO, wounds=4), 2)
    late.refuses(GiveFirstAid(WRENNA, JUNO), "past help")


def test_outside_a_fight_first_aid_clears_shock_and_knockouts():
    fight = Fight().play(TRAINED, sheet.SetCount(JUNO, "wounds", 1), mark("knocked_out"))
    assert aid(fight.play(sheet.SetCount(JUNO, "shock", 5))) == (12, "wounded")


def test_a_wound_level_can_heal_once_a_day():
    fight = Fight().play(sheet.SetCount(JUNO, "wounds", 2), TryRecovery(JUNO))
    fight.play(ThrowD20(JUNO, (17,)), Deal(JUNO))  # 9 + 4 against 13.
    assert fight[JUNO].state == "wounded"
    assert [(e.how, e.now.damage.wounds) for e in fight.events(Recovered)] == [("recovery roll", 1)]
    fight.play(clock.PassMinutes(1439)).refuses(TryRecovery(JUNO), "Let a day pass")
    fight.play(clock.PassMinutes(1), TryRecovery(JUNO), ThrowD20(JUNO, (15,)), EndAction(JUNO))
    assert fight.refuses(TryRecovery(JUNO), "Let a day pass")[JUNO].state == "wounded"


def test_a_bubble_runs_down_by_rounds_and_outlasts_the_fight_and_the_scene():
    fight = Melee(world.MoveTo(Place("Aysle")), first="heroes").play(RaiseBubble(JUNO))
    assert rounds(fight, 3).play(EndFight(), clock.NewScene())[JUNO].bubble == 870


def test_after_a_fight_the_best_medic_is_offered_to_one_who_is_hurt():
    fight = Fight().play(TRAINED, sheet.SetCount(JUNO, "wounds", 1), mark("knocked_out"))
    assert next(healing_options(fight.game)).move == GiveFirstAid(WRENNA, JUNO)


def test_one_who_has_no_wound_makes_no_recovery_roll():
    Fight().refuses(TryRecovery(JUNO), "Juno Harrow has no wound")
