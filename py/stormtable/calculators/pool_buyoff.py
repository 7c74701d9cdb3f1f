"""`#pool-buyoff`: buying off a Torglike blow."""

import re

from stormtable.calculators.calculator import (
    CARDS,
    OWN,
    SHOCK,
    Calculator,
    Outputs,
    as_outputs,
    rulings_in,
)
from stormtable.formats.fields import Draft, Field, FieldList, MaybeNumber, Number, draft_of
from stormtable.game.core.limits import HIGHEST_SCORE, MOST_DAMAGE
from stormtable.game.systems.pool.action import BuyOffPlan
from stormtable.game.systems.pool.buyoff import PoolBlowToTake
from stormtable.rules.errors import Malformed
from stormtable.rules.pool.damage import Damage
from stormtable.rules.pool.sets import LEAST_WIDTH
from stormtable.rules.pool.weapons import Formula, Strike, read_formula


class Weapon(Field[Formula | None]):
    def parse(self, text: str) -> Formula:
        return read_formula(text, self.name)

    def spaced(self, raw: str) -> str:
        """Reads `+` as a plus, except where it can only be a space, as in `W+1+shock`."""
        return re.sub(r"\+(?=[a-z-]|%2B)|(?:(?<=[,-])|(?<=%2[BC]))\+", " ", raw, flags=re.I)


BY_HAND = MaybeNumber("buy-killing", 0, 99)
BLOW: FieldList = (SHOCK, Number("killing", 0, MOST_DAMAGE))
STRIKE: FieldList = (
    MaybeNumber("width", LEAST_WIDTH, HIGHEST_SCORE),
    Weapon("weapon", None),
    MaybeNumber("armour", 0, HIGHEST_SCORE),
)
"""The fields from which a blow is worked out. A link gives either these or `BLOW`."""
_HAD: FieldList = (Number("had-shock", 0, MOST_DAMAGE), Number("had-killing", 0, MOST_DAMAGE))
_CAPACITY = MaybeNumber("capacity", 0, 2 * HIGHEST_SCORE)
_SPENDING: FieldList = (OWN, CARDS, BY_HAND)


def read_plan(draft: Draft) -> BuyOffPlan:
    blow = Damage._make([field(draft) for field in BLOW])
    strike = Strike._make([field(draft) for field in STRIKE])
    if strike.is_given and any(blow):
        name = next(field.name for field in STRIKE if field(draft) is not None)
        raise Malformed("give width, weapon and armour, or shock and killing, not both.", name)
    blow = strike.damage if strike.is_given else blow
    had = Damage._make([field(draft) for field in _HAD])
    return BuyOffPlan(blow, OWN(draft), CARDS(draft), BY_HAND(draft), strike, had, _CAPACITY(draft))


def write_plan(plan: BuyOffPlan) -> dict[str, str]:
    blow = draft_of(BLOW, Damage() if plan.strike.is_given else plan.blow)
    spending = draft_of(_SPENDING, (plan.own, plan.cards, plan.by_hand))
    character = _CAPACITY.holding(plan.capacity) | draft_of(_HAD, plan.had)
    return blow | draft_of(STRIKE, plan.strike) | spending | character


def revised(plan: BuyOffPlan, texts: Draft) -> dict[str, str]:
    """The plan's fields, updated with newly typed text.

    Typing shock or killing clears the width, weapon and armour, and the other way round.
    """
    if any(texts.get(field.name, "").strip() for field in STRIKE):
        plan = plan._replace(blow=Damage())
    elif any(field.name in texts for field in BLOW):
        plan = plan._replace(strike=Strike())
    return write_plan(plan) | dict(texts)


def read(draft: Draft) -> PoolBlowToTake:
    return PoolBlowToTake(read_plan(draft), rulings_in(draft))


def write(to_take: PoolBlowToTake) -> dict[str, str]:
    return write_plan(to_take.plan) | dict(to_take.rulings.changed)


def outputs(to_take: PoolBlowToTake) -> Outputs:
    buy_off, by_hand = to_take.buy_off, to_take.plan.by_hand
    if to_take.plan.strike.is_given and to_take.plan.strike.width is None:
        return {}
    left = {"after": buy_off.after(buy_off.choices()[0])}
    if by_hand is not None and any(buy_off.blow):
        left["chosen"] = buy_off.after(by_hand)
    return as_outputs(
        {f"{when}-{kind}": n for when, blow in left.items() for kind, n in blow._asdict().items()}
    )


CALCULATOR = Calculator(
    "pool-buyoff",
    (*BLOW, *STRIKE, *_SPENDING, _CAPACITY, *_HAD),
    ("after-shock", "after-killing"),
    lambda draft: outputs(read(draft)),
)
