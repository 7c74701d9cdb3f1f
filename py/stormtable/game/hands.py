"""Hands of cards, as counts."""

from typing import Literal, NamedTuple

from stormtable.game.character import Character
from stormtable.game.state import Game
from stormtable.game.supply import Supply
from stormtable.rules.cant import HIGH_LORD_CANT, hand_limit
from stormtable.rules.errors import Illegal
from stormtable.rules.words import counted

CardKind = Literal["ordinary", "possibility", "special"]


def limit_for(game: Game, character: Character) -> int:
    level = HIGH_LORD_CANT if character.kind == "high-lord" else game.cant
    return hand_limit(level, game.table.rulings)


def discards(game: Game) -> list[str]:
    """Who holds too many cards, in words."""
    over = ((c, c.hand.counting - limit_for(game, c)) for c in game.characters.values())
    return [f"{c.name} must discard {counted(cards, 'card')}" for c, cards in over if cards > 0]


class CountCard(NamedTuple):
    """One card of a kind is drawn, or leaves the hand."""

    who: str
    kind: CardKind
    drawn: bool

    def apply(self, game: Game, _: Supply) -> Game:
        character = game.character(self.who)
        cards = getattr(character.hand, self.kind) + (1 if self.drawn else -1)
        if cards < 0:
            raise Illegal(f"{character.name} holds no {self.kind} card.")
        hand = character.hand._replace(**{self.kind: cards})
        text = f"{'draws' if self.drawn else 'gives up'} a card, and holds {cards} {self.kind}"
        return game.with_character(character._replace(hand=hand)).say(text, self.who)


class Refill(NamedTuple):
    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        character = game.character(self.who)
        limit = limit_for(game, character)
        draw = limit - character.hand.counting
        if draw <= 0:
            over = f", and must discard {-draw}" if draw else ""
            raise Illegal(f"{character.name} has a full hand of {limit}{over}.")
        hand = character.hand._replace(ordinary=character.hand.ordinary + draw)
        game = game.with_character(character._replace(hand=hand))
        return game.say(f"draws {counted(draw, 'card')}, up to a hand of {limit}", self.who)
