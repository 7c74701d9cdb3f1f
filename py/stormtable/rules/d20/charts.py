"""The bonus chart, the success levels and the One-on-Many chart."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
Chart = Sequence[tuple[int, T]]
"""Rows of (lowest number that gets it, entry), in rising order."""

# fmt: off
BONUSES = (
    (1, -12), (2, -10), (3, -8), (5, -5), (7, -2), (9, -1), (11, 0), (13, 1),
    (15, 2), (16, 3), (17, 4), (18, 5), (19, 6), (20, 7), (21, 8),
)
SUCCESSES = ((0, "minimal"), (1, "average"), (3, "good"), (7, "superior"), (12, "spectacular"))
DN_RISES =        ((1, 2), (2, 4), (3, 6), (5, 8), (7, 10), (11, 12))
TOUGHNESS_RISES = ((1, 0), (2, 2), (3, 3), (5, 4), (7, 5),  (11, 6))
DIFFICULTIES = (
    (3, "very easy"), (5, "easy"), (8, "average"), (10, "complicated"),
    (12, "difficult"), (13, "hard"), (15, "very hard"),
)
# fmt: on
MOST_ACTIONS = 15
_LAST_TOTAL, _LAST_BONUS = BONUSES[-1]
_TOTALS_PER_BONUS = 5


def look_up(chart: Chart[T], number: int) -> T:
    return next(entry for least, entry in reversed(chart) if number >= least)


def bonus_for(die_total: int) -> int:
    return look_up(BONUSES, die_total) + max(0, die_total - _LAST_TOTAL) // _TOTALS_PER_BONUS


def die_total_for(bonus: int) -> int:
    """The lowest die total that gives this bonus or a better one."""
    if bonus > _LAST_BONUS:
        return _LAST_TOTAL + (bonus - _LAST_BONUS) * _TOTALS_PER_BONUS
    return next(total for total, given in BONUSES if given >= bonus)


def success_for(points: int) -> str:
    return "failure" if points < 0 else look_up(SUCCESSES, points)
