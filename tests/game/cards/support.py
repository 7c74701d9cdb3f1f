"""Tables that deal, with hands that a test has chosen."""

from collections import Counter

from stormtable.game.cards import holdings
from stormtable.game.cards.management import MoveCard, UseDealtCards, Whereabouts
from stormtable.rules.deck import name_of

DECK = Whereabouts("deck")


def dealt(table):
    """Everyone's hand is empty, and no card is discarded."""
    table.play(UseDealtCards(True))
    for who in table.game.deck.holdings:
        for name in names(table, who):
            table.play(MoveCard(name, Whereabouts("hand", who), DECK))
    return table


def give(table, who, spot, *cards):
    for name in cards:
        is_left = name in map(name_of, holdings.draw_pile(table.game))
        table.play(
            MoveCard(name, DECK if is_left else Whereabouts("discards"), Whereabouts(spot, who))
        )
    return table


def names(table, who, spot="hand"):
    return [name_of(card) for card in holdings.of(table.game, who).at(spot)]


def census(game):
    """How many of each card there are, in all places together."""
    held = (card for each in game.deck.holdings.values() for card in each.cards)
    cards = [*held, *game.deck.discards, *holdings.draw_pile(game)]
    assert len(cards) == len(set(cards))
    return Counter(map(name_of, cards))
