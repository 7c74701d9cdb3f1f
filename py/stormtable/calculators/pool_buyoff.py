"""`#pool-buyoff`: buying off a Torglike blow."""

from stormtable.calculators.calculator import (
    CARDS,
    OWN,
    SHOCK,
    Calculator,
    Outputs,
    as_outputs,
    rulings_in,
)
from stormtable.formats.fields import Draft, FieldList, MaybeNumber, Number, draft_of
from stormtable.game.limits import MOST_DAMAGE
from stormtable.game.pool.action import BuyOffPlan
from stormtable.game.pool.buyoff import Case
from stormtable.rules.pool.damage import Damage

KILLING = Number("killing", 0, MOST_DAMAGE)
BY_HAND = MaybeNumber("buy-killing", 0, 99)
_PLAN: FieldList = (SHOCK, KILLING, OWN, CARDS, BY_HAND)


def read_plan(draft: Draft) -> BuyOffPlan:
    blow = Damage(SHOCK(draft), KILLING(draft))
    return BuyOffPlan(blow, OWN(draft), CARDS(draft), BY_HAND(draft))


def write_plan(plan: BuyOffPlan) -> dict[str, str]:
    return draft_of(_PLAN, (*plan.blow, plan.own, plan.cards, plan.by_hand))


def read(draft: Draft) -> Case:
    return Case(read_plan(draft), rulings_in(draft))


def write(case: Case) -> dict[str, str]:
    return write_plan(case.plan) | dict(case.rulings.changed)


def outputs(case: Case) -> Outputs:
    question, by_hand = case.question, case.plan.by_hand
    left = {"after": question.left(question.choices()[0])}
    if by_hand is not None and any(question.blow):
        left["chosen"] = question.left(by_hand)
    return as_outputs(
        {f"{when}-{kind}": n for when, blow in left.items() for kind, n in blow._asdict().items()}
    )


CALCULATOR = Calculator(
    "pool-buyoff", _PLAN, ("after-shock", "after-killing"), lambda draft: outputs(read(draft))
)
