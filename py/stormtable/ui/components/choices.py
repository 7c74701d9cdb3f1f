"""A menu's choices as buttons."""

from functools import lru_cache

from stormtable.menus.model import Choice, Option
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Element, Markup, html

_REPEATS = {"modifier": "freely", "dice": "apart"}
"""The groups whose buttons people press several times in a row."""


def _drawn(element: Element, choice: Choice, style: str) -> Markup:
    """One that is disabled can still be pressed, and then gives its reason."""
    pressed = None if choice.is_selected is None else str(choice.is_selected).lower()
    element = element(data_choice=choice.id, aria_pressed=pressed)
    if choice.reason:
        return html(w.labelled(element(aria_disabled="true"), choice.label, "", choice.reason))
    element = element(data_repeats=_REPEATS.get(choice.group))
    style = f"{choice.prominence} {style}".strip()
    return html(w.labelled(element(data_key=choice.key or None), choice.label, style, choice.note))


@lru_cache(maxsize=512)
def button(choice: Choice) -> Markup:
    """For a view that answers `do_choose`."""
    return _drawn(h.button(type="button", data_do="choose", data_arg=choice.id), choice, "")


def move_button(option: Option, style: str = "") -> Markup:
    """For a form or a sheet, whose buttons carry their moves."""
    return _drawn(w.carrying(option.move), option.choice, style)


def bare_button(option: Option) -> Element:
    """For a place that has no room for a note or a reason, and supplies its own content."""
    reason = option.choice.reason or None
    return w.carrying(option.move)(
        data_choice=option.choice.id, aria_disabled=reason and "true", title=reason
    )
