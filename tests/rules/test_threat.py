"""Threat and the odds against it. The brute force here shares no code with the rules."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, permutations, product
from math import factorial, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stormtable.rules.pool.damage import BuyOff, Damage
from stormtable.rules.pool.odds import PoolOdds
from stormtable.rules.pool.roll import Setup
from stormtable.rules.pool.sets import find_sets
from stormtable.rules.pool.threat import Threat, assign_sets
from stormtable.rules.rulings import DEFAULT_RULINGS

MATCHES = DEFAULT_RULINGS.having("torg-die", "matches")


def hits(width, height, threat, defended):
    return width >= 2 and (height >= threat or (width > 2 and not defended))


def every_roll(size, sides):
    """Each combination of faces, with the number of orders in which it can fall."""
    for faces in combinations_with_replacement(range(1, sides + 1), size):
        yield faces, factorial(size) // prod(map(factorial, Counter(faces).values()))


@pytest.mark.parametrize(
    ("size", "sides", "difficulty", "matches"),
    [(6, 10, 1, False), (10, 6, 1, False), (5, 10, 4, False), (3, 10, 1, True), (4, 6, 2, True)],
)
@pytest.mark.parametrize(("threat", "defended"), list(product((3, 6, 7, 11), (False, True))))
def test_the_odds_by_brute_force(size, sides, difficulty, matches, threat, defended):
    sets, widest = Counter(), Counter()
    torg_faces = [(face,) for face in range(5, 21)] if matches else [()]
    share = Fraction(16, 20 * len(torg_faces) * sides**size)  # 1 to 4 disconnect.
    for (faces, ways), torg in product(every_roll(size, sides), torg_faces):
        counted = Counter(face for face in faces + torg if face >= difficulty)
        widths = [wide for high, wide in counted.items() if hits(wide, high, threat, defended)]
        sets[len(widths)] += ways
        widest[max(widths, default=0)] += ways
    rulings, threats = MATCHES if matches else DEFAULT_RULINGS, (Threat(threat, defended),)
    odds = PoolOdds(
        Setup(size, 1, difficulty, "four", rulings=rulings, threats=threats), size, sides
    )
    for least in (1, 2, 3):
        assert odds.of_sets(least) == share * sum(n for got, n in sets.items() if got >= least)
    assert odds.of_widths() == {width: share * n for width, n in widest.items() if width}


@given(
    st.lists(st.integers(1, 6), max_size=10).map(find_sets),
    st.lists(st.builds(Threat, st.integers(0, 7), st.booleans()), min_size=1, max_size=3),
)
def test_sets_are_assigned_to_hit_as_many_targets_as_possible(sets, threats):
    def count(order):
        return sum(hits(*each, *threat) for each, threat in zip(order, threats, strict=True))

    misses = [(0, 0)] * len(threats)
    assigned = assign_sets(sets, threats)
    used = [each for each in assigned if each]
    assert len(set(used)) == len(used) == count(each or (0, 0) for each in assigned)
    assert len(used) == max(map(count, permutations([*sets, *misses], len(threats))))


@given(st.tuples(*[st.integers(0, 9), st.integers(0, 3)] * 2), st.integers(0, 3), st.integers(1, 9))
def test_the_advised_buy_off_by_brute_force(damage, points, capacity):
    shock, killing, had_shock, had_killing = damage

    def harm(on_shock, on_killing):
        shock_after = had_shock + max(0, shock - 4 * on_shock)
        killing_after = had_killing + max(0, killing - on_killing)
        return killing_after >= 3, shock_after >= capacity, killing_after, shock_after

    _, is_out, best_killing, best_shock = min(harm(points - n, n) for n in range(points + 1))
    _, would_be_out, all_killing, _ = harm(0, 0)
    had = Damage(had_shock, had_killing)
    question = BuyOff(Damage(shock, killing), points, DEFAULT_RULINGS, had, capacity)
    assert question.after(question.choices()[0]) == (best_shock, best_killing)
    assert question.is_worth_spending == (best_killing < all_killing or would_be_out > is_out)
