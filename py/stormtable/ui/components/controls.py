"""The buttons of the fight screen. `key` is the one that presses it on a keyboard."""

from stormtable.game.core.commands import Move
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Element, Node


def _finish(
    element: Element, label: Node, style: str, note: Node, key: str, on: bool | None
) -> Node:
    pressed = None if on is None else str(on).lower()
    element = element(data_key=key or None, aria_pressed=pressed) if key or pressed else element
    return w.labelled(element, label, style, note)


def step(
    label: Node,
    move: Move,
    style: str = "",
    note: Node = None,
    key: str = "",
    on: bool | None = None,
) -> Node:
    """Makes a move. With `on`, it shows a choice that is made or not."""
    element = w.carrying(move)
    return _finish(element, label, style, note, key, on)


def does(
    label: Node,
    action: str,
    argument: str = "",
    style: str = "",
    note: Node = None,
    key: str = "",
    on: bool | None = None,
) -> Node:
    """Calls `do_<action>` of the view."""
    element = h.button(type="button", data_do=action, data_arg=argument)
    return _finish(element, label, style, note, key, on)


def opens(label: Node, panel: str, style: str = "", note: Node = None, key: str = "") -> Node:
    return does(label, "panel", panel, style, note, key)


def panel(title: Node, *parts: Node) -> Node:
    """Takes the place of the action until it is closed."""
    return [
        h.div(class_="turn-head")[h.h2[title], opens("Close", "", "quiet", key="Escape")],
        parts,
    ]


def group(title: str, *buttons: Node, style: str = "") -> Node:
    inner = h.html(buttons)
    element = h.div(class_=f"choices {style}", role="group", aria_label=title)
    return element[h.h3[title], inner] if inner else None
