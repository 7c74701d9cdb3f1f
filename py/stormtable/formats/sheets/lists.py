"""Skills and equipment that take several lines or cells: wrapped, bulleted or in a table."""

import re
from itertools import zip_longest

from stormtable.formats.sheets import equipment
from stormtable.formats.sheets.pieces import Scanner
from stormtable.formats.sheets.rows import Row
from stormtable.formats.sheets.vocabulary import EQUIPMENT_LABELS, LABELS, by_name, plain_words

_SKILL_COLUMNS = by_name(
    skill="skill, skills, name, linked, governing",
    adds="add, adds, rank, ranks, level, levels, dice, bonus, plus, points",
    attribute="attribute, attributes, attr, att, attrib, stat, base",
    total="value, val, total, sum, score, pool, rating",
)
_TOOL_COLUMNS = by_name(
    damage="damage, dmg, dam, dv, value",
    damage_adds="adds",
    armour="armor, armour, protection",
    range="range, ranges",
    max="max, maximum",
) | {word: word for word in ("axiom", "tech", "ammo", "cost", "price", "weight")}
"""With the word that goes before a cell of that column, to make it a part of a list."""
_SKILL_HEADER = re.compile(
    rf"(?:^|\t)(?:\b(?:{'|'.join(_SKILL_COLUMNS)})\b\W*){{2,12}}(?:$|(?<=\t\t))", re.I
)
_TWO_WORDS = re.compile(r"\b(damage|armou?r|max|tech|axiom) (?:value|level|adds)\b")
_SPACE_BEFORE_A_CELL = re.compile(r" (?=(?:(?:str|tou)?[\d+-][\d+/.,km-]*(?: |$)){1,6}$)", re.I)
_BROKEN_OFF = re.compile(
    r"(?:[,+/(-]|\b(?:damage|armou?r|value|range|tech|ammo|STR|TOU))\n.$|; [^\d,;:\n]+\n[a-z]$"
)
_LONGEST_LIST = 4000


def split_off_skill_header(line: str) -> tuple[str, tuple[str, ...]]:
    """The line without a header such as `Skill Adds Value` in it, and the header's columns."""
    header = _SKILL_HEADER.search(line) if len(line) < 200 and line[:5] != "Name:" else None
    titles = plain_words(header[0]).split() if header else []
    columns = tuple(_SKILL_COLUMNS.get(title, "") for title in titles)
    if header and {"skill", "skills"} & {*titles} and {"adds", "total"} & {*columns}:
        return line.replace(header[0], "\t" * header[0].count("\t")), columns
    return line, ()


def detail(label: str, title: str, cell: str) -> str | None:
    """What a cell adds to the skill or the tool before it, if its column is about that."""
    title = re.sub(r"^(?:skill|weapon) (?:\d+ )?(?=\D)| ?\d+$", "", plain_words(title))
    if label == "skills" and title != "skill" and title in _SKILL_COLUMNS:
        return f" +{cell}" if _SKILL_COLUMNS[title] == "adds" and cell.isdecimal() else f" {cell}"
    word = _TOOL_COLUMNS.get(_TWO_WORDS.sub(r"\1", title))
    return f", {word} {cell}" if label == "equipment" and word and title not in LABELS else None


def equipment_header(text: str) -> tuple[str, list[str]] | None:
    """The title and the columns of `Weapon Damage Range`, or of a heading such as `Equipment`."""
    if LABELS.get(plain := plain_words(text[:100])) in EQUIPMENT_LABELS:
        return text.rstrip(":"), []
    title, _, more = plain.partition(" ")
    label = "equipment" if title in ("item", "name") else LABELS.get(title, "")
    words = [word for word in _TWO_WORDS.sub(r"\1", more).split() if word not in ("notes", "name")]
    are_columns = all(word in _TOOL_COLUMNS for word in words) and words != ["max"]  # `Name: Max`
    if not (label in EQUIPMENT_LABELS and words and are_columns):
        return None
    value = "armour" if label == "armour" else "damage"
    return label.capitalize(), [_TOOL_COLUMNS[word].replace("damage", value) for word in words]


def _table_row(text: str, columns: list[str]) -> str:
    """`revolver 14 3-10/25/40 6` with its columns' words before the plain numbers."""
    text = re.sub(r"(?i)(?:(?<=\bstr|\btou) )?\+ ?(?=\d)", "+", re.sub(r" ?/ ?(?=\d)", "/", text))
    name, *cells = text.split("\t") if "\t" in text else _SPACE_BEFORE_A_CELL.split(text)
    if len(cells) < len(columns) and not any(cell.count("/") == 2 for cell in cells):
        columns = [each for each in columns if each != "range"]
    titled = zip_longest(cells, columns, fillvalue="")
    told = [c if c.count("/") == 2 else f"{title} {c}" for c, title in titled if c.strip("-")]
    return ", ".join([name, *told])


def _more(last: str, row: Row, columns: list[str]) -> str | None:
    """What a row adds to the list so far, with what joins them; None if it is no part of it."""
    if not row.text:
        return "" if last.endswith(":") else None
    has_a_title = equipment.title_of(row.text) or (row.labels and row.text.startswith("Armo"))
    if has_a_title or row.labels - {"equipment"} or row.has_a_skill or len(last) > _LONGEST_LIST:
        return None
    text = _table_row(row.text, columns) if columns else row.text
    if _BROKEN_OFF.search(f"{last[-60:]}\n{text[:1]}"):
        return f" {text}"
    is_plain = ":\n" in last and not re.search(r"[\d:.]", text)
    is_listed = (
        is_plain or last[-1] in ":;" or text[0].islower() or equipment.starts_with_a_fact(text)
    )
    return f"\n{text}" if is_listed or equipment.read(text, {}) else None


def gathered(rows: list[Row]) -> list[Row]:
    """The rows of one character, with each list of equipment as one row, its title first."""
    out: list[Row] = []
    columns: list[str] | None = None
    """Of the list that is open. One that is no table has none."""
    for row in rows:
        if "equipment" in row.labels and (header := equipment_header(row.text)):
            text, columns = f"{header[0]}:", header[1]
        elif columns is not None and (more := _more(out[-1].text, row, columns)) is not None:
            text = out.pop().text + more
        else:
            is_a_list = "equipment" in row.labels and plain_words(row.text.split(":")[0]) in LABELS
            columns = [] if is_a_list and not row.is_from_a_table else None
            out.append(row)
            continue
        out.append(Row([text], pieces=tuple(Scanner().pieces(text))))
    return out
