"""A line of the log."""

from functools import lru_cache

from stormtable.game.core.state import NOTE, Entry
from stormtable.ui import markup as h
from stormtable.ui.components.bidi import isolated, isolated_name
from stormtable.ui.markup import Markup, html

_DICE = {"app": "app's dice", "entered": "real dice"}


@lru_cache(maxsize=256)
def log_line(number: int, entry: Entry, when: str = "", says_whose_dice: bool = False) -> Markup:
    is_note = entry.about == NOTE
    name = "Note" if is_note else entry.name
    dice = says_whose_dice and entry.dice and (" ", h.small(class_="tag")[_DICE[entry.dice]])
    text = (name and h.b[isolated_name(name), ": "], isolated(entry.text), dice)
    return html(
        h.li(id=f"entry-{number}", class_="own-note" if is_note else None)[
            when and h.time[when],
            h.s[text, h.span(class_="sr")[" (undone)"]] if entry.undone else h.span[text],
            h.b(class_="amount")[f"{entry.amount:+}"] if entry.amount else None,
        ]
    )
