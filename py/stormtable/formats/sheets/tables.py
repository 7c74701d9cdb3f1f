"""The second stage: in a table of characters, whichever way it runs, each becomes one row."""

import re
from collections.abc import Collection, Iterator
from itertools import zip_longest

from stormtable.formats.sheets import lists, lookalikes
from stormtable.formats.sheets.names import attribute_named, is_known, is_skill, label_named
from stormtable.formats.sheets.rows import Piece, Row
from stormtable.formats.sheets.vocabulary import (
    EQUIPMENT_LABELS,
    EVERY_ATTRIBUTE,
    FEWEST_ATTRIBUTES,
    NAME_TITLES,
    count_in,
    in_system,
    is_left_open,
    names_attributes,
    plain_words,
    system_of,
    title_attribute,
)
from stormtable.rules.errors import Malformed, quoted

_MOST_COLUMNS = 600
_MOST_ROWS_BETWEEN = 8
"""After so many without a character, a table has ended."""
_GIVEN_ONCE = ("name", "cosm", "kind", "possibilities", *EVERY_ATTRIBUTE)
_COUNTERS = ("no", "nr", "n", "num", "number", "id", "index", "row")
_SPACED_CELL = re.compile(r"\d+ ?\(\d+\)|\S+")
_LOOKS_LIKE_A_SCORE = re.compile(r"['+]?\d[^a-df-z]*$|[=?]", re.IGNORECASE)
_ABOUT_A_SCORE = re.compile(
    r"(?:(?:value|score|rating|base|current|total|points|cost|bonus|mod|modifier|maximum|"
    r"limit|notes?|skills?|adds?|approved|actions?) ?)+"
)
"""Titles of the columns beside one character's attributes."""
_FORMULA = re.compile(r"[\s'\0-\x1f\u200b-\u200f\u2060\ufeff]*[=+\-@＝＋－＠\t\r]")
"""A spreadsheet may skip blanks and invisible characters, and take a full-width sign for ours."""

_Table = tuple[int, int, list[str], dict[str, list[str]]] | None
"""Its first row, the row after it, its header, and each character's cells by their place."""


def needs_a_guard(text: str) -> bool:
    """Such a cell is written with a `'` before it: it looks like a formula, or a row of sums."""
    return bool(_FORMULA.match(text)) or lookalikes.names_a_summary(text)


def _unguarded(cell: str) -> str:
    if cell.startswith("'") and needs_a_guard(cell):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and count_in(cell) is None


def _attribute(title: str) -> str | None:
    return title_attribute(title) or (attribute_named(title) if title.isalpha() else None)


def header_of(row: Row) -> list[str] | None:
    """Its titles, if the row names several attributes. Single spaces may part them."""
    words = row.text.split() if row.indents and re.fullmatch(r"[\w\s.#]{1,200}", row.text) else []
    for titles in (row.cells, words if all(map(is_known, words[1:])) else []):
        if names_attributes(titles[:_MOST_COLUMNS]):
            return titles
    return None


def _labels(header: list[str], rows: Collection[list[str]]) -> list[str]:
    """The label of each column. One that is not understood has none."""

    def has_words(at: int) -> bool:
        return any(_is_text(cells[at]) for cells in rows if at < len(cells))

    def fit(at: int) -> tuple[bool, int, int]:
        """Of twins, such as Spirit and the Spirit axiom, the one among the other scores counts."""
        neighbours = set(attributes[max(0, at - 1) : at + 2]) - {None, attributes[at]}
        return "(" not in header[at], len(neighbours), at if attributes[at] == "SPI" else -at

    labels = [label_named(title) or label_named(re.split(r"\(|\d+$", title)[0]) for title in header]
    for at, label in enumerate(labels):
        needs_words = (label == "name" and header[at] != "Name") or is_skill(header[at])
        if label == "attributes" or (needs_words and not has_words(at)):  # `PC #`, or Reality.
            labels[at] = ""
    attributes = [_attribute(title) for title in header]
    chosen = {attributes[at]: at for at in sorted(range(len(header)), key=fit)}
    system = system_of(set(filter(None, attributes)))
    for attribute, at in chosen.items():
        if attribute and in_system(attribute, system):
            labels[at] = attribute
    if "name" not in labels:
        free = {at: plain_words(header[at]) for at, label in enumerate(labels) if not label}
        first_score = next(at for at, each in enumerate(attributes) if each)
        worded = [at for at in free if (at < first_score or not free[at]) and has_words(at)]
        worded.sort(key=lambda at: (free[at] in ("player", *_COUNTERS), bool(free[at])))
        for at in ([at for at in free if free[at] in NAME_TITLES] + worded)[:1]:
            labels[at] = "name"
    return labels


def _piece(title: str, label: str, cell: str, place: str) -> Piece:
    """A score or the Possibilities must be a number. Only Toughness can have a second one."""
    text, number = f"{title}: {cell}" if title else cell, count_in(cell)
    if label in EVERY_ATTRIBUTE or label.endswith("possibilities"):
        is_armoured = label == "TOU" and re.fullmatch(r"\d+ ?[(/+].*\d.*", cell)
        is_explained = label.islower() and re.fullmatch(
            r"(?i)none|no|ord|\d+ ?(?:/|of |\().*", cell
        )
        if number is None and not (is_left_open(cell) or is_armoured or is_explained):
            where = f"{place}, {'column' if place.startswith('Row') else 'row'} {title}"
            raise Malformed(f"{where}: {quoted(cell)} is not a whole number. Correct that cell.")
        return Piece(text, label, cell if number is None else str(number))
    if label in EQUIPMENT_LABELS and label != "armour":
        text = f"{title.rstrip('0123456789 ')}: {cell}"
        return Piece(text, "equipment", text)
    skill, _, kind = plain_words(title).rpartition(" ")
    if number is not None and kind in ("adds", "total") and is_skill(skill):
        return Piece(text, "skill", str(number), skill=skill, table=(kind,))
    if not label and is_skill(title) and _LOOKS_LIKE_A_SCORE.match(cell):
        label, cell = "skills", f"{title} {cell if cell[0] == '+' or number is None else number}"
    return Piece(cell if label == "skills" else text, label, cell)


def _row(header: list[str], labels: list[str], cells: list[str], place: str) -> Row:
    """A skill's or a weapon's column takes in those after it, such as Adds, Damage and Range."""
    pieces: list[Piece] = []
    last_label = ""
    for title, label, cell in zip(header, labels, map(_unguarded, cells), strict=False):
        more = lists.detail(last_label, title, cell)
        if more is None:
            pieces += [_piece(title, label, cell, place)] if cell else []
            last_label = pieces[-1].label if cell and label else ""
        elif cell:
            text = pieces[-1].text + more
            pieces[-1] = Piece(text, last_label, text)
    if spill := ", ".join(filter(None, cells[len(header) :])):
        if labels[-1] != "skills":
            raise Malformed(
                f"{place} has more cells than the header, from {quoted(spill)} on. "
                "Put quotes round any cell that holds the separator."
            )
        pieces.append(Piece(spill, "skills", spill))
    return Row(
        ["\n".join(each.text for each in pieces)], pieces=tuple(pieces), is_from_a_table=True
    )


def _has_scores(header: list[str], cells: list[str]) -> bool:
    scores = [
        cell for title, cell in zip(header, cells, strict=False) if cell and _attribute(title)
    ]
    numbers = sum(bool(_LOOKS_LIKE_A_SCORE.match(cell)) for cell in scores)
    is_a_line_of_a_sheet = numbers < FEWEST_ATTRIBUTES and is_known(next(filter(None, cells), ""))
    return numbers > 0 and 2 * numbers >= len(scores) and not is_a_line_of_a_sheet


def _records(header: list[str], rows: dict[str, list[str]]) -> list[list[Row] | str]:
    """The rows of each character, and a notice for each other row."""
    if len(header) > _MOST_COLUMNS:
        raise Malformed(f"This spreadsheet has more than {_MOST_COLUMNS} columns.")
    labels = _labels(header, rows.values())
    above: list[list[str]] = []
    records: list[list[Row] | str] = []
    record, last_name = list[Row](), None
    has_a_row_for_each_skill = {"skill", "skill name"} & {*map(plain_words, header)}
    for place, cells in rows.items():
        pairs = list(zip_longest(labels, cells, fillvalue=""))
        scores = [cell for label, cell in pairs if label in EVERY_ATTRIBUTE]
        name = next((cell for label, cell in pairs if label == "name"), "")
        has_skills = any(label == "skills" and _is_text(cell) for label, cell in pairs)
        caption = name or next(filter(_is_text, cells), "")
        is_a_summary = not has_skills and lookalikes.is_a_summary(caption, scores, above)
        is_repeated = has_a_row_for_each_skill and name == last_name and scores == above[-1]
        if above and (is_repeated or (not any(scores) and name in ("", last_name))):
            more = ["" if label in _GIVEN_ONCE else cell for label, cell in pairs]
            record.append(_row(header, labels, more, place))
        elif not is_a_summary and (
            _has_scores(header, cells) or (name and any(map(count_in, scores)))
        ):
            above, last_name = [*above[-50:], scores], name
            records.append(record := [_row(header, labels, cells, place)])
        else:
            records.append(f"{place} holds no character: “{', '.join(filter(None, cells))}”")
    return records


def _fitted(row: Row, header: list[str]) -> list[str]:
    """Where spaces part the cells, the numbers go by the end of the line and the rest is a name."""
    cells, numbers = _SPACED_CELL.findall(row.text), len(header) - (not _attribute(header[0]))
    if row.indents and len(row.cells) < numbers <= len(cells):
        name = " ".join(cells[:-numbers])
        return [name, *cells[-numbers:]] if name or numbers < len(header) else cells
    return row.cells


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
        is_a_title = _attribute(next(iter(cells), "")) or lists.split_off_skill_header(row.text)[1]
        has_ended = header_of(row) or (is_a_title and not _has_scores(header, cells))
        if has_ended or at - end > _MOST_ROWS_BETWEEN:
            break
        goes_on = body and at == end and len(cells) > FEWEST_ATTRIBUTES and not row.indents
        if _has_scores(header, cells) or goes_on:
            body |= {f"Row {r.number}": _fitted(r, header) for r in rows[end : at + 1] if r.cells}
            end = at + 1
    return (start, end, header, body) if body else None


def _table_across(rows: list[Row], first: int, floor: int) -> _Table:
    """The same for characters in columns, from the row of their first attribute: it is turned."""

    def cells_of(at: int) -> list[str]:
        cells = rows[at].text.split() if is_spaced else rows[at].cells[margin:]
        has_lost_its_title = at < first and len(cells) == len(cells_of(first)) - 1
        return ["", *cells] if has_lost_its_title or not cells else cells

    def has_names(at: int) -> bool:
        cells = cells_of(at)
        names = [cells[n] for n in filled[:2]] if len(cells) == len(values) + 1 else [""]
        are_names = all(_is_text(name) and not is_known(name) for name in names)
        return are_names and not _ABOUT_A_SCORE.fullmatch(plain_words(names[0]))

    is_spaced = len(rows[first].cells) == 1
    margin = next((at for at, cell in enumerate(rows[first].cells) if cell), 0)
    title, *values = cells_of(first)
    filled = [at for at, cell in enumerate(values, 1) if count_in(cell) is not None]
    if len(filled) < 2 or not _attribute(title) or any(map(is_known, filter(_is_text, values))):
        return None
    start = next(filter(has_names, range(max(floor, first - 12), first)), None)
    if start is None:
        return None
    end, seen = first, dict[str | None, int]()
    """How many cells each attribute has filled."""
    for at in range(first, len(rows)):
        title, *cells = cells_of(at)
        has_new_names = label_named(title) == "name" or plain_words(title) in NAME_TITLES
        is_prose = is_spaced and not all(map(_LOOKS_LIKE_A_SCORE.match, cells))
        if has_new_names or is_prose or _attribute(title) in seen.keys() - {None}:
            break
        seen[_attribute(title)] = sum(map(bool, cells))
        end = at + 1 if title and any(cells) else end
    grid = (cells for cells in map(cells_of, range(start, end)) if any(cells[1:]))
    header, *others = map(list, zip_longest(*grid, fillvalue=""))
    body = {f"Column {at}": cells for at, cells in enumerate(others, margin + 2) if any(cells)}
    shared = [attribute for attribute, count in seen.items() if attribute and count > 1]
    return (start, end, header, body) if len(shared) >= FEWEST_ATTRIBUTES else None


def sections(rows: list[Row]) -> Iterator[list[Row] | str]:
    """Each character of a table, the running text between the tables, and notices.

    A table with only one character is a part of the stat block around it.
    """
    text: list[Row] = []
    done = 0
    for at, row in enumerate(rows):
        is_free = at >= done and row.cells and not row.pieces
        table = (_table_down(rows, at) or _table_across(rows, at, done)) if is_free else None
        if table is None:
            continue
        start, end, header, body = table
        text += rows[done:start]
        done = end
        parts = _records(header, body)
        if len(parts) == 1 and isinstance(parts[0], list):
            text += parts[0]
        else:
            yield from (text, *parts)
            text = []
    yield text + rows[done:]
