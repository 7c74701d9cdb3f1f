"""Exact odds of a pool, by counting the ways to deal its dice out among the faces."""

from fractions import Fraction
from functools import cache
from math import comb

from stormtable.rules.pool.roll import MOST_DICE, TORG_SIDES, Setup
from stormtable.rules.pool.sets import LEAST_WIDTH
from stormtable.rules.reality import DISCONNECTS_UP_TO

_Bounds = tuple[tuple[int, int], ...]
"""For each face that counts, the fewest and the most dice that may show it."""

_SET = (LEAST_WIDTH, MOST_DICE + 1)
_NO_SET = (0, LEAST_WIDTH - 1)


@cache
def _ways(dice: int, bounds: _Bounds, other_faces: int) -> int:
    if not bounds:
        return int(other_faces**dice)
    (fewest, most), rest = bounds[0], bounds[1:]
    return sum(
        comb(dice, shown) * _ways(dice - shown, rest, other_faces)
        for shown in range(max(fewest, 0), min(most, dice) + 1)
    )


class PoolOdds:
    """The chances of a pool before it is rolled. A disconnection counts as no set."""

    def __init__(self, setup: Setup, dice: int, sides: int) -> None:
        self._dice = dice
        self._counting = max(0, sides - setup.difficulty + 1)
        self._others = sides - self._counting
        self._all = TORG_SIDES * sides**dice
        lost = DISCONNECTS_UP_TO[setup.contradiction]
        joining = range(max(setup.difficulty, lost + 1), sides + 1)
        self._torg_joins = len(joining) if setup.torg_matches else 0
        self._torg_apart = TORG_SIDES - lost - self._torg_joins

    def _count(self, bounds: _Bounds, torg_on: int | None = None) -> int:
        if torg_on is not None:
            fewest, most = bounds[torg_on]
            bounds = ((fewest - 1, most - 1), *bounds[:torg_on], *bounds[torg_on + 1 :])
        return _ways(self._dice, bounds, self._others)

    def _with_sets(self, sets: int) -> int:
        """The ways to roll exactly so many sets that count."""
        faces = self._counting
        if sets > faces:
            return 0
        bounds = (_SET,) * sets + (_NO_SET,) * (faces - sets)
        ways = self._torg_apart * comb(faces, sets) * self._count(bounds)
        if self._torg_joins and sets:
            ways += self._torg_joins * comb(faces - 1, sets - 1) * self._count(bounds, 0)
        if self._torg_joins and sets < faces:
            ways += self._torg_joins * comb(faces - 1, sets) * self._count(bounds, sets)
        return ways

    def _no_wider_than(self, width: int) -> int:
        bounds = ((0, width),) * self._counting
        joined = self._torg_joins and self._torg_joins * self._count(bounds, 0)
        return self._torg_apart * self._count(bounds) + joined

    def of_sets(self, least: int = 1) -> Fraction:
        connected = self._all // TORG_SIDES * (self._torg_apart + self._torg_joins)
        return Fraction(connected - sum(self._with_sets(n) for n in range(least)), self._all)

    def of_widths(self) -> dict[int, Fraction]:
        """For each width that can come up, the chance that the widest set has it."""
        ways = {
            width: self._no_wider_than(width) - self._no_wider_than(width - 1)
            for width in range(LEAST_WIDTH, self._dice + 2)
        }
        return {width: Fraction(count, self._all) for width, count in ways.items() if count}
