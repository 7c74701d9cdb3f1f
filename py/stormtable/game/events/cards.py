"""Events of the Drama Deck."""

from typing import Literal, NamedTuple


class HandsTracked(NamedTuple):
    on: bool


class CardDrawn(NamedTuple):
    why: Literal["approved action", "inspiration"]
    is_hand_full: bool = False


class CardPlayed(NamedTuple):
    card: str


class PossibilityCardPlayed(NamedTuple):
    on: Literal["die", "d6s"]


class CardsTakenBack(NamedTuple):
    cards: int


class CardCounted(NamedTuple):
    kind: str
    is_drawn: bool
    held: int


class HandRefilled(NamedTuple):
    """For an entry with no character, it tells all the heroes to draw."""

    drawn: int
    limit: int


class MustDiscard(NamedTuple):
    cards: int


class HandLimitFell(NamedTuple):
    limit: int


CardsEvent = (
    HandsTracked
    | CardDrawn
    | CardPlayed
    | PossibilityCardPlayed
    | CardsTakenBack
    | CardCounted
    | HandRefilled
    | MustDiscard
    | HandLimitFell
)
