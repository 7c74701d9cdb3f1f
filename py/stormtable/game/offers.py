"""What may be done. The page draws these lists, so that no live button is ever refused."""

from typing import NamedTuple

from stormtable.game import hands, healing, ledger, reality
from stormtable.game.blows import NEW
from stormtable.game.character import Character
from stormtable.game.commands import GameMove
from stormtable.game.d20.buyoff import PlanBuyOff
from stormtable.game.d20.planning import ChooseActor
from stormtable.game.pool.buyoff import PlanPoolBuyOff
from stormtable.game.pool.planning import ChoosePoolActor
from stormtable.game.state import Game
from stormtable.game.supply import Supply
from stormtable.rules.errors import Refusal
from stormtable.rules.reality import is_home

_STOPS = 2
"""A face that never rolls again, for moves that are only tried."""


class Offer(NamedTuple):
    move: GameMove
    barred: str = ""
    """Why the move cannot be made now."""


def tried(game: Game, move: GameMove) -> Game:
    """The game as the move would leave it. Nothing is kept."""
    return move.apply(game, Supply("tried", lambda sides: min(sides, _STOPS)))


def offer(game: Game, move: GameMove) -> Offer:
    try:
        tried(game, move)
    except Refusal as refusal:
        return Offer(move, refusal.sentence)
    return Offer(move)


def for_character(game: Game, character: Character) -> list[Offer]:
    """What can be done from a character's place at the table."""
    who, d20 = character.id, character.system == "d20"
    moves: list[GameMove] = []
    if character.standing:
        skill = reality.RECONNECTING_SKILL if "disconnected" in character.conditions else ""
        moves.append(ChooseActor(who, skill) if d20 else ChoosePoolActor(who, skill))
    moves.append(PlanBuyOff(NEW, who) if d20 else PlanPoolBuyOff(NEW, who))
    if character.kind != "ord":
        moves += [ledger.SpendByHand(who), ledger.Award(1, who)]
        moves += [ledger.CounterElsewhere(who)] * character.standing
        is_foreign = not is_home(game.zone, character.cosm)
        moves += [reality.RaiseBubble(who)] * (character.standing and is_foreign)
    moves += [healing.Heal(who)] * any(character.health + character.damage)
    return [offer(game, move) for move in moves]


def for_hand(game: Game, character: Character) -> list[Offer]:
    if not game.table.track_hands or character.kind == "ord":
        return []
    kinds: tuple[hands.CardKind, ...] = ("ordinary", "possibility", "special")
    counts = (hands.CountCard(character.id, kind, up) for kind in kinds for up in (False, True))
    return [offer(game, move) for move in counts] + [offer(game, hands.Refill(character.id))]
