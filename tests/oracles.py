"""Our questions put to icepool, for the tests and the benchmark. It uses none of our code."""

from fractions import Fraction

import icepool


def d20_totals(least, again, bought=0, stymied=False):
    """Die totals. Roll-agains go deep enough that the chance of `least` or more is exact."""
    depth = least // 10 + 1

    def die(faces, floor, is_stymied):
        """Outcomes are (what it adds, whether the stymie is still there)."""
        more = icepool.d20.explode(faces, depth=depth)

        def first(face):
            if face not in faces:
                return (max(face, floor), is_stymied)
            return (face, False) if is_stymied else more.map(lambda n: (face + n, False))

        return icepool.d20.map(first)

    if not stymied:
        more = icepool.d20.explode((10, 20), depth=depth)
        extra = icepool.d20.map(lambda face: face + more if face in (10, 20) else max(face, 10))
        total = icepool.d20.explode(again, depth=depth)
        return total + bought @ extra if bought else total
    state = die(again, 0, True)
    extra = {held: die((10, 20), 10, held) for held in (False, True)}
    for _ in range(bought):
        state = state.map(
            lambda t, held: extra[held].map(lambda n, left: (min(t + n, least), left))
        )
    return state.marginals[0]


def at_least(die, least):
    return Fraction(die.probability(">=", least))


def pool_sets(size, sides, difficulty):
    """The number of sets that count."""
    return (
        icepool.d(sides)
        .pool(size)
        .keep_outcomes(range(difficulty, 11))
        .keep_counts(">=", 2)
        .unique()
        .size()
    )


def pool_width(size, sides, difficulty):
    return icepool.d(sides).pool(size).keep_outcomes(range(difficulty, 11)).largest_count()
