"""Where the dealt cards are, which of them can be played, and moving one from place to place."""

from typing import Any

from stormtable.game.cards.state import SPOTS, Holding, Spot
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import DiscardsShuffled
from stormtable.rules import deck as rules
from stormtable.rules.deck import name_of
from stormtable.rules.errors import Illegal

_EMPTY = Holding()


def of(game: Game, who: str) -> Holding:
    return game.deck.holdings.get(who, _EMPTY)


def with_deck(game: Game, **changes: Any) -> Game:
    return game._replace(deck=game.deck._replace(**changes))


def update(game: Game, who: str, **changes: Any) -> Game:
    holding = of(game, who)._replace(**changes)
    return with_deck(game, holdings=game.deck.holdings | {who: holding})


def counts(game: Game) -> dict[str, int]:
    return rules.counts_for(game.table.system, dict(game.deck.counts))


def draw_pile(game: Game) -> list[str]:
    held = (card for each in game.deck.holdings.values() for card in each.cards)
    elsewhere = {*held, *game.deck.discards}
    return [card for card in rules.all_cards(counts(game)) if card not in elsewhere]


def check_dealt(game: Game, who: str = "") -> None:
    if not game.table.deals_cards:
        raise Illegal("This table plays with its own cards.")
    if who and who not in game.deck.holdings:
        raise Illegal(f"{game.character(who).name} has no hand. Only heroes hold cards.")


def is_in_rounds(game: Game, who: str) -> bool:
    return who in game.combatants


def find(game: Game, who: str, name: str, *spots: Spot) -> str:
    """The id of a card with this name, from the first of the spots that has one."""
    check_dealt(game, who)
    for spot in spots:
        for card in of(game, who).at(spot):
            if name_of(card) == name:
                return card
    raise Illegal(f"{game.name_of(who)} has no {name} card in the {spots[0]}.")


def playable(game: Game, who: str) -> tuple[str, ...]:
    """The cards that the hero can play now.

    During rounds these are the cards in the pool or laid down, and in a critical moment also those
    in the hand.
    """
    holding = of(game, who)
    laid_down = tuple(card for card in holding.table if name_of(card) in rules.KEPT_FOR_LATER)
    may_use_hand = holding.critical_moment == "now" or not is_in_rounds(game, who)
    return (*laid_down, *holding.pool, *(holding.hand if may_use_hand else ()))


def can_play(game: Game, who: str, name: str) -> bool:
    return any(name_of(card) == name for card in playable(game, who))


def to_play(game: Game, who: str, name: str) -> str:
    if card := next((each for each in playable(game, who) if name_of(each) == name), None):
        return card
    if any(name_of(card) == name for card in of(game, who).hand):
        raise Illegal("In rounds, only cards in the card pool can be played.")
    raise Illegal(f"{game.name_of(who)} holds no {name} card.")


def possibility_cards(game: Game, who: str) -> list[str]:
    """The Hero and Drama cards that can be played now, in the order in which to play them."""
    cards = playable(game, who)
    return [card for name in rules.POSSIBILITY_CARDS for card in cards if name_of(card) == name]


def spot_of(game: Game, who: str, card: str) -> Spot | None:
    return next((spot for spot in SPOTS if card in of(game, who).at(spot)), None)


def _take_card(game: Game, card: str) -> Game:
    """Takes the card from wherever it is, which leaves it in the draw pile."""
    held = game.deck.holdings.items()
    holdings = {who: each.without(card) if card in each.cards else each for who, each in held}
    discards = game.deck.discards
    if card in discards:
        discards = tuple(each for each in discards if each != card)
    return with_deck(game, holdings=holdings, discards=discards)


def give(game: Game, card: str, who: str, spot: Spot = "hand") -> Game:
    game = _take_card(game, card)
    holding = of(game, who).with_card(card, spot)
    return with_deck(game, holdings=game.deck.holdings | {who: holding})


def discard(game: Game, *cards: str) -> Game:
    for card in cards:
        game = _take_card(game, card)
        game = with_deck(game, discards=(*game.deck.discards, card))
    return game


def shuffle_in(game: Game, card: str) -> Game:
    return _take_card(game, card)


def owe_cards(game: Game, who: str, count: int = 1) -> Game:
    return with_deck(game, to_draw=(*game.deck.to_draw, *[who] * count))


def hand_size(game: Game, who: str) -> int:
    """The size of the hand, including the cards that are about to be drawn."""
    return len(of(game, who).hand) + game.deck.to_draw.count(who)


def pick(game: Game, supply: Supply) -> tuple[Game, str]:
    """A card from the draw pile, or `""` if every card is held. The caller puts it somewhere."""
    pile = draw_pile(game)
    if not pile and game.deck.discards:
        game = with_deck(game, discards=()).record(DiscardsShuffled())
        pile = draw_pile(game)
    return game, pile[supply.pick(len(pile))] if pile else ""
