"""`#pool`: a Torglike action."""

import re
from typing import Any, get_args

from stormtable.calculators.calculator import (
    ACTIONS,
    CONTRADICTION,
    COUNTERED,
    Calculator,
    Outputs,
    as_outputs,
    commas,
    rulings_in,
)
from stormtable.formats.fields import (
    Draft,
    Field,
    FieldList,
    Flag,
    MaybeNumber,
    Number,
    Numbers,
    OneOf,
    draft_of,
)
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.game.core.state import Game, Table
from stormtable.game.systems.action import NOBODY
from stormtable.game.systems.pool.action import Action, Plan, Roll
from stormtable.game.systems.pool.advice import forecast
from stormtable.game.systems.pool.hits import counting_sets
from stormtable.game.systems.pool.setup import prepare, roll_of
from stormtable.rules.d20.charts import MOST_ACTIONS
from stormtable.rules.pool import roll as rules
from stormtable.rules.pool.roll import MOST_DICE, TORG_SIDES
from stormtable.rules.pool.sets import Set, find_sets, race


class _PoolFaces(Numbers):
    """The faces of a pool. A 0 is read as 10, since that is how a d10 shows it."""

    def parse(self, text: str) -> tuple[int, ...]:
        return super().parse(re.sub(r"(^|,) *0 *(?=,|$)", r"\g<1>10", text))


PLAN: dict[str, Field[Any]] = {
    "size": MaybeNumber("size", 1, 99),
    "actions": ACTIONS,
    "difficulty": Number("difficulty", 1, TORG_SIDES, 1),
    "threats": Numbers("threat", 0, HIGHEST_SCORE, MOST_ACTIONS),
    "defended": Flag("defended"),
    "contest": OneOf[rules.Contest]("contest", get_args(rules.Contest)),
    "against": _PoolFaces("against", 1, TORG_SIDES, MOST_DICE + 1),
    "their_actions": Number("their-actions", 1, MOST_ACTIONS, 1),
    "their_difficulty": MaybeNumber("their-difficulty", 1, TORG_SIDES),
    "contradiction": CONTRADICTION,
}
"""The field for each part of a plan."""
DICE: FieldList = (
    _PoolFaces("dice", 1, TORG_SIDES, MOST_DICE),
    MaybeNumber("torg", 1, TORG_SIDES),
    Flag("possibility"),
    COUNTERED,
    Flag("by-card"),
    Flag("sets-only"),
)
"""The link's fields, in the same order as the fields of `Dice`."""


def game_of(draft: Draft) -> Game:
    """A game with no characters, in which the link's pool is the current roll."""
    game = Game(Table("scratch", system="pool", rulings=rulings_in(draft)))
    plan = Plan(**{part: field(draft) for part, field in PLAN.items()})
    dice = rules.Dice._make([field(draft) for field in DICE])
    dice = dice._replace(possibility=dice.possibility or dice.countered or dice.by_card)
    roll = prepare(game, NOBODY, plan)._replace(dice=dice, id="scratch")
    return game._replace(pools={NOBODY: Action(plan, roll if any(dice) else None)})


def read(draft: Draft) -> Roll:
    return roll_of(game_of(draft), NOBODY)


def write(roll: Roll) -> dict[str, str]:
    """The roll with every number written out, so that it needs no table."""
    contradiction = None if roll.contradiction == "none" else roll.contradiction
    plan = roll.plan._replace(size=roll.setup.size, contradiction=contradiction)
    heights = tuple(each.height for each in roll.threats)
    if len(set(heights)) == 1:
        heights = heights[:1] if any(heights) else ()
    plan = plan._replace(threats=heights, defended=all(each.defended for each in roll.threats))
    planned = draft_of(PLAN.values(), (getattr(plan, part) for part in PLAN))
    return planned | draft_of(DICE, roll.dice) | dict(roll.rulings.changed)


def _sets(sets: tuple[Set, ...] | None) -> str | None:
    return None if sets is None else commas(sets) or "none"


def outputs(roll: Roll) -> Outputs:
    setup, reading = roll.setup, roll.reading
    successes = reading.successes
    answers: dict[str, object] = {"sides": roll.dice.sides, "sets": _sets(reading.sets)}
    answers["disconnected"] = reading.disconnected
    if odds := forecast(roll):
        answers["chance"], answers["chance-with-possibility"] = (each.of_sets() for each in odds)
    if successes is not None:
        answers |= {"success": successes > 0, "successes": successes if setup.actions > 1 else None}
    if setup.contest != "none" and setup.against:
        answers["their-sets"] = _sets(find_sets(setup.against))
        if successes is not None and setup.contest == "race":
            winners = race(counting_sets(roll), rules.their_counting_sets(setup))
            answers["faster"], answers["better"] = winners
        elif successes is not None:
            answers["through"] = _sets(rules.attack_through(setup, counting_sets(roll)))
    return as_outputs(answers)


CALCULATOR = Calculator(
    "pool",
    (*PLAN.values(), *DICE),
    ("sides", "sets", "success", "disconnected", "chance", "chance-with-possibility"),
    lambda draft: outputs(read(draft)),
)
