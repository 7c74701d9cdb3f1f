"""The gamemaster's notes, drawn from their Markdown."""

from functools import lru_cache
from typing import TYPE_CHECKING

from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.markup import Markup, Node, html

if TYPE_CHECKING:
    from stormtable.formats.adventures.markdown import Passage


@lru_cache(maxsize=16)
def passages_of(notes: str) -> tuple["Passage", ...]:
    if not notes:
        return ()
    from stormtable.formats.adventures.markdown import passages_in  # Late: few pages need it.

    return tuple(passages_in(notes))


@lru_cache(maxsize=16)
def plain_notes(notes: str) -> Markup:
    return h.div(class_="prose")[(Markup(each.html) for each in passages_of(notes))]


def _with_its_button(at: int, passage: "Passage", shown_text: str) -> Node:
    if not passage.aloud:
        return Markup(passage.html)
    is_shown = passage.aloud == shown_text
    label = "Shown to the players" if is_shown else "Show to the players"
    button = c.does(label, "show-passage", str(at), on=is_shown)
    return h.div(class_="aloud")[Markup(passage.html), button]


@lru_cache(maxsize=8)
def notes_to_play_from(notes: str, shown_text: str) -> Markup:
    """Each text to read aloud has a button that calls the view's `do_show_passage`."""
    passages = enumerate(passages_of(notes))
    return html(h.div(class_="prose")[(_with_its_button(*each, shown_text) for each in passages)])
