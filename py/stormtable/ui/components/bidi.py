"""Keeps a right-to-left name from reordering the words and numbers around it."""

import re

from stormtable.ui import markup as h
from stormtable.ui.markup import Node

_LETTER = (
    r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\U00010800-\U00010fff\U0001e800-\U0001efff"
    r"\u200f\u202a-\u202e\u2066-\u2068]"
)
"""Of a right-to-left script, or a mark that sets the direction."""
_RUN = re.compile(rf"({_LETTER}(?:[ '’\u200c\u200d-]?{_LETTER})*)")


def isolated(text: str) -> Node:
    parts = _RUN.split(text)
    return [h.bdi[part] if at % 2 else part for at, part in enumerate(parts)]


def isolated_name(name: str) -> Node:
    return h.bdi[name] if _RUN.search(name) else name
