"""Gathers a list of equipment that takes several lines: wrapped, bulleted or a table."""

import re
from itertools import chain, repeat

from stormtable.formats.sheets import equipment
from stormtable.formats.sheets.lines import Line
from stormtable.formats.sheets.names import is_skill
from stormtable.formats.sheets.pieces import Scanner
from stormtable.formats.sheets.vocabulary import (
    ATTRIBUTE_SCORE,
    EQUIPMENT_LABELS,
    LABELS,
    plain_words,
)

_COLUMNS = {
    **dict.fromkeys(("damage", "dmg", "dam", "dv", "value", "adds"), "damage"),
    **dict.fromkeys(("armor", "armour", "protection"), "armour"),
    **dict.fromkeys(("range", "ranges"), "range"),
    **dict.fromkeys(("max", "maximum"), "max"),
    **{word: word for word in ("axiom", "tech", "ammo", "cost", "price", "weight")},
}
_TWO_WORDS = re.compile(r"\b(damage|armou?r|max|tech|axiom) (?:value|level|adds)\b")
_SPACE_BEFORE_A_CELL = re.compile(r" (?=(?:(?:str|tou)?[\d+-][\d+/.,km-]*(?: |$)){1,6}$)", re.I)
_LONGEST_LIST = 4000
_LISTS = (*EQUIPMENT_LABELS, "armour")
_BROKEN_OFF = re.compile(r"(?:[,+/(-]|\b(?:damage|armou?r|value|range|tech|ammo|STR|TOU))$")


def column(title: str) -> str | None:
    """The word that goes before a cell of this column, in a list of equipment."""
    return _COLUMNS.get(_TWO_WORDS.sub(r"\1", plain_words(title)))


def _header(text: str) -> tuple[str, list[str]] | None:
    """The title and the columns of `Weapon Damage Range`, or of a heading such as `Equipment`."""
    if len(text) > 100:
        return None
    if LABELS.get(plain_words(text)) in _LISTS:
        return text.rstrip(":"), []
    title, _, more = plain_words(text).partition(" ")
    words = _TWO_WORDS.sub(r"\1", more).split()
    label = "equipment" if title in ("item", "name") and words else LABELS.get(title)
    columns = [_COLUMNS.get(word, "") for word in words if word not in ("notes", "name")]
    if label not in _LISTS or not columns or not all(columns):
        return None
    if label == "armour":
        columns = ["armour" if each == "damage" else each for each in columns]
    return label.capitalize(), columns


def _table_row(text: str, columns: list[str]) -> str | None:
    """`revolver 14 3-10/25/40 6` with its columns' words before the plain numbers."""
    text = re.sub(r" ?([+/]) ?(?=\d)", r"\1", text)
    name, *cells = text.split("\t") if "\t" in text else _SPACE_BEFORE_A_CELL.split(text)
    if len(cells) < len(columns) and not any(cell.count("/") == 2 for cell in cells):
        columns = [each for each in columns if each != "range"]
    titled = zip(cells, chain(columns, repeat("")), strict=False)
    told = [c if c.count("/") == 2 else f"{title} {c}" for c, title in titled if c.strip("-")]
    return ", ".join([name, *told]) if told else None


def _starts_afresh(text: str) -> bool:
    skill = Scanner(text).mention_at(0)
    label = LABELS.get(plain_words(re.split(r"[:=\d\t]", text, maxsplit=1)[0]))
    return bool(
        (label and not text.startswith(("armor ", "armour ")))
        or equipment.title_of(text[:100])
        or ATTRIBUTE_SCORE.match(text)
        or len(ATTRIBUTE_SCORE.findall(text, 0, 200)) > 1
        or (skill and is_skill(skill[0].name))
    )


def gathered(lines: list[Line]) -> list[Line]:
    """The lines, with each list of equipment as one, its title first."""
    out: list[Line] = []
    columns: list[str] | None = None
    """Of the list that is open. One that is no table has none."""
    for line, following in zip(lines, [*lines[1:], Line("")], strict=False):
        if line.piece is not None:
            columns = None
        elif header := _header(line.text):
            line, columns = Line(f"{header[0]}:"), header[1]
        else:
            last = out[-1].text if out else ""
            more = None if columns is None else _more(last, line.text, following.text, columns)
            if more is not None:
                out[-1] = Line(last + more)
                continue
            title, colon, _ = line.text.partition(":")
            columns = [] if colon and LABELS.get(plain_words(title)) in _LISTS else None
        out.append(line)
    return out


def _more(last: str, text: str, following: str, columns: list[str]) -> str | None:
    """What a line adds to the list so far, with what joins them; None if it is no part of it."""
    if not text:
        return "" if last.endswith(":") else None
    names_the_next = ATTRIBUTE_SCORE.match(following) and not equipment.read(text, {})
    if len(last) > _LONGEST_LIST or names_the_next or _starts_afresh(text):
        return None
    if columns and (row := _table_row(text, columns)):
        return f"\n{row}"
    ending = re.split(r"[,;:\n]", last[-100:])[-1]
    in_a_name = text[0].islower() and ending[:1] == " " and not re.search(r"\d", ending)
    if _BROKEN_OFF.search(last[-10:]) or (in_a_name and ";" in last[-200:]):
        return f" {text}"
    listed = last[-1] in ":;" or text[0].islower() or equipment.fact_at(text)
    before_a_tool = ":" not in text and _is_a_tool(following)
    return f"\n{text}" if listed or before_a_tool or _is_a_tool(text) else None


def _is_a_tool(text: str) -> bool:
    return not _starts_afresh(text) and bool(equipment.read(text, {}))
