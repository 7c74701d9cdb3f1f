"""Many-on-One, first aid, the value chart and Torglike weapons."""

from fractions import Fraction
from itertools import product

import pytest

from stormtable.rules import values
from stormtable.rules.d20.aid import first_aid_dn
from stormtable.rules.d20.damage import Health
from stormtable.rules.d20.many import MOST_TOGETHER, hits_for, modifier_for
from stormtable.rules.errors import Malformed
from stormtable.rules.pool.damage import Damage
from stormtable.rules.pool.weapons import (
    BARE_HANDS,
    PLAIN_WEAPON,
    Formula,
    read_formula,
    through_armour,
)


def test_a_groups_modifier():
    found = [modifier_for(count) for count in range(1, MOST_TOGETHER + 1)]
    assert found == [0, 2, 3, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6]
    with pytest.raises(Malformed, match="from 1 to 15"):
        modifier_for(16)


def test_how_many_of_a_group_hit():
    assert [hits_for(n, 15) for n in range(-1, 12)] == [0, 1, 1, 2, 2, 4, 4, 6, 6, 10, 10, 15, 15]
    assert [hits_for(4, count) for count in (1, 3, 6)] == [1, 3, 4]


def test_first_aid_goes_by_the_worst_state():
    assert [first_aid_dn(Health(3, n, k=True)) for n in range(7)] == [
        10,
        12,
        13,
        15,
        18,
        None,
        None,
    ]
    assert first_aid_dn(Health(shock=1)) == 8
    assert first_aid_dn(Health(knocked_out=True)) == 10
    assert first_aid_dn(Health(knocked_down=True)) is None


def test_measures_are_written_in_full():
    written = [values.written(values.measure_of(n)) for n in (*range(8), 16, 99, 100)]
    assert written == [
        *["1", "1.5", "2.5", "4", "6", "10", "15", "25", "1500"],
        "6" + "0" * 19,
        "1" + "0" * 20,
    ]


def test_a_measure_takes_the_first_value_that_reaches_it():
    assert [values.value_of(n) for n in (Fraction(1, 9), 10, 11, 15, 16)] == [0, 5, 6, 6, 7]
    assert values.value_of(1400) + values.UNITS["miles"] == 32
    for value in range(100):
        assert values.value_of(values.measure_of(value)) == value
        assert values.value_of(values.measure_of(value) + Fraction(1, 10**30)) == value + 1


@pytest.mark.parametrize(("measure", "cause"), [(0, "above 0"), (10**20 + 1, "chart ends")])
def test_a_measure_off_the_chart(measure, cause):
    with pytest.raises(Malformed, match=cause):
        values.value_of(measure)


@pytest.mark.parametrize(
    ("typed", "tidy", "at_width_3"),
    [
        ("W+1 shock", "W+1 shock", (4, 0)),
        ("w-2 KILLING; w shock.", "W shock, W-2 killing", (3, 1)),
        (" Width − 5 in killing ", "W-5 killing", (0, 0)),
        ("W shock + 1 killing", "W shock, 1 killing", (3, 1)),
        ("W shock plus W killing", "W shock, W killing", (3, 3)),
        ("width+1 in shock and killing damage", "W+1 shock, W+1 killing", (4, 4)),
        ("W+2SK", "W+2 shock, W+2 killing", (5, 5)),
        ("2 S W K", "2 shock, W killing", (2, 3)),
    ],
)
def test_formulas_as_people_type_them(typed, tidy, at_width_3):
    formula = read_formula(typed)
    assert (str(formula), formula.damage(3)) == (tidy, at_width_3)


def test_a_formula_reads_back():
    for formula in (*map(Formula._make, product((None, -2, 0, 3), (None, 0, 1), [0], [0])),):
        assert read_formula(str(formula)) == formula


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("W+1", "does not say shock or killing"),
        ("", "no damage formula"),
        ("W 1 shock", "no damage formula"),
        ("W shock, fire", "no damage formula"),
        ("W shock, 2 shock", "shock twice"),
        ("W+100 shock", "at most 99"),
    ],
)
def test_a_bad_formula_is_told_why(typed, cause):
    with pytest.raises(Malformed, match=f"Weapon: .*{cause}"):
        read_formula(typed)


def test_plain_weapons_and_armour():
    assert (BARE_HANDS.damage(4), PLAIN_WEAPON.damage(5)) == ((4, 0), (5, 3))
    assert [through_armour(Damage(5, 3), n) for n in range(4)] == [(5, 3), (5, 2), (5, 1), (5, 1)]
    assert through_armour(Damage(2, 1), 2) == (2, 0)
