"""What an action has in both systems."""

from typing import Literal, NamedTuple, Protocol

from stormtable.game.characters.character import Condition
from stormtable.rules.reality import Contradiction
from stormtable.rules.rulings import Rulings

NOBODY = ""
"""The actor for dice that are rolled without a character."""
MOB = "group:"
"""The prefix that, with a group's name, makes the actor for that whole group."""


class AnyPlan(Protocol):
    """The part of a plan that says what is done to whom."""

    @property
    def skill(self) -> str: ...
    @property
    def tool(self) -> str: ...
    @property
    def targets(self) -> tuple[str, ...]: ...
    @property
    def contradiction(self) -> Contradiction | None: ...


class PlayedCard(NamedTuple):
    who: str
    card: str


class Costs(NamedTuple):
    """All that a roll has taken from the sheets, so that it can be given back."""

    payers: tuple[str, ...] = ()
    """Who paid a Possibility: the actor, and then whoever countered."""
    cards: int = 0
    """The number of Hero and Drama cards that left a counted hand."""
    conditions: tuple[Condition, ...] = ()
    connection: Literal["kept", "lost", "regained"] = "kept"
    holders: tuple[str, ...] = ()
    """For each card that was played by name from a counted hand, whose hand it was."""
    dealt_cards: tuple[PlayedCard, ...] = ()

    def paid_by(self, who: str) -> "Costs":
        return self._replace(payers=(*self.payers, who))


class AnyRoll(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def who(self) -> str: ...
    @property
    def targets(self) -> tuple[str, ...]: ...
    @property
    def reconnects(self) -> bool: ...
    @property
    def costs(self) -> Costs: ...
    @property
    def rulings(self) -> Rulings: ...


def about(roll: AnyRoll) -> str:
    """The value of `Entry.about` that ties together a roll's log entries and payments."""
    return f"action {roll.id}"
