"""The log in English. `render` is the one way in which an entry reaches a screen or an export."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Literal, NamedTuple, cast

from stormtable.game.core import secrecy
from stormtable.game.core.entry import AsWritten, Entry
from stormtable.game.core.secrecy import Reader
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import GAMEMASTER_VIEW, Viewer
from stormtable.game.events import Event
from stormtable.game.events.parts import Mention
from stormtable.game.events.rolls import PoolRolled
from stormtable.game.events.story import NoteWritten
from stormtable.rules.pool.roll import Dice


class Line(NamedTuple):
    """An entry as one viewer may read it. Seats are sent these, and never an event."""

    text: str
    who: str = ""
    name: str = ""
    amount: int = 0
    at: int = 0
    undone: bool = False
    dice: Literal["", "app", "entered"] = ""
    is_note: bool = False
    pool: Dice | None = None
    """The faces of a finished Torglike pool."""

    def __str__(self) -> str:
        text = f"{self.name}: {self.text}" if self.name else self.text
        return f"{text} ({self.amount:+})" if self.amount else text

    @property
    def as_a_sentence(self) -> str:
        return f"{str(self).rstrip('.')}."


@cache
def _describer(module: str) -> Callable[[Event, Reader], str]:
    subject = module.rpartition(".")[2]
    return cast(Callable[[Event, Reader], str], import_module(f"{__name__}.{subject}").describe)


def describe(event: Event, reader: Reader) -> str:
    """The words that follow the name of the entry's character, or a sentence if it has none."""
    return _describer(type(event).__module__)(event, reader)


def _as_written(written: AsWritten, reader: Reader) -> str:
    if reader.is_gamemaster or not written.for_players:
        return written.text
    return "".join(
        reader.name(Mention(piece.who, piece.text, known="seen")) if piece.who else piece.text
        for piece in written.for_players
    )


def _pool_in(event: Event, reader: Reader) -> Dice | None:
    if not isinstance(event, PoolRolled) or event.sets is None or event.dice.sets_only:
        return None
    return event.dice if reader.is_gamemaster or reader.subject.known == "hero" else None


def _line(game: Game, entry: Entry, is_gamemaster: bool) -> Line:
    reader, event, written = (
        Reader(game, is_gamemaster, entry.subject),
        entry.event,
        entry.as_written,
    )
    return Line(
        _as_written(written, reader) if written else describe(event, reader),
        entry.who,
        entry.subject.name if written and is_gamemaster else reader.name_of_subject(),
        entry.amount,
        entry.at,
        entry.undone,
        entry.dice,
        isinstance(event, NoteWritten),
        _pool_in(event, reader),
    )


def for_gamemaster(game: Game, entry: Entry) -> Line:
    return _line(game, entry, is_gamemaster=True)


def render(game: Game, entry: Entry, viewer: Viewer) -> Line | None:
    """None if the viewer may not know of it."""
    if viewer.is_gamemaster or secrecy.players_may_read(game, entry):
        return _line(game, entry, viewer.is_gamemaster)
    return None


def latest(
    game: Game, log: Sequence[Entry], viewer: Viewer = GAMEMASTER_VIEW, look_back: int = 400
) -> Iterator[tuple[int, Line]]:
    """What the viewer may read of the end of the log, newest first, with each line's place."""
    for at in range(len(log) - 1, max(-1, len(log) - 1 - look_back), -1):
        if line := render(game, log[at], viewer):
            yield at, line
