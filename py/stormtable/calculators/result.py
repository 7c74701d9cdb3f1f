"""`#result`: the d20 result tables."""

from typing import Literal, NamedTuple, get_args

from stormtable.calculators.calculator import (
    CANT,
    HIGHEST,
    LOWEST,
    Calculator,
    Outputs,
    as_outputs,
    rulings_in,
)
from stormtable.formats.fields import Draft, MaybeChoice, MaybeNumber, Number, draft_of
from stormtable.game.systems.d20.action import Roll
from stormtable.rules.d20.charts import success_for
from stormtable.rules.d20.damage import Blow
from stormtable.rules.d20.results import DAMAGE_TABLES, ResultTable, blow_for, interaction_for
from stormtable.rules.errors import Illegal
from stormtable.rules.rulings import Rulings

ChartName = ResultTable | Literal["success"]
POINTS = MaybeNumber("points", LOWEST, HIGHEST)
TABLE = MaybeChoice[ChartName]("table", ("success", *get_args(ResultTable)))
DAMAGE, TOUGHNESS = MaybeNumber("damage", 0, HIGHEST), MaybeNumber("toughness", 0, HIGHEST)
BONUS = Number("bonus", LOWEST, HIGHEST)


class ResultInputs(NamedTuple):
    table: ChartName | None
    points: int | None
    rulings: Rulings
    terms: tuple[int, int, int] | None = None
    """Damage, bonus and Toughness, where the points were worked out from them."""

    @property
    def result(self) -> Blow | str | None:
        table, points = self.table, self.points
        if table is None or points is None:
            return None
        if table == "success":
            return success_for(points)
        return (blow_for if table in DAMAGE_TABLES else interaction_for)(
            table, points, self.rulings
        )


def read(draft: Draft) -> ResultInputs:
    inputs = ResultInputs(TABLE(draft), POINTS(draft), rulings_in(draft))
    damage, bonus, toughness = DAMAGE(draft), BONUS(draft), TOUGHNESS(draft)
    if inputs.points is not None or damage is None or toughness is None:
        return inputs
    return inputs._replace(points=damage + bonus - toughness, terms=(damage, bonus, toughness))


def write_hit(roll: Roll, place: int) -> dict[str, str]:
    """The fields of a `#result` link for one of a roll's hits."""
    rolled = roll.outcome
    if rolled is None or place >= len(roll.hits):
        raise Illegal("This roll has no such hit.")
    hit, bonus = roll.hits[place], rolled.bonus + roll.damage_modifier - roll.toughness_rise
    points, table = hit.points if hit.effect else None, hit.aim.table or "stormer"
    known = (points, table, roll.damage_value, bonus, hit.aim.toughness)
    return draft_of((POINTS, TABLE, DAMAGE, BONUS, TOUGHNESS), known)


def outputs(inputs: ResultInputs) -> Outputs:
    result = inputs.result
    return as_outputs(result._asdict() if isinstance(result, Blow) else {"result": result})


CALCULATOR = Calculator(
    "result",
    (POINTS, TABLE, DAMAGE, BONUS, TOUGHNESS, CANT),
    ("shock", "wounds", "knockout", "knockdown", "result"),
    lambda draft: outputs(read(draft)),
)
