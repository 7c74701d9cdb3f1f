"""Events of the Drama Deck."""

from typing import Literal, NamedTuple

from stormtable.game.core.own_kind import compare_by_kind
from stormtable.game.events.parts import Mention
from stormtable.rules.d20.conflict import ConflictLine


class HandsTracked(NamedTuple):
    on: bool


class CardDrawn(NamedTuple):
    why: Literal["approved action", "inspiration", "replacement"]
    is_hand_full: bool = False


class CardPlayed(NamedTuple):
    card: str


class PossibilityCardPlayed(NamedTuple):
    on: Literal["die", "d6s"]
    card: str = ""
    """Its name, if it was dealt."""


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


class DeckChosen(NamedTuple):
    is_dealt: bool


class CardPooled(NamedTuple):
    card: str


class CardDiscarded(NamedTuple):
    card: str


class CardLaidDown(NamedTuple):
    card: str


class DiscardTaken(NamedTuple):
    card: str


class CardGiven(NamedTuple):
    to: Mention


class CardsTraded(NamedTuple):
    partner: Mention


class CriticalMoment(NamedTuple):
    pass


class SubplotJudged(NamedTuple):
    card: str
    verdict: Literal["accepted", "refused", "permanent", "ended"]


class RoundCardKept(NamedTuple):
    pass


class RoundCardReplaced(NamedTuple):
    line: ConflictLine | None


class DiscardsShuffled(NamedTuple):
    pass


class CardMoved(NamedTuple):
    card: str
    place: str
    to: Mention


class CardCountChanged(NamedTuple):
    card: str
    copies: int


CardsEvent = (
    DeckChosen
    | CardPooled
    | CardDiscarded
    | CardLaidDown
    | DiscardTaken
    | CardGiven
    | CardsTraded
    | CriticalMoment
    | SubplotJudged
    | RoundCardKept
    | RoundCardReplaced
    | DiscardsShuffled
    | CardMoved
    | CardCountChanged
    | HandsTracked
    | CardDrawn
    | CardPlayed
    | PossibilityCardPlayed
    | CardsTakenBack
    | CardCounted
    | HandRefilled
    | MustDiscard
    | HandLimitFell
)
compare_by_kind(CardsEvent)
