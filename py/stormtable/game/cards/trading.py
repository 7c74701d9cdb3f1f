"""A trade of one card for one: it is offered, answered with a card, and accepted.

No card moves until the last step, which swaps both at once. Each step names the cards that it
means, so one that crosses with another move is refused.
"""

from typing import NamedTuple

from stormtable.game.cards import holdings
from stormtable.game.cards.state import Spot, Trade
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import CardsTraded
from stormtable.rules.deck import name_of
from stormtable.rules.errors import Illegal


def spot_for(game: Game, who: str) -> Spot:
    return "pool" if holdings.is_in_rounds(game, who) else "hand"


def partners_of(game: Game, who: str) -> list[str]:
    spot = spot_for(game, who)
    heroes = (each.id for each in game.party if each.id != who)
    return [
        each for each in heroes if spot_for(game, each) == spot and holdings.of(game, each).at(spot)
    ]


def _with_trade(game: Game, giver: str, trade: Trade | None) -> Game:
    """A hero has one offer open at a time."""
    others = tuple(each for each in game.deck.trades if each.giver != giver)
    return holdings.with_deck(game, trades=(*others, trade) if trade else others)


def _open_trade(game: Game, giver: str, card: str, partner: str) -> Trade:
    for each in game.deck.trades:
        if (each.giver, name_of(each.card), each.partner) == (giver, card, partner):
            return each
    raise Illegal("That offer is no longer open.")


class OfferCard(NamedTuple):
    who: str
    card: str
    to: str

    def apply(self, game: Game, _: Supply) -> Game:
        card = holdings.find(game, self.who, self.card, spot_for(game, self.who))
        if self.to not in partners_of(game, self.who):
            raise Illegal(f"{game.character(self.to).name} has no card to trade for it.")
        return _with_trade(game, self.who, Trade(self.who, card, self.to))


class AnswerOffer(NamedTuple):
    who: str
    card: str
    giver: str
    offered: str

    def apply(self, game: Game, _: Supply) -> Game:
        trade = _open_trade(game, self.giver, self.offered, self.who)
        answer = holdings.find(game, self.who, self.card, spot_for(game, self.who))
        return _with_trade(game, self.giver, trade._replace(answer=answer))


class AcceptTrade(NamedTuple):
    who: str
    card: str
    partner: str
    answer: str

    def apply(self, game: Game, _: Supply) -> Game:
        trade, spot = _open_trade(game, self.who, self.card, self.partner), spot_for(game, self.who)
        if not trade.answer or name_of(trade.answer) != self.answer:
            raise Illegal("That offer is no longer open.")
        game = holdings.give(game, trade.card, self.partner, spot)
        game = _with_trade(holdings.give(game, trade.answer, self.who, spot), self.who, None)
        return game.record(CardsTraded(game.mention(self.partner)), self.who)


class CallOffTrade(NamedTuple):
    """Cancels an open offer. Either of the two heroes can do so."""

    giver: str
    card: str
    partner: str

    def apply(self, game: Game, _: Supply) -> Game:
        _open_trade(game, self.giver, self.card, self.partner)
        return _with_trade(game, self.giver, None)
