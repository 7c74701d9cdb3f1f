"""Sets and rolls that never resolve: lost to a blow, or to the end of the round."""

from typing import Literal

from stormtable.game.core.state import Game
from stormtable.game.events.rolls import SetsLost, Staggered
from stormtable.game.fight import turns
from stormtable.game.systems.pool.round.holding import held_by, with_held
from stormtable.game.systems.pool.round.state import HeldSets
from stormtable.rules.pool.sets import Set, with_a_die_removed


def _record_lost(game: Game, who: str, sets: tuple[Set, ...], why: Literal["out", "time"]) -> Game:
    return game.record(SetsLost(sets, why), who) if sets else game


def _put_out(game: Game, who: str, held: HeldSets) -> Game:
    same_moment = tuple(each for each in held.sets if each == held.struck_by)
    lost = tuple(each for each in held.sets[: len(held.targets)] if each not in same_moment)
    game = with_held(game, who, held._replace(sets=same_moment, guards=()))
    return _record_lost(game, who, lost, "out")


def _stagger(game: Game, who: str, held: HeldSets) -> Game:
    """Takes a die from the widest set that is slower than the blow."""
    blow = held.struck_by
    waiting = [each for each in held.sets if held.targets and each != blow]
    waiting += [each for each in held.guards if blow is None or each < blow]
    if not waiting:
        return game
    hit = max(waiting)
    shaken = held._replace(
        sets=with_a_die_removed(held.sets, hit), guards=with_a_die_removed(held.guards, hit)
    )
    left = with_a_die_removed((hit,), hit)
    return with_held(game, who, shaken).record(Staggered(hit, left[0] if left else None), who)


def after_damage(game: Game, who: str) -> Game:
    held = held_by(game, who)
    if not (held.sets or held.guards):
        return game
    if not game.characters[who].standing:
        return _put_out(game, who, held)
    return _stagger(game, who, held) if game.table.rulings.of("pool-stagger") == "yes" else game


def give_up_sets(game: Game) -> Game:
    """As the round ends, logs the sets that were never resolved as lost."""
    for who in game.combatants:
        held = held_by(game, who)
        game = _record_lost(game, who, held.sets[: len(held.targets)], "time")
    return turns.with_fight(game, stage="declare")
