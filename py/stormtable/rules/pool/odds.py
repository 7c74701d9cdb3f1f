"""Exact odds of a pool, by counting the ways to deal its dice out among the faces."""

from fractions import Fraction
from functools import cache
from math import comb

from stormtable.rules.pool.roll import MOST_DICE, TORG_SIDES, Setup
from stormtable.rules.pool.sets import LEAST_WIDTH
from stormtable.rules.reality import DISCONNECTS_UP_TO

_OUT_OF_REACH = MOST_DICE + 2
"""A width that no pool has, even with its TORG die."""


@cache
def _ways(dice: int, widths: tuple[int, ...], sets: int) -> int:
    """The ways for at least `sets` faces to show often enough. Each face has a width to reach."""
    if sets == 0:
        return int(len(widths) ** dice)
    if not widths or min(widths) > dice:
        return 0
    needed, *others = widths
    return sum(
        comb(dice, shown)
        * _ways(dice - shown, tuple(others), sets - 1 if shown >= needed else sets)
        for shown in range(dice + 1)
    )


class PoolOdds:
    """The chances of a pool before it is rolled. A disconnection counts as no set."""

    def __init__(self, setup: Setup, dice: int, sides: int) -> None:
        self._setup, self._dice = setup, dice
        self._widths = [setup.least_width(face) or _OUT_OF_REACH for face in range(1, sides + 1)]

    def _chance(self, widths: list[int], sets: int) -> Fraction:
        ways = 0
        for torg in range(DISCONNECTS_UP_TO[self._setup.contradiction] + 1, TORG_SIDES + 1):
            needed = list(widths)
            if self._setup.torg_matches and torg <= len(widths):
                needed[torg - 1] -= 1
            ways += _ways(self._dice, tuple(sorted(needed)), sets)
        return Fraction(ways, TORG_SIDES * len(widths) ** self._dice)

    def of_sets(self, least: int = 1) -> Fraction:
        """The chance of at least so many sets that count."""
        return self._chance(self._widths, least)

    def of_widths(self) -> dict[int, Fraction]:
        """For each width that can come up, the chance that the widest set that counts has it."""
        at_least = {
            width: self._chance([max(width, needed) for needed in self._widths], 1)
            for width in range(LEAST_WIDTH, self._dice + 3)
        }
        exactly = {width: odds - at_least.get(width + 1, 0) for width, odds in at_least.items()}
        return {width: odds for width, odds in exactly.items() if odds}
