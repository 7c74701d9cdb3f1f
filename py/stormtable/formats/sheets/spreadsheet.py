"""Characters as rows of a spreadsheet, and the ledger as one."""

import csv
import io
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from stormtable.formats.sheets import extras
from stormtable.formats.sheets.assembly import Assembly, Found, count_in, means_none
from stormtable.formats.sheets.skill_text import mention_at
from stormtable.formats.sheets.vocabulary import ATTRIBUTE_NAMES, LABELS, plain_words, system_of
from stormtable.game.character import Character
from stormtable.game.state import Entry
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.skills import ATTRIBUTES, System, usual_attribute

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 100
_MOST_COLUMNS = 600
_FEWEST_ATTRIBUTES = 3
_SUMMARY = re.compile(r"(?:(?:grand |sub)?totals?|sum|average):?\Z", re.IGNORECASE)
_GUARDED = re.compile(rf"'*(?:[=+\-@\t\r]|{_SUMMARY.pattern})", re.IGNORECASE)
"""Text that is written with a `'` before it: it looks like a formula, or like a row of sums."""
_WITH_ARMOUR = re.compile(r"([0-9]{1,3}) ?[(/] ?([0-9]{1,3})\)?")
_Rows = list[list[str]]


class _Column(NamedTuple):
    title: str
    attribute: str | None
    label: str | None


def _column(title: str) -> _Column:
    title = title.strip()
    spellings = [plain_words(text) for text in (title, title.partition("(")[0])]
    attribute = next(filter(None, map(ATTRIBUTE_NAMES.get, spellings)), None)
    return _Column(title, attribute, next(filter(None, map(LABELS.get, spellings)), None))


def _is_header(cells: Sequence[str]) -> bool:
    columns = [_column(cell[:60]) for cell in cells[:_MOST_COLUMNS]]
    return len({column.attribute for column in columns} - {None}) >= _FEWEST_ATTRIBUTES


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _table(text: str) -> tuple[_Rows, int] | None:
    """The rows, and which is the header. A sheet with a character to a column is turned."""
    for separator in _SEPARATORS:
        try:
            top = list(islice(_rows(text, separator), _ROWS_ABOVE_HEADER))
        except csv.Error:
            continue
        for at, cells in enumerate(top):
            if _is_header(cells) and (separator in ",;" or _has_name(cells)):
                return _all_rows(text, separator), at
        firsts = [cells[0] if len(cells) > 1 else "" for cells in top]
        if _is_header(firsts) and _has_name(firsts) and len(top) < _ROWS_ABOVE_HEADER:
            scores = [c[1] for c in top if len(c) > 1 and _column(c[0]).attribute]
            titles = [title for title in firsts if title]
            if len(set(titles)) == len(titles) and any(map(count_in, scores)):
                return [list(cells) for cells in zip_longest(*top, fillvalue="")], 0
    return None


def _has_name(cells: Sequence[str]) -> bool:
    return any(_column(cell[:60]).label == "name" for cell in cells[:_MOST_COLUMNS])


def _all_rows(text: str, separator: str) -> _Rows:
    try:
        list(_rows(text, separator, strict=True))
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


def _cell(text: str) -> str:
    """A cell without what keeps it from being a formula."""
    text = text.strip()
    if text.startswith("'") and _GUARDED.match(text):
        return text[1:]
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def read(text: str) -> Iterator[Found | str] | None:
    """The characters and notices in a spreadsheet; None if the text is no spreadsheet."""
    table = _table(text)
    return _read_rows(*table) if table else None


def _read_rows(rows: _Rows, header: int) -> Iterator[Found | str]:
    columns = [_column(cell) for cell in rows[header]]
    if len(columns) > _MOST_COLUMNS:
        raise Malformed(f"This spreadsheet has more than {_MOST_COLUMNS} columns.")
    system = system_of({column.attribute or "" for column in columns})
    if system == "d20":  # There, charm is a skill.
        columns = [c._replace(attribute=None) if c.attribute == "Charm" else c for c in columns]
    if not any(column.label == "name" for column in columns) and not any(columns[0][1:]):
        columns[0] = columns[0]._replace(label="name")
    for at, row in enumerate(rows):
        cells = [_cell(cell) for cell in row]
        said = ", ".join(filter(None, cells))
        if not said.strip("-:, ") or said.lower().startswith("sep=") or _is_header(cells):
            continue
        pairs = list(zip(columns, cells, strict=False))
        summary = any(
            c.label == "name" and _SUMMARY.match(raw) for c, raw in zip(columns, row, strict=False)
        )
        scored = sum(bool(column.attribute and cell) for column, cell in pairs)
        if at < header or summary or not scored or (scored == 1 == len(said.split(", "))):
            yield f"Row {at + 1} holds no character, so it is not imported: “{said}”"
        else:
            yield _character(pairs, cells[len(columns) :], system, at + 1)


def _character(
    pairs: list[tuple[_Column, str]], spill: list[str], system: System, row: int
) -> Found:
    sheet = Assembly()
    for column, cell in pairs:
        if not cell:
            continue
        where = f"Row {row}, column {column.title}"
        skill = mention_at(f"{column.title} {cell}", 0)
        is_skill = skill and usual_attribute(system, skill[0].name)
        if column.attribute and column.attribute not in sheet.attributes:
            _put_score(sheet, column.attribute, cell, where)
        elif skill and is_skill and skill[1] == len(column.title) + 1 + len(cell):
            sheet.mentions.append(skill[0])
        elif column.label == "possibilities" and not means_none(cell):
            sheet.put(column.label, str(_number(cell, where)))
        elif column.label:
            sheet.put(column.label, cell)
        else:
            sheet.keep(f"{column.title}: {cell}" if column.title else cell)
    for cell in filter(None, spill):
        if pairs[-1][0].label != "skills":
            raise Malformed(
                f"Row {row} has more cells than the header, from {quoted(cell)} on. "
                "Put quotes round any cell that holds the separator."
            )
        sheet.put("skills", cell)
    return sheet.finish()


def _number(cell: str, where: str) -> int:
    number = count_in(cell)
    if number is None:
        raise Malformed(f"{where}: {quoted(cell)} is not a whole number. Correct that cell.")
    return number


def _put_score(sheet: Assembly, attribute: str, cell: str, where: str) -> None:
    armoured = _WITH_ARMOUR.fullmatch(cell) if attribute == "TOU" else None
    sheet.attributes[attribute] = _number(armoured[1] if armoured else cell, where)
    if armoured:
        sheet.armoured = int(armoured[2])


def _csv(rows: Iterable[Iterable[str | int]]) -> str:
    """With a byte-order mark, for Excel, and with no text that could be taken for a formula."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and _GUARDED.match(cell) else cell for cell in row]
        for row in rows
    )
    return "\ufeff" + out.getvalue()


def write_party(characters: Sequence[Character], system: System, *, gm_notes: bool = False) -> str:
    more = [extras.write(character, gm_notes) for character in characters]
    used = [k for k in (more or [{"Skills": ""}])[0] if k == "Skills" or any(m[k] for m in more)]
    rows: list[list[str | int]] = [["Name", "Cosm", "Possibilities", *ATTRIBUTES[system], *used]]
    for each, texts in zip(characters, more, strict=True):
        scores = (each.attributes[name] for name in ATTRIBUTES[system])
        rows.append(
            [each.name, each.cosm, each.possibilities, *scores, *map(texts.__getitem__, used)]
        )
    return _csv(rows)


def write_ledger(entries: Iterable[Entry], characters: Mapping[str, Character]) -> str:
    """Each character goes by their present name, or by their last if they have left."""
    entries = list(entries)
    names = {entry.who: entry.name for entry in entries}
    names |= {who: character.name for who, character in characters.items()}
    rows: list[list[str | int]] = [["Time (UTC)", "Character", "Why", "Amount", "Balance"]]
    balances: dict[str, int] = {}
    for entry in entries:
        balances[entry.who] = balances.get(entry.who, 0) + entry.amount
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(entry.at))
        rows.append([when, names[entry.who], entry.text, entry.amount, balances[entry.who]])
    return _csv(rows)
