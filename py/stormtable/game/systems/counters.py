"""Who may counter a Possibility, and the spends of a fight whose dice are still to fall."""

from typing import NamedTuple

from stormtable.game.core import ledger, secrecy
from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.systems.action import NOBODY, AnyRoll
from stormtable.rules.pool.roll import can_be_countered

SOMEONE_ELSEWHERE = NOBODY
"""An opponent whose sheet is on another device, and who keeps their own count."""


class Spend(NamedTuple):
    """A Possibility or card that has been paid for a roll, and can still be countered."""

    id: str
    """Unique to this spend, and the same for as long as it is open."""
    who: str
    is_card: bool
    counterers: tuple[str, ...]


def counterers(game: Game, roll: AnyRoll) -> list[str]:
    """All who may counter a spend on this roll, the likeliest first.

    In a fight they are the other side, and heroes cannot counter a foe whom they do not see.
    Outside one nobody has a side, so it can be anyone who is able to pay.
    """
    able = [
        each
        for each in game.in_play
        if each.id != roll.who and each.standing and ledger.can_pay(each, roll.rulings)
    ]
    able.sort(key=lambda each: each.id not in roll.targets)
    if roll.who in game.combatants:
        side, is_seen = game.combatants[roll.who].side, secrecy.is_seen(game, roll.who)
        present = (each for each in able if turns.is_present(game, each.id))
        opponents = (each for each in present if game.combatants[each.id].side != side)
        return [each.id for each in opponents if is_seen or not each.is_hero]
    is_a_heros = not roll.who or game.characters[roll.who].is_hero
    return [
        *(each.id for each in able if each.is_hero != is_a_heros),
        SOMEONE_ELSEWHERE,
        *(each.id for each in able if each.is_hero == is_a_heros),
    ]


def spend_of(game: Game, who: str) -> Spend | None:
    """What the character has paid for, if its dice have not fallen and it can be countered."""
    if who in game.actions and (roll := game.actions[who].roll):
        is_card = roll.has_card_to_counter
        if is_card or roll.has_possibility_to_counter:
            number = f"{len(roll.costs.payers)}.{len(roll.dice.cards)}"
            return Spend(f"{roll.id}.{number}", who, is_card, tuple(counterers(game, roll)))
    if who in game.pools and (pool := game.pools[who].roll):
        is_open = pool.dice.possibility and not (pool.dice.begun or pool.dice.countered)
        if is_open and can_be_countered(pool.setup, pool.dice):
            return Spend(pool.id, who, pool.dice.by_card, tuple(counterers(game, pool)))
    return None


def open_spends(game: Game) -> list[Spend]:
    return [spend for who in game.combatants if (spend := spend_of(game, who))]
