"""The second stage: tables of characters, whichever way they run, become lines of stat blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from stormtable.formats.sheets import equipment_lines, summary_rows
from stormtable.formats.sheets.cleaning import Row
from stormtable.formats.sheets.lines import SKILL_COLUMNS, Line, as_lines, unguarded
from stormtable.formats.sheets.names import attribute_named, is_known, is_skill, label_named
from stormtable.formats.sheets.pieces import Labelled, Score, figures_in
from stormtable.formats.sheets.vocabulary import (
    EQUIPMENT_LABELS,
    FEWEST_ATTRIBUTES,
    NAME_TITLES,
    count_in,
    is_left_open,
    plain_words,
    system_of,
    title_attribute,
)
from stormtable.rules.errors import Malformed, quoted

_MOST_COLUMNS = 600
_MOST_ROWS_BETWEEN = 8
"""After so many without a character, a table has ended."""
_GIVEN_ONCE = ("name", "cosm", "kind", "possibilities")
_COUNTERS = ("no", "nr", "n", "num", "number", "id", "index", "row")
_SPACED_CELL = re.compile(r"\d+ ?\(\d+\)|\S+")
_LOOKS_LIKE_A_SCORE = re.compile(r"['+]?\d[^a-df-z]*$|[=?]", re.IGNORECASE)
_ABOUT_A_SCORE = re.compile(
    r"(?:(?:value|score|rating|base|current|total|points|cost|bonus|mod|modifier|maximum|"
    r"limit|notes?|skills?|adds?|approved|actions?) ?)+"
)
"""Titles of the columns beside one character's attributes."""


class Section(NamedTuple):
    lines: list[Line]
    is_a_record: bool = False
    """One row of a table. Any other section is running text, with any number of characters."""


_Table = tuple[int, int, list[Section | str]] | None
"""Its first row, the row after it, and its characters and notices."""


class _Column(NamedTuple):
    title: str
    attribute: str | None = None
    label: str | None = None


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and count_in(cell) is None


def _attribute(title: str) -> str | None:
    return title_attribute(title) or (attribute_named(title) if title.isalpha() else None)


def _is_a_name_title(title: str) -> bool:
    return label_named(title[:60]) == "name" or plain_words(title[:60]) in NAME_TITLES


def header_of(row: Row) -> list[str] | None:
    """Its titles, if the row names several attributes. Single spaces may part them."""
    words = row.text.split() if row.indents and re.fullmatch(r"[\w .#]{1,200}", row.text) else []
    for titles in (row.cells, words if all(map(is_known, words[1:])) else []):
        if len({*map(title_attribute, titles[:_MOST_COLUMNS])} - {None}) >= FEWEST_ATTRIBUTES:
            return titles
    return None


def _fitted(row: Row, header: list[str]) -> list[str]:
    """Where spaces part the cells, the numbers go by the end of the line and the rest is a name."""
    cells, numbers = _SPACED_CELL.findall(row.text), len(header) - (not _attribute(header[0]))
    if row.indents and len(row.cells) < numbers and len(cells) >= numbers:
        name = " ".join(cells[:-numbers])
        return [name, *cells[-numbers:]] if name or numbers < len(header) else cells
    return row.cells


def _columns(header: list[str], rows: Sequence[list[str]]) -> list[_Column]:
    def has_words(at: int) -> bool:
        return any(_is_text(cells[at]) for cells in rows if at < len(cells))

    def fit(at: int) -> tuple[bool, int, int]:
        """Of twins, such as Spirit and the Spirit axiom, the one among the other scores counts."""
        neighbours = set(attributes[max(0, at - 1) : at + 2]) - {None, attributes[at]}
        return "(" not in header[at], len(neighbours), at if attributes[at] == "SPI" else -at

    attributes = [_attribute(title) for title in header]
    chosen = {attributes[at]: at for at in sorted(range(len(header)), key=fit)}
    if system_of(set(filter(None, attributes))) == "d20":  # There, charm is a skill.
        chosen.pop("Charm", None)
    columns = []
    for at, title in enumerate(header):
        label = label_named(title[:60]) or label_named(title[:60].split("(")[0])
        if (label == "name" and title != "Name") or (label and is_skill(title)):
            label = label if has_words(at) else None  # Such as `PC #`, or the skill Reality.
        is_chosen = chosen.get(attributes[at]) == at
        columns.append(_Column(title, attributes[at] if is_chosen else None, label))
    if not any(column.label == "name" for column in columns):
        free = {at: plain_words(c.title) for at, c in enumerate(columns) if not any(c[1:])}
        first_score = next(at for at, each in enumerate(attributes) if each)
        worded = [at for at in free if (at < first_score or not free[at]) and has_words(at)]
        worded.sort(key=lambda at: free[at] in ("player", *_COUNTERS))
        for at in ([at for at in free if free[at] in NAME_TITLES] + worded)[:1]:
            columns[at] = columns[at]._replace(label="name")
    return columns


def _number_line(column: _Column, cell: str, place: str) -> Line:
    """An attribute or the Possibilities. Only Toughness can have a second number."""
    text, number = f"{column.title} {cell}", count_in(cell)
    is_armoured = column.attribute == "TOU" and re.fullmatch(r"\d+ ?[(/+].*\d.*", cell)
    is_explained = column.label and re.fullmatch(r"(?i)none|no|ord|\d+ ?(?:/|of |\().*", cell)
    if number is None and not (is_left_open(cell) or is_armoured or is_explained):
        across = "column" if place.startswith("Row") else "row"
        where = f"{place}, {across} {column.title}"
        raise Malformed(f"{where}: {quoted(cell)} is not a whole number. Correct that cell.")
    value = cell if number is None else str(number)
    if column.attribute:
        return Line(
            text, Score(text, column.attribute, () if is_left_open(cell) else figures_in(value))
        )
    return Line(text, Labelled(text, column.label or "", value))


def _cell_lines(columns: list[_Column], cells: list[str], place: str) -> list[Line]:
    """A skill's or a weapon's column takes in those after it, such as Adds, Damage and Range."""
    lines: list[Line] = []
    open_label = ""
    for column, cell in zip(columns, map(unguarded, cells), strict=False):
        title = plain_words(column.title).rstrip("0123456789 ")
        detail = re.sub(r"^(?:skill|weapon) \d* ?", "", title)
        label = column.label or label_named(title)
        word = equipment_lines.column(detail) if open_label == "equipment" and not label else None
        if word or (open_label == "skills" and detail != "skill" and detail in SKILL_COLUMNS):
            sign = "+" if SKILL_COLUMNS.get(detail) == "adds" and cell.isdecimal() else ""
            more = f", {word} {cell}" if word else f" {sign}{cell}"
            text = lines[-1].text + (more if cell else "")
            lines[-1] = Line(text, Labelled(text, open_label, text))
            continue
        open_label = "equipment" if label in EQUIPMENT_LABELS else label or ""
        text = f"{column.title}: {cell}" if column.title else cell
        if not cell:
            open_label = ""
        elif column.attribute or open_label.endswith("possibilities"):
            lines.append(_number_line(column, cell, place))
        elif open_label in ("equipment", "skills"):
            text = cell if open_label == "skills" else f"{title.capitalize()}: {cell}"
            lines.append(Line(text, Labelled(text, open_label, text)))
        elif column.label:
            lines.append(Line(text, Labelled(text, column.label, cell)))
        else:
            is_a_skill = is_skill(column.title) and _LOOKS_LIKE_A_SCORE.match(cell)
            number = cell if cell[0] == "+" or count_in(cell) is None else count_in(cell)
            lines.append(Line(f"{column.title} {number}") if is_a_skill else Line(text, text))
    if spill := ", ".join(filter(None, cells[len(columns) :])):
        if columns[-1].label != "skills":
            raise Malformed(
                f"{place} has more cells than the header, from {quoted(spill)} on. "
                "Put quotes round any cell that holds the separator."
            )
        lines.append(Line(spill, Labelled(spill, "skills", spill)))
    return lines


def _has_scores(header: list[str], cells: list[str]) -> bool:
    scores = [
        cell for title, cell in zip(header, cells, strict=False) if cell and _attribute(title)
    ]
    numbers = sum(bool(_LOOKS_LIKE_A_SCORE.match(cell)) for cell in scores)
    is_a_line_of_a_sheet = numbers < FEWEST_ATTRIBUTES and is_known(next(filter(None, cells), ""))
    return numbers > 0 and 2 * numbers >= len(scores) and not is_a_line_of_a_sheet


def _records(header: list[str], rows: dict[str, list[str]]) -> Iterator[Section | str]:
    """A section for each character, and a notice for each other row. Rows are keyed by place."""
    if len(header) > _MOST_COLUMNS:
        raise Malformed(f"This spreadsheet has more than {_MOST_COLUMNS} columns.")
    columns = _columns(header, list(rows.values()))
    above: list[list[str]] = []
    record, last_name = Section([]), None
    has_a_row_for_each_skill = "skill" in map(plain_words, header)
    for place, cells in rows.items():
        pairs = list(zip(columns, cells + [""] * len(columns), strict=False))
        scores = [cell for column, cell in pairs if column.attribute]
        name = next((cell for column, cell in pairs if column.label == "name"), "")
        has_skills = any(c.label == "skills" and _is_text(cell) for c, cell in pairs)
        label = name or next(filter(_is_text, cells), "")
        is_a_summary = not has_skills and summary_rows.is_summary(label, scores, above)
        is_repeated = has_a_row_for_each_skill and name == last_name and scores == above[-1]
        if above and (is_repeated or (not any(scores) and name in ("", last_name))):
            more = ["" if c.attribute or c.label in _GIVEN_ONCE else cell for c, cell in pairs]
            record.lines.extend(_cell_lines(columns, more, place))
        elif is_a_summary or not (
            _has_scores(header, cells) or (name and any(map(count_in, scores)))
        ):
            yield f"{place} holds no character: “{', '.join(filter(None, cells))}”"
        else:
            above, last_name = [*above[-50:], scores], name
            lines = _cell_lines(columns, cells, place)
            lines.sort(key=lambda line: getattr(line.piece, "label", "") != "name")
            yield (record := Section(lines, is_a_record=True))


def _table_down(rows: list[Row], start: int) -> _Table:
    """The table with a character to a row that this row heads, if it heads one."""
    header = header_of(rows[start])
    if header is None:
        return None
    end, body = start + 1, dict[str, list[str]]()
    for at in range(start + 1, len(rows)):
        row, cells = rows[at], _fitted(rows[at], header)
        if not body and _attribute(header[0]) and len(cells) == len(header) + 1:
            # Pasting has trimmed the blank title of the names.
            header = ["", *header] if _is_text(cells[0]) else [*header, ""]
        is_a_score = _attribute(next(iter(cells), "")) and not _has_scores(header, cells)
        if is_a_score or at - end > _MOST_ROWS_BETWEEN or header_of(row):
            break
        goes_on = body and at == end and len(cells) > FEWEST_ATTRIBUTES and not row.indents
        if _has_scores(header, cells) or goes_on:
            body |= {f"Row {r.number}": _fitted(r, header) for r in rows[end : at + 1] if r.cells}
            end = at + 1
    return (start, end, [*_records(header, body)]) if body else None


def _table_across(rows: list[Row], first: int, floor: int) -> _Table:
    """The same for characters in columns, from the row of their first attribute."""

    def cells_of(row: Row) -> list[str]:
        return row.text.split() if is_spaced else row.cells[margin:]

    is_spaced = len(rows[first].cells) == 1
    margin = next((at for at, cell in enumerate(rows[first].cells) if cell), 0)
    title, *values = cells_of(rows[first]) or [""]
    filled = [at for at, cell in enumerate(values, 1) if count_in(cell) is not None]
    if len(filled) < 2 or not _attribute(title) or any(map(is_known, filter(_is_text, values))):
        return None
    above = {at: cells_of(rows[at]) for at in range(max(floor, first - 12), first)}
    above = {at: ["", *c] if len(c) == len(values) else c for at, c in above.items() if c}
    candidates = [
        at
        for at, cells in above.items()
        if len(cells) == len(values) + 1
        and all(_is_text(cells[n]) and not is_known(cells[n]) for n in filled[:2])
        and not _ABOUT_A_SCORE.fullmatch(plain_words(cells[filled[0]]))
    ]
    if not candidates:
        return None
    names = min(candidates, key=lambda at: (not _is_a_name_title(above[at][0]), bool(above[at][0])))
    end, seen = first, set[str | None]()
    for at in range(first, len(rows)):
        cells = cells_of(rows[at]) or [""]
        if _attribute(cells[0]) in seen - {None} or _is_a_name_title(cells[0]):
            break
        if is_spaced and not all(map(_LOOKS_LIKE_A_SCORE.match, cells[1:])):
            break
        seen.add(_attribute(cells[0]))
        end = at + 1 if cells[0] and any(cells[1:]) else end
    start = min(candidates)
    grid = [
        ["Name", *above[at][1:]] if at == names else cells_of(rows[at]) for at in range(start, end)
    ]
    header, *others = map(list, zip_longest(*(row for row in grid if any(row[1:])), fillvalue=""))
    columns = {f"Column {at}": cells for at, cells in enumerate(others, margin + 2) if any(cells)}
    return (start, end, [*_records(header, columns)]) if len(seen) >= FEWEST_ATTRIBUTES else None


def sections(rows: list[Row]) -> Iterator[Section | str]:
    """A table of one row is a part of the stat block around it."""
    text: list[Line] = []
    done = 0
    for at in range(len(rows)):
        is_free = at >= done and rows[at].cells and not rows[at].is_own
        table = (_table_down(rows, at) or _table_across(rows, at, done)) if is_free else None
        if table is None:
            continue
        start, end, parts = table
        text += as_lines(rows[done:start])
        done, only = end, parts[0] if len(parts) == 1 else None
        if not isinstance(only, Section):
            yield from (Section(text), *parts)
            text = []
        elif getattr(only.lines[0].piece, "label", "") == "name":
            yield Section(text)
            text = only.lines
        else:
            text += only.lines
    yield Section(text + as_lines(rows[done:]))
