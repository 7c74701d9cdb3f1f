"""Skills as the rows of a table: `dodge 2 DEX 13`, under `Skill Add Attribute Value`."""

import re
from typing import NamedTuple

from stormtable.formats.sheets.skill_names import attribute_of
from stormtable.formats.sheets.skill_text import NAME, Mention, mention_at
from stormtable.formats.sheets.vocabulary import ANY_ATTRIBUTE, ATTRIBUTE_NAMES, plain_words

_TITLES = {
    "skill": "skill, skills, name",
    "adds": "add, adds, rank, ranks, level, levels, dice, bonus, plus, points",
    "attribute": "attribute, attributes, attr, att, attrib, stat, base",
    "total": "value, val, total, sum, score, pool, rating",
}
_COLUMNS = {title: column for column, titles in _TITLES.items() for title in titles.split(", ")}
_TWO_WORDS = re.compile(
    r"(?<=skill) name|(?<=base) (?:attr\w*|stat)|(?<=total) value|linked |governing "
)
_FIRST = re.compile(rf"(?P<attribute>{ANY_ATTRIBUTE})[ |,;:]+(?=[^\W\d])", re.IGNORECASE)
_NAME = re.compile(NAME)
_CELL = re.compile(
    rf"[ |,;:.=/]*\(?(?:(?P<attribute>{ANY_ATTRIBUTE})\b|(?P<number>\+? ?\d\d?)(?!\w)|-(?!\w))\)?",
    re.IGNORECASE,
)
_NEXT_ATTRIBUTE = re.compile(rf"[ (]+(?:{ANY_ATTRIBUTE})\b", re.IGNORECASE)
_MOST_ADDS_UNASKED = 6
Columns = tuple[str, ...]


def header(line: str) -> Columns:
    """The columns that this line names, or none. Of two tables side by side, those of one."""
    words = _TWO_WORDS.sub("", plain_words(line)).split() if len(line) < 200 else []
    columns = [_COLUMNS.get(word, "") for word in words]
    if not all(columns) or not {"skill", "skills"} & set(words):
        return ()
    if columns[:3] == ["attribute", "total", "skill"]:  # The attributes' own table is beside it.
        columns = columns[2:]
    if columns[: len(columns) // 2] * 2 == columns:
        columns = columns[: len(columns) // 2]
    first = columns.index("skill")  # Later ones are of `Skill adds` and `Skill value`.
    columns = [each for at, each in enumerate(columns) if each != "skill" or at == first]
    return tuple(columns) if {"adds", "total"} & set(columns) else ()


class Context(NamedTuple):
    """What the lines above say about a row."""

    columns: Columns = ()
    scored: frozenset[str] = frozenset()
    """Attributes that have their score, so that a number after one is a skill's total."""


def row_at(line: str, position: int, context: Context) -> tuple[Mention, int] | None:
    """The row that starts here, and where it ends. With no header, it must be unmistakable."""
    start, attribute, columns = position, None, context.columns
    if columns[:1] == ("attribute",) and (first := _FIRST.match(line, position)):
        attribute, position = ATTRIBUTE_NAMES[first["attribute"].lower()], first.end()
    name = _NAME.match(line, position)
    if name is None:
        return None
    early = _NEXT_ATTRIBUTE.search(line, position, name.end())
    end = early.start() if early else name.end()
    skill = mention_at(f"{line[position:end]} +0", 0)
    if skill is None:
        return None
    attribute = attribute or skill[0].attribute
    numbers: list[str] = []
    before_attribute: list[str] = []
    most = len([each for each in columns if each != "skill"]) if columns else 3
    while cell := _CELL.match(line, end):
        if cell["attribute"]:
            full = len(numbers) >= most or (columns and "attribute" not in columns)
            if attribute or full:
                break
            attribute, before_attribute = ATTRIBUTE_NAMES[cell["attribute"].lower()], numbers[:]
        elif len(numbers) < most:
            numbers.append((cell["number"] or "").replace(" ", ""))
        else:
            break
        end = cell.end()
    if not any(numbers):
        return None
    if not columns:
        tagged = attribute and not skill[0].attribute and not re.search("[,;]", line[start:end])
        small = all(int(each or 0) <= _MOST_ADDS_UNASKED for each in before_attribute)
        scored = attribute in context.scored or not before_attribute
        if not (tagged and small and scored and attribute == attribute_of("d20", skill[0].name)):
            return None
    mention = skill[0]._replace(text=line[start:end], attribute=attribute, adds=None)
    return _with_numbers(mention, numbers, columns), end


def _with_numbers(mention: Mention, numbers: list[str], columns: Columns) -> Mention:
    """By their columns if each has one. Otherwise adds are the least, and a total the greatest."""
    titles = [each for each in columns if each != "skill"]
    if len(numbers) < len(titles):
        titles = [each for each in titles if each != "attribute"]
    if len(numbers) == len(titles) and "adds" in titles:
        cells = {title: int(each) for title, each in zip(titles, numbers, strict=True) if each}
        total = cells.get("total") if "adds" in cells else None
        return mention._replace(adds=cells.get("adds"), total=total)
    given = sorted(filter(None, numbers), key=lambda each: (each[0] != "+", int(each)))
    if len(given) > 1 and (not columns or "adds" in columns):
        return mention._replace(adds=int(given[0]), total=int(given[-1]))
    if given[0][0] == "+":
        return mention._replace(adds=int(given[0]))
    return mention._replace(number=int(given[-1]))
