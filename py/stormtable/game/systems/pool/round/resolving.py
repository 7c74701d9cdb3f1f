"""Moves that resolve the sets of a Torglike round, one at a time."""

from typing import NamedTuple

from stormtable.game.cards import hands, holdings
from stormtable.game.core import secrecy
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.rolls import (
    AttackStopped,
    SetHit,
    SetKeptToDefend,
    SetMissed,
    SetRedirected,
    SetSucceeded,
)
from stormtable.game.fight import turns
from stormtable.game.systems import blows as queue
from stormtable.game.systems.pool import buyoff, hits
from stormtable.game.systems.pool.action import BuyOffPlan, Plan, Roll, WaitingBlow
from stormtable.game.systems.pool.round import order, task_steps
from stormtable.game.systems.pool.round.holding import held_by, with_held
from stormtable.game.systems.pool.round.order import Attempt
from stormtable.rules.d20.conflict import APPROVED_BY_STAT, Approved
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.sets import Set
from stormtable.rules.pool.weapons import Strike


def _next_attempt(game: Game, who: str) -> Attempt:
    """The combatant's next set. Refuses if a blow is waiting, or if another set comes first."""
    order.check_pool_fight(game)
    if blows := order.waiting_blows(game):
        raise Illegal(f"{game.name_of(blows[0].owner)} has a blow to take first.")
    attempts = order.attempts(game)
    for each in attempts:
        if each.who == who and each.set == attempts[0].set:
            return each
    raise Illegal("That set is not the next to resolve.")


def _without(sets: tuple[Set, ...], used: Set) -> tuple[Set, ...]:
    return tuple(each for each in sets if each != used)


def blow_of(game: Game, attempt: Attempt) -> BuyOffPlan:
    """The blow that the set deals, from the weapon and the width, less the target's armour."""
    intent = order.declaration_of(game, attempt.who).intent
    roll = Roll(Plan(intent.skill, intent.tool), game.table.rulings, attempt.who)
    width = attempt.set.width + holdings.of(game, attempt.who).extra_width
    strike = Strike(width, hits.weapon_of(game, roll))
    return buyoff.worked_out(game, attempt.target, BuyOffPlan(strike=strike))


def lands(game: Game, attempt: Attempt) -> bool:
    return order.is_fighting(game, attempt.target) and not (
        attempt.is_too_low or attempt.stopped_by
    )


def _land(game: Game, attempt: Attempt, supply: Supply) -> Game:
    """Deals the blow. An ord cannot buy it off, and so takes it at once."""
    target, plan = attempt.target, blow_of(game, attempt)
    cause = f"{attempt.set} from {secrecy.public_name(game, attempt.who)}"
    game = game.record(SetHit(attempt.set, game.mention(attempt.who), plan.blow), target)
    if not any(plan.blow):
        return game
    if held := order.declaration_of(game, target).held:
        game = with_held(game, target, held._replace(struck_by=attempt.set))
    blow = WaitingBlow(queue.free_number(game.pool_blows), target, plan, cause)
    game = game._replace(pool_blows=queue.move_to_front(game.pool_blows, blow))
    if game.characters[target].kind == "ord":
        return buyoff.TakePoolBlow(blow.number).apply(game, supply)
    return game


def approved_as(game: Game, who: str, name: str) -> set[Approved]:
    """The approved actions that a success with this skill counts as, if it is no attack."""
    skill = game.characters[who].skill(name)
    return set(APPROVED_BY_STAT.get(skill.attribute, ())) if skill else set()


class Resolve(NamedTuple):
    """The next set does what it was declared for, unless it is too low or is stopped."""

    who: str

    def apply(self, game: Game, supply: Supply) -> Game:
        who, attempt = self.who, _next_attempt(game, self.who)
        intent = order.declaration_of(game, who).intent
        if intent.task_step is not None:
            game = task_steps.resolve(game, who, intent)
            return turns.with_fight(game, stage="resolve", turns=())
        held, target = held_by(game, who), attempt.target
        left = held._replace(sets=_without(held.sets, attempt.set), targets=held.targets[1:])
        game = turns.with_fight(with_held(game, who, left), stage="resolve", turns=())
        if not attempt.is_attack:
            game = game.record(SetSucceeded(attempt.set, intent.skill), who)
            return hands.reward(game, who, approved_as(game, who, intent.skill))
        if not order.is_fighting(game, target):
            return game.record(SetMissed(attempt.set, None), who)
        if attempt.is_too_low:
            return game.record(SetMissed(attempt.set, game.mention(target), attempt.threat), who)
        if guard := attempt.stopped_by:
            theirs = held_by(game, target)
            game = with_held(game, target, theirs._replace(guards=_without(theirs.guards, guard)))
            game = game.record(AttackStopped(attempt.set, game.mention(who), guard), target)
            return hands.reward(game, target, {"defend"})
        return hands.reward(_land(game, attempt, supply), who, {"attack"})


class Redirect(NamedTuple):
    """Sends the next set to another target."""

    who: str
    target: str

    def apply(self, game: Game, _: Supply) -> Game:
        attempt, held = _next_attempt(game, self.who), held_by(game, self.who)
        if self.target == self.who or not (
            attempt.is_attack and order.is_fighting(game, self.target)
        ):
            raise Illegal("That set cannot go there.")
        turned = held._replace(targets=(self.target, *held.targets[1:]))
        return with_held(game, self.who, turned).record(
            SetRedirected(game.mention(self.target)), self.who
        )


class KeepForDefence(NamedTuple):
    """Uses the next set to defend. The action then gets a slower set, if there is one."""

    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        kept, held = _next_attempt(game, self.who).set, held_by(game, self.who)
        if not order.declaration_of(game, self.who).intent.defends:
            raise Illegal(f"{game.name_of(self.who)} has declared no defence.")
        freed = tuple(each for each in held.guards if each < kept)[:1]
        guards = (kept, *(each for each in held.guards if each not in freed))
        sets = (*_without(held.sets, kept), *freed)
        held = held._replace(
            sets=tuple(sorted(sets, reverse=True)), guards=tuple(sorted(guards, reverse=True))
        )
        return with_held(game, self.who, held).record(SetKeptToDefend(kept), self.who)
