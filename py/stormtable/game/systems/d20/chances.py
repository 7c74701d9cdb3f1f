"""The chance that a d20 roll succeeds, given the dice so far."""

from fractions import Fraction

from stormtable.game.systems.d20.action import Roll
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.odds import Odds


def chance_now(roll: Roll, dice: Dice, place: int = 0) -> Fraction | None:
    """The chance of success with these dice.

    It is None if a link has given the faces of a later die before those of an earlier one.
    """
    waiting = roll._replace(dice=dice).reading.waiting
    if waiting is not None and any(faces for _, faces in dice.in_order()[waiting + 1 :]):
        return None
    return Odds(roll.setup, dice).of_success(place=place)
