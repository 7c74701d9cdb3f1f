"""`#many`: Many-on-One, a group's single d20 roll."""

from typing import NamedTuple

from stormtable.calculators import roll as single
from stormtable.calculators.calculator import Calculator, Outputs, as_outputs
from stormtable.formats.fields import Draft, MaybeNumber
from stormtable.game.systems.d20.action import Roll
from stormtable.rules.d20.many import MOST_TOGETHER, hits_for, modifier_for

COUNT = MaybeNumber("count", 1, MOST_TOGETHER)
_OF_SEVERAL_ACTIONS = ("actions", "targets", "other-values", "other-dns")
_ROLL = tuple(f for f in single.CALCULATOR.own_fields if f.name not in _OF_SEVERAL_ACTIONS)
_OF_THE_DICE = ("die-total", "bonus", "glory", "disconnected")
_OF_THE_GROUP = ("total", "points", "chance")


class ManyInputs(NamedTuple):
    roll: Roll
    """The roll, including the modifiers for the group's size and for the number who hit."""
    size: int | None
    hits: int | None


def roll_in(draft: Draft) -> dict[str, str]:
    """The part of the draft that `#roll` reads."""
    return {name: text for name, text in draft.items() if name not in _OF_SEVERAL_ACTIONS}


def read(draft: Draft) -> ManyInputs:
    roll, count = single.read(roll_in(draft)), COUNT(draft)
    if count is None:
        return ManyInputs(roll, None, None)
    roll = roll._replace(boost=modifier_for(count))
    result = roll.outcome.results[0] if roll.outcome else None
    if result and result.success == "failure":
        return ManyInputs(roll, count, 0)
    if result is None or result.points is None:
        return ManyInputs(roll, count, None)
    hits = hits_for(result.points, count)
    return ManyInputs(roll._replace(damage_boost=modifier_for(hits)), count, hits)


def outputs(inputs: ManyInputs) -> Outputs:
    roll, count, hits = inputs
    shared = (*_OF_THE_DICE, *(_OF_THE_GROUP if count else ()))
    answers = {name: text for name, text in single.outputs(roll).items() if name in shared}
    damage = roll.outcome.bonus + roll.damage_boost if hits and roll.outcome else None
    return answers | as_outputs({"hits": hits, "damage-bonus": damage})


CALCULATOR = Calculator(
    "many",
    (COUNT, *_ROLL),
    (*_OF_THE_DICE, *_OF_THE_GROUP, "hits", "damage-bonus"),
    lambda draft: outputs(read(draft)),
)
