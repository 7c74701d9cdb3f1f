"""Hands of cards, as counts."""

from stormtable.game.character import Character
from stormtable.game.state import Game
from stormtable.rules.cant import HIGH_LORD_CANT, hand_limit
from stormtable.rules.errors import Illegal
from stormtable.rules.words import counted


def limit_for(game: Game, character: Character) -> int:
    level = HIGH_LORD_CANT if character.kind == "high-lord" else game.cant
    return hand_limit(level, game.table.rulings)


def discards(game: Game) -> list[str]:
    """Who holds too many cards, in words."""
    over = ((c, c.hand.counting - limit_for(game, c)) for c in game.characters.values())
    return [f"{c.name} must discard {counted(cards, 'card')}" for c, cards in over if cards > 0]


def refill(game: Game, who: str) -> Game:
    character = game.character(who)
    limit = limit_for(game, character)
    draw = limit - character.hand.counting
    if draw <= 0:
        over = f", and must discard {-draw}" if draw else ""
        raise Illegal(f"{character.name} has a full hand of {limit}{over}.")
    hand = character.hand._replace(ordinary=character.hand.ordinary + draw)
    game = game.with_character(character._replace(hand=hand))
    return game.say(f"draws {counted(draw, 'card')}, up to a hand of {limit}", who)
