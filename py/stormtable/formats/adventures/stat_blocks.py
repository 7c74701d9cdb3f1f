"""Finds the stat blocks among a section's notes. The importer of characters then reads each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stormtable.formats import intake
from stormtable.formats.adventures.labels import is_list_item, label_of
from stormtable.formats.adventures.sections import Line, Notice, Section, plain
from stormtable.game.campaign.bestiary import as_filed
from stormtable.game.characters.character import Character
from stormtable.game.core.limits import MOST_CHARACTERS
from stormtable.rules.errors import Malformed, Refusal
from stormtable.rules.skills import ATTRIBUTES, D20_ATTRIBUTES

_NAMES = "|".join((*D20_ATTRIBUTES.values(), *ATTRIBUTES["pool"], "Coord", *D20_ATTRIBUTES))
_SCORE = re.compile(rf"\b({_NAMES})\b(?: ?\(\w{{3}}\))?[*_ .:=|\t]{{0,12}}[0-9?]", re.IGNORECASE)
_COLUMN = re.compile(rf"[|\t] {{0,12}}[*_]{{0,2}}({_NAMES})\b", re.IGNORECASE)
_STARTS_WITH_AN_ATTRIBUTE = re.compile(rf"\W{{0,12}}(?:{_NAMES})\W{{0,12}}[0-9?|(]", re.IGNORECASE)
_PART_OF_A_SHEET = re.compile(
    r"[\s>*_#+-]{0,12}(?:skills?|equipment|gear|weapons?|tools?|armou?r|powers?|spells?|"
    r"miracles?|possibilit(?:y|ies)|cosm|home|kind|attributes|stats|natural \w+|gm notes?)"
    r"[*_ ]{0,4}(?::|$|[0-9])",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"^[\s>#]+")
_FEWEST_ATTRIBUTES = 3
_MOST_WORDS_IN_A_NAME = 9
_MOST_LINES_ABOVE_THE_SCORES = 6
_LONGEST_BLOCK = 200
"""In lines."""


class StatBlock(NamedTuple):
    line: int
    sheet: Character
    notices: tuple[str, ...]


def _attributes_in(line: Line) -> list[str]:
    """A sentence that mentions a score or two is no part of a stat block."""
    text = "" if line.text.startswith("#") else line.text[:1000]
    scores, columns = list(_SCORE.finditer(text)), _COLUMN.findall(text)
    if len(columns) >= _FEWEST_ATTRIBUTES:
        return [name[:3].casefold() for name in columns]
    lead_in = plain(text[: scores[0].start()]).strip(" >+|-") if scores else ""
    leads = lead_in.casefold() in ("", "attributes:", "stats:")
    is_a_sheet = leads or len(scores) >= len(ATTRIBUTES["pool"]) - 1
    return [each[1][:3].casefold() for each in scores] if is_a_sheet else []


def _bare(line: Line) -> str:
    return _MARKUP.sub("", line.text)


def _could_be_a_name(line: Line) -> bool:
    text = plain(_bare(line)[:200])
    if text.casefold().startswith("name:"):
        return True
    is_short = 0 < len(text.split()) <= _MOST_WORDS_IN_A_NAME and any(map(str.isalpha, text))
    is_prose = text[-1:] in ".!?,;" or ":" in text[:-1] or is_list_item(line.text)
    return is_short and not (is_prose or label_of(line) or _PART_OF_A_SHEET.match(line.text))


def _is_quoted(line: Line) -> bool:
    return line.text.lstrip().startswith(">")


def _goes_on(line: Line, last: Line) -> bool:
    """Whether a line without scores belongs to the stat block whose last line so far is given."""
    if label_of(line) or line.is_fenced:
        return False
    if _PART_OF_A_SHEET.match(line.text):
        return True
    if line.number > last.number + 1:
        is_an_open_label = _PART_OF_A_SHEET.fullmatch(last.text.rstrip("*_ "))
        return bool(is_an_open_label) and (is_list_item(line.text) or "|" in line.text)
    return not line.text.lstrip().startswith("#") and _is_quoted(line) == _is_quoted(last)


def _start_of(lines: list[Line], first_score: int, earliest: int) -> int:
    """The line with the name, if there is one. Only parts of a sheet may stand between them."""
    start, floor = first_score, max(earliest, first_score - _MOST_LINES_ABOVE_THE_SCORES)
    for at in reversed(range(floor, first_score)):
        line, is_touching = lines[at], lines[at].number + 1 == lines[at + 1].number
        if line.is_fenced or label_of(line):
            break
        if _could_be_a_name(line):
            above = lines[at - 1] if at > floor else None
            is_a_subtitle = above and above.number + 1 == line.number and _could_be_a_name(above)
            return at - 1 if is_a_subtitle else at
        if _PART_OF_A_SHEET.match(line.text):
            start = at
        elif not is_touching:
            break
    return start


def _end_of(lines: list[Line], first_score: int) -> tuple[int, int]:
    """The place of the line after the stat block, and how many attributes it has."""
    seen: set[str] = set()
    limit = min(len(lines), first_score + _LONGEST_BLOCK)
    for at in range(first_score, limit):
        # Charm is a Torglike stat, and also a skill that follows Charisma.
        attributes = set() if lines[at].is_fenced else set(_attributes_in(lines[at]))
        if (attributes - {"cha"}) & seen:
            return _start_of(lines, at, first_score + 1), len(seen)
        if not attributes and not _goes_on(lines[at], lines[at - 1]):
            return at, len(seen)
        seen |= attributes
    return limit, len(seen)


def _end_of_fence(lines: list[Line], start: int) -> int:
    mark = lines[start].text.strip()[:3]
    for at in range(start + 1, len(lines)):
        if not lines[at].is_fenced:
            return at
        if lines[at].text.strip().startswith(mark):
            return at + 1
    return len(lines)


def _spans(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines of each stat block. `lines` has no blank ones."""
    at = earliest = 0
    while at < len(lines):
        start, stop, count = at, at + 1, 0
        if lines[at].is_fenced:
            stop = _end_of_fence(lines, at)
            count = len({name for line in lines[at:stop] for name in _attributes_in(line)})
        elif _attributes_in(lines[at]) and not label_of(lines[at]):
            start, (stop, count) = _start_of(lines, at, earliest), _end_of(lines, at)
        if count >= _FEWEST_ATTRIBUTES:
            yield lines[start:stop]
            earliest = stop
        at = stop if count >= _FEWEST_ATTRIBUTES or lines[at].is_fenced else at + 1


def _text_of(span: list[Line], heading: str) -> str:
    """For the importer. A stat block that starts with its numbers is named by the heading."""
    texts = [line.text for line in span[1:-1]] if span[0].is_fenced else [*map(_bare, span)]
    first = next(iter(texts), "")
    is_nameless = _PART_OF_A_SHEET.match(first) or _STARTS_WITH_AN_ATTRIBUTE.match(first)
    return "\n".join([heading, *texts] if is_nameless else texts)


def _read(text: str, line: int) -> list[StatBlock]:
    """Where the block does not say, one with Possibilities is a stormer and any other an ord."""
    blocks = []
    for found in intake.characters_in(intake.read_text(text)).found:
        sheet = found.character
        if "kind" in found.assumed and (
            "possibilities" in found.assumed or not sheet.possibilities
        ):
            sheet = sheet._replace(kind="ord", possibilities=0)
        left_out = found.assumed - {field for field, _ in found.unknowns}
        missing = [name for name in sheet.attributes if name in left_out]
        notices = [each for each in found.notices if each not in found.assumptions]
        notices += [f"{name} is not given, so it is {sheet.attributes[name]}." for name in missing]
        blocks.append(StatBlock(line, as_filed(sheet), tuple(notices)))
    return blocks


def take_from(
    section: Section, notices: list[Notice], found_so_far: int = 0
) -> tuple[Section, list[StatBlock]]:
    """The section without its stat blocks, and those."""
    blocks: list[StatBlock] = []
    taken: set[int] = set()
    spans = list(_spans([line for line in section.lines if line.text.strip(" >")]))
    if found_so_far + len(spans) > MOST_CHARACTERS:
        raise Malformed(f"This has more than {MOST_CHARACTERS} stat blocks.")
    for span in spans:
        first, last = span[0], span[-1]
        try:
            blocks += _read(_text_of(span, section.heading.text), first.number)
        except Refusal as refusal:
            reason = f"This stat block is kept in the notes. {refusal.sentence}"
            notices.append(Notice(first.number, first.text, reason))
        else:
            taken.update(range(first.number, last.number + 1))
    lines = [Line(each.number, "") if each.number in taken else each for each in section.lines]
    return section._replace(lines=lines), blocks
