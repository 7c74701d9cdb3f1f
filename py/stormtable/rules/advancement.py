"""What improving a skill or a stat costs, in both systems."""

from typing import Literal, NamedTuple

from stormtable.rules.errors import Illegal
from stormtable.rules.rulings import Rulings

STARTING_POSSIBILITIES = 10
TYPE_BONUS, TRADEMARK_BONUS = 1, 2
"""What a specialisation in a type of thing, and in one trademark item, adds to a roll."""
SPECIALISATION_COSTS = {TYPE_BONUS: 1, TRADEMARK_BONUS: 2}
_STAT_FACTOR = 3
_FIRST_ADD = {
    # (cannot be used unskilled, self-taught)
    (False, False): 2,
    (False, True): 5,
    (True, False): 5,
    (True, True): 10,
}


class Improvement(NamedTuple):
    kind: Literal["skill", "stat"]
    start: int
    goal: int
    self_taught: bool = False
    trained_only: bool = False
    foreign: bool = False
    maximum: int | None = None


def step_costs(plan: Improvement, rulings: Rulings) -> tuple[int, ...]:
    """The price of each level on the way, lowest first."""
    if plan.goal < plan.start:
        raise Illegal(f"{plan.start} is above the goal, {plan.goal}: levels only go up.", "from")
    levels = range(plan.start + 1, plan.goal + 1)
    if plan.kind == "skill":
        return tuple(_add_cost(add, plan, rulings) for add in levels)
    if plan.maximum is not None and plan.goal > plan.maximum:
        raise Illegal(f"{plan.goal} is past the racial maximum of {plan.maximum}.", "max")
    return tuple(_STAT_FACTOR * level for level in levels)


def _add_cost(add: int, plan: Improvement, rulings: Rulings) -> int:
    cost = _FIRST_ADD[plan.trained_only, plan.self_taught] if add == 1 else add
    doubled = plan.foreign and (add == 1 or rulings.of("foreign-double") == "all")
    return 2 * cost if doubled else cost
