"""An entry of the log: an event, whose it is, and when it happened."""

from typing import Literal, NamedTuple

from stormtable.game.events import Event
from stormtable.game.events.parts import Mention


class Piece(NamedTuple):
    text: str
    who: str = ""
    """Set if the text is this character's name."""


class AsWritten(NamedTuple):
    """The words of a line from format 1 or 2, whose logs held sentences."""

    text: str
    for_players: tuple[Piece, ...] = ()
    """The players' version. It is empty if that is the same text and names nobody."""


class Entry(NamedTuple):
    """One line of the log. An entry with an amount is also a line of the Possibility ledger."""

    event: Event
    subject: Mention = Mention()
    amount: int = 0
    at: int = 0
    """Seconds since 1970, UTC."""
    undone: bool = False
    about: str = ""
    """What it belongs to: `action ID`, `blow ID`, `bubble` or `improvement`."""
    dice: Literal["", "app", "entered"] = ""
    """Of a roll: whether the app rolled, or real dice were entered."""
    is_public: bool = False
    """Whether the players could know of it when it happened."""
    as_written: AsWritten | None = None

    @property
    def who(self) -> str:
        return self.subject.id
