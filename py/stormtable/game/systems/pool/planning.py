"""Moves that set a pool up, before its dice or after them."""

from typing import Any, NamedTuple

from stormtable.game.characters import weapon_skills
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.rolls import Correction
from stormtable.game.systems import actors, spending
from stormtable.game.systems.pool import hits
from stormtable.game.systems.pool.action import JUDGING_FIELDS, Plan, Roll
from stormtable.game.systems.pool.effects import apply_roll, end, with_roll
from stormtable.game.systems.pool.setup import (
    action_of,
    check_present,
    least_height,
    performer,
    plan_of,
    prepare,
    put,
    select_actor,
)
from stormtable.rules.errors import Illegal, Refusal

_CLEARED_BY = {"skill": "size", "tool": "contradiction", "targets": "threats"}
"""For each part of a plan, the typed value that is cleared when that part changes."""


class ChoosePoolActor(NamedTuple):
    """Selects an actor on the pool form. The other actors' actions stay as they are."""

    actor: str
    skill: str = ""
    """If given, the skill for their next roll."""

    def apply(self, game: Game, _: Supply) -> Game:
        check_present(game, self.actor)
        game = select_actor(game, self.actor)
        if not self.skill or hits.is_at_stake(game, self.actor):
            return game
        return _change(game, self.actor, Plan(self.skill), ("skill",))


class PlanPool(NamedTuple):
    actor: str
    plan: Plan
    parts: tuple[str, ...]
    """The names of the fields of `plan` to apply. The others are ignored."""

    def apply(self, game: Game, _: Supply) -> Game:
        return _change(game, self.actor, self.plan, self.parts)


class TogglePoolTarget(NamedTuple):
    actor: str
    target: str

    def apply(self, game: Game, _: Supply) -> Game:
        actor, target = self.actor, self.target
        action, plan = action_of(game, actor), plan_of(game, actor)
        corrects = action.roll and _corrects_the_roll(game, actor, action.roll, {"targets": ()})
        places = action.places if corrects and action.roll and action.roll.dice.begun else ()
        replaces = action.retargets and not corrects and target not in plan.targets
        targets, places = actors.targets_after_tap(plan.targets, places, target, replaces)
        game = put(game, actor, action._replace(places=places))
        return _change(game, actor, Plan(targets=targets), ("targets",))


def _revised(plan: Plan, changes: dict[str, Any]) -> Plan:
    overruled = (_CLEARED_BY[part] for part in changes if part in _CLEARED_BY)
    return plan._replace(**{part: Plan._field_defaults[part] for part in overruled} | changes)


def _corrects_the_roll(game: Game, actor: str, roll: Roll, changes: dict[str, Any]) -> bool:
    """Whether the changes correct this roll, as opposed to setting up the next action."""
    first_target = not (roll.targets or roll.reconnects) and changes.keys() == {"targets"}
    return changes.keys() <= JUDGING_FIELDS or first_target or hits.is_at_stake(game, actor)


def _change(game: Game, actor: str, wanted: Plan, parts: tuple[str, ...]) -> Game:
    check_present(game, actor)
    who = performer(game, actor)
    actors.check_targets(game, who, wanted.targets, "pool")
    action, plan = action_of(game, actor), plan_of(game, actor)
    changes = actors.changes_in(plan, wanted, parts)
    if not changes:
        return game
    if action.answer and changes.keys() & JUDGING_FIELDS - {"difficulty"}:
        raise Illegal("The other side's dice are on the table. Change them there.")
    sheet = actors.sheet_of(game, who)
    if "tool" in changes:
        skill = changes.get("skill", plan.skill)
        action = action._replace(habits={**action.habits, skill: wanted.tool})
    elif "skill" in changes and "tool" not in parts and not action.answer:
        changes["tool"] = weapon_skills.usual_tool(sheet, wanted.skill, action.habits)
    tools = (plan.tool, changes.get("tool", plan.tool))
    old_height, height = (least_height(sheet, tool) for tool in tools)
    if height != old_height:
        changes.setdefault("difficulty", height)
    action = action._replace(retargets=action.retargets and "targets" not in changes)
    game = put(game, actor, action)
    if (roll := action.roll) and _corrects_the_roll(game, actor, roll, changes):
        return _replan(game, actor, roll, _revised(plan, changes))
    if roll:
        game = end(game, actor)
    plan = _revised(plan_of(game, actor), changes)
    return put(game, actor, action_of(game, actor)._replace(next=plan))


def _replan(game: Game, actor: str, roll: Roll, plan: Plan) -> Game:
    """Judges the same dice under another plan, and keeps all that was paid for them."""
    corrected: Correction
    changed = actors.changes_in(roll.plan, plan, Plan._fields).keys()
    if changed <= JUDGING_FIELDS | {"targets"}:
        corrected = "targets" if "targets" in changed else "numbers"
        roll = roll._replace(plan=plan)
    else:
        (game, roll), corrected = _set_up_again(game, roll, plan), "plan"
    is_worth_logging = roll.dice.begun and (roll.who or roll.targets or roll.dice.possibility)
    return (
        apply_roll(game, actor, roll, corrected=corrected)
        if is_worth_logging
        else with_roll(game, actor, roll)
    )


def _set_up_again(game: Game, old: Roll, plan: Plan) -> tuple[Game, Roll]:
    game, costs = spending.restore_conditions(game, old) if old.dice.begun else (game, old.costs)
    new = prepare(game, old.who, plan, old.rulings)
    typed_size = old.size if old.dice.begun else None
    new = new._replace(size=new.size or typed_size, dice=old.dice, costs=costs, id=old.id)
    try:
        new.check_dice()
    except Refusal as error:
        raise spending.dice_do_not_fit(error) from error
    if new.dice.begun:
        game, costs = spending.use_up_conditions(game, new)
    return game, new._replace(costs=costs)
