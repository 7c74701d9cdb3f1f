"""Gathers a list of equipment that takes several lines: wrapped, bulleted or a table."""

import re

from stormtable.formats.sheets import equipment
from stormtable.formats.sheets.skill_names import is_usual
from stormtable.formats.sheets.skill_text import mention_at
from stormtable.formats.sheets.tidying import Line
from stormtable.formats.sheets.vocabulary import (
    ATTRIBUTE_SCORE,
    EQUIPMENT_LABELS,
    LABELS,
    plain_words,
)

_COLUMNS = {
    **dict.fromkeys(("damage", "dmg", "dam", "dv", "value"), "damage"),
    **dict.fromkeys(("armor", "armour", "adds", "protection"), "armour"),
    **dict.fromkeys(("range", "ranges"), "range"),
    **dict.fromkeys(("max", "maximum"), "max"),
    **{word: word for word in ("axiom", "tech", "ammo", "cost", "price", "weight")},
}
_TWO_WORDS = re.compile(r"\b(damage|armou?r|max|tech|axiom) (?:value|level|adds)\b")
_CELL = re.compile(r"(?:str|tou)?[\d+/.,km-]+", re.IGNORECASE)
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
    words = re.sub(r" ?([+/]) ?(?=\d)", r"\1", text).replace("|", " | ").split()
    bar = words.index("|") if "|" in words else 0
    start = len(words)
    while start > 1 and (words[start - 1] == "|" or _CELL.fullmatch(words[start - 1])):
        start -= 1
    start = bar or max(start, len(words) - len(columns), 1)
    cells = [word for word in words[start:] if word != "|"]
    if len(cells) < len(columns) and not any(cell.count("/") == 2 for cell in cells):
        columns = [each for each in columns if each != "range"]
    titles = iter(columns)
    titled = [(cell, next(titles, "")) for cell in cells]
    told = [f"{title} {cell}" if cell.count("/") < 2 else cell for cell, title in titled]
    return (
        ", ".join([" ".join(words[:start]), *(t for t in told if t[-1] != "-")]) if told else None
    )


def _starts_afresh(text: str) -> bool:
    skill = mention_at(text, 0)
    label = LABELS.get(plain_words(re.split(r"[:=\d]", text, maxsplit=1)[0]))
    return bool(
        (label and not text.startswith(("armor ", "armour ")))
        or equipment.title_of(text[:100])
        or ATTRIBUTE_SCORE.match(text)
        or len(ATTRIBUTE_SCORE.findall(text, 0, 200)) > 1
        or (skill and is_usual(skill[0].name))
    )


def _continuation(last: str, text: str) -> str | None:
    """The text with what joins it to the list so far; None if it is no part of the list."""
    if not text or _starts_afresh(text):
        return None
    ending = re.split(r"[,;:\n]", last[-100:])[-1]
    in_a_name = text[0].islower() and ending[:1] == " " and not re.search(r"\d", ending)
    if _BROKEN_OFF.search(last[-10:]) or (in_a_name and ";" in last[-200:]):
        return f" {text}"
    listed = last[-1] in ":;" or text[0].islower() or equipment.fact_at(text)
    return f"\n{text}" if listed or equipment.read(text, {}).tools else None


def gathered(lines: list[Line]) -> list[Line]:
    """The lines, with each list of equipment as one, its title first."""
    out: list[Line] = []
    columns: list[str] | None = None
    """Of the list that is open. One that is no table has none."""
    for line, following in zip(lines, [*lines[1:], Line("")], strict=False):
        text = line.text
        last = out[-1].text if out else ""
        if line.verbatim is not None:
            columns = None
        elif header := _header(text):
            line, columns = Line(f"{header[0]}:"), header[1]
        elif columns is not None and not text and last.endswith(":"):
            continue
        elif (
            columns is not None
            and len(last) < _LONGEST_LIST
            and (more := _more(last, text, columns))
        ):
            out[-1] = Line(last + more)
            continue
        elif (
            columns is not None
            and len(last) < _LONGEST_LIST
            and _is_among_tools(text, following.text)
        ):
            out[-1] = Line(f"{last}\n{text}")
            continue
        else:
            opens = ":" in text and LABELS.get(plain_words(text.partition(":")[0])) in _LISTS
            columns = [] if opens else None
        out.append(line)
    return out


def _is_among_tools(text: str, following: str) -> bool:
    """`Rope` might be the next character's name, but not with a weapon on the line below."""
    plain = text and ":" not in text and not (_starts_afresh(text) or _starts_afresh(following))
    return bool(plain and equipment.read(following, {}).tools)


def _more(last: str, text: str, columns: list[str]) -> str | None:
    if columns and text and not _starts_afresh(text) and (row := _table_row(text, columns)):
        return f"\n{row}"
    return _continuation(last, text)
