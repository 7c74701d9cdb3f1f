"""The gamemaster's moves with the deck: using it, editing it, and moving any card by hand."""

from typing import Literal, NamedTuple

from stormtable.game.cards import holdings
from stormtable.game.cards.state import CardCount, Deck, Spot
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import CardCountChanged, CardMoved, DeckChosen
from stormtable.rules.deck import CARDS, MOST_OF_ONE_CARD, all_cards, name_of
from stormtable.rules.errors import Illegal, Malformed, check_range, quoted


class UseDealtCards(NamedTuple):
    """Switches between the page's deck and a real one.

    Counted hands are kept for switching back.
    """

    on: bool

    def apply(self, game: Game, _: Supply) -> Game:
        if game.table.deals_cards == self.on:
            return game
        table = game.table._replace(deals_cards=self.on)
        return game._replace(table=table, deck=Deck(game.deck.counts)).record(DeckChosen(self.on))


class Whereabouts(NamedTuple):
    place: Spot | Literal["deck", "discards"]
    who: str = ""


class MoveCard(NamedTuple):
    card: str
    source: Whereabouts
    destination: Whereabouts

    def _found(self, game: Game) -> str:
        place, who = self.source
        if place != "deck" and place != "discards":
            return holdings.find(game, who, self.card, place)
        pile = holdings.draw_pile(game) if place == "deck" else reversed(game.deck.discards)
        if card := next((each for each in pile if name_of(each) == self.card), None):
            return card
        raise Illegal(f"There is no {self.card} card in the {place}.")

    def apply(self, game: Game, _: Supply) -> Game:
        place, who = self.destination
        holdings.check_dealt(game, who)
        card = self._found(game)
        if place == "deck":
            game = holdings.shuffle_in(game, card)
        elif place == "discards":
            game = holdings.discard(game, card)
        elif not who or (place == "pool" and not holdings.is_in_rounds(game, who)):
            raise Illegal(
                "Only a hero who is in a fight has a card pool." if who else "Choose a hero."
            )
        else:
            game = holdings.give(game, card, who, place)
        return game.record(CardMoved(self.card, place, game.mention(who)), self.source.who)


class SetCardCount(NamedTuple):
    """Changes how many copies of a card the deck has.

    Copies are taken from the draw pile first and then from the discards, never from a hero.
    """

    card: str
    copies: int

    def apply(self, game: Game, _: Supply) -> Game:
        name, deck = self.card, game.deck
        if name not in holdings.counts(game):
            raise Malformed(f"This deck has no card called {quoted(name)}.")
        check_range(self.copies, 0, MOST_OF_ONE_CARD, f"count:{name}")
        if self.copies == holdings.counts(game)[name]:
            return game
        held = [c for each in deck.holdings.values() for c in each.cards if name_of(c) == name]
        if len(held) > self.copies:
            raise Illegal(f"the heroes hold {len(held)} of these.", f"count:{name}")
        discarded = [card for card in reversed(deck.discards) if name_of(card) == name]
        staying = [*held, *discarded][: self.copies]
        free = (each for each in all_cards({name: self.copies}) if each not in staying)
        valid_ids = all_cards({name: self.copies})
        ids = {card: card if card in valid_ids else next(free) for card in staying}

        def renumbered(card: str) -> str:
            return ids.get(card, card)

        others = tuple(each for each in deck.counts if each.name != name)
        is_usual = self.copies == CARDS[name].copies
        game = holdings.with_deck(
            game,
            counts=others if is_usual else (*others, CardCount(name, self.copies)),
            holdings={who: each.with_ids(renumbered) for who, each in deck.holdings.items()},
            discards=tuple(ids.get(c, c) for c in deck.discards if c in ids or name_of(c) != name),
            # The old layout could name a copy that is gone, so a reset now comes back to here.
            before_the_fight=None,
        )
        return game.record(CardCountChanged(name, self.copies))
