"""Works out a d20 roll from its plan, the place and the sheets."""

from typing import get_args

from stormtable.game.characters import reality, weapon_skills
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.systems import actors
from stormtable.game.systems.d20.action import Action, Aim, Plan, Roll, RulesInForce
from stormtable.game.systems.d20.aiming import aims_of, damage_value
from stormtable.rules.d20.conflict import opposite
from stormtable.rules.d20.damage import wound_penalty
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.many import MOST_TOGETHER
from stormtable.rules.d20.options import edge_of
from stormtable.rules.d20.roll import Setup
from stormtable.rules.errors import Illegal
from stormtable.rules.reality import Contradiction, reconnection_dn
from stormtable.rules.skills import INTERACTIONS


def action_of(game: Game, actor: str) -> Action:
    """The actor's action. For one who has not acted yet, it is their best attack."""
    if actor in game.actions:
        return game.actions[actor]
    return Action(Plan(*actors.usual_attack(game, actor, {})))


def usual_plan(game: Game, actor: str) -> Plan:
    return Plan(*actors.usual_attack(game, actor, action_of(game, actor).habits))


def with_working_weapon(game: Game, actor: str, plan: Plan) -> Plan:
    """The plan with a weapon that works here, unless the gamemaster has set the contradiction."""
    attack = actors.working_attack(game, actor, plan.skill, plan.tool)
    is_kept = plan.contradiction or attack == (plan.skill, plan.tool)
    return plan if is_kept else Plan(*attack, plan.targets, together=plan.together)


def turn_in_mob(game: Game, actor: str, plan: Plan) -> int | None:
    """How many members have gone before the next die. Many-on-One counts as the first."""
    if not actors.is_mob(actor):
        return None
    return 0 if plan.together else len(action_of(game, actor).acted)


def is_hostile(plan: Plan) -> bool:
    """Whether the plan is an attack or an interaction."""
    is_for_foes = plan.tool or weapon_skills.is_attack(plan.skill) or plan.skill in INTERACTIONS
    return bool(is_for_foes) and not (plan.defence or plan.purpose)


def put(game: Game, actor: str, action: Action) -> Game:
    """Stores the actor's action, and selects that actor on the roll form."""
    acting = game.acting._replace(d20=actor)
    return game._replace(actions={**game.actions, actor: action}, acting=acting)


def plan_of(game: Game, actor: str) -> Plan:
    action = action_of(game, actor)
    if action.roll:
        return action.roll.plan
    plan = _without_unavailable(game, actor, action.next)
    if not plan.targets:
        plan = plan._replace(
            targets=_default_mob_targets(game, actor)[: 1 if plan.together else None]
        )
    return plan


def _default_mob_targets(game: Game, actor: str) -> tuple[str, ...]:
    """The default targets of a mob in a fight: everyone on the other side who is standing."""
    side = turns.side_of(game, actor) if actors.is_mob(actor) else None
    others = turns.on_side(game, opposite(side)) if side else []
    return tuple(each.id for each in others if each.standing)


def _without_unavailable(game: Game, actor: str, plan: Plan) -> Plan:
    """The plan without any skill, tool or target that is no longer available."""
    sheet = actors.sheet_of(game, actor)
    also = tuple(
        each
        for each in plan.also
        if sheet and sheet.skill(each.skill) and each.target in ("", *game.characters)
    )
    return plan._replace(also=also, **actors.what_is_still_valid(game, actor, plan))


def roll_of(game: Game, actor: str) -> Roll:
    """The roll on the table, or else the one that the next die would begin."""
    return action_of(game, actor).roll or next_roll(game, actor)


def next_roll(game: Game, actor: str) -> Roll:
    plan = plan_of(game, actor)
    plan = _without_unavailable(game, actor, plan)
    if not actors.is_mob(actor):
        return prepare(game, actor, plan)
    if plan.together:
        return _many_on_one(game, actor, plan)
    acted, turn = action_of(game, actor).acted, turn_in_mob(game, actor, plan)
    return actors.next_member(game, actor, acted, lambda who: prepare(game, who, plan, turn))


def _many_on_one(game: Game, mob: str, plan: Plan) -> Roll:
    """All who are on their feet and still to act roll as one, at the lowest of their values."""
    due = actors.members_still_to_act(game, mob, action_of(game, mob).acted)
    able = [each for each in due if not (each.health.knocked_down and each.id in game.combatants)]
    rolls = [prepare(game, each.id, plan, 0) for each in (able or due)[:MOST_TOGETHER]]
    values = [roll.value or 0 for roll in rolls]
    if max(values) - min(values) > 1:
        raise Illegal("Their values are more than 1 apart, so they must attack one by one.")
    weakest = rolls[values.index(min(values))]
    return weakest._replace(comrades=tuple(r.who for r in rolls if r is not weakest))


def prepare(
    game: Game, who: str, plan: Plan, turn: int | None = None, began: RulesInForce | None = None
) -> Roll:
    """A roll with no dice yet. `turn` is how many of a mob have acted before this member."""
    actor = game.character(who) if who else None
    cant, rulings = began or (game.cant, game.table.rulings)
    if actor and actor.health.knocked_down and who in game.combatants and not plan.defence:
        raise Illegal(f"{actor.name} is knocked down, and can only defend or stand up.")
    conditions = actor.conditions if actor else ()
    skill = actor.skill(plan.skill) if actor else None
    unskilled = plan.unskilled or "unskilled" in conditions
    value = None
    if actor and skill:
        unskilled = unskilled or actor.is_unskilled_in(skill.name)
        trained = actor.value(skill.name, plan.tool) or 0
        value = actor.attributes[skill.attribute] if unskilled else trained
        value -= wound_penalty(actor.health, rulings)
    if plan.unskilled_dn is not None:
        rulings = rulings.having("unskilled-dn", str(plan.unskilled_dn))
    base = Setup(
        cant,
        plan.high_lord or bool(actor and actor.kind == "high-lord"),
        unskilled=unskilled,
        stymied=plan.stymied or "stymied" in conditions,
        defence=plan.defence,
        contradiction=_contradiction(game, actor, plan),
        rulings=rulings,
    )
    dice = Dice(up=() if plan.up or "up" in conditions else None)
    reconnects = reality.is_reconnecting(actor, plan)
    if actor and reconnects:
        home = game.cosm(actor.cosm)
        dn = reconnection_dn(home.usual_name if home else actor.cosm, game.zone)
        aims: tuple[Aim, ...] = (Aim(dn=dn),)
    else:
        aims = aims_of(game, who, plan, turn)
    roll = Roll(plan, base, who, value, damage_value(actor, plan), aims, reconnects, dice)
    return roll._replace(edge=edge_of(options_of(game, roll), game.table.options))


def options_of(game: Game, roll: Roll) -> tuple[str, ...]:
    """The chosen combat options, plus "aim" if the last action was spent on aiming."""
    has_aimed = roll.who in game.combatants and game.combatants[roll.who].has_aimed
    is_aimed = has_aimed and roll.is_attack and roll.damage_value is not None
    return tuple(dict.fromkeys((*roll.plan.options, *(["aim"] if is_aimed else []))))


def _contradiction(game: Game, actor: Character | None, plan: Plan) -> Contradiction:
    """The worst contradiction among the tools that the plan uses."""
    tools = (plan.tool, *(each.tool for each in plan.also))
    each = (reality.contradiction_of(game, actor, plan._replace(tool=tool)) for tool in tools)
    return max(each, key=get_args(Contradiction).index)


def plan_after(game: Game, actor: str, roll: Roll) -> Plan:
    """The plan after a roll: the same attack, less the options that were for that roll alone."""
    plan = roll.plan
    if not actor:
        return plan  # With no sheet, the form is all that there is.
    is_an_aside = actor in game.combatants and not (is_hostile(plan) or roll.targets)
    is_done = roll.costs.connection == "regained" if roll.reconnects else is_an_aside
    if plan.defence or plan.purpose or roll.aims[0].care or is_done:
        targets = () if roll.aims[0].care else plan.targets
        plan = usual_plan(game, actor)._replace(targets=targets, high_lord=plan.high_lord)
    lasting = (
        "contradiction",
        "high_lord",
        "value",
        "dn",
        "damage",
        "toughness",
        "table",
        "together",
    )
    kept = {part: getattr(plan, part) for part in lasting}
    plan = Plan(**kept, **actors.what_is_still_valid(game, actor, plan))
    return plan._replace(targets=()) if plan.targets == _default_mob_targets(game, actor) else plan
