"""Turns a sheet that is laid out in columns into one column: the left, then the right."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from stormtable.formats.sheets import skill_table
from stormtable.formats.sheets.vocabulary import (
    ANY_ATTRIBUTE,
    ATTRIBUTE_NAMES,
    ATTRIBUTE_SCORE,
    EQUIPMENT_LABELS,
    LABELS,
    plain_words,
)

_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_HEADING = re.compile(rf"[*_ ]*(?:{ANY_ATTRIBUTE})\b[*_ .:=|\t]{{1,40}}\d", re.IGNORECASE)
_OURS = re.compile(r"(?:Group|Tool|Note|GM note):")
_SLACK = 3
"""How many spaces a column that was aligned by hand may stray to the left."""
_MOST_COLUMNS = 4
_LONGEST_LINE = 300


class _Cell(NamedTuple):
    place: int
    """Its column's number between tabs or bars, or else where it starts in the line."""
    start: int
    end: int


class _Halves(NamedTuple):
    left: str
    right: str


def _delimited(line: str) -> bool:
    return "\t" in line or "|" in line


def _cells(line: str) -> list[_Cell]:
    if not _delimited(line):
        return [_Cell(m.start(), m.start(), m.end()) for m in _SPACED_CELL.finditer(line)]
    cells = enumerate(re.finditer(r"(?:^|(?<=[\t|]))[^\t|]*", line))
    return [_Cell(place, m.start(), m.end()) for place, m in cells if m[0].strip()]


def _gutter(lines: list[str]) -> int | None:
    """The leftmost place but the margin where attributes, or a list of equipment, start."""
    weights: Counter[int] = Counter()
    for line in lines:
        if len(line) > _LONGEST_LINE or _OURS.match(line) or not re.search(r"  |[\t|]", line):
            continue
        scores = len(ATTRIBUTE_SCORE.findall(line))
        for cell in _cells(line)[1:] if scores < _MOST_COLUMNS else ():
            title, colon, _ = line[cell.start : cell.end].partition(":")
            if _HEADING.match(line, cell.start):
                weights[cell.place] += 1
            elif colon and LABELS.get(plain_words(title)) in EQUIPMENT_LABELS and scores:
                weights[cell.place] += 2
    near = range(_SLACK + 1)
    return min((at for at in weights if sum(weights[at + n] for n in near) > 1), default=None)


def _has_skill_table(lines: list[str]) -> bool:
    """Its column of attributes, with totals after it, only looks like the sheet's second column."""
    tidied = [" ".join(line.split()).strip("| ") for line in lines if len(line) < _LONGEST_LINE]
    context = skill_table.Context(scored=frozenset(ATTRIBUTE_NAMES.values()))
    rows = sum(bool(skill_table.row_at(line, 0, context)) for line in tidied)
    return rows > 1 or any("attribute" in skill_table.header(line) for line in tidied)


def _halves(line: str, gutter: int) -> _Halves | None:
    """None if the line runs across the gutter."""
    if len(line) > _LONGEST_LINE or _OURS.match(line):
        return None
    slack = 0 if _delimited(line) or gutter <= _SLACK else _SLACK
    for cell in _cells(line):
        worded = re.match(r"[ *_(]*[^\W\d]", line[cell.start : cell.end])
        if cell.place >= gutter - slack and (worded or not line[: cell.start].strip()):
            return _Halves(line[: cell.start], line[cell.start :])
        if not _delimited(line) and cell.end > gutter:
            return None
    return _Halves(line, "")


def _attributes(text: str) -> set[str]:
    found = ATTRIBUTE_SCORE.finditer(re.sub(r"[*_\s]+", " ", text))
    return {ATTRIBUTE_NAMES[score["name"].lower()] for score in found} - {"Charm"}


def _panels(rows: list[_Halves]) -> Iterator[list[_Halves]]:
    """The stretches in which the left column is read to its end before the right."""
    lefts, rights = (_attributes(" ; ".join(side)) for side in zip(*rows, strict=True))
    two_characters = len(lefts & rights) > 2
    panel: list[_Halves] = []
    seen: set[tuple[int, str]] = set()
    for row in rows:
        here = {(side, name) for side in (0, 1) for name in _attributes(row[side])}
        if here & seen:
            cut = len(panel)
            while not re.search(r"\d", "".join(panel[cut - 1])):  # Names go with what follows.
                cut -= 1
            yield panel[:cut]
            panel, seen = panel[cut:], set()
        panel.append(row)
        seen |= here
        if not two_characters and not "".join(row).strip():
            yield panel
            panel, seen = [], set()
    yield panel


def unfolded(lines: list[str], columns: int = _MOST_COLUMNS) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it stood beside another."""
    gutter = _gutter(lines) if columns > 1 else None
    if gutter is not None and _has_skill_table(lines):
        gutter = None
    if gutter is None:
        yield from ((line, False) for line in lines)
        return
    split = ((line, _halves(line, gutter)) for line in lines)
    for parted, group in groupby(split, key=lambda pair: pair[1] is not None):
        pairs = list(group)
        if not parted:
            yield from ((line, False) for line, _ in pairs)
            continue
        for panel in _panels([halves for _, halves in pairs if halves]):
            right = [row.right for row in panel if row.right]
            if not any(map(_attributes, (text for row in panel for text in row))):
                yield from ((row.left + row.right, False) for row in panel)
                continue
            left = [row.left for row in panel if row.left.strip(" \t|") or not row.right]
            yield from ((line, bool(right)) for line in left)
            yield from ((line, True) for line, _ in unfolded(right, columns - 1))
            if right and not "".join(panel[-1]).strip():
                yield "", False
