"""The house rulings on wounds, on countering cards, and on large pools."""

import pytest

from stormtable.game.campaign.world import SetRuling, TrackHands
from stormtable.game.characters.sheet import SetCount
from stormtable.game.systems.d20 import rolling as d20
from stormtable.game.systems.d20.setup import roll_of
from stormtable.game.systems.pool import rolling as pool
from stormtable.game.systems.pool import setup as pool_setup
from tests.game.support import JUNO, SCARAB, Fight, Torglike, plan, plan_pool

COUNTERS = SetRuling("card-counter", "yes")


@pytest.mark.parametrize(("penalty", "value", "dn"), [("0", 14, 12), ("2", 10, 10)])
def test_wounds_lower_the_actors_value_and_the_defenders(penalty, value, dn):
    fight = Fight().play(SetCount(JUNO, "wounds", 2), SetCount(SCARAB, "wounds", 1))
    fight.play(SetRuling("wound-penalty", penalty), plan(JUNO, targets=(SCARAB,)))
    assert roll_of(fight.game, JUNO).setup.tasks == ((value, dn),)


def test_a_d20_card_cannot_be_countered_by_default():
    fight = Fight().play(d20.ThrowD20(JUNO, (5,)), d20.PlayCard(JUNO))
    fight.refuses(d20.CounterDie(JUNO, SCARAB), "before any card")


def test_a_countered_d20_card_is_spent_and_rolls_no_die():
    fight = Fight().play(COUNTERS, TrackHands(True), SetCount(JUNO, "possibility", 1))
    fight.play(d20.ThrowD20(JUNO, (5,)), d20.PlayCard(JUNO), d20.CounterDie(JUNO, SCARAB))
    roll = roll_of(fight.game, JUNO)
    assert (roll.is_finished, roll.reading.die_total, roll.is_paid) == (True, 5, True)
    assert (fight.points(JUNO, SCARAB), fight[JUNO].hand.possibility) == ([10, 5], 0)
    fight.play(d20.ClearDice(JUNO))
    assert (fight.points(JUNO, SCARAB), fight[JUNO].hand.possibility) == ([10, 6], 1)


def test_a_card_buys_d6s_and_is_countered_only_by_the_ruling():
    juno, scarab = Torglike.JUNO, Torglike.SCARAB
    fight = Fight("pool").play(TrackHands(True), SetCount(juno, "possibility", 1))
    fight.play(pool.PlayPoolCard(juno)).refuses(pool.CounterPool(juno, scarab), "a card cannot")
    assert (pool_setup.roll_of(fight.game, juno).dice.sides, fight[juno].hand.possibility) == (6, 0)
    fight.play(pool.ClearPool(juno), COUNTERS)
    assert fight[juno].hand.possibility == 1
    fight.play(pool.PlayPoolCard(juno), pool.CounterPool(juno, scarab))
    assert pool_setup.roll_of(fight.game, juno).dice.sides == 10
    assert fight.points(juno, scarab) == [10, 5]


@pytest.mark.parametrize(("cap", "dice"), [("after", 10), ("before", 8)])
def test_a_large_pool_with_three_actions(cap, dice):
    fight = Fight("pool").play(SetRuling("pool-cap", cap), plan_pool(JUNO, size=12, actions=3))
    assert pool_setup.roll_of(fight.game, JUNO).setup.dice_count == dice
