"""Moves before the dice of a Torglike round: declaring, and saying who or what comes next."""

from typing import NamedTuple

from stormtable.game.characters import weapon_skills
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.parts import Deed
from stormtable.game.events.rolls import Declared
from stormtable.game.fight import turns
from stormtable.game.systems import actors
from stormtable.game.systems.pool import effects, hits
from stormtable.game.systems.pool.action import DEFENDING_SKILL, Plan
from stormtable.game.systems.pool.round import attacks, order, task_steps
from stormtable.game.systems.pool.round.state import NO_TARGET, Declaration, HeldSets, Intent, Stage
from stormtable.game.systems.pool.setup import action_of, prepare, store
from stormtable.rules.errors import Illegal, check_range, quoted
from stormtable.rules.pool.roll import MOST_SETS


def plan_for(intent: Intent) -> Plan:
    if not intent.actions:
        return Plan(DEFENDING_SKILL)
    targets = tuple(dict.fromkeys(filter(None, intent.targets)))
    actions = intent.actions + 1 if intent.defends else intent.actions
    return Plan(intent.skill, intent.tool, targets, actions=actions, defends=intent.defends)


def as_an_event(game: Game, intent: Intent) -> Declared:
    targets = tuple(game.mention(who) for who in intent.targets if who in game.characters)
    deed = Deed(intent.skill, intent.tool, targets) if intent.actions else None
    return Declared(deed, intent.defends)


def intent_of(game: Game, actor: str) -> Intent:
    """What the actor is choosing. One who declares again chooses the targets again."""
    who = order.declarers(game, actor)[0].id
    declared = order.declaration_of(game, who)
    intent = declared.intent
    is_an_attack = weapon_skills.is_attack(intent.skill) and intent.task_step is None
    if declared.is_made and not is_an_attack:
        return Intent(*attacks.attacks_of(game, who)[0])
    targets = () if declared.is_made else intent.targets
    still_there = tuple(each for each in targets if order.is_fighting(game, each))
    return intent._replace(targets=still_there, actions=max(1, intent.actions))


def withdraw_roll(game: Game, who: str) -> Game:
    """Ends an unfinished roll, and refunds what was paid for it."""
    roll = action_of(game, who).roll
    return effects.end(game, who) if roll and not roll.is_finished else game


def give_up_rolls(game: Game) -> Game:
    """As the round ends, withdraws the rolls that were declared and never made."""
    for who, combatant in game.combatants.items():
        if combatant.declared and combatant.declared.is_made and combatant.declared.held is None:
            game = withdraw_roll(game, who)
    return game


def _check(game: Game, who: str, intent: Intent) -> None:
    sheet = game.characters[who]
    if len(intent.targets) != intent.actions:
        raise Illegal("Each action needs one target.")
    if intent.actions and not sheet.skill(intent.skill):
        raise Illegal(f"{sheet.name} has no skill called {quoted(intent.skill)}.")
    if intent.actions and intent.tool and not sheet.tool(intent.tool):
        raise Illegal(f"{sheet.name} has no tool called {quoted(intent.tool)}.")
    for target in filter(None, intent.targets):
        if target == who or not order.is_fighting(game, target):
            raise Illegal(f"{game.character(target).name} cannot be the target.")
    if intent.task_step is not None:
        task_steps.check_declared(game, who, intent)
    if not intent.is_idle:
        prepare(game, who, plan_for(intent))


def _declare(game: Game, who: str, intent: Intent, is_made: bool) -> Game:
    old = order.declaration_of(game, who)
    if old.is_made and old.intent.is_idle:
        game = turns.count_action(game, [who], -1)
    game = withdraw_roll(game, who) if old.is_made else game
    if not is_made:
        return turns.update_combatant(game, who, declared=Declaration(intent))
    _check(game, who, intent)
    if intent.is_idle:
        game = turns.count_action(game, [who])
    elif not hits.is_at_stake(game, who) and intent.actions and intent.task_step is None:
        action = action_of(game, who)
        habits = action.habits | {intent.skill: intent.tool}
        game = store(game, who, action._replace(habits=habits))
    held = HeldSets() if intent.is_idle else None
    game = turns.update_combatant(game, who, declared=Declaration(intent, True, held))
    return game.record(as_an_event(game, intent), who)


def _share(intent: Intent, place: int) -> Intent:
    """One member's share of a mob's declaration. The members take the targets in turn."""
    own = actors.target_for_turn(intent.targets or (NO_TARGET,), place)
    return intent._replace(targets=own * intent.actions)


class Declare(NamedTuple):
    """Declares for a combatant or a mob.

    If `is_made` is false, it only saves the choices so far.
    """

    actor: str
    intent: Intent
    is_made: bool = True

    def apply(self, game: Game, _: Supply) -> Game:
        order.check_pool_fight(game)
        check_range(self.intent.actions, 0, MOST_SETS, "actions")
        sheets, now = order.declarers(game, self.actor), order.turn(game)
        if not sheets:
            raise Illegal("Only one who is fighting and has not rolled can declare.")
        is_shared = actors.is_mob(self.actor) and self.is_made
        for place, sheet in enumerate(sheets):
            intent = _share(self.intent, place) if is_shared else self.intent
            game = _declare(game, sheet.id, intent, self.is_made)
        if not self.is_made:
            return turns.with_fight(game, stage="declare", turns=(self.actor,))
        if now and now.stage != "declare":  # A latecomer rolls before any more is resolved.
            return turns.with_fight(turns.release_turn(game, self.actor), stage="roll")
        return turns.release_turn(turns.with_fight(game, stage="declare"), self.actor)


class GoTo(NamedTuple):
    """Moves on to a stage without waiting for everyone, or to an actor out of the usual order."""

    stage: Stage
    actor: str = ""

    def apply(self, game: Game, _: Supply) -> Game:
        order.check_pool_fight(game)
        game = turns.with_fight(game, stage=self.stage, turns=(self.actor,) if self.actor else ())
        now = order.turn(game)
        if now is None or now.stage != self.stage or self.actor not in ("", now.actor):
            raise Illegal(f"There is nothing to {self.stage} there.")
        return game


class PassTheRest(NamedTuple):
    """All who have not declared do nothing this round."""

    def apply(self, game: Game, _: Supply) -> Game:
        order.check_pool_fight(game)
        if not (rest := order.to_declare(game)):
            raise Illegal("Everyone has declared.")
        for who in rest:
            game = _declare(game, who, Intent(actions=0), True)
        return turns.with_fight(game, turns=())
