"""`#roll`: a d20 action."""

from typing import Any, get_args

from stormtable.calculators.calculator import (
    ACTIONS,
    CANT,
    CONTRADICTION,
    COUNTERED,
    HIGH_LORD,
    HIGHEST,
    LOWEST,
    Calculator,
    Outputs,
    as_outputs,
    commas,
    rulings_in,
)
from stormtable.formats.fields import (
    BoughtDice,
    BoughtDie,
    Draft,
    Field,
    Flag,
    GappedNumbers,
    MaybeChoice,
    MaybeNumber,
    Number,
    Numbers,
    draft_of,
)
from stormtable.game.core.state import Game, Place, Table
from stormtable.game.systems.action import NOBODY
from stormtable.game.systems.d20.action import Action, Plan, Roll
from stormtable.game.systems.d20.chances import chance_now
from stormtable.game.systems.d20.setup import prepare
from stormtable.rules.d20 import results
from stormtable.rules.d20.charts import MOST_ACTIONS
from stormtable.rules.d20.dice import SIDES, Dice
from stormtable.rules.d20.roll import final_dns

_MOST_FACES = 50
_MOST_CARDS = 20


def _faces(name: str) -> Numbers:
    return Numbers(name, 1, SIDES, _MOST_FACES)


UP = BoughtDie(_faces("up"))
DICE = (
    _faces("dice"),
    UP,
    BoughtDie(_faces("possibility")),
    COUNTERED,
    BoughtDice(_faces("card"), _MOST_CARDS),
)
"""The link's fields, in the same order as the fields of `Dice`."""

PLAN: dict[str, Field[Any]] = {
    "high_lord": HIGH_LORD,
    "value": MaybeNumber("value", LOWEST, HIGHEST),
    "dn": MaybeNumber("dn", LOWEST, HIGHEST),
    "modifier": Number("modifier", LOWEST, HIGHEST),
    "actions": ACTIONS,
    "other_values": GappedNumbers("other-values", LOWEST, HIGHEST, MOST_ACTIONS - 1),
    "other_dns": GappedNumbers("other-dns", LOWEST, HIGHEST, MOST_ACTIONS - 1),
    "damage": MaybeNumber("damage", 0, HIGHEST),
    "damage_modifier": Number("damage-modifier", LOWEST, HIGHEST),
    "toughness": MaybeNumber("toughness", 0, HIGHEST),
    "crowd": Number("targets", 1, MOST_ACTIONS, 1),
    "table": MaybeChoice[results.ResultTable]("table", get_args(results.ResultTable)),
    "unskilled": Flag("unskilled"),
    "stymied": Flag("stymied"),
    "defence": Flag("defence"),
    "contradiction": CONTRADICTION,
}
"""The field for each part of a plan."""


def game_of(draft: Draft) -> Game:
    """A game with no characters, at the link's Cant, in which the link's roll is current."""
    game = Game(Table("scratch", place=Place(str(CANT(draft))), rulings=rulings_in(draft)))
    dice = Dice._make([field(draft) for field in DICE])
    if dice.countered and not dice.possibility:
        dice = dice._replace(possibility=())
    plan = Plan(up=dice.up is not None, **{part: field(draft) for part, field in PLAN.items()})
    roll = prepare(game, NOBODY, plan)._replace(dice=dice)
    return game._replace(actions={NOBODY: Action(plan, roll)})


def read(draft: Draft) -> Roll:
    roll = game_of(draft).actions[NOBODY].roll
    assert roll
    return roll


def write(roll: Roll) -> dict[str, str]:
    """The roll with every number written out, so that it needs no table."""
    setup, aim = roll.setup, roll.aim(0)
    first, *others = setup.tasks
    values = tuple(None if each.value == first.value else each.value for each in others)
    dns = tuple(None if each.dn == first.dn else each.dn for each in others)
    plan = Plan(
        contradiction=None if setup.contradiction == "none" else setup.contradiction,
        high_lord=setup.high_lord,
        unskilled=setup.unskilled,
        stymied=setup.stymied,
        defence=setup.defence,
        value=first.value,
        dn=first.dn,
        modifier=setup.modifier,
        actions=len(setup.tasks),
        other_values=values,
        other_dns=dns,
        damage=roll.damage_value,
        damage_modifier=roll.damage_modifier,
        toughness=aim.toughness,
        crowd=roll.crowd,
        table=aim.table,
    )
    planned = draft_of(PLAN.values(), (getattr(plan, part) for part in PLAN))
    rulings = dict(setup.rulings.changed)
    return CANT.holding(setup.cant) | planned | draft_of(DICE, roll.dice) | rulings


def unaided(dice: Dice) -> Dice:
    """The dice as they were before any was rolled, without a Possibility or a card."""
    return Dice(up=None if dice.up is None else ())


def outputs(roll: Roll) -> Outputs:
    reading, rolled, dns = roll.reading, roll.outcome, final_dns(roll.setup)
    dice = roll.dice if roll.dice.first else unaided(roll.dice)
    answers: dict[str, object] = {"dns": None if None in dns else commas(dns)}
    if not dice.first:
        answers["chance"] = chance_now(roll, dice)
    if dice.possibility is None and not (dice.cards or reading.disconnected):
        answers["chance-with-possibility"] = chance_now(roll, dice._replace(possibility=()))
    if rolled:
        first = rolled.results[0]
        answers |= {"die-total": reading.die_total, "bonus": rolled.bonus, "total": first.total}
        answers |= {"points": first.points, "success": first.success, "glory": rolled.glory}
        answers["disconnected"] = reading.disconnected
    return as_outputs(answers)


CALCULATOR = Calculator(
    "roll",
    (CANT, *PLAN.values(), *DICE),
    (
        *("die-total", "bonus", "total", "dns", "points", "success", "glory", "disconnected"),
        *("chance", "chance-with-possibility"),
    ),
    lambda draft: outputs(read(draft)),
)
