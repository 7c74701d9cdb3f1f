"""The spends of a fight whose dice are still to fall, and who could counter each."""

from typing import NamedTuple

from stormtable.game import spending
from stormtable.game.action import AnyRoll
from stormtable.game.d20.rolling import CounterDie
from stormtable.game.fight import turns
from stormtable.game.pool.rolling import CounterPool
from stormtable.game.state import Game
from stormtable.rules.pool.roll import can_be_countered


class Spend(NamedTuple):
    id: str
    """The same for as long as this spend is open, and never that of another."""
    who: str
    is_card: bool
    counters: tuple[CounterDie | CounterPool, ...]
    """One for each opponent who can pay, the targets first."""


def _rivals(game: Game, roll: AnyRoll, targets: tuple[str, ...]) -> list[str]:
    side = game.combatants[roll.who].side
    able = (each.id for each in spending.counterers(game, roll))
    rivals = (who for who in able if turns.side_of(game, who) != side)
    return sorted(rivals, key=lambda who: who not in targets)


def open_spends(game: Game) -> list[Spend]:
    spends = []
    for who in game.combatants:
        if who in game.actions and (roll := game.actions[who].roll):
            is_card = roll.has_card_to_counter
            if is_card or roll.has_possibility_to_counter:
                dice = tuple(CounterDie(who, by) for by in _rivals(game, roll, roll.targets))
                number = f"{len(roll.costs.payers)}.{len(roll.dice.cards)}"
                spends.append(Spend(f"{roll.id}.{number}", who, is_card, dice))
        if who in game.pools and (pool := game.pools[who].roll):
            is_open = pool.dice.possibility and not (pool.dice.begun or pool.dice.countered)
            if is_open and can_be_countered(pool.setup, pool.dice):
                pools = tuple(CounterPool(who, by) for by in _rivals(game, pool, pool.targets))
                spends.append(Spend(pool.id, who, pool.dice.by_card, pools))
    return spends
