"""Hands of cards, as counts."""

from typing import Literal, NamedTuple

from stormtable.game.characters.character import Character
from stormtable.game.core import ledger
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import (
    CardCounted,
    CardDrawn,
    CardPlayed,
    HandLimitFell,
    HandRefilled,
    MustDiscard,
)
from stormtable.rules.cant import HIGH_LORD_CANT, hand_limit
from stormtable.rules.errors import Illegal

CardKind = Literal["ordinary", "possibility", "special"]


def limit_for(game: Game, character: Character) -> int:
    level = HIGH_LORD_CANT if character.kind == "high-lord" else game.cant
    return hand_limit(level, game.table.rulings)


def after_the_limit_changes(game: Game, old_limit: int) -> Game:
    """Records who holds too many cards."""
    if not game.table.track_hands:
        limit = hand_limit(game.cant, game.table.rulings)
        return game.record(HandLimitFell(limit)) if limit < old_limit else game
    for sheet in game.in_play:
        if (extra := sheet.hand.counting - limit_for(game, sheet)) > 0:
            game = game.record(MustDiscard(extra), sheet.id)
    return game


def draw(game: Game, who: str, why: Literal["approved action", "inspiration"]) -> Game:
    """A card that is drawn in a fight. Where hands are not counted, the log only says so."""
    sheet = game.character(who)
    if not game.table.track_hands:
        return game.record(CardDrawn(why), who)
    is_full = sheet.hand.counting >= limit_for(game, sheet)
    if is_full and game.table.rulings.of("hand-overflow") == "no":
        return game.record(CardDrawn(why, is_hand_full=True), who)
    hand = sheet.hand._replace(ordinary=sheet.hand.ordinary + 1)
    return game.with_character(sheet._replace(hand=hand)).record(CardDrawn(why), who)


def play(game: Game, who: str, card: str, about: str = "") -> tuple[Game, bool]:
    """The game, and whether the card left a counted hand."""
    sheet = game.character(who)
    if sheet.kind == "ord" or not sheet.standing:
        raise Illegal(f"{sheet.name} cannot play cards.")
    if ban := ledger.why_cannot_play_cards(game, who):
        raise Illegal(ban)
    if game.table.track_hands:
        if not sheet.hand.ordinary:
            raise Illegal(f"{sheet.name} holds no such card.")
        hand = sheet.hand._replace(ordinary=sheet.hand.ordinary - 1)
        game = game.with_character(sheet._replace(hand=hand))
    return game.record(CardPlayed(card), who, about=about), game.table.track_hands


def refill(game: Game, who: str) -> Game:
    """Up to the Cant's limit, or with a word on what is over it."""
    sheet = game.character(who)
    limit = limit_for(game, sheet)
    cards = limit - sheet.hand.counting
    if cards <= 0:
        return game.record(MustDiscard(-cards), who) if cards else game
    hand = sheet.hand._replace(ordinary=sheet.hand.ordinary + cards)
    game = game.with_character(sheet._replace(hand=hand))
    return game.record(HandRefilled(cards, limit), who)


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
        return game.with_character(character._replace(hand=hand)).record(
            CardCounted(self.kind, self.drawn, cards), self.who
        )


class Refill(NamedTuple):
    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        character = game.character(self.who)
        limit = limit_for(game, character)
        room = limit - character.hand.counting
        if room <= 0:
            over = f", and must discard {-room}" if room else ""
            raise Illegal(f"{character.name} has a full hand of {limit}{over}.")
        return refill(game, self.who)
