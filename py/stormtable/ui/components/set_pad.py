"""A pad on which one tap enters a real pool's set. "Several sets" gathers them first."""

from typing import Protocol

from stormtable.formats.fields import Draft
from stormtable.rules.pool.sets import LEAST_WIDTH, Set, read_sets
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.markup import Node

FIELDS = ("narrowest", "several")
"""In the view's draft, by its `do_pad`: the least width on show, and the sets gathered so far."""
_WIDTHS_SHOWN = 2
_OFF = "off"


class Entering(Protocol):
    def __call__(self, label: str, sets: tuple[Set, ...], style: str = "", key: str = "") -> Node:
        """A button that enters these sets."""


def pad(count: int, sides: int, actions: int, draft: Draft, entering: Entering, roll: Node) -> Node:
    """Each action needs a set of its own, so with more than one the pad gathers them."""
    several = draft.get("several", "none" if actions > 1 else _OFF).removeprefix(_OFF)
    chosen = read_sets(several) if several else ()
    narrowest = int(draft.get("narrowest") or LEAST_WIDTH)

    def button(each: Set) -> Node:
        others = tuple(other for other in chosen if other.height != each.height)
        if each.width + sum(other.width for other in others) > count:
            return h.span
        style = "odd" if each.width % 2 else ""
        if not several:
            return entering(str(each), (each,), style)
        text = " ".join(map(str, others if each in chosen else (*others, each))) or "none"
        return c.does(str(each), "pad", f"several:{text}", style, on=each in chosen)

    first_not_shown = narrowest + _WIDTHS_SHOWN
    following = LEAST_WIDTH if first_not_shown > count else first_not_shown
    widths = range(narrowest, min(first_not_shown, count + 1))
    return h.div(class_="set-pad")[
        h.div(class_=f"sets d{sides}s", role="group", aria_label="The set that you rolled")[
            (button(Set(width, height)) for width in widths for height in range(1, sides + 1))
        ],
        h.div(class_="beside")[
            entering("No set", (), key="z"),
            bool(several or count >= 2 * LEAST_WIDTH)
            and c.does(
                "Several sets", "pad", f"several:{_OFF if several else 'none'}", on=bool(several)
            ),
            count >= LEAST_WIDTH + _WIDTHS_SHOWN
            and c.does(
                f"Sets of {following} or {following + 1}",
                "pad",
                f"narrowest:{following}",
            ),
            entering("Use these sets", chosen, "primary") if chosen else roll,
        ],
    ]
