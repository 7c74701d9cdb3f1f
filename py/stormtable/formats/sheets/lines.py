"""A line of a stat block, and the rows that are in no table of characters as such lines."""

import re
from itertools import dropwhile
from typing import NamedTuple

from stormtable.formats.sheets import summary_rows
from stormtable.formats.sheets.cleaning import Row
from stormtable.formats.sheets.pieces import Labelled, Piece
from stormtable.formats.sheets.vocabulary import ATTRIBUTE_SCORE, FEWEST_ATTRIBUTES, LABELS

_SKILL_TITLES = {
    "skill": "skill, skills, name, linked, governing",
    "adds": "add, adds, rank, ranks, level, levels, dice, bonus, plus, points",
    "attribute": "attribute, attributes, attr, att, attrib, stat, base",
    "total": "value, val, total, sum, score, pool, rating",
}
SKILL_COLUMNS = {t: column for column, titles in _SKILL_TITLES.items() for t in titles.split(", ")}
_FORMULA = re.compile(r"[\s'\0-\x1f\u200b-\u200f\u2060\ufeff]*[=+\-@＝＋－＠\t\r]")
"""A spreadsheet may skip blanks and invisible characters, and take a full-width sign for ours."""
_SLACK = 3
"""How many spaces a column that was aligned by hand may stray to the left."""


class Line(NamedTuple):
    text: str
    """With tabs between its cells."""
    piece: Piece | None = None
    """All that it holds, where the layout has already settled that."""
    columns: tuple[int, ...] = ()
    """Where each cell stands across the page."""


def needs_a_guard(text: str) -> bool:
    """Such a cell is written with a `'` before it: it looks like a formula, or a row of sums."""
    return bool(_FORMULA.match(text)) or summary_rows.is_label(text)


def unguarded(cell: str) -> str:
    if cell.startswith("'") and needs_a_guard(cell):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _places(row: Row) -> tuple[int, ...]:
    return row.indents or tuple(range(0, 10 * len(row.cells), 10))


def _own_line(text: str) -> Line:
    title, _, value = text.partition(":")
    label, value = LABELS[title.lower()], value[1:]
    if label in ("name", "cosm"):
        value = value[1:-1].replace('""', '"')
    return Line(text, Labelled(text, label, value))


def _gutter(rows: list[Row]) -> int | None:
    """Where the second of two characters who stand side by side begins."""
    gutters = []
    for row in rows:
        scores = list(ATTRIBUTE_SCORE.finditer("\t".join(row.cells), 0, 300))
        if len(row.cells) > 1 and len(scores) == 2 and scores[0][1] == scores[1][1]:
            gutters.append(_places(row)[scores[1].string.count("\t", 0, scores[1].start())])
    return min(gutters) - _SLACK if len(gutters) >= FEWEST_ATTRIBUTES else None


def as_lines(rows: list[Row]) -> list[Line]:
    gutter = _gutter(rows)
    left: list[Line] = []
    right: list[Line] = []
    for row in rows:
        cells = list(zip(row.cells, _places(row), strict=False))
        cut = sum(gutter is None or at < gutter for _, at in cells)
        for lines, part in ((left, cells[:cut]), (right, cells[cut:]))[: 2 if gutter else 1]:
            text = "\t".join(cell for cell, _ in part).strip("\t")
            places = tuple(at for _, at in dropwhile(lambda pair: not pair[0], part))
            lines.append(_own_line(text) if row.is_own and part else Line(text, None, places))
    return left + right
