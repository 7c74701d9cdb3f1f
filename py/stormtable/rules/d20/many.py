"""Many-on-One: a group that makes one roll for all its members."""

from typing import NamedTuple

from stormtable.rules.errors import check_range


class GroupSize(NamedTuple):
    """A row of the Many-on-One chart."""

    most: int
    """The largest group that this row covers."""
    modifier: int
    points: int
    """The result points from which that many succeed."""


GROUP_SIZES = (
    GroupSize(1, 0, 0),
    GroupSize(2, 2, 2),
    GroupSize(4, 3, 4),
    GroupSize(6, 4, 6),
    GroupSize(10, 5, 8),
    GroupSize(15, 6, 10),
)
MOST_TOGETHER = 15


def modifier_for(count: int) -> int:
    """The modifier for a group of this size.

    It adds to their total, and to damage when they hit.
    """
    check_range(count, 1, MOST_TOGETHER, "count")
    return next(band.modifier for band in GROUP_SIZES if count <= band.most)


def hits_for(points: int, count: int) -> int:
    """How many of the group succeed."""
    return min(count, max((band.most for band in GROUP_SIZES if points >= band.points), default=0))
