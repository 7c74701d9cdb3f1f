import pytest
from hypothesis import given
from hypothesis import strategies as st

from stormtable.rules.advancement import Improvement, step_costs
from stormtable.rules.errors import Illegal
from stormtable.rules.rulings import DEFAULT_RULINGS

ALL = DEFAULT_RULINGS.having("foreign-double", "all")


@given(
    st.sampled_from(["skill", "stat"]),
    st.lists(st.integers(0, 20), min_size=3, max_size=3).map(sorted),
    st.tuples(st.booleans(), st.booleans(), st.booleans()),
    st.sampled_from([DEFAULT_RULINGS, ALL]),
)
def test_costs_add_up_step_by_step(kind, levels, flags, rulings):
    def costs(start, goal):
        return step_costs(Improvement(kind, start, goal, *flags), rulings)

    low, middle, high = levels
    assert costs(low, high) == costs(low, middle) + costs(middle, high)
    assert len(costs(low, high)) == high - low


@pytest.mark.parametrize(
    ("self_taught", "trained_only", "first"),
    [(False, False, 2), (True, False, 5), (False, True, 5), (True, True, 10)],
)
def test_a_new_skill(self_taught, trained_only, first):
    plan = Improvement("skill", 0, 3, self_taught, trained_only)
    assert step_costs(plan, ALL) == (first, 2, 3)
    assert step_costs(plan._replace(foreign=True), DEFAULT_RULINGS) == (2 * first, 2, 3)
    assert step_costs(plan._replace(foreign=True), ALL) == (2 * first, 4, 6)


def test_a_stat_stops_at_its_maximum_and_is_never_foreign():
    assert step_costs(Improvement("stat", 0, 2, True, True, True, 2), ALL) == (3, 6)
    with pytest.raises(Illegal, match=r"^Max: 3 is past the racial maximum of 2"):
        step_costs(Improvement("stat", 0, 3, maximum=2), ALL)
    with pytest.raises(Illegal, match=r"^From: 3 is above the goal, 2"):
        step_costs(Improvement("skill", 3, 2), ALL)
