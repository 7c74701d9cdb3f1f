"""What waiting blows share in both systems: their queue, and what may be spent on one."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol, TypeVar

from stormtable.game.characters.character import Character
from stormtable.game.core import ledger
from stormtable.game.core.state import Game
from stormtable.game.events.characters import SpentOnBlow
from stormtable.game.events.damage import BlowDropped
from stormtable.rules.errors import Illegal
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import counted

NEW = 0
"""The number for a blow that is not in the queue yet."""


class _Queued(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def owner(self) -> str: ...
    @property
    def is_blank(self) -> bool: ...
    @property
    def was_dealt(self) -> bool: ...


B = TypeVar("B", bound=_Queued)


def free_number(queue: tuple[B, ...]) -> int:
    return 1 + max((each.number for each in queue), default=NEW)


def find(queue: tuple[B, ...], number: int) -> B:
    for each in queue:
        if each.number == number:
            return each
    raise Illegal("That blow is no longer waiting.")


def find_or_make(queue: tuple[B, ...], number: int, make: Callable[[int], B]) -> B:
    """The blow with this number, or for `NEW` a blank one with a number that is free."""
    return make(free_number(queue)) if number == NEW else find(queue, number)


def without(queue: tuple[B, ...], number: int) -> tuple[B, ...]:
    return tuple(each for each in queue if each.number != number)


def move_to_front(queue: tuple[B, ...], blow: B) -> tuple[B, ...]:
    """Moves a blow to the front of the queue, and drops any other that was never filled in."""
    return (blow, *(each for each in without(queue, blow.number) if not each.is_blank))


def left_unfinished(queue: tuple[B, ...], owner: str) -> B | None:
    """A blow that was typed in for this character, and not taken.

    It is opened again in place of a new one, which would be typed and paid for a second time.
    """
    typed = (each for each in queue if each.owner == owner and not each.was_dealt)
    return next(typed, None) if owner else None


def drop(
    game: Game, queue: tuple[B, ...], number: int, why: Literal["by hand", "card"]
) -> tuple[Game, tuple[B, ...]]:
    """The game with the event recorded, and the queue without the blow."""
    blow = find(queue, number)
    if not blow.is_blank:
        game = game.record(BlowDropped(why), blow.owner)
    return game, without(queue, number)


class Payment(NamedTuple):
    """What is spent on one blow: at most one Possibility of the character's own, and any cards."""

    own: bool
    cards: int
    restriction: str = ""
    """Why less can be spent than was asked for."""

    @property
    def points(self) -> int:
        return self.cards + 1 if self.own else self.cards

    def limited_to(self, points: int) -> "Payment":
        """A payment of this many points, which uses the character's own Possibility before any
        card.
        """
        if self.own and points > 0:
            return Payment(True, points - 1)
        return Payment(False, points)

    def in_words(self, owner: Character | None) -> str:
        parts = []
        if self.own:
            parts.append(
                f"a Possibility ({owner.possibilities} left)" if owner else "a Possibility"
            )
        if self.cards:
            parts.append(counted(self.cards, "card"))
        return f"Spend {' and '.join(parts)}"


def available_payment(game: Game, owner: str, own: bool, cards: int, rulings: Rulings) -> Payment:
    """The payment that was asked for, cut down to what the blow's owner can really spend."""
    if not owner:
        return Payment(own, cards)
    sheet = game.character(owner)
    if sheet.health.dead:
        return Payment(False, 0, f"{sheet.name} is already dead.")
    if reason := ledger.why_cannot_spend(sheet, rulings):
        return Payment(False, 0, reason)
    if cards and (reason := ledger.why_cannot_play_possibility_cards(game, owner, cards)):
        held = ledger.possibility_cards_of(game, owner) or 0
        playable = 0 if ledger.why_cannot_play_cards(game, owner) else held
        return Payment(own and sheet.possibilities > 0, playable, reason)
    if not sheet.possibilities:
        return Payment(False, cards, f"{sheet.name} has 0 Possibilities.")
    return Payment(own, cards)


def pay(
    game: Game, owner: str, price: Payment, why: SpentOnBlow, rulings: Rulings, about: str
) -> Game:
    if price.own:
        game = ledger.spend(game, owner, 1, why, rulings, about)
    if price.cards:
        game = ledger.play_cards(
            game, owner, price.cards, why._replace(cards=price.cards), rulings, about
        )
    return game
