"""Finds the tables in a spreadsheet's text, whichever way they run and whatever parts the cells."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple

from stormtable.formats.sheets import skill_table
from stormtable.formats.sheets.assembly import count_in
from stormtable.formats.sheets.vocabulary import (
    ATTRIBUTE_NAMES,
    FEWEST_ATTRIBUTES,
    LABELS,
    NAME_TITLES,
    TRANSLATED_ATTRIBUTES,
    plain_words,
)
from stormtable.rules.errors import Malformed

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 100
_MOST_COLUMNS = 600
_ABOUT_A_SCORE = re.compile(
    r"(?:(?:value|score|rating|base|current|total|points|cost|bonus|mod|modifier|max|maximum|"
    r"limit|notes?|skills?|adds?|approved|actions?) ?)+"
)
"""Titles of the columns beside one character's attributes."""


class Column(NamedTuple):
    title: str
    attribute: str | None
    label: str | None


class Row(NamedTuple):
    place: str
    """`Row 3`, or `Column 3` where characters run across."""
    cells: list[str]


class Table(NamedTuple):
    above: list[Row]
    header: list[str]
    rows: list[Row]


@lru_cache(maxsize=1024)
def _meaning(title: str) -> tuple[str | None, str | None]:
    spellings = [plain_words(text) for text in (title, title.partition("(")[0])]
    attributes = (ATTRIBUTE_NAMES.get(s) or TRANSLATED_ATTRIBUTES.get(s) for s in spellings)
    return next(filter(None, attributes), None), next(
        filter(None, map(LABELS.get, spellings)), None
    )


def column(title: str) -> Column:
    return Column(title.strip(), *_meaning(title[:60].strip()))


def _attributes_at(cells: Sequence[str]) -> list[int]:
    """Where a header names attributes; nowhere if these cells are no header."""
    found = {at: column(cell).attribute for at, cell in enumerate(cells[:_MOST_COLUMNS])}
    enough = len(set(found.values()) - {None}) >= FEWEST_ATTRIBUTES
    return [at for at, attribute in found.items() if attribute] if enough else []


def _has_name(cells: Sequence[str]) -> bool:
    return any(
        column(cell).label == "name" or plain_words(cell[:60]) in NAME_TITLES
        for cell in cells[:_MOST_COLUMNS]
    )


def is_text(cell: str) -> bool:
    return any(letter.isalpha() for letter in cell) and count_in(cell) is None


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[Row]:
    """Those that hold something, with the numbers that a spreadsheet shows."""
    lines = io.StringIO(text, newline="")
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    for number, cells in enumerate(rows, 1):
        said = "".join(cells).strip("-:, \t") if cells else ""
        if said and not said.lower().startswith("sep="):
            yield Row(f"Row {number}", cells)


def _all_rows(text: str, separator: str) -> list[Row]:
    try:
        return list(_rows(text, separator, strict=True))
    except csv.Error as error:
        if "end of data" in str(error) or "field limit" in str(error):
            raise Malformed(
                "A quoted cell never ends, so this spreadsheet is cut short or damaged. "
                "Save it as CSV again."
            ) from error
    try:
        return list(_rows(text, separator))
    except csv.Error as error:
        raise Malformed("This spreadsheet cannot be read. Save it as CSV again.") from error


def _top(text: str, separator: str) -> list[Row]:
    try:
        return list(islice(_rows(text, separator), _ROWS_ABOVE_HEADER)) if separator in text else []
    except csv.Error:
        return []


def tables(text: str) -> list[Table]:
    """With a character to a row. There are none if the text is no such spreadsheet."""
    for separator in _SEPARATORS:
        top = _top(text, separator)
        if any(_holds_characters(table, separator) for table in _down(top)):
            return list(_down(_all_rows(text, separator)))
        if any(_across(top)):
            return list(_across(_all_rows(text, separator)))
    lines = islice(re.finditer(r"\S.*", text), _ROWS_ABOVE_HEADER)
    spaced = [
        Row("", re.split(r"  +" if "  " in m[0].strip() else " ", m[0].strip())) for m in lines
    ]
    return list(_across(spaced)) if _are_columns_of_scores(spaced) else []


def _down(rows: list[Row]) -> Iterator[Table]:
    """Each header starts a table, with its own order of columns."""
    starts = [at for at, row in enumerate(rows) if _attributes_at(row.cells)]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=False):
        header, below = rows[start].cells, rows[start + 1 : end]
        if len(header) > _MOST_COLUMNS:
            raise Malformed(f"This spreadsheet has more than {_MOST_COLUMNS} columns.")
        first = below[0].cells if below else []
        if column(header[0]).attribute and len(first) > len(header) and is_text(first[0]):
            header = ["", *header]  # Pasting has trimmed the blank corner.
        yield Table(rows[:start] if start == starts[0] else [], header, below)


def _holds_characters(table: Table, separator: str) -> bool:
    """A sentence can name attributes between commas, and a stat block have a row of scores."""
    places, named = _attributes_at(table.header), _has_name(table.header)
    for _, cells in table.rows:
        scores = sum(count_in(cells[at]) is not None for at in places if at < len(cells))
        has_a_name = named or any(
            is_text(cell) and (at < places[0] or not title.strip())
            for at, (title, cell) in enumerate(zip(table.header, cells, strict=False))
        )
        if scores >= (1 if named else len(places) / 2) and (has_a_name or separator in ",;"):
            return True
    return False


def _are_columns_of_scores(rows: list[Row]) -> bool:
    """Only spaces part these cells, so there must be nothing but a row of names, and numbers."""
    scored = [row.cells[1:] for row in rows if column(row.cells[0]).attribute]
    numbers = all(count_in(cell) is not None for cells in scored for cell in cells)
    if not numbers or len(set(map(len, scored))) != 1 or len(scored[0]) < 2:
        return False
    above = list(takewhile(lambda row: not column(row.cells[0]).attribute, rows))
    if any(":" in row.cells[0] for row in rows[len(above) :]):
        return False
    return any(len(row.cells) - len(scored[0]) in (0, 1) for row in above)


def _across(rows: list[Row]) -> Iterator[Table]:
    """The tables with a character to a column, turned."""
    for margin in range(4):
        titles = ["".join(row.cells[margin : margin + 1]) for row in rows]
        if _attributes_at(titles):
            break
    else:
        return
    cut = [Row(row.place, row.cells[margin:] or [""]) for row in rows]
    if any(map(_is_of_a_form, cut)):
        return
    turned = [_turned(section, margin) for section in _sections(cut)]
    if all(turned):
        yield from filter(None, turned)


def _is_of_a_form(row: Row) -> bool:
    """Of one character's sheet, that is: it has a second attribute, or heads a table of skills."""
    second = any(column(cell).attribute for cell in row.cells[1:_MOST_COLUMNS])
    return second or len(skill_table.header(" ".join(row.cells))) > 1


def _sections(rows: list[Row]) -> Iterator[list[Row]]:
    """A repeated attribute shows that a new row of names has come."""
    start = names = 0
    seen: set[str] = set()
    for at, (_, (title, *cells)) in enumerate(rows):
        _, attribute, label = column(title)
        if label == "name" or (not title.strip() and any(map(is_text, cells))):
            names = at
        if attribute in seen:
            end = names if names > start else at
            yield rows[start:end]
            start, seen = end, set()
        seen |= {attribute} if attribute else set()
    yield rows[start:]


def _turned(rows: list[Row], margin: int) -> Table | None:
    columns = [column(row.cells[0]) for row in rows]
    first = next(at for at, each in enumerate(columns) if each.attribute)
    scores = rows[first].cells[1:]
    names = next((at for at, each in enumerate(columns) if each.label == "name"), None)
    grid = [row.cells for row in rows]
    if names is None or not any(grid[names][1:]):
        unlabelled = [at for at in range(first) if not columns[at].label or not any(grid[at][1:])]
        unlabelled += [at for at in range(first) if columns[at].label == "attributes"]
        wide = [at for at in unlabelled if sum(map(is_text, grid[at])) >= sum(map(bool, scores))]
        wide = [at for at in wide if any(map(is_text, grid[at][1:]))]
        if not wide:
            return None
        names = min(wide, key=lambda at: (not _has_name(grid[at][:1]), bool(grid[at][0].strip())))
        if len(grid[names]) == len(scores):
            grid[names] = ["", *grid[names]]  # Pasting has trimmed the blank corner.
        if any(_ABOUT_A_SCORE.fullmatch(plain_words(cell)) for cell in grid[names][1:2]):
            return None
        corner = Row(rows[names].place, grid[names][:1])
        grid[names] = ["Name", *grid[names][1:]]
        above = [corner] if re.search("(?i)limit|m(?:ax|in)im", corner.cells[0]) else []
    else:
        above = []
    titled = {at for at in range(min(names, first)) if not any(grid[at][1:])}
    kept = [cells for at, cells in enumerate(grid) if at not in titled]
    if not any(count_in(c) for cells in kept if column(cells[0]).attribute for c in cells[1:]):
        return None
    if len(kept) > _MOST_COLUMNS or max(map(len, kept)) > _MOST_COLUMNS:
        raise Malformed(f"This spreadsheet has more than {_MOST_COLUMNS} rows or columns.")
    header, *others = map(list, zip_longest(*kept, fillvalue=""))
    below = [Row(f"Column {at}", cells) for at, cells in enumerate(others, margin + 2)]
    above += [rows[at] for at in sorted(titled)]
    return Table(above, header, [row for row in below if "".join(row.cells).strip()])


def form_as_text(text: str) -> str:
    """One character's sheet that was saved as CSV, with tabs for commas. Other text as it is."""
    for separator in ",;":
        pairs = (
            p for row in _top(text, separator) for p in zip(row.cells, row.cells[1:], strict=False)
        )
        scored = {column(title).attribute for title, cell in pairs if count_in(cell) is not None}
        if len(scored - {None}) >= FEWEST_ATTRIBUTES:
            return "\n".join("\t".join(row.cells) for row in _all_rows(text, separator))
    return text
