"""Events of a sheet and of its Possibilities. The amount is in the entry."""

from typing import Literal, NamedTuple

from stormtable.game.core.own_kind import compare_by_kind
from stormtable.game.events.parts import FactChange, Mention
from stormtable.rules.d20.damage import Blow
from stormtable.rules.pool.damage import Damage

EditSource = Literal["by hand", "from an import", "from a link"]


class JoinedTable(NamedTuple):
    pass


class LeftTable(NamedTuple):
    pass


class Benched(NamedTuple):
    on: bool


class SheetEdited(NamedTuple):
    changes: tuple[FactChange, ...]
    source: EditSource


class BalanceSet(NamedTuple):
    source: EditSource


class BalanceReset(NamedTuple):
    """The fight was reset."""


class LinkTaken(NamedTuple):
    """A link changed nothing on the sheet."""


class Overspent(NamedTuple):
    """Two tables spent the same Possibilities."""

    possibilities: int


class NameRevealed(NamedTuple):
    alias: str


class Awarded(NamedTuple):
    occasion: Literal["", "act", "adventure", "glory"] = ""
    number: int = 0
    glories: int = 0
    subplots: int = 0
    dramas: int = 0
    reason: str = ""
    """The gamemaster's own text, typed into a field that says that the players see it."""


class PossibilitySpent(NamedTuple):
    on: Literal["die", "d6s", "by hand"]


class SpentOnBlow(NamedTuple):
    """A payment to buy off a blow. If `cards` is 0, it is the character's own Possibility."""

    blow: Blow | None = None
    pool_blow: Damage | None = None
    cards: int = 0


class Countered(NamedTuple):
    spender: Mention | None = None
    what: Literal["Possibility", "card"] = "Possibility"


class Refunded(NamedTuple):
    pass


class Improved(NamedTuple):
    name: str
    start: int
    goal: int


class Specialised(NamedTuple):
    skill: str
    name: str
    is_trademark: bool


class BubbleRaised(NamedTuple):
    pass


class BubbleEnded(NamedTuple):
    pass


class ConnectionChanged(NamedTuple):
    is_connected: bool


CharactersEvent = (
    JoinedTable
    | LeftTable
    | Benched
    | SheetEdited
    | BalanceSet
    | BalanceReset
    | LinkTaken
    | Overspent
    | NameRevealed
    | Awarded
    | PossibilitySpent
    | SpentOnBlow
    | Countered
    | Refunded
    | Improved
    | Specialised
    | BubbleRaised
    | BubbleEnded
    | ConnectionChanged
)
compare_by_kind(CharactersEvent)
