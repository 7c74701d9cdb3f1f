"""A player's moves with dealt cards, apart from playing them on a roll or a blow."""

from typing import NamedTuple

from stormtable.game.cards import hands, holdings
from stormtable.game.cards.state import Spot
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import (
    CardDiscarded,
    CardDrawn,
    CardGiven,
    CardPooled,
    CriticalMoment,
    DiscardTaken,
    RoundCardKept,
)
from stormtable.game.fight import rounds, turns
from stormtable.game.systems.system import system_of
from stormtable.rules.deck import CARDS, name_of
from stormtable.rules.errors import Illegal

LEADERSHIP_GIFTS = 2


def why_cannot_pool(game: Game, who: str) -> str:
    if not holdings.is_in_rounds(game, who):
        return "There are card pools only in rounds."
    if not holdings.of(game, who).may_pool or system_of(game).is_acting(game, who):
        return "After each of your actions, one card can go to your card pool."
    if extra_cards(game, who):
        return "Your hand is over the limit. Discard first."
    return ""


class MoveToPool(NamedTuple):
    who: str
    card: str

    def apply(self, game: Game, _: Supply) -> Game:
        card = holdings.find(game, self.who, self.card, "hand")
        if reason := why_cannot_pool(game, self.who):
            raise Illegal(reason)
        if self.who in game.actions:
            # An earlier miss can no longer be resumed, or this card could be played on it.
            action = game.actions[self.who]._replace(last=None)
            game = game._replace(actions=game.actions | {self.who: action})
        game = holdings.update(
            holdings.give(game, card, self.who, "pool"), self.who, may_pool=False
        )
        return game.record(CardPooled(self.card), self.who)


class PlayFromHand(NamedTuple):
    """A card that needs no roll: one for the story, Master Plan, Leadership or Rally."""

    who: str
    card: str

    def apply(self, game: Game, _: Supply) -> Game:
        who, name = self.who, self.card
        holdings.check_dealt(game, who)
        if name not in CARDS or CARDS[name].kind not in ("story", "party"):
            raise Illegal(f"{name} is played on a roll or a blow.")
        card, pool = holdings.to_play(game, who, name), holdings.of(game, who).pool
        if name == "Escape" and holdings.is_in_rounds(game, who) and pool[:1] != (card,):
            raise Illegal("Escape must be the first card in the card pool.")
        if name == "Master Plan":
            return self._take_the_last_discard(game, card)
        game = hands.play(game, who, name)
        if name == "Leadership":
            game = hands.refill(game, who, swaps=hands.ANY_NUMBER)
            return holdings.update(game, who, gifts=LEADERSHIP_GIFTS)
        if name == "Rally":
            for hero in (each for each in game.party if each.id in game.deck.holdings):
                game = hands.refill(game, hero.id, swaps=hands.ANY_NUMBER)
        return game

    def _take_the_last_discard(self, game: Game, card: str) -> Game:
        if not game.deck.discards:
            raise Illegal("No card has been discarded yet.")
        taken, spot = game.deck.discards[-1], holdings.spot_of(game, self.who, card) or "hand"
        game = holdings.give(hands.play(game, self.who, self.card), taken, self.who, spot)
        return game.record(DiscardTaken(name_of(taken)), self.who)


class SeizeInitiative(NamedTuple):
    who: str
    keeps: bool
    """Whether this round's card is kept for the next round. If not, it is replaced now."""

    def apply(self, game: Game, supply: Supply) -> Game:
        holdings.check_dealt(game, self.who)
        turns.combatant(game, self.who)
        game = hands.play(game, self.who, "Seize Initiative")
        if self.keeps:
            return holdings.with_deck(game, keeps_round_card=True).record(RoundCardKept())
        return rounds.replace_dealt_card(game, supply)


class DeclareCriticalMoment(NamedTuple):
    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        holdings.check_dealt(game, self.who)
        turns.combatant(game, self.who)
        if holdings.of(game, self.who).critical_moment != "unused":
            raise Illegal("A hero has one critical moment in each act.")
        game = holdings.update(game, self.who, critical_moment="now")
        return game.record(CriticalMoment(), self.who)


def extra_cards(game: Game, who: str) -> int:
    """How many cards above the limit the hero must discard after a refill."""
    extra = holdings.hand_size(game, who) - hands.limit_for(game, game.character(who))
    return max(0, extra) if holdings.of(game, who).swaps else 0


def _swappable(game: Game, who: str, name: str) -> str:
    return next((card for card in holdings.of(game, who).swappable if name_of(card) == name), "")


class Discard(NamedTuple):
    """Discards a card after a refill, either to get down to the limit or to draw a new one."""

    who: str
    card: str

    def apply(self, game: Game, _: Supply) -> Game:
        who, holding = self.who, holdings.of(game, self.who)
        card = _swappable(game, who, self.card) or holdings.find(game, who, self.card, "hand")
        if extra_cards(game, who):
            return holdings.discard(game, card).record(CardDiscarded(self.card), who)
        if not (holding.swaps and card in holding.swappable):
            raise Illegal(
                "A card can be swapped only at a refill, and not one that was just drawn."
            )
        game = holdings.update(holdings.discard(game, card), who, swaps=holding.swaps - 1)
        game = game.record(CardDiscarded(self.card), who)
        return holdings.owe_cards(game, who).record(CardDrawn("replacement"), who)


class GiveAway(NamedTuple):
    """Gives a card to another hero after Leadership. The giver draws a replacement."""

    who: str
    card: str
    to: str

    def apply(self, game: Game, _: Supply) -> Game:
        who, gifts = self.who, holdings.of(game, self.who).gifts
        holdings.check_dealt(game, self.to)
        card = _swappable(game, who, self.card)
        if not (gifts and card) or self.to == who:
            raise Illegal("Only Leadership gives a card away, and only one that was held then.")
        spot: Spot = "pool" if holdings.is_in_rounds(game, self.to) else "hand"
        game = holdings.update(holdings.give(game, card, self.to, spot), who, gifts=gifts - 1)
        game = game.record(CardGiven(game.mention(self.to)), who)
        if holdings.hand_size(game, who) < hands.limit_for(game, game.character(who)):
            game = holdings.owe_cards(game, who).record(CardDrawn("replacement"), who)
        return game
