"""A call for a roll, and the answers to it, as values."""

from typing import NamedTuple

from stormtable.rules.attitudes import Attitude
from stormtable.rules.pool.sets import Set


class CalledResult(NamedTuple):
    """What the dice gave, before it is compared with a DN."""

    total: int = 0
    dn_rise: int = 0
    """How much the DN rises because the skill is used unskilled."""
    sets: tuple[Set, ...] = ()
    disconnects: bool = False


class Verdict(NamedTuple):
    """How a result compares with the call's DN."""

    has_succeeded: bool | None
    """None while there is no DN."""
    rank: tuple[int, ...]
    """For sorting: a better result has a higher rank."""
    score: str
    """The total, or the set."""
    level: str = ""
    effect: str = ""
    """What a trick or an intimidation does, according to the result tables."""


class HeldRoll(NamedTuple):
    """The present state of a hero's roll."""

    id: str
    skill: str
    result: CalledResult | None
    """None while a die is still to come."""


class Answer(NamedTuple):
    """One hero's response to a call for a roll."""

    skill: str
    result: CalledResult | None = None
    is_open: bool = True
    """The hero's roll still belongs to the call, so a spend on it changes the result."""
    faces: tuple[int, ...] = ()
    """This and `sets` hold the real dice of a secret roll, which is in no hero's action."""
    sets: tuple[Set, ...] | None = None


class Call(NamedTuple):
    id: str
    skill: str
    dn: int | None
    answers: dict[str, Answer]
    """By hero."""
    description: str = ""
    is_dn_shown: bool = False
    """A hidden DN is stored only in the call, so that no hero's roll can give it away."""
    is_secret: bool = False
    person: str = ""
    """The key of the person whom the roll is against, if any."""
    attitude: Attitude = "neutral"
    """That person's attitude when the call was made."""

    @property
    def waiting(self) -> list[str]:
        return [who for who, each in self.answers.items() if each.result is None]


class UnaskedRoll(NamedTuple):
    """A roll that a player made outside a fight, with no call for it."""

    roll: HeldRoll
    dn: int | None = None
