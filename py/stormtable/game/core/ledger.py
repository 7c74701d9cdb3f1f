"""The Possibility ledger: the only code that changes a balance."""

from typing import NamedTuple

from stormtable.game.cards import holdings
from stormtable.game.characters.character import Character
from stormtable.game.core.limits import MOST_POSSIBILITIES
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events import Event
from stormtable.game.events.cards import PossibilityCardPlayed
from stormtable.game.events.characters import Awarded, Countered, PossibilitySpent, Refunded
from stormtable.game.fight import turns
from stormtable.rules.deck import name_of
from stormtable.rules.errors import Illegal, check_range
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import counted


def _post(game: Game, who: str, amount: int, why: Event, about: str = "") -> Game:
    character = game.character(who)
    balance = character.possibilities + amount
    if amount > 0 and character.kind == "ord":
        raise Illegal(f"{character.name} is an ord, and ords have no Possibilities.")
    if balance < 0:
        held = counted(character.possibilities, "Possibility")
        raise Illegal(f"{character.name} has {held}, and this takes {-amount}.")
    if balance > MOST_POSSIBILITIES:
        raise Illegal(f"{character.name} cannot hold more than {MOST_POSSIBILITIES} Possibilities.")
    game = game.with_character(character._replace(possibilities=balance))
    return game.record(why, who, amount, about)


def why_cannot_spend(character: Character, rulings: Rulings) -> str:
    """Why the character can use no Possibility, and no card that acts as one."""
    if character.kind == "ord":
        return f"{character.name} is an ord, and ords have no Possibilities."
    if "disconnected" in character.conditions and rulings.of("disconnected-spend") == "no":
        return f"{character.name} is disconnected, and can use no Possibility or card."
    return ""


def why_cannot_play_cards(game: Game, who: str) -> str:
    is_confused = turns.effect_on(game, who) == "confused"
    return (
        f"{game.name_of(who)} is confused, and can play no card this round." if is_confused else ""
    )


def possibility_cards_of(game: Game, who: str) -> int | None:
    """How many Hero and Drama cards can be played. None where the page does not know the hands."""
    if game.table.deals_cards:
        return len(holdings.possibility_cards(game, who))
    return game.character(who).hand.possibility if game.table.counts_hands else None


def why_cannot_play_possibility_cards(game: Game, who: str, cards: int) -> str:
    """Why the character cannot play so many Hero or Drama cards."""
    sheet, held = game.character(who), possibility_cards_of(game, who)
    if held is not None and held < cards:
        how_many = (
            f"only {counted(held, 'Hero or Drama card')}" if held else "no Hero or Drama card"
        )
        is_pooled = game.table.deals_cards and holdings.is_in_rounds(game, who)
        return (
            f"{sheet.name} has {how_many} in the card pool."
            if is_pooled
            else f"{sheet.name} holds {how_many}."
        )
    return why_cannot_play_cards(game, who)


def can_pay(character: Character, rulings: Rulings) -> bool:
    return character.possibilities > 0 and not why_cannot_spend(character, rulings)


def spend(
    game: Game, who: str, amount: int, why: Event, rulings: Rulings | None = None, about: str = ""
) -> Game:
    """Charges a character. If no character is given, the spend is only logged."""
    if not who:
        return game.record(why, about=about)
    if reason := why_cannot_spend(game.character(who), rulings or game.table.rulings):
        raise Illegal(reason)
    return _post(game, who, -amount, why, about)


def refund(game: Game, who: str, about: str) -> Game:
    """Gives a Possibility back. If the payer cannot take it any more, the refund is only logged."""
    payer = game.characters.get(who)
    if payer is None or payer.kind == "ord" or payer.possibilities == MOST_POSSIBILITIES:
        return game.record(Refunded(), about=about)
    return _post(game, who, 1, Refunded(), about)


def play_cards(
    game: Game, who: str, cards: int, why: Event, rulings: Rulings, about: str = ""
) -> Game:
    """Plays cards that act as Possibilities. If the hand is tracked, they are taken from it."""
    if not who:
        return game.record(why, about=about)
    character = game.character(who)
    reason = why_cannot_spend(character, rulings)
    if reason := reason or why_cannot_play_possibility_cards(game, who, cards):
        raise Illegal(reason)
    if game.table.deals_cards:
        played = holdings.possibility_cards(game, who)[:cards]
        game = holdings.discard(game, *played)
        if isinstance(why, PossibilityCardPlayed):
            why = why._replace(card=name_of(played[0]))
    elif game.table.counts_hands:
        hand = character.hand._replace(possibility=character.hand.possibility - cards)
        game = game.with_character(character._replace(hand=hand))
    return game.record(why, who, about=about)


def set_balance(game: Game, who: str, balance: int, why: Event) -> Game:
    """Sets a balance by recording the difference, as when a character joins or is edited."""
    amount = balance - game.character(who).possibilities
    return _post(game, who, amount, why) if amount else game


class Award(NamedTuple):
    amount: int
    who: str = ""
    """If empty, every hero who is not benched gets the award."""
    why: str = ""
    glories: int = 0
    """How many Glories it is for, if that is the reason."""

    def apply(self, game: Game, _: Supply) -> Game:
        check_range(self.amount, 1, MOST_POSSIBILITIES, "amount")
        heroes = [each.id for each in game.party]
        if not (self.who or heroes):
            raise Illegal("There is no hero at the table to award.")
        event = Awarded("glory" if self.glories else "", glories=self.glories, reason=self.why)
        for who in [self.who] if self.who else heroes:
            game = _post(game, who, self.amount, event)
        return game


class SpendByHand(NamedTuple):
    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        return spend(game, game.character(self.who).id, 1, PossibilitySpent("by hand"))


class CounterElsewhere(NamedTuple):
    """Counters the Possibility of an enemy whose sheet is on another device."""

    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        return spend(game, game.character(self.who).id, 1, Countered())
