from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stormtable.rules.errors import Refusal
from stormtable.rules.pool import roll
from stormtable.rules.pool.roll import Dice, Setup
from stormtable.rules.pool.sets import Set, find_sets, getting_through, race
from stormtable.rules.rulings import DEFAULT_RULINGS

MATCHES = DEFAULT_RULINGS.having("torg-die", "matches")
pools = st.lists(st.integers(1, 5), max_size=10).map(find_sets)


def test_sets_are_widest_first_then_highest():
    assert list(map(str, find_sets([1, 1, 9, 9, 3, 3, 3, 7]))) == ["3x3", "2x9", "2x1"]
    assert find_sets([2, 2, 3, 3], difficulty=3) == ((2, 3),)


@pytest.mark.parametrize(
    ("ours", "theirs", "winners"),
    [
        ([(3, 2)], [(2, 9)], ("us", "them")),
        ([(2, 5)], [(2, 4)], ("us", "us")),
        ([(2, 5)], [(3, 5)], ("them", "them")),
        ([(3, 1), (2, 9)], [(2, 8)], ("us", "us")),
        ([(2, 5)], [(2, 5)], ("tie", "tie")),
        ([], [(2, 1)], ("them", "them")),
        ([(2, 1)], [], ("us", "us")),
        ([], [], ("nobody", "nobody")),
    ],
)
def test_a_race(ours, theirs, winners):
    assert race([Set(*s) for s in ours], [Set(*s) for s in theirs]) == winners


@given(pools, pools, st.integers(1, 3))
def test_a_defence_against_brute_force(attack, defence, actions):
    def through(strikes):
        parries = permutations([*defence, *[Set(0, 0)] * len(strikes)], len(strikes))
        return min(
            sum(
                d.width < a.width or d.height < a.height for a, d in zip(strikes, used, strict=True)
            )
            for used in parries
        )

    best = max(map(through, combinations(attack, min(actions, len(attack)))))
    survivors = getting_through(attack, defence, actions)
    assert len(survivors) == best
    assert set(survivors) <= set(attack)


def test_the_lowest_parry_that_will_do_is_used():
    assert getting_through([Set(3, 2), Set(2, 8)], [Set(3, 9), Set(4, 3)], 2) == ()


def test_the_attacker_picks_the_sets_of_which_most_get_through():
    attack = [Set(3, 2), Set(3, 1), Set(2, 9), Set(2, 8)]
    assert getting_through(attack, [Set(3, 3)], 2) == (Set(2, 9), Set(2, 8))


def test_a_parry_is_kept_for_the_strike_that_needs_it():
    assert getting_through([Set(3, 2), Set(2, 8)], [Set(3, 9), Set(3, 3)], 2) == ()
    assert getting_through([Set(3, 2), Set(2, 8)], [Set(3, 9)], 2) == (Set(2, 8),)


@pytest.mark.parametrize(
    ("setup", "dice", "reading"),
    [
        (Setup(), Dice(), ("dice", None, False, None)),
        (Setup(), Dice((4,)), (None, (), False, 0)),
        (Setup(3, contradiction="four"), Dice((4,), 4), ("dice", None, True, 0)),
        (Setup(contradiction="four"), Dice((4, 4)), ("torg", ((2, 4),), None, None)),
        (Setup(contradiction="four"), Dice((4, 4), 5), (None, ((2, 4),), False, 1)),
        (Setup(contradiction="one"), Dice((4, 4), 1), (None, ((2, 4),), True, 0)),
        (Setup(rulings=MATCHES), Dice((4, 5)), ("torg", None, False, None)),
        (Setup(rulings=MATCHES), Dice((4, 5), 5), (None, ((2, 5),), False, 1)),
        (Setup(difficulty=4), Dice((4, 4, 5, 5), 20), (None, ((2, 5), (2, 4)), False, 1)),
        (Setup(5, 2, 4), Dice((4, 4, 5, 5)), (None, ((2, 5), (2, 4)), False, 2)),
        (Setup(contest="attack"), Dice((4, 4)), (None, ((2, 4),), False, 1)),
        (Setup(contest="defend"), Dice((4, 5)), (None, (), False, 0)),
        (Setup(contest="race", against=(9, 9)), Dice((4, 4)), (None, ((2, 4),), False, 1)),
        (Setup(contest="attack", against=(9, 9)), Dice((4, 4)), (None, ((2, 4),), False, 0)),
        (Setup(contest="defend", against=(9, 9)), Dice((4, 4)), (None, ((2, 4),), False, 0)),
        (Setup(contest="defend", against=(3, 3, 2, 2)), Dice((4, 4)), (None, ((2, 4),), False, 1)),
    ],
)
def test_readings(setup, dice, reading):
    assert roll.read(setup, dice) == reading


def test_extra_actions_are_paid_before_the_limit_of_ten():
    assert [Setup(size, 3).dice_count for size in (3, 11, 12, 13)] == [1, 9, 10, 10]


def test_the_torg_die_comes_last():
    dice = Dice()
    for face in (10, 3, 17):
        dice = roll.with_face(Setup(2), dice, face)
    assert dice == Dice((10, 3), 17)


def test_a_possibility_and_its_counter():
    bought = roll.with_possibility(Dice())
    assert [d.sides for d in (Dice(), bought, roll.with_counter(bought))] == [10, 6, 10]
    assert roll.with_counter(Dice()) == Dice(possibility=True, countered=True)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: roll.read(Setup(), Dice((0,))), "Dice: a d10 has no 0"),
        (lambda: roll.with_face(Setup(2), Dice(possibility=True), 7), "Dice: a d6 has no 7"),
        (lambda: roll.read(Setup(), Dice((1,), 21)), "Torg: the TORG die is a d20"),
        (
            lambda: roll.read(Setup(), Dice((1,) * 11)),
            "Dice: a face too many: this pool rolls 10 dice",
        ),
        (lambda: roll.read(Setup(2, 3), Dice()), "Actions: 3 actions leave none of 2 dice"),
        (lambda: roll.with_face(Setup(1), Dice((1,), 1), 2), "Dice: a face too many: the pool"),
        (lambda: roll.with_possibility(Dice(possibility=True)), "Only one"),
        (lambda: roll.with_possibility(Dice((1,))), "A Possibility is spent before"),
        (lambda: roll.with_possibility(Dice(torg=1)), "A Possibility is spent before"),
        (lambda: roll.with_counter(Dice((1,), None, True)), "Too late"),
        (lambda: roll.with_counter(Dice((), None, True, True)), "This Possibility is already"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(Refusal, match="^" + message):
        attempt()
