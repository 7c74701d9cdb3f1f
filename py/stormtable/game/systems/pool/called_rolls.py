"""A pool that the gamemaster has called for."""

from stormtable.game.campaign.call_state import Answer, CalledResult, HeldRoll, Verdict
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.systems.pool import effects, rolling
from stormtable.game.systems.pool.action import Plan
from stormtable.game.systems.pool.planning import PlanPool
from stormtable.game.systems.pool.setup import action_of, store
from stormtable.rules.attitudes import Attitude
from stormtable.rules.rulings import Rulings

_ANY_SET = 1


def clear_targets(game: Game, who: str, supply: Supply) -> Game:
    return PlanPool(who, Plan(), ("targets",)).apply(game, supply)


def set_dn(game: Game, who: str, dn: int | None, supply: Supply) -> Game:
    return PlanPool(who, Plan(difficulty=dn or _ANY_SET), ("difficulty",)).apply(game, supply)


def held_roll(game: Game, who: str) -> HeldRoll | None:
    held = game.pools[who].roll if who in game.pools else None
    if held is None:
        return None
    reading, is_rolled = held.reading, held.dice.begun and held.is_finished
    result = CalledResult(sets=reading.sets or (), disconnects=bool(reading.disconnected))
    return HeldRoll(held.id, held.plan.skill, result if is_rolled else None)


def roll_for(game: Game, who: str, supply: Supply) -> Game:
    return rolling.RollPool(who).apply(game, supply)


def enter_dice(game: Game, who: str, answer: Answer, supply: Supply) -> Game:
    if answer.sets is not None:
        game = rolling.ThrowSets(who, answer.sets).apply(game, supply)
    return rolling.ThrowPool(who, answer.faces).apply(game, supply) if answer.faces else game


def close_roll(game: Game, who: str, supply: Supply) -> Game:
    """A Possibility that was spent on dice that never fell is given back."""
    held = action_of(game, who).roll
    if held and held.is_finished:
        return rolling.EndPool(who).apply(game, supply)
    return effects.end(game, who) if held else game


def forget_call(game: Game, who: str) -> Game:
    """Clears the call's skill and difficulty, so that the hero is not asked for it again."""
    return store(game, who, action_of(game, who)._replace(next=Plan()))


def judge(result: CalledResult, skill: str, dn: int | None, rulings: Rulings) -> Verdict:
    """With no difficulty given, any set succeeds."""
    counting = [each for each in result.sets if each.height >= (dn or _ANY_SET)]
    best = max(counting or result.sets, default=None)
    has_succeeded = bool(counting) and not result.disconnects
    level = "disconnected" if result.disconnects else ""
    return Verdict(has_succeeded, (has_succeeded, *(best or ())), str(best or "No set"), level)


def resistance(sheet: Character | None, skill: str) -> int:
    """The gamemaster names the difficulty."""
    return _ANY_SET


def attitude_modifier(attitude: Attitude, skill: str, rulings: Rulings) -> int:
    return 0
