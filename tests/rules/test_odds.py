"""The odds, against brute force through the real rules, against icepool, and at fixed points."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stormtable.game.campaign.world import SetRuling
from stormtable.game.core import commands
from stormtable.game.core.commands import GAMEMASTER, Command
from stormtable.game.core.moves import with_dice
from stormtable.game.systems.action import NOBODY
from stormtable.game.systems.d20.rolling import RollD20
from stormtable.game.systems.pool.rolling import RollPool, SpendOnPool
from stormtable.rules.d20 import dice as d20
from stormtable.rules.d20.damage import Health, take
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.odds import Odds
from stormtable.rules.d20.results import blow_for
from stormtable.rules.d20.roll import Setup, ValueAndDn, outcome
from stormtable.rules.pool import roll as pool
from stormtable.rules.pool.odds import PoolOdds
from stormtable.rules.rulings import DEFAULT_RULINGS
from tests import oracles
from tests.game.support import Fight, plan, plan_pool

ANY = DEFAULT_RULINGS.having("stymie", "any")
MATCHES = DEFAULT_RULINGS.having("torg-die", "matches")


def brute_force(setup, dice, wanted, enough):
    """Tries every face. A die total of `enough` is as good as any higher one, so it ends there."""
    reading = d20.read(setup.dice_rules, dice)
    if reading.waiting is None or reading.die_total >= enough:
        return Fraction(wanted(outcome(setup, reading._replace(waiting=None))))
    faces = (d20.with_face(setup.dice_rules, dice, face) for face in range(1, 21))
    return sum(brute_force(setup, each, wanted, enough) for each in faces) / 20


@settings(max_examples=120)
@given(
    st.builds(
        Setup,
        cant=st.integers(1, 5),
        high_lord=st.booleans(),
        tasks=st.lists(
            st.builds(ValueAndDn, st.integers(10, 20), st.integers(5, 14)), min_size=1, max_size=2
        ).map(tuple),
        modifier=st.integers(-2, 2),
        unskilled=st.booleans(),
        stymied=st.booleans(),
        defence=st.booleans(),
        contradiction=st.sampled_from(["none", "one", "four"]),
        rulings=st.sampled_from([DEFAULT_RULINGS, ANY]),
    ),
    st.sampled_from(
        [
            Dice(),
            Dice(up=()),
            Dice(possibility=()),
            Dice(up=(), cards=((),)),
            Dice(possibility=(), countered=True),
        ]
    ),
    st.lists(st.sampled_from([5, 10, 20, 13]), max_size=2),
    st.sampled_from([0, 1]),
)
def test_d20_success_by_brute_force(setup, dice, faces, points):
    rules = setup.dice_rules
    for face in faces:
        if d20.read(rules, dice).waiting is not None:
            dice = d20.with_face(rules, dice, face)

    def wanted(rolled):
        return rolled.results[0].succeeded and rolled.results[0].points >= points

    expected = 0
    for face in [] if dice.first else range(1, 21):
        lost = face <= {"none": 0, "one": 1, "four": 4}[setup.contradiction]
        expected += 0 if lost else brute_force(setup, dice._replace(first=(face,)), wanted, 46) / 20
    if dice.first:
        expected = brute_force(setup, dice, wanted, 46)
    assert Odds(setup, dice).of_success(points) == expected


@pytest.mark.parametrize(
    ("cant", "bought", "stymied"), list(product((2, 3), (0, 1, 2), (False, True)))
)
def test_d20_totals_by_icepool(cant, bought, stymied):
    totals = oracles.d20_totals(70, (10,) if cant < 3 else (10, 20), bought, stymied)
    odds = Odds(Setup(cant, stymied=stymied), Dice(cards=((),) * bought))
    assert [odds.of_die_total(n) for n in range(71)] == [
        oracles.at_least(totals, n) for n in range(71)
    ]


def test_a_stymie_swallows_one_die_and_no_more():
    odds = Odds(Setup(stymied=True, rulings=ANY), Dice((5,), up=(), cards=((),)))
    assert (odds.of_die_total(15), odds.of_die_total(16)) == (1, Fraction(11, 20))
    unrolled = Odds(Setup(stymied=True, rulings=ANY), Dice(up=(), cards=((),)))
    assert unrolled.of_die_total(12) == 1 - Fraction(1, 20) * Fraction(9, 20)


def test_a_bought_dies_roll_again_has_no_minimum():
    assert Odds(Setup(), Dice((5,), possibility=(10,))).of_die_total(17) == Fraction(19, 20)


def test_glory():
    found = [Odds(Setup(cant), Dice()).of_glory() for cant in range(1, 6)]
    assert found == [Fraction(31, 3_200_000)] * 2 + [Fraction(23_311, 64_000_000)] * 3


def test_nothing_is_cut_off():
    """At Cant 1, reaching 1,001 takes 99 tens, and then a face of 10 or more."""
    assert Odds(Setup(1), Dice()).of_die_total(1001) == Fraction(11, 20) / 20**99


def test_disconnection():
    found = [
        Odds(Setup(contradiction=kind), Dice()).of_disconnection()
        for kind in ("none", "one", "four")
    ]
    assert found == [0, Fraction(1, 20), Fraction(1, 5)]
    assert Odds(Setup(contradiction="one"), Dice((1,))).of_disconnection() == 1
    assert Odds(Setup(contradiction="four"), Dice((10,))).of_disconnection() == 0


def test_odds_wait_for_their_numbers():
    odds = Odds(Setup(tasks=(ValueAndDn(10, 8), ValueAndDn(10))), Dice())
    assert odds.of_success() == Fraction(11, 20)
    assert odds.of_success(place=1) is None
    assert odds.of_harm(1, 0, "ord", Health(), 9) is None


@pytest.mark.parametrize(
    ("margin", "table", "health", "dn"),
    list(
        product(
            (-1, 4, 9, 30), ("ord", "stormer"), (Health(), Health(k=True), Health(6, 2)), (-9, 12)
        )
    ),
)
def test_harm_by_brute_force(margin, table, health, dn):
    setup = Setup(2, tasks=(ValueAndDn(10, dn),))

    def after(rolled):
        hit = rolled.results[0].succeeded
        return take(health, blow_for(table, margin + rolled.bonus if hit else -1, setup.rulings))

    assert Odds(setup, Dice()).of_harm(0, margin, table, health, 9) == (
        brute_force(setup, Dice(), lambda rolled: after(rolled).wounds > health.wounds, 90),
        brute_force(setup, Dice(), lambda rolled: not after(rolled).conscious(9), 90),
    )


def test_any_set_on_d10s():
    found = [PoolOdds(pool.Setup(), size, 10).of_sets() * 100 for size in range(2, 7)]
    assert found == [Fraction(text) for text in ("10", "28", "49.6", "69.76", "84.88")]


@pytest.mark.parametrize(
    ("size", "sides", "difficulty", "rulings", "contradiction"),
    [
        *product((1, 3), (6,), (1, 3, 6, 7), (DEFAULT_RULINGS, MATCHES), ("none", "four")),
        (2, 10, 7, MATCHES, "one"),
        (4, 6, 2, MATCHES, "one"),
    ],
)
def test_pools_by_brute_force(size, sides, difficulty, rulings, contradiction):
    setup = pool.Setup(size + 2, 3, difficulty, contradiction, rulings=rulings)
    successes, widths = Counter(), Counter()
    share = Fraction(1, 20 * sides**size)
    for torg, *faces in product(range(1, 21), *[range(1, sides + 1)] * size):
        reading = pool.read(setup, pool.Dice(tuple(faces), torg, sides == 6))
        successes[reading.successes] += 1
        if reading.successes:
            widths[pool.counting_sets(setup, reading.sets)[0].width] += 1
    odds = PoolOdds(setup, size, sides)
    for least in (1, 2, 3):
        assert odds.of_sets(least) == share * sum(
            n for count, n in successes.items() if count >= least
        )
    assert odds.of_widths() == {width: share * n for width, n in widths.items()}


@pytest.mark.parametrize(
    ("size", "sides", "difficulty"), list(product((5, 10), (6, 10), (1, 4, 6)))
)
def test_pools_by_icepool(size, sides, difficulty):
    odds = PoolOdds(pool.Setup(difficulty=difficulty), size, sides)
    sets, width = (
        oracles.pool_sets(size, sides, difficulty),
        oracles.pool_width(size, sides, difficulty),
    )
    assert [odds.of_sets(n) for n in range(1, 7)] == [
        oracles.at_least(sets, n) for n in range(1, 7)
    ]
    assert odds.of_widths() == {n: width.probability(n) for n in range(2, size + 1)}


@pytest.mark.parametrize(("difficulty", "size"), list(product(range(1, 8), range(2, 11))))
def test_where_d6s_are_worse(difficulty, size):
    plain, bought = (
        PoolOdds(pool.Setup(difficulty=difficulty), size, n).of_sets() for n in (10, 6)
    )
    assert (bought < plain) == (difficulty >= 5 or (difficulty == 4 and size >= 7))


def within_four_sigma(count, tries, odds):
    return (count - tries * odds) ** 2 <= 16 * tries * odds * (1 - odds)


def test_the_pages_dice_follow_the_odds():
    source, tries = random.Random(7), 4000

    def games_after(move, fight):
        for _ in range(tries):
            command = Command("r", GAMEMASTER, move)
            rolled = with_dice(fight.game, command, lambda sides: source.randint(1, sides))
            yield commands.outcome(fight.game, rolled)

    games = games_after(RollD20(NOBODY), Fight().play(plan(NOBODY, up=True)))
    totals = [game.actions[NOBODY].roll.reading.die_total for game in games]
    for least in (12, 20, 30, 40, 60):
        odds = Odds(Setup(), Dice(up=())).of_die_total(least)
        assert within_four_sigma(sum(total >= least for total in totals), tries, odds)
    paid = Fight("pool").play(
        SetRuling("torg-die", "matches"),
        plan_pool(NOBODY, size=3, difficulty=3, contradiction="four"),
        SpendOnPool(NOBODY),
    )
    games = games_after(RollPool(NOBODY), paid)
    won = sum(game.pools[NOBODY].roll.reading.successes for game in games)
    setup = pool.Setup(3, 1, 3, "four", rulings=MATCHES)
    assert within_four_sigma(won, tries, PoolOdds(setup, 3, 6).of_sets())
