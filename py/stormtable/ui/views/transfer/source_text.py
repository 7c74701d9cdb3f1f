"""The text that a character was read from, with what was taken marked."""

from stormtable.formats.sheets.accounting import Stretch
from stormtable.ui import markup as h
from stormtable.ui.markup import Element, Node

_TAKEN = Element('<span class="taken">', "</span>")
_UNUSED = Element("<mark>", '<span class="sr"> (not used)</span></mark>')


def source_text(source: tuple[Stretch, ...]) -> Node:
    marks = {"taken": _TAKEN, "unused": _UNUSED}
    return (
        bool(source)
        and h.div(class_="source")[
            h.p(class_="hint")[
                "The text, without its markup. ",
                _TAKEN["This was taken"],
                ", and ",
                h.span(class_="unused")["a number like this"],
                " was not.",
            ],
            h.pre[(marks[use][text] if use else text for text, use in source)],
        ]
    )
