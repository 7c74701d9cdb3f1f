"""One entry of the reference."""

from collections.abc import Sequence
from typing import NamedTuple


class Topic(NamedTuple):
    """A chart, with what must be known to read it."""

    title: str
    head: Sequence[object] = ()
    rows: Sequence[Sequence[object]] = ()
    notes: Sequence[str] = ()
    marked: int | None = None
    """The row that holds at this table."""
    also_called: str = ""
    """Other words that it is looked for by."""

    @property
    def text(self) -> str:
        cells = (str(cell) for row in (self.head, *self.rows) for cell in row)
        return " ".join((self.title, self.also_called, *self.notes, *cells))
