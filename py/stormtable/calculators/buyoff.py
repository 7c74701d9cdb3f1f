"""`#buyoff`: buying off a d20 blow."""

from typing import get_args

from stormtable.calculators.calculator import (
    CANT,
    CARDS,
    HIGH_LORD,
    HIGHEST,
    OWN,
    SHOCK,
    Calculator,
    Outputs,
    as_outputs,
    rulings_in,
)
from stormtable.formats.fields import Draft, FieldList, Flag, MaybeNumber, Number, OneOf, draft_of
from stormtable.game.core.limits import MOST_DAMAGE
from stormtable.game.systems.d20.action import BuyOffPlan, RulesInForce
from stormtable.game.systems.d20.buyoff import BlowToTake
from stormtable.rules.d20 import buyoff
from stormtable.rules.d20.damage import Blow, Health, Knockout

TOUGHNESS = MaybeNumber("toughness", 0, HIGHEST)
BLOW: FieldList = (
    SHOCK,
    Number("wounds", 0, MOST_DAMAGE),
    OneOf[Knockout]("knockout", get_args(Knockout)),
    Flag("knockdown"),
)
_HEALTH: FieldList = (
    Number("had-shock", 0, MOST_DAMAGE),
    Number("had-wounds", 0, MOST_DAMAGE),
    *map(Flag, ("had-k", "had-knockout", "had-knockdown")),
)
_BY_HAND: FieldList = (
    Number("buy-shock", 0, HIGHEST),
    Number("buy-wounds", 0, HIGHEST),
    Flag("buy-knockout"),
    Flag("buy-knockdown"),
)


def read_plan(draft: Draft) -> BuyOffPlan:
    return BuyOffPlan(
        Blow._make([field(draft) for field in BLOW]),
        OWN(draft),
        CARDS(draft),
        buyoff.Allocation._make([int(field(draft)) for field in _BY_HAND]),
        HIGH_LORD(draft),
        TOUGHNESS(draft),
        Health._make([field(draft) for field in _HEALTH]),
    )


def write_choice(choice: buyoff.Allocation) -> dict[str, str]:
    return draft_of(_BY_HAND, choice)


def write_plan(plan: BuyOffPlan) -> dict[str, str]:
    values = (plan.own, plan.cards, plan.high_lord, plan.toughness)
    draft = draft_of((OWN, CARDS, HIGH_LORD, TOUGHNESS), values) | write_choice(plan.by_hand)
    return draft | draft_of(BLOW, plan.blow) | draft_of(_HEALTH, plan.health)


def read(draft: Draft) -> BlowToTake:
    return BlowToTake(read_plan(draft), RulesInForce(CANT(draft), rulings_in(draft)))


def write(to_take: BlowToTake) -> dict[str, str]:
    return (
        write_plan(to_take.plan)
        | CANT.holding(to_take.in_force.cant)
        | dict(to_take.in_force.rulings.changed)
    )


def _after(prefix: str, buy_off: buyoff.BuyOff, choice: buyoff.Allocation) -> dict[str, object]:
    after = buy_off.after(choice)
    parts = {"shock": after.shock, "wounds": after.wounds, "k": after.k}
    parts |= {"conscious": after.conscious(buy_off.toughness), "knockdown": after.knocked_down}
    return {f"{prefix}-{name}": value for name, value in parts.items()}


def outputs(to_take: BlowToTake) -> Outputs:
    buy_off, by_hand = to_take.buy_off, to_take.plan.by_hand
    answers = {"packets": buy_off.packets, **_after("after", buy_off, buy_off.choices()[0])}
    if any(by_hand) and buy_off.blow != Blow():
        answers |= _after("chosen", buy_off, buy_off.checked(by_hand))
    return as_outputs(answers)


CALCULATOR = Calculator(
    "buyoff",
    (CANT, HIGH_LORD, *BLOW, OWN, CARDS, TOUGHNESS, *_HEALTH, *_BY_HAND),
    ("packets", *(f"after-{part}" for part in ("shock", "wounds", "k", "conscious", "knockdown"))),
    lambda draft: outputs(read(draft)),
)
