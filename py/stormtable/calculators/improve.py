"""`#improve`: what an improvement costs."""

from typing import Literal

from stormtable.calculators.calculator import Calculator, Outputs, as_outputs, commas, rulings_in
from stormtable.formats.fields import Draft, Flag, MaybeNumber, OneOf
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.rules.advancement import Improvement, step_costs

KIND = OneOf[Literal["skill", "stat"]]("kind", ("skill", "stat"))
FROM, TO, MAX = (MaybeNumber(name, 0, HIGHEST_SCORE) for name in ("from", "to", "max"))
SELF_TAUGHT, TRAINED_ONLY, FOREIGN = map(Flag, ("self-taught", "trained-only", "foreign"))


def read(draft: Draft) -> Improvement | None:
    start, goal = FROM(draft), TO(draft)
    if start is None or goal is None:
        return None
    flags = SELF_TAUGHT(draft), TRAINED_ONLY(draft), FOREIGN(draft)
    return Improvement(KIND(draft), start, goal, *flags, MAX(draft))


def outputs(draft: Draft) -> Outputs:
    plan = read(draft)
    if plan is None:
        return {}
    steps = step_costs(plan, rulings_in(draft))
    return as_outputs({"cost": sum(steps), "steps": commas(steps)})


CALCULATOR = Calculator(
    "improve", (FROM, TO, KIND, SELF_TAUGHT, TRAINED_ONLY, FOREIGN, MAX), ("cost", "steps"), outputs
)
