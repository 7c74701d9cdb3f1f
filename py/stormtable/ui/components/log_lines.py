"""A line of the log."""

from functools import lru_cache

from stormtable.ui import markup as h
from stormtable.ui.components.bidi import isolated, isolated_name
from stormtable.ui.markup import Markup, html
from stormtable.wording.events import Line

_DICE = {"app": "app's dice", "entered": "real dice"}


@lru_cache(maxsize=256)
def log_line(number: int, line: Line, when: str = "", says_whose_dice: bool = False) -> Markup:
    name = "Note" if line.is_note else line.name
    dice = says_whose_dice and line.dice and (" ", h.small(class_="tag")[_DICE[line.dice]])
    text = (name and h.b[isolated_name(name), ": "], isolated(line.text), dice)
    return html(
        h.li(id=f"entry-{number}", class_="own-note" if line.is_note else None)[
            when and h.time[when],
            h.s[text, h.span(class_="sr")[" (undone)"]] if line.undone else h.span[text],
            h.b(class_="amount")[f"{line.amount:+}"] if line.amount else None,
        ]
    )
