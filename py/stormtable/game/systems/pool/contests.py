"""Moves that follow a successful pool: a defence or a race against it, and dealing its hits."""

from typing import Literal, NamedTuple

from stormtable.game.core import secrecy
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.rolls import AttackStopped, SetHit
from stormtable.game.systems import actors
from stormtable.game.systems import blows as queue
from stormtable.game.systems.pool import hits
from stormtable.game.systems.pool.action import (
    DEFENDING_SKILL,
    Action,
    Opposition,
    Plan,
    WaitingBlow,
)
from stormtable.game.systems.pool.effects import discard, end, plan_against, with_roll
from stormtable.game.systems.pool.setup import action_of, put, root_of, select_actor, store
from stormtable.rules.errors import Illegal


class Oppose(NamedTuple):
    """Sets up `who` to defend or race against a roll. That roll stays on the table."""

    actor: str
    who: str
    contest: Literal["defend", "race"]

    def apply(self, game: Game, _: Supply) -> Game:
        action, answer = action_of(game, self.actor), Opposition(self.actor, self.who)
        roll, key = action.roll, hits.answer_key(answer)
        if roll is None or action.answer or not hits.counting_sets(roll):
            raise Illegal("There is no successful roll to answer.")
        if key in game.pools:
            return select_actor(game, key)
        if self.who:
            actors.check_targets(game, roll.who, (self.who,), "pool")
            if not game.character(self.who).standing:
                raise Illegal(f"{game.name_of(self.who)} is out of the fight.")
            unnamed = hits.answer_key(Opposition(self.actor, ""))
            game = discard(game, unnamed) if unnamed in game.pools else game
        if self.contest == "race":
            skill = roll.plan.skill if self.who else ""
            plan = Plan(skill, difficulty=roll.plan.difficulty, contest="race")
        else:
            if self.who and not roll.targets:
                aimed = roll._replace(plan=roll.plan._replace(targets=(self.who,)))
                game = with_roll(game, self.actor, aimed)
            _hit_on(game, self.actor, self.who)
            plan = Plan(DEFENDING_SKILL if self.who else "", contest="defend")
        return put(game, key, Action(plan_against(game, answer, plan), answer=answer))


def choose_opponent(game: Game, actor: str, who: str) -> Oppose | None:
    """The move that makes `who` the defender or racer, if the answer has neither one nor dice."""
    action = action_of(game, actor)
    if action.answer is None or action.answer.who or action.roll or who not in game.characters:
        return None
    return Oppose(action.answer.to, who, "race" if action.next.contest == "race" else "defend")


def _hit_on(game: Game, attack: str, target: str) -> hits.Hit:
    for hit in hits.hits_of(game, attack):
        if (hit.attack, hit.target) == (attack, target):
            return hit
    raise Illegal("This roll has no such hit.")


class DealPool(NamedTuple):
    """Each set that gets through and does any harm becomes a blow that waits."""

    actor: str
    target: str

    def apply(self, game: Game, _: Supply) -> Game:
        hit, action = _hit_on(game, self.actor, self.target), action_of(game, self.actor)
        defence = game.pools[hit.answer].roll if hit.answer else None
        if defence and not defence.is_finished:
            raise Illegal("Finish the defence first, or withdraw it.")
        own = action.roll and action.roll.who
        attacker = game.mention(own) if own and own != self.target else None
        source = f" from {secrecy.public_name(game, attacker.id)}" if attacker else ""
        for each, plan in reversed([*zip(hit.landing, hits.blows_of(game, hit), strict=True)]):
            number, cause = queue.free_number(game.pool_blows), f"{each}{source}"
            if any(plan.blow):
                waiting = WaitingBlow(number, self.target, plan, cause)
                game = game._replace(pool_blows=queue.move_to_front(game.pool_blows, waiting))
            game = game.record(SetHit(each, attacker, plan.blow), self.target)
        if not hit.landing:
            game = game.record(AttackStopped(), self.target)
        root = root_of(game, self.actor)
        game = discard(game, hit.answer) if hit.answer else game
        game = store(game, self.actor, action._replace(dealt=(*action.dealt, self.target)))
        is_over = not (action.mob or hits.hits_of(game, root) or hits.is_open(game, root))
        return select_actor(end(game, root) if is_over else game, root)
