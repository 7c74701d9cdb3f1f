"""Moves of a d20 combatant's turn that roll no dice: taking it, choosing targets, giving it up."""

from typing import NamedTuple

from stormtable.game.characters import reality
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.fight import ActionUsed, SidePassed
from stormtable.game.fight import tasks, turns
from stormtable.game.systems import actors
from stormtable.game.systems.d20 import planning, recovery, rolling
from stormtable.game.systems.d20.action import Plan, SideAction
from stormtable.game.systems.d20.aiming import defending_skill
from stormtable.game.systems.d20.effects import end_mob_attack
from stormtable.game.systems.d20.setup import action_of, plan_of, put, roll_of, usual_plan
from stormtable.rules.d20.conflict import Side
from stormtable.rules.errors import Illegal


def _acting_ids(game: Game, actor: str) -> list[str]:
    """The ids of those who would act: the combatant, or the members of a mob who are next."""
    turns.fight_of(game)
    actors.check_present(game, actor, "d20")
    standing = [sheet.id for sheet in turns.members_of(game, actor)]
    if not standing:
        raise Illegal(f"{actors.name_of(game, actor) or 'Nobody'} is not fighting.")
    least = min(turns.actions_taken(game, who) for who in standing)
    return [who for who in standing if turns.actions_taken(game, who) == least]


def _close_if_finished(game: Game, actor: str) -> Game:
    """Ends a roll that has nothing more to come."""
    roll = action_of(game, actor).roll
    return rolling.end_as_it_stands(game, actor, roll) if roll and not roll.is_open else game


def _finish_last_roll(game: Game, actor: str) -> Game:
    """Closes the actor's last roll before they do something else. Refuses if it is unfinished."""
    roll = action_of(game, actor).roll
    if roll and roll.is_open:
        raise Illegal("Finish the roll first, or clear it.")
    return _close_if_finished(game, actor)


def _use_action(game: Game, actor: str, who: list[str]) -> Game:
    game = end_mob_attack(turns.release_turn(turns.act_without_dice(game, who), actor), actor)
    return put(game, actor, action_of(game, actor))


class TakeTurn(NamedTuple):
    """Gives the turn to any actor. A roll that the last actor left open stays on the table."""

    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        _acting_ids(game, self.actor)
        if turns.has_no_attackers_left(game, self.actor):
            game = _use_action(game, self.actor, [])
        for other in turns.fight_of(game).turns:
            game = game if other == self.actor else _close_if_finished(game, other)
        return turns.with_fight(game, turns=(self.actor,))


class Target(NamedTuple):
    """A tap on an opponent's row."""

    actor: str
    target: str
    takes_turn: bool = True

    def apply(self, game: Game, _: Supply) -> Game:
        _acting_ids(game, self.actor)
        turns.combatant(game, self.target)
        action, plan = action_of(game, self.actor), plan_of(game, self.actor)
        if self.takes_turn:
            game = turns.keep_turn(game, self.actor)
        reconnects = reality.is_reconnecting(actors.sheet_of(game, self.actor), plan)
        is_no_attack = plan.skill == recovery.FIRST_AID or plan.defence or plan.purpose
        if (is_no_attack or reconnects) and not action.roll:  # A tap on a foe means an attack.
            usual = usual_plan(game, self.actor)._replace(targets=(self.target,))
            return put(game, self.actor, action._replace(next=usual, retargets=False))
        return planning.aim_at(game, self.actor, self.target, is_a_row=True)


class Wait(NamedTuple):
    """The actor lets the rest of their side go first."""

    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        last = 1 + max(each.waits for each in game.combatants.values()) if game.combatants else 0
        for who in _acting_ids(game, self.actor):
            game = turns.update_combatant(game, who, waits=last)
        return turns.release_turn(_finish_last_roll(game, self.actor), self.actor)


class Pass(NamedTuple):
    """Uses the action on something that needs no roll. A knocked-down character stands up."""

    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        able = _acting_ids(game, self.actor)
        game = _finish_last_roll(game, self.actor)
        for who in able:
            is_down = game.characters[who].health.knocked_down
            game = (
                recovery.stand_up(game, who) if is_down else game.record(ActionUsed("nothing"), who)
            )
        return _use_action(game, self.actor, able)


class PassSide(NamedTuple):
    """A whole side is done for the round, as after a setback."""

    side: Side

    def apply(self, game: Game, _: Supply) -> Game:
        for actor in turns.fight_of(game).turns:
            if turns.side_of(game, actor) == self.side:
                game = turns.release_turn(_close_if_finished(game, actor), actor)
        for sheet in turns.on_side(game, self.side):
            game = turns.act_without_dice(game, [sheet.id] * turns.actions_left(game, sheet.id))
        return game.record(SidePassed(self.side))


class TakeAim(NamedTuple):
    """Uses the action to aim, which improves the next attack."""

    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        able = _acting_ids(game, self.actor)
        game = _finish_last_roll(game, self.actor)
        upright = [who for who in able if not game.characters[who].health.knocked_down]
        if not upright:
            raise Illegal("One who is knocked down can only defend or stand up.")
        for who in able:
            if who in upright:
                game = turns.update_combatant(game, who, has_aimed=True).record(
                    ActionUsed("aiming"), who
                )
            else:
                game = recovery.stand_up(game, who)
        return _use_action(game, self.actor, able)


class Defend(NamedTuple):
    """An active defence, in one's own turn or on being attacked. Then the turn goes back."""

    who: str
    attacker: str = ""

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        _acting_ids(game, self.who)
        if self.attacker and not turns.actions_left(game, self.who):
            raise Illegal(f"{sheet.name} has acted already.")
        game = _finish_last_roll(game, self.who)
        against = plan_of(game, self.attacker).skill if self.attacker else ""
        action = action_of(game, self.who)
        plan = Plan(defending_skill(sheet, against), targets=action.next.targets, defence=True)
        game = put(game, self.who, action._replace(next=plan))
        order = (self.attacker, self.who) if self.attacker else (self.who,)
        return turns.with_fight(game, turns=order)


def _set_up(game: Game, actor: str, plan: Plan) -> Game:
    game = turns.keep_turn(_finish_last_roll(game, actor), actor)
    game = put(game, actor, action_of(game, actor)._replace(next=plan, retargets=True))
    roll_of(game, actor)  # Refuses a roll that the actor cannot make.
    return game


class TryTask(NamedTuple):
    """Sets up the roll for so many steps, or against the card's problem."""

    who: str
    steps: int = 1
    last_ditch: bool = False

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        _acting_ids(game, self.who)
        side = game.combatants[self.who].side
        steps = tasks.steps_to_roll(game, side, self.steps, self.last_ditch)
        first, *others = tasks.as_rolled_by(sheet, steps)
        is_problem = turns.conflict_line_of(game).problem != "none" and not self.last_ditch
        plan = Plan(
            first.skill,
            purpose="problem" if is_problem else "task",
            also=tuple(SideAction(step.skill, dn=step.dn) for step in others),
            dn=first.dn,
        )
        return _set_up(game, self.who, plan)


class GiveFirstAid(NamedTuple):
    """Sets up the roll, in a fight or outside one."""

    who: str
    patient: str

    def apply(self, game: Game, _: Supply) -> Game:
        actors.check_present(game, game.character(self.who).id, "d20")
        patient = game.character(self.patient)
        return _set_up(game, self.who, Plan(recovery.FIRST_AID, targets=(patient.id,)))


class TryRecovery(NamedTuple):
    """Sets up the day's Toughness roll against a wound."""

    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        actors.check_present(game, game.character(self.who).id, "d20")
        if self.who in game.combatants:
            raise Illegal("Wounds do not heal in a fight.")
        return _set_up(game, self.who, Plan("TOU", purpose="recovery"))
