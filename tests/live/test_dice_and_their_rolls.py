"""A die lands on the roll that it was entered for, or on none; and taps do not pile up."""

from stormtable.game.characters import sheet
from stormtable.game.fight.lifecycle import EndFight, SetPresence
from stormtable.game.systems.d20.rolling import SpendOnDie, ThrowD20
from stormtable.game.systems.d20.setup import action_of
from stormtable.game.systems.d20.turn_taking import TakeTurn, Target
from tests.game.support import plan
from tests.live.support import shared_fight


def first_dice(gm, name):
    roll = action_of(gm.game, gm.id(name)).roll
    return roll and roll.dice.first


def test_a_players_die_does_not_take_the_pad_from_under_the_gamemasters_finger():
    gm = shared_fight()
    juno = gm.seat("Juno")
    gm.press("row", gm.id("Scarab")).throw(10)  # The Ibis rolls again.
    juno.soon().press("row", gm.id("Scarab")).soon().throw(20).soon()
    gm.soon().throw(4)
    assert (first_dice(gm, "Ibis"), first_dice(gm, "Juno")) == ((10, 4), (20,))


def test_a_die_for_a_roll_that_changed_before_the_screen_did_is_refused():
    gm = shared_fight()
    ibis = gm.seat("Ibis")
    gm.press("row", gm.id("Scarab"))
    ibis.soon().throw(10)
    gm.evening.wait()  # The gamemaster's screen has not been drawn again.
    gm.throw(10)
    assert (first_dice(gm, "Ibis"), bool(gm.app.refusal)) == ((10,), True)


def test_a_die_that_was_entered_offline_does_not_fall_on_another_skill_or_target():
    gm = shared_fight()
    ibis = gm.seat("Ibis").press("row", gm.id("Scarab")).soon()
    gm.evening.set_relay(False)
    ibis.throw(19)
    gm.make(plan(gm.id("Ibis"), skill="taunt", targets=(gm.id("Trooper 1"),)))
    gm.evening.set_relay(True)
    assert ibis.soon(4).app.refusal
    assert first_dice(gm, "Ibis") is None


def test_a_seat_has_no_pad_while_its_choice_of_a_skill_is_on_its_way():
    gm = shared_fight()
    ibis = gm.seat("Ibis").press("row", gm.id("Scarab")).soon()
    assert "takes-dice" in ibis.screen.flags
    ibis.push(ibis.choices["use:taunt"])
    assert "takes-dice" not in ibis.screen.flags
    assert "takes-dice" in ibis.soon().screen.flags


def a_villain_spends(gm):
    scarab = gm.id("Scarab")
    return gm.make(TakeTurn(scarab), Target(scarab, gm.id("Juno")), ThrowD20(scarab, (2,)))


def test_the_gamemasters_held_die_outlives_a_reload():
    gm = shared_fight()
    juno = gm.seat("Juno")
    a_villain_spends(gm).make(SpendOnDie(gm.id("Scarab"))).throw(15).soon()
    gm = gm.reloaded("#fight").soon()
    assert action_of(gm.game, gm.id("Scarab")).roll.dice.possibility == ()
    juno.choose("let-go").soon(2)
    assert action_of(gm.soon().game, gm.id("Scarab")).roll.dice.possibility == (15,)


def test_a_hidden_foes_spend_waits_for_nobody():
    gm = shared_fight()
    gm.seat("Juno")
    scarab = gm.id("Scarab")
    a_villain_spends(gm).make(SetPresence((scarab,), "hidden"), SpendOnDie(scarab))
    gm.make(ThrowD20(scarab, (15,)))
    assert action_of(gm.game, scarab).roll.dice.possibility == (15,)


def test_three_taps_on_spend_one_while_offline_cost_one_possibility():
    gm = shared_fight().make(EndFight())
    juno = gm.seat("Juno").open("#sheet")
    gm.evening.set_relay(False)
    for _ in range(3):
        juno.choose("spend-one")
    gm.evening.set_relay(True)
    assert gm.soon(6).sheet("Juno").possibilities == 9


def test_cards_can_still_be_counted_quickly():
    gm = shared_fight().make(EndFight())
    gm.make(sheet.SetCount(gm.id("Juno"), "special", 0))
    juno = gm.seat("Juno").open("#sheet")
    juno.push(juno.choices["more:special"]).push(juno.choices["more:special"])
    assert gm.soon(1).sheet("Juno").hand.special == 2


def test_another_players_target_is_not_marked_like_ones_own():
    gm = shared_fight()
    juno = gm.seat("Juno").press("row", gm.id("Trooper 1")).soon()
    gm.press("row", gm.id("Scarab"))
    foes = juno.soon().screen.regions["seat-foes"]
    assert 'class="fighter others-target" data-combatant="Doctor Scarab"' in foes
    assert 'class="member target" data-combatant="Trooper 1"' in foes
