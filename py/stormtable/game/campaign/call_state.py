"""A call for a roll, and the answers to it, as values."""

from typing import NamedTuple

from stormtable.rules.attitudes import Attitude
from stormtable.rules.pool.sets import Set


class CalledResult(NamedTuple):
    """What the dice gave, before it is set against a DN."""

    total: int = 0
    dn_rise: int = 0
    """For unskilled use."""
    sets: tuple[Set, ...] = ()
    disconnects: bool = False


class Verdict(NamedTuple):
    has_succeeded: bool | None
    """None while there is no DN."""
    rank: tuple[int, ...]
    """A better result has a higher one."""
    score: str
    """The total, or the set."""
    level: str = ""
    effect: str = ""
    """Of a trick or an intimidation, from the result tables."""


class HeldRoll(NamedTuple):
    """A hero's roll as it now lies on the table."""

    id: str
    skill: str
    result: CalledResult | None
    """None while a die is still to come."""


class Answer(NamedTuple):
    skill: str
    result: CalledResult | None = None
    is_open: bool = True
    """The hero's roll still belongs to the call, so a spend on it changes the result."""
    faces: tuple[int, ...] = ()
    """These and the sets are the real dice of a secret roll, which no action holds."""
    sets: tuple[Set, ...] | None = None


class Call(NamedTuple):
    id: str
    skill: str
    dn: int | None
    answers: dict[str, Answer]
    """By hero."""
    description: str = ""
    is_dn_shown: bool = False
    """A hidden DN is kept here alone. No hero's roll holds it, so none can give it away."""
    is_secret: bool = False
    person: str = ""
    """The key of the one whom the roll is against."""
    attitude: Attitude = "neutral"
    """Theirs, when the call was made."""

    @property
    def waiting(self) -> list[str]:
        return [who for who, each in self.answers.items() if each.result is None]


class UnaskedRoll(NamedTuple):
    """A roll that a player made outside a fight, with no call for it."""

    roll: HeldRoll
    dn: int | None = None
