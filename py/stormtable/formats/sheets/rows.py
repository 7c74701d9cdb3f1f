"""What the stages hand on: rows of cells, and the pieces that a row is found to hold."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from stormtable.formats.sheets.names import is_skill
from stormtable.formats.sheets.vocabulary import EVERY_ATTRIBUTE

_NUMBER = re.compile(r"(\+ ?)?(?<!\d)(?<!\dd)(\d{1,9})( ?add)?", re.IGNORECASE)


class Piece(NamedTuple):
    """A part of a row that says one thing, such as `DEX 10`, `dodge +2` or `Cosm: Aysle`."""

    text: str
    label: str = ""
    """An attribute, `skill`, `run-in name` or one of the `LABELS`; empty if not understood."""
    value: str = ""
    column: int = 0
    """Where it stands across the page."""
    skill: str = ""
    """Its name. This field and those below are for skills."""
    attribute: str | None = None
    """The one that is named beside a skill, or that heads a list of skills."""
    heading: str | None = None
    """The attribute that a skill stands under."""
    table: tuple[str, ...] = ()
    """The columns of the table of skills that it is in."""
    is_among_skills: bool = True

    @property
    def numbers(self) -> list[int]:
        return [int(number) for _, number, _ in _NUMBER.findall(self.value)]

    @property
    def adds(self) -> list[int]:
        """Those of the numbers that have a plus sign, or the word `adds`."""
        return [int(number) for sign, number, word in _NUMBER.findall(self.value) if sign or word]


class Row(NamedTuple):
    cells: list[str]
    """A blank row has none."""
    number: int = 0
    indents: Sequence[int] = ()
    """Where each cell starts, if only spaces part them."""
    pieces: tuple[Piece, ...] = ()
    """Found by the scanner, unless the layout has already settled them."""
    is_from_a_table: bool = False

    @property
    def text(self) -> str:
        return "\t".join(self.cells).strip("\t")

    @property
    def columns(self) -> Sequence[int]:
        """Where each cell stands across the page."""
        return self.indents or range(0, 10 * len(self.cells), 10)

    def column_after(self, tabs: int) -> int:
        """A cell of our own spreadsheets may hold tabs, so there can be more of them than cells."""
        return self.columns[min(tabs, len(self.cells) - 1)]

    @property
    def labels(self) -> set[str]:
        """Without those of skills, since any word before a number may be taken for one."""
        return {piece.label for piece in self.pieces} - {"", "skill"}

    @property
    def attributes(self) -> set[str]:
        return self.labels & EVERY_ATTRIBUTE

    @property
    def has_a_skill(self) -> bool:
        return any(is_skill(piece.skill) for piece in self.pieces)
