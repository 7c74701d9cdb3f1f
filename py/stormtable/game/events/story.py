"""Events that divide the campaign: time, scenes, acts and adventures."""

from typing import Literal, NamedTuple

from stormtable.game.core.own_kind import compare_by_kind
from stormtable.rules.d20.conflict import ConflictLine


class RoundBegan(NamedTuple):
    number: int
    line: ConflictLine | None = None


class TimePassed(NamedTuple):
    minutes: int


class SceneBegan(NamedTuple):
    number: int
    title: str = ""
    """For the gamemaster alone."""


class ActBegan(NamedTuple):
    number: int


class ActEnded(NamedTuple):
    number: int


class AdventureBegan(NamedTuple):
    number: int


class AdventureEnded(NamedTuple):
    number: int


class AdventureNamed(NamedTuple):
    heading: str


class NoteWritten(NamedTuple):
    """The gamemaster's own, and never for the players."""

    text: str


class OldLine(NamedTuple):
    """A line from format 1 or 2. Its words are in `Entry.as_written`."""

    topic: Literal["", "opening balance", "award", "purchase", "glory", "fall"] = ""


StoryEvent = (
    RoundBegan
    | TimePassed
    | SceneBegan
    | ActBegan
    | ActEnded
    | AdventureBegan
    | AdventureEnded
    | AdventureNamed
    | NoteWritten
    | OldLine
)
compare_by_kind(StoryEvent)
