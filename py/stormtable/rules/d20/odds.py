"""Exact odds of a d20 action.

Dice that roll again have no highest total, but the chance of *reaching* a total is a finite
sum: every roll-again adds at least 10, and whatever has reached the total needs no further
look. So a table of "reaches n or more" is built for the last die, then for the last two, and
so on. Its entries are whole numbers over one power of 20, large enough that every division
is exact; a `Fraction` is made only for an answer.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from stormtable.rules.d20 import charts
from stormtable.rules.d20.damage import Health, take
from stormtable.rules.d20.dice import BOUGHT_AGAIN, BOUGHT_FLOOR, SIDES, Dice, Faces, read
from stormtable.rules.d20.results import ResultTable, blow_for
from stormtable.rules.d20.roll import Setup, bonus_needed, die_total_needed
from stormtable.rules.reality import DISCONNECTS_UP_TO

_SMALLEST_TABLE = 64


class _Die(NamedTuple):
    again: Faces
    bought: bool = False
    fails_up_to: int = 0


@lru_cache(maxsize=128)
def _reaching(
    dice: tuple[_Die, ...], stymied: bool, swallows: bool, size: int, one: int
) -> list[int]:
    """Entry `SIDES + n` is `one` times the chance that the dice add n or more, n <= size."""
    if not dice:
        return [one] * (SIDES + 1) + [0] * size
    die, rest = dice[0], dice[1:]
    if die.bought and stymied and swallows:
        return _reaching(rest, False, swallows, size, one)
    stop = _reaching(rest, stymied, swallows, size, one)
    table = [one * (SIDES - die.fails_up_to) // SIDES] * (SIDES + 1)
    rolled_again = _Die(die.again)
    if stymied:
        again = _reaching(rest, False, swallows, size, one)
    elif die == rolled_again:
        again = table
    else:
        again = _reaching((rolled_again, *rest), False, swallows, size, one)
    raised = BOUGHT_FLOOR - 1 if die.bought else 0
    lowest_plain = raised + die.fails_up_to + 1
    sums = [0, *accumulate(stop)]
    for n in range(SIDES + 1, SIDES + 1 + size):
        ways = sums[n - lowest_plain + 1] - sums[n - SIDES] + raised * stop[n - BOUGHT_FLOOR]
        for face in die.again:
            ways += again[n - face] - stop[n - face]
        table.append(ways // SIDES)
    return table


class Odds:
    """The chances of an action, given its dice so far. No further die is bought."""

    def __init__(self, setup: Setup, dice: Dice) -> None:
        self.setup = setup
        rules = setup.dice_rules
        reading = read(rules, dice)
        self._so_far, self._lost = reading.die_total, reading.disconnected
        self._stymied, self._swallows = reading.stymied, rules.swallows
        to_roll = [] if reading.waiting is None else dice.in_order()[reading.waiting :]
        self._dice = tuple(
            _Die(rules.again, False, 0 if faces else DISCONNECTS_UP_TO[rules.contradiction])
            if source == "dice"
            else _Die(BOUGHT_AGAIN, bought=not (faces and place == 0))
            for place, (source, faces) in enumerate(to_roll)
        )

    def of_die_total(self, least: int) -> Fraction:
        """The chance of this die total or more, without a disconnection."""
        if self._lost:
            return Fraction(0)
        needed = max(0, least - self._so_far)
        size = max(_SMALLEST_TABLE, 1 << needed.bit_length())
        one = SIDES ** (size // min(BOUGHT_AGAIN) + len(self._dice) + 1)
        table = _reaching(self._dice, self._stymied, self._swallows, size, one)
        return Fraction(table[SIDES + needed], one)

    def of_bonus(self, least: int) -> Fraction:
        return self.of_die_total(die_total_needed(self.setup, least))

    def of_success(self, points: int = 0, place: int = 0) -> Fraction | None:
        """The chance of so many result points or more. None if the value or the DN is not known."""
        needed = bonus_needed(self.setup, place)
        return None if needed is None else self.of_bonus(needed + points)

    def of_glory(self) -> Fraction:
        return self.of_die_total(self.setup.glory_at)

    def of_disconnection(self) -> Fraction:
        return 1 - self.of_die_total(0)

    def of_harm(
        self, place: int, margin: int, table: ResultTable, health: Health, toughness: int | None
    ) -> tuple[Fraction, Fraction] | None:
        """The chances of wounding a target, and of putting them out of the fight, before any
        buy-off. `margin` is the damage value less the target's Toughness with armour.
        """
        hit = bonus_needed(self.setup, place)
        if hit is None:
            return None
        chances = [Fraction(0), Fraction(0)]
        before = (False, False)
        bonus = max(hit, -margin, charts.BONUSES[0][1])
        while True:
            after = take(health, blow_for(table, margin + bonus, self.setup.rulings))
            now = (after.wounds > health.wounds, not after.conscious(toughness))
            for kind in (0, 1):
                # A better bonus is not always a worse blow, so a stretch can also end.
                if now[kind] != before[kind]:
                    chances[kind] += self.of_bonus(bonus) * (1 if now[kind] else -1)
            if now[0] and after.dead:
                return chances[0], chances[1]
            before, bonus = now, bonus + 1
