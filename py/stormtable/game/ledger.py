"""The Possibility ledger: the only code that changes a balance."""

from collections.abc import Sequence

from stormtable.game.character import Character
from stormtable.game.limits import MOST_POSSIBILITIES
from stormtable.game.state import Game
from stormtable.rules.errors import Illegal, check_range
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import counted


def _post(game: Game, who: str, amount: int, why: str) -> Game:
    character = game.character(who)
    balance = character.possibilities + amount
    if amount > 0 and character.kind == "ord":
        raise Illegal(f"{character.name} is an ord, and ords have no Possibilities.")
    if balance < 0:
        held = counted(character.possibilities, "Possibility")
        raise Illegal(f"{character.name} has {held}, and this takes {-amount}.")
    if balance > MOST_POSSIBILITIES:
        raise Illegal(f"{character.name} cannot hold more than {MOST_POSSIBILITIES} Possibilities.")
    return game.with_character(character._replace(possibilities=balance)).say(why, who, amount)


def check_may_use(character: Character, rulings: Rulings) -> None:
    """The bans that hold for Possibilities, and for cards that act as them."""
    if character.kind == "ord":
        raise Illegal(f"{character.name} is an ord, and ords have no Possibilities.")
    if "disconnected" in character.conditions and rulings.of("disconnected-spend") == "no":
        raise Illegal(f"{character.name} is disconnected, and can use no Possibility or card.")


def spend(game: Game, who: str, amount: int, why: str, rulings: Rulings | None = None) -> Game:
    """Charges a character. With no character, someone keeps their own count: it is only logged."""
    if not who:
        return game.say(f"Someone {why}")
    check_may_use(game.character(who), rulings or game.table.rulings)
    return _post(game, who, -amount, why)


def play_cards(game: Game, who: str, cards: int, why: str, rulings: Rulings) -> Game:
    """Cards as Possibilities. A tracked hand loses them, but an empty one stops nothing."""
    text = f"plays {counted(cards, 'card')} {why}"
    if not who:
        return game.say(f"Someone {text}")
    character = game.character(who)
    check_may_use(character, rulings)
    if game.table.track_hands:
        hand = character.hand._replace(possibility=max(0, character.hand.possibility - cards))
        game = game.with_character(character._replace(hand=hand))
    return game.say(text, who)


def award(game: Game, recipients: Sequence[str], amount: int, why: str) -> Game:
    check_range(amount, 1, MOST_POSSIBILITIES, "amount")
    if not recipients:
        raise Illegal("There is no hero at the table to award.")
    for who in recipients:
        game = _post(game, who, amount, why or "award")
    return game


def set_balance(game: Game, who: str, balance: int, why: str) -> Game:
    """An entry for the difference: for opening, closing or overruling an account."""
    amount = balance - game.character(who).possibilities
    return _post(game, who, amount, why) if amount else game


def counter_elsewhere(game: Game, who: str) -> Game:
    """Counters the Possibility of an enemy whose sheet is on another device."""
    return spend(game, game.character(who).id, 1, "counters an enemy's Possibility")
