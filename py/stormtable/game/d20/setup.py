"""Works out a d20 roll from its plan, the place and the sheets."""

from stormtable.game import actors, reality
from stormtable.game.character import Character
from stormtable.game.d20.action import Action, Aim, Fell, Plan, Roll
from stormtable.game.state import Game
from stormtable.rules.d20.charts import MOST_ACTIONS
from stormtable.rules.d20.damage import wound_penalty
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.results import Table
from stormtable.rules.d20.roll import Setup
from stormtable.rules.errors import Illegal
from stormtable.rules.reality import reconnection_dn
from stormtable.rules.skills import INTERACTIONS, defences_against


def action_of(game: Game, actor: str) -> Action:
    """One who has not acted yet is ready with their best attack."""
    if actor in game.actions:
        return game.actions[actor]
    sheet = actors.sheet_of(game, actor)
    skill = actors.best_attack(sheet)
    return Action(Plan(skill, actors.usual_tool(sheet, skill, {})))


def put(game: Game, actor: str, action: Action) -> Game:
    """An action that changes comes to the front."""
    acting = game.acting._replace(d20=actor)
    return game._replace(actions={**game.actions, actor: action}, acting=acting)


def plan_of(game: Game, actor: str) -> Plan:
    action = action_of(game, actor)
    if action.roll:
        return action.roll.plan
    return action.next._replace(**actors.still_there(game, actor, action.next))


def roll_of(game: Game, actor: str) -> Roll:
    """The roll on the table, or else the one that the next die would begin."""
    return action_of(game, actor).roll or next_roll(game, actor)


def next_roll(game: Game, actor: str) -> Roll:
    plan = plan_of(game, actor)
    plan = plan._replace(**actors.still_there(game, actor, plan))
    if not actors.is_mob(actor):
        return prepare(game, actor, plan)
    acted = action_of(game, actor).acted
    return actors.next_member(game, actor, acted, lambda who: prepare(game, who, plan, len(acted)))


def prepare(
    game: Game, who: str, plan: Plan, turn: int | None = None, began: Fell | None = None
) -> Roll:
    """A roll with no dice yet. `turn` is how many of a mob have acted before this member."""
    actor = game.character(who) if who else None
    cant, rulings = began or (game.cant, game.table.rulings)
    conditions = actor.conditions if actor else ()
    skill = actor.skill(plan.skill) if actor else None
    unskilled = plan.unskilled or "unskilled" in conditions
    value = None
    if actor and skill:
        unskilled = unskilled or (skill.adds == 0 and skill.name != skill.attribute)
        value = actor.attributes[skill.attribute] + (0 if unskilled else skill.adds)
        value -= wound_penalty(actor.health, rulings)
    if plan.unskilled_dn is not None:
        rulings = rulings.having("unskilled-dn", str(plan.unskilled_dn))
    base = Setup(
        cant,
        plan.high_lord or bool(actor and actor.kind == "high-lord"),
        unskilled=unskilled,
        stymied=plan.stymied or "stymied" in conditions,
        defence=plan.defence,
        contradiction=reality.contradiction_of(game, actor, plan),
        rulings=rulings,
    )
    dice = Dice(up=() if plan.up or "up" in conditions else None)
    reconnects = reality.is_reconnecting(actor, plan)
    if actor and reconnects:
        aims: tuple[Aim, ...] = (Aim(dn=reconnection_dn(actor.cosm, game.zone)),)
    else:
        aims = aims_of(game, plan, turn)
    return Roll(plan, base, who, value, _damage_value(actor, plan), aims, reconnects, dice)


def _damage_value(actor: Character | None, plan: Plan) -> int | None:
    if actor is None:
        return None
    tool = actor.tool(plan.tool)
    if tool and (damage := actor.damage_with(tool)) is not None:
        return damage
    return actor.attributes["STR"] if plan.skill == "unarmed combat" else None


def aims_of(game: Game, plan: Plan, turn: int | None) -> tuple[Aim, ...]:
    """The members of a mob take the targets in turn, one each."""
    targets = () if plan.defence else plan.targets
    if targets and turn is not None:
        targets = (targets[turn % len(targets)],)
    if len(targets) > MOST_ACTIONS:
        raise Illegal(f"one roll can have at most {MOST_ACTIONS}.", "targets")
    aims = tuple(_aim_at(game, game.character(target), plan.skill) for target in targets)
    return aims or (Aim(table=INTERACTIONS.get(plan.skill)),)


def damage_table(target: Character | None) -> Table:
    return "ord" if target and target.kind == "ord" else "stormer"


def _aim_at(game: Game, target: Character, skill: str) -> Aim:
    """The target's best defence against the skill, with any active defence."""
    dn = max(
        (target.value(defence) or 0) + target.guards.get(defence, target.guards.get("", 0))
        for defence in defences_against(skill)
    )
    dn -= wound_penalty(target.health, game.table.rulings)
    table = INTERACTIONS.get(skill) or damage_table(target)
    return Aim(target.id, dn, target.armoured_toughness, table)


def following(game: Game, actor: str, roll: Roll) -> Plan:
    """The plan after a roll: the same attack, less the options that were for that roll alone."""
    plan = roll.plan
    if not actor:
        return plan  # With no sheet, the form is all that there is.
    sheet = actors.sheet_of(game, actor)
    if plan.defence or roll.costs.connection == "regained":
        skill = actors.best_attack(sheet)
        tool = actors.usual_tool(sheet, skill, action_of(game, actor).habits)
        plan = Plan(skill, tool, plan.targets, high_lord=plan.high_lord)
    lasting = ("contradiction", "high_lord", "value", "dn", "damage", "toughness", "table")
    kept = {part: getattr(plan, part) for part in lasting}
    return Plan(**kept, **actors.still_there(game, actor, plan))
