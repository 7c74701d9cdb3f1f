"""Drawing, playing and refilling, whether the cards are dealt, counted or left to the players."""

from typing import Literal, NamedTuple

from stormtable.game.cards import holdings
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
from stormtable.game.fight import turns
from stormtable.rules.cant import HIGH_LORD_CANT, hand_limit
from stormtable.rules.d20.conflict import Approved
from stormtable.rules.errors import Illegal

CountedKind = Literal["ordinary", "possibility", "special"]
"""The kinds of card that are told apart where hands are only counted."""
ANY_NUMBER = 99


def limit_for(game: Game, character: Character) -> int:
    level = HIGH_LORD_CANT if character.kind == "high-lord" else game.cant
    return hand_limit(level, game.table.rulings)


def size_of(game: Game, character: Character) -> int | None:
    """How many cards count towards the hand's limit. None if the page does not track hands."""
    if game.table.deals_cards:
        return holdings.hand_size(game, character.id) if character.is_hero else None
    return character.hand.counting if game.table.counts_hands else None


def _cards_held(game: Game, sheet: Character) -> int:
    """With real cards, a refill goes by the sheet's count even where hands are not tracked."""
    if game.table.deals_cards:
        return size_of(game, sheet) or 0
    return sheet.hand.counting


def _with_cards_drawn(game: Game, sheet: Character, cards: int) -> Game:
    if game.table.deals_cards:
        return holdings.owe_cards(game, sheet.id, cards)
    hand = sheet.hand._replace(ordinary=sheet.hand.ordinary + cards)
    return game.with_character(sheet._replace(hand=hand))


def after_the_limit_changes(game: Game, old_limit: int) -> Game:
    """Records who holds too many cards. A dealt hand loses them at its next refill."""
    if game.table.counts_hands:
        for sheet in game.in_play:
            if (extra := sheet.hand.counting - limit_for(game, sheet)) > 0:
                game = game.record(MustDiscard(extra), sheet.id)
        return game
    limit = hand_limit(game.cant, game.table.rulings)
    must_tell_players = limit < old_limit and not game.table.deals_cards
    return game.record(HandLimitFell(limit)) if must_tell_players else game


def draw(game: Game, who: str, why: Literal["approved action", "inspiration"]) -> Game:
    """Draws a card in a fight. If the page does not track hands, the draw is only logged."""
    sheet = game.character(who)
    size = size_of(game, sheet)
    if size is None:
        return game.record(CardDrawn(why), who)
    if size >= limit_for(game, sheet) and game.table.rulings.of("hand-overflow") == "no":
        # With real cards, a player has to be told not to draw.
        must_tell_players = not game.table.deals_cards
        return game.record(CardDrawn(why, is_hand_full=True), who) if must_tell_players else game
    return _with_cards_drawn(game, sheet, 1).record(CardDrawn(why), who)


def reward(game: Game, who: str, done: set[Approved]) -> Game:
    """A hero who succeeds at an approved action draws a card, at most one a round."""
    is_due = who in game.combatants and not game.combatants[who].has_drawn
    approved = {*turns.conflict_line_of(game).approved} & (done | {"any"})
    if not (is_due and approved and game.characters[who].is_hero):
        return game
    return draw(turns.update_combatant(game, who, has_drawn=True), who, "approved action")


def play(game: Game, who: str, card: str, about: str = "") -> Game:
    sheet = game.character(who)
    if sheet.kind == "ord" or not sheet.standing:
        raise Illegal(f"{sheet.name} cannot play cards.")
    if reason := ledger.why_cannot_play_cards(game, who):
        raise Illegal(reason)
    if game.table.deals_cards:
        game = holdings.discard(game, holdings.to_play(game, who, card))
    elif game.table.counts_hands:
        if not sheet.hand.ordinary:
            raise Illegal(f"{sheet.name} holds no such card.")
        game = _with_cards_drawn(game, sheet, -1)
    return game.record(CardPlayed(card), who, about=about)


def refill(game: Game, who: str, swaps: int = 0) -> Game:
    """Fills the hand up to the limit, or records how many cards must be discarded.

    With dealt cards, the player may afterwards exchange `swaps` of the cards that they held before.
    Refilling first means that the table never waits for a player to discard.
    """
    sheet = game.character(who)
    if game.table.deals_cards:
        holding = holdings.of(game, who)
        if not holdings.is_in_rounds(game, who):
            holding = holding._replace(hand=(*holding.hand, *holding.pool), pool=())
        game = holdings.update(
            game, who, hand=holding.hand, pool=holding.pool, swaps=swaps, swappable=holding.hand
        )
    limit = limit_for(game, sheet)
    cards = limit - _cards_held(game, sheet)
    if cards <= 0:
        return game.record(MustDiscard(-cards), who) if cards else game
    return _with_cards_drawn(game, sheet, cards).record(HandRefilled(cards, limit), who)


def after_a_fight(game: Game, heroes: list[Character]) -> Game:
    """Pools go back to hands, and the hands are refilled."""
    if not (game.table.deals_cards or game.table.counts_hands):
        return game.record(HandRefilled(0, limit_for(game, heroes[0]))) if heroes else game
    refilled = game._replace(combatants={})
    for hero in heroes:
        if hero.id in game.deck.holdings or game.table.counts_hands:
            refilled = refill(refilled, hero.id, swaps=1)
    return refilled._replace(combatants=game.combatants)


class CountCard(NamedTuple):
    """One card of a kind is drawn, or leaves the hand."""

    who: str
    kind: CountedKind
    drawn: bool

    def apply(self, game: Game, _: Supply) -> Game:
        character = game.character(self.who)
        cards = getattr(character.hand, self.kind) + (1 if self.drawn else -1)
        if cards < 0:
            raise Illegal(f"{character.name} holds no card of that kind.")
        hand = character.hand._replace(**{self.kind: cards})
        return game.with_character(character._replace(hand=hand)).record(
            CardCounted(self.kind, self.drawn, cards), self.who
        )


class Refill(NamedTuple):
    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        character = game.character(self.who)
        limit = limit_for(game, character)
        if game.table.deals_cards:
            holdings.check_dealt(game, self.who)
        room = limit - _cards_held(game, character)
        if room <= 0:
            over = f", and must discard {-room}" if room else ""
            raise Illegal(f"{character.name} has a full hand of {limit}{over}.")
        return refill(game, self.who)
