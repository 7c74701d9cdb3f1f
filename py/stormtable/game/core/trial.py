"""Tries a move without keeping it, to learn what it would do or why it is not allowed."""

from typing import Protocol

from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.rules.errors import Refusal

_FACE_THAT_NEVER_ROLLS_AGAIN = 2


class AnyMove(Protocol):
    def apply(self, game: Game, supply: Supply, /) -> Game: ...


def game_after(game: Game, move: AnyMove) -> Game:
    return move.apply(game, Supply("tried", lambda sides: min(sides, _FACE_THAT_NEVER_ROLLS_AGAIN)))


def reason_against(game: Game, move: AnyMove) -> str:
    """Why the move cannot be made now, as a sentence. It is empty if the move is legal."""
    try:
        game_after(game, move)
    except Refusal as refusal:
        return refusal.sentence
    return ""


def is_legal(game: Game, move: AnyMove) -> bool:
    return not reason_against(game, move)
