"""Characters as rows of a spreadsheet, and the ledger as one."""

import csv
import io
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence

from stormtable.formats.sheets import equipment_lines, extras, grid, summary_rows
from stormtable.formats.sheets.assembly import Assembly, Outcome, count_in, is_left_open, means_none
from stormtable.formats.sheets.grid import Column, Table
from stormtable.formats.sheets.skill_names import attribute_of
from stormtable.formats.sheets.skill_text import mention_at
from stormtable.formats.sheets.vocabulary import (
    EQUIPMENT_LABELS,
    LABELS,
    NAME_TITLES,
    plain_words,
    system_of,
)
from stormtable.game.characters.character import Character
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.skills import ATTRIBUTES, System
from stormtable.wording.events import Line

_FORMULA = re.compile(r"[\s'\0-\x1f\u200b-\u200f\u2060\ufeff]*[=+\-@＝＋－＠\t\r]")
"""A spreadsheet may skip blanks and invisible characters, and take a full-width sign for ours."""
_WITH_ARMOUR = re.compile(r"([0-9]{1,3}) ?[(/] ?([0-9]{1,3})\)?")
_COUNTERS = ("no", "nr", "n", "num", "number", "id", "index", "row")
_Pairs = list[tuple[Column, str]]


def _is_guarded(text: str) -> bool:
    """Written with a `'` before it, since it looks like a formula, or like a row of sums."""
    return bool(_FORMULA.match(text)) or summary_rows.is_label(text)


def _cell(text: str) -> str:
    """A cell without what keeps it from being a formula."""
    text = text.strip()
    if text.startswith("'") and _is_guarded(text):
        return text[1:]
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def read(text: str) -> Iterator[Outcome] | None:
    """The characters and notices in a spreadsheet; None if the text is no spreadsheet."""
    tables = grid.tables(text)
    return (outcome for table in tables for outcome in _read_table(table)) if tables else None


def _has_words(table: Table, at: int) -> bool:
    return any(grid.is_text(row.cells[at]) for row in table.rows if at < len(row.cells))


def _name_column(columns: list[Column], table: Table) -> int | None:
    """For a header that does not say `Name`: a likely title, or else the first column of words."""
    free = {
        at: plain_words(c.title) for at, c in enumerate(columns) if not (c.attribute or c.label)
    }
    titled = [at for at, title in free.items() if title in NAME_TITLES]
    first_score = next(at for at, column in enumerate(columns) if column.attribute)
    worded = [at for at in free if (at < first_score or not free[at]) and _has_words(table, at)]
    worded.sort(key=lambda at: free[at] in ("player", *_COUNTERS))
    first = [0] if free.get(0) and free[0] not in _COUNTERS else []
    return next(iter(titled + worded + first), None)


def _columns(table: Table) -> tuple[list[Column], System]:
    columns = [grid.column(cell) for cell in table.header]
    system = system_of({column.attribute or "" for column in columns})
    names = [at for at, column in enumerate(columns) if column.label == "name"]
    for at in names:  # Such as `PC #`.
        if columns[at].title != "Name" and not _has_words(table, at) and _has_words(table, at + 1):
            columns[at] = columns[at]._replace(label=None)
    named = any(column.label == "name" for column in columns)
    if not named and (chosen := _name_column(columns, table)) is not None:
        columns[chosen] = columns[chosen]._replace(label="name")
    if system == "d20":  # There, charm is a skill.
        columns = [c._replace(attribute=None) if c.attribute == "Charm" else c for c in columns]
    return columns, system


def _said(cells: list[str]) -> str:
    return ", ".join(filter(None, map(_cell, cells)))


def _is_summary(raw: _Pairs, scores: list[str], above: list[list[str]]) -> bool:
    """Its label is in the column of names, or else in any other."""
    name = next((cell.strip() for column, cell in raw if column.label == "name"), "")
    label = name or next((cell for _, cell in raw if grid.is_text(cell)), "")
    has_skills = any(column.label == "skills" and grid.is_text(cell) for column, cell in raw)
    if label.startswith("'") or has_skills:
        return False
    return summary_rows.is_label(label) or summary_rows.is_computed(label, scores, above)


def _read_table(table: Table) -> Iterator[Outcome]:
    columns, system = _columns(table)
    titles = [_said(row.cells) for row in table.above]
    for row, said in zip(table.above, titles, strict=True):
        yield f"{row.place} holds no character, so it is not imported: “{said}”"
    titles += [column.title for column in columns if column.label == "name"]
    above: list[list[str]] = []
    for place, raw in table.rows:
        cells = [_cell(cell) for cell in raw]
        cells += [""] * (len(columns) - len(cells))
        pairs = list(zip(columns, cells, strict=False))
        scores = [cell for column, cell in pairs if column.attribute]
        scored = any(cell[:1].isdigit() or count_in(cell) is not None for cell in scores)
        alone = sum(map(bool, cells)) == 1
        if alone or not scored or _is_summary(list(zip(columns, raw, strict=False)), scores, above):
            yield f"{place} holds no character, so it is not imported: “{_said(raw)}”"
            continue
        above.append(scores)
        sheet = _character(_with_equipment(pairs), cells[len(columns) :], system, place)
        sheet.titles = titles
        if sheet.name or not sheet.has("cosm") or sheet.mentions or sheet.has("possibilities"):
            yield sheet.outcome()
        else:
            yield Malformed(f"{place} seems to give a cosm's attribute limits, not a character.")


def _with_equipment(pairs: _Pairs) -> _Pairs:
    """A weapon's column takes in those after it, such as Damage and Range."""
    joined: _Pairs = []
    for column, cell in pairs:
        last, items = joined[-1] if joined else (column, "")
        title = plain_words(column.title).rstrip("0123456789 ")
        word = equipment_lines.column(title.removeprefix("weapon "))
        if word and not column.label and items and last.label in EQUIPMENT_LABELS:
            joined[-1] = last, f"{items}, {word} {cell}" if cell else items
        elif LABELS.get(title) in EQUIPMENT_LABELS or column.label in EQUIPMENT_LABELS:
            text = cell and f"{title.capitalize() if title in LABELS else 'Equipment'}: {cell}"
            joined.append((column._replace(label="equipment"), text))
        else:
            joined.append((column, cell))
    return joined


def _character(pairs: _Pairs, spill: list[str], system: System, place: str) -> Assembly:
    sheet = Assembly()
    across = "column" if place.startswith("Row") else "row"
    for column, cell in pairs:
        if not cell:
            continue
        where = f"{place}, {across} {column.title}"
        skill = mention_at(f"{column.title} {cell}", 0)
        is_skill = skill and attribute_of(system, skill[0].name)
        if column.attribute and column.attribute not in sheet.attributes:
            _put_score(sheet, column.attribute, cell, where)
        elif skill and is_skill and skill[1] == len(column.title) + 1 + len(cell):
            sheet.mentions.append(skill[0])
        elif column.label == "possibilities" and not (means_none(cell) or is_left_open(cell)):
            sheet.put(column.label, str(_number(cell, where)))
        elif column.label:
            sheet.put(column.label, cell)
        else:
            sheet.keep(f"{column.title}: {cell}" if column.title else cell)
    for cell in filter(None, spill):
        if pairs[-1][0].label != "skills":
            raise Malformed(
                f"{place} has more cells than the header, from {quoted(cell)} on. "
                "Put quotes round any cell that holds the separator."
            )
        sheet.put("skills", cell)
    return sheet


def _number(cell: str, where: str) -> int:
    number = count_in(cell)
    if number is None:
        raise Malformed(f"{where}: {quoted(cell)} is not a whole number. Correct that cell.")
    return number


def _put_score(sheet: Assembly, attribute: str, cell: str, where: str) -> None:
    if is_left_open(cell):
        sheet.ask(attribute, cell)
        return
    armoured = _WITH_ARMOUR.fullmatch(cell) if attribute == "TOU" else None
    sheet.attributes[attribute] = _number(armoured[1] if armoured else cell, where)
    if armoured:
        sheet.armoured = int(armoured[2])


def _csv(rows: Iterable[Iterable[str | int]]) -> str:
    """With a byte-order mark, for Excel, and with no text that could be taken for a formula."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and _is_guarded(cell) else cell for cell in row]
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


def write_ledger(entries: Iterable[Line], characters: Mapping[str, Character]) -> str:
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
