"""Cuts a Markdown text into sections at its headings."""

import re
from typing import NamedTuple

from stormtable.formats.adventures.markdown import blocks_in

DEEPEST_LEVEL = 3
"""Deeper headings are part of the notes."""
_EMPHASIS = re.compile(r"[*`]|(?<![^\W_])_+|_+(?![^\W_])")
_UNDERLINES = {"=": "#", "-": "##"}


class Line(NamedTuple):
    number: int
    text: str
    is_fenced: bool = False


class Notice(NamedTuple):
    """Something that the preview tells the gamemaster about a line of the file."""

    line: int
    text: str
    reason: str


class Section(NamedTuple):
    level: int
    """0 for what stands before the first heading."""
    heading: Line
    lines: list[Line]


def plain(text: str) -> str:
    """Without bold, italics and extra spaces."""
    return " ".join(_EMPHASIS.sub("", text).split())


def _is_closed(fence: str, last_line: str) -> bool:
    return last_line.strip().startswith(fence) and not last_line.strip().strip(fence[0])


def sections_in(text: str, notices: list[Notice]) -> list[Section]:
    texts = text.split("\n")
    tokens = blocks_in(text)
    marks = {each.markup for each in tokens if each.type == "heading_open"}
    fenced: set[int] = set()
    starts: list[tuple[int, int, int, str]] = [(0, 0, 0, "")]
    for at, token in enumerate(tokens):
        start, stop = token.map or (0, 0)
        if token.type == "fence":
            fenced.update(range(start, stop))
            if token.level == 0 and (
                stop - start < 2 or not _is_closed(token.markup, texts[stop - 1])
            ):
                reason = "This code block is never closed, so all that follows it is kept as notes."
                notices.append(Notice(start + 1, texts[start], reason))
                fenced.update(range(start, len(texts) + 1))
                texts.append(token.markup)
        elif token.type == "heading_open" and token.level == 0:
            # Among headings that start with #, a row of dashes under a line is meant as a rule.
            is_a_rule = _UNDERLINES.get(token.markup) in marks
            level, title = int(token.tag[1]), plain(tokens[at + 1].content)
            if level <= DEEPEST_LEVEL and not is_a_rule:
                starts.append((start, stop, level, title))
    lines = [Line(at + 1, each.rstrip(), at in fenced) for at, each in enumerate(texts)]
    ends = [start for start, *_ in starts[1:]] + [len(lines)]
    return [
        Section(level, Line(start + 1, title), lines[stop:end])
        for (start, stop, level, title), end in zip(starts, ends, strict=True)
    ]


def as_notes(lines: list[Line]) -> str:
    """The lines as one text, with no more than one blank line in a row."""
    kept: list[str] = []
    for line in lines:
        if line.text or line.is_fenced or (kept and kept[-1]):
            kept.append(line.text)
    return "\n".join(kept).rstrip()
