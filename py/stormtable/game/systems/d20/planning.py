"""Moves that set a d20 action up, before its dice or after them."""

from typing import Any, NamedTuple

from stormtable.game.characters import weapon_skills
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.rolls import Correction
from stormtable.game.fight import turns
from stormtable.game.systems import actors, spending
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.d20.action import JUDGING_FIELDS, Plan, Roll, RulesInForce
from stormtable.game.systems.d20.aiming import aims_of
from stormtable.game.systems.d20.effects import apply_roll, take_back_effects, with_roll
from stormtable.game.systems.d20.setup import (
    action_of,
    plan_after,
    plan_of,
    prepare,
    put,
    turn_in_mob,
)
from stormtable.rules.errors import Illegal, Refusal, quoted

_CLEARED_BY = {
    "skill": ("value", "dn", "damage", "against", "purpose"),
    "tool": ("damage", "contradiction"),
    "targets": ("dn", "toughness", "table", "other_dns"),
}
"""For each part of a plan, the typed values that are cleared when that part changes."""


class ChooseActor(NamedTuple):
    """Selects an actor on the roll form. The other actors' actions stay as they are."""

    actor: str
    skill: str = ""
    """If given, the skill for their next roll."""

    def apply(self, game: Game, _: Supply) -> Game:
        actors.check_present(game, self.actor, "d20")
        game = game._replace(acting=game.acting._replace(d20=self.actor))
        roll = action_of(game, self.actor).roll
        if not self.skill or (roll and roll.is_at_stake):
            return game
        return _change(game, self.actor, Plan(self.skill), ("skill",))


class PlanAction(NamedTuple):
    actor: str
    plan: Plan
    parts: tuple[str, ...]
    """The names of the fields of `plan` to apply. The others are ignored."""

    def apply(self, game: Game, _: Supply) -> Game:
        return _change(game, self.actor, self.plan, self.parts)


class ToggleTarget(NamedTuple):
    actor: str
    target: str

    def apply(self, game: Game, _: Supply) -> Game:
        return aim_at(game, self.actor, self.target, is_a_row=False)


def aim_at(game: Game, actor: str, target: str, is_a_row: bool) -> Game:
    """A tap on a target. It corrects the roll on the table, or else sets the next one up.

    The first choice for a new action replaces the last action's targets. If it is one of those,
    a tap on its row keeps it alone, while on the form it unticks that box.
    """
    action, plan = action_of(game, actor), plan_of(game, actor)
    if action.roll and _corrects_the_roll(game, actor, action.roll, {"targets": ()}):
        targets, places = actors.targets_after_tap(
            plan.targets, action.places, target, replaces=False
        )
    else:
        is_spread = not action.roll and plan.targets != action.next.targets
        replaces = action.retargets or (is_a_row and (is_spread or plan.together))
        replaces = replaces and (is_a_row or target not in plan.targets)
        targets, places = actors.targets_after_tap(plan.targets, (), target, replaces)
    game = put(game, actor, action._replace(places=places, retargets=False))
    return _change(game, actor, Plan(targets=targets), ("targets",))


class ResumeRoll(NamedTuple):
    """Takes up the roll that was set aside, with the skill, tool and targets now chosen."""

    actor: str
    as_it_was: bool = False
    """Resumes the roll unchanged, so that a tap on a row can then correct its target."""

    def apply(self, game: Game, _: Supply) -> Game:
        action, plan = action_of(game, self.actor), plan_of(game, self.actor)
        roll = action.last
        if roll is None or action.roll:
            raise Illegal("No roll has been set aside.")
        action = action._replace(last=None, places=roll.plan.targets)
        game = turns.keep_turn(put(game, self.actor, action), self.actor)
        if self.as_it_was:
            return with_roll(game, self.actor, roll)
        changes = actors.changes_in(roll.plan, plan, ("skill", "tool", "targets"))
        return _replan(game, self.actor, roll, _revised(roll.plan, changes))


def _revised(plan: Plan, changes: dict[str, Any]) -> Plan:
    overruled = (part for choice in changes for part in _CLEARED_BY.get(choice, ()))
    return plan._replace(**{part: Plan._field_defaults[part] for part in overruled} | changes)


def _corrects_the_roll(game: Game, actor: str, roll: Roll, changes: dict[str, Any]) -> bool:
    """Whether the changes correct this roll, as opposed to setting up the next action."""
    first_target = roll.is_attack and not roll.targets and changes.keys() == {"targets"}
    is_the_turn = game.fight and actor in game.fight.turns
    return bool(changes.keys() <= JUDGING_FIELDS or first_target or roll.is_at_stake or is_the_turn)


def _check_parts(game: Game, actor: str, plan: Plan) -> None:
    if (plan.also or plan.purpose) and (not actor or actors.is_mob(actor)):
        raise Illegal("That takes one character with a sheet.")
    for each in plan.also:
        actors.check_targets(game, actor, (each.target,) if each.target else (), "d20")
        if game.character(actor).skill(each.skill) is None:
            raise Illegal(f"{game.name_of(actor)} has no skill called {quoted(each.skill)}.")


def _change(game: Game, actor: str, wanted: Plan, parts: tuple[str, ...]) -> Game:
    actors.check_present(game, actor, "d20")
    _check_parts(game, actor, wanted)
    action, plan = action_of(game, actor), plan_of(game, actor)
    changes = actors.changes_in(plan, wanted, parts)
    targets = wanted.targets
    if changes.get("skill", plan.skill) == recovery.FIRST_AID:  # One can be one's own patient.
        targets = tuple(each for each in targets if each != actor)
    elif actor in plan.targets and "targets" not in changes:
        changes["targets"] = tuple(each for each in plan.targets if each != actor)
    actors.check_targets(game, actor, targets, "d20")
    if not changes:
        return game
    if "tool" in changes:
        skill = changes.get("skill", plan.skill)
        action = action._replace(habits={**action.habits, skill: wanted.tool})
    elif "skill" in changes and "tool" not in parts:
        changes["tool"] = weapon_skills.usual_tool(
            actors.sheet_of(game, actor), wanted.skill, action.habits
        )
    action = action._replace(retargets=action.retargets and "targets" not in changes)
    if (roll := action.roll) and _corrects_the_roll(game, actor, roll, changes):
        return _replan(put(game, actor, action), actor, roll, _revised(plan, changes))
    if roll:
        plan = plan_after(game, actor, roll)
        action = action._replace(roll=None, last=roll if roll.is_attack and actor else None)
    return put(game, actor, action._replace(next=_revised(plan, changes)))


def _replan(game: Game, actor: str, roll: Roll, plan: Plan) -> Game:
    """Judges the same dice under another plan, and keeps all that was paid for them."""
    corrected: Correction
    changed = actors.changes_in(roll.plan, plan, Plan._fields).keys()
    turn = turn_in_mob(game, actor, plan)
    if changed <= JUDGING_FIELDS:
        roll, corrected = roll._replace(plan=plan), "numbers"
        if not (roll.who or roll.targets or roll.is_paid):
            return with_roll(game, actor, roll)  # Probably meant for the next roll, so unlogged.
    elif changed <= JUDGING_FIELDS | {"targets"}:
        aims = roll.aims if roll.reconnects else aims_of(game, roll.who, plan, turn)
        roll, corrected = roll._replace(plan=plan, aims=aims), "targets"
    else:
        (game, roll), corrected = _set_up_again(game, roll, plan, turn), "plan"
    return apply_roll(game, actor, roll, corrected=corrected)


def _set_up_again(game: Game, old: Roll, plan: Plan, turn: int | None) -> tuple[Game, Roll]:
    game, old = take_back_effects(game, old)
    new = prepare(game, old.who, plan, turn, RulesInForce(old.base.cant, old.rulings))
    dice = old.dice._replace(up=None if new.dice.up is None else old.dice.up or ())
    kept = ("boost", "damage_boost", "costs", "id", "has_glory", "comrades")
    new = new._replace(dice=dice, **{part: getattr(old, part) for part in kept})
    try:
        new.check_dice()
    except Refusal as error:
        raise spending.dice_do_not_fit(error) from error
    game, costs = spending.use_up_conditions(game, new)
    return game, new._replace(costs=costs)
