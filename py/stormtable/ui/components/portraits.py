"""A character's emblem, or the user's own picture of them. Either is one `em` square."""

from functools import lru_cache

from stormtable.game.characters.character import EMBLEMS, Character, Emblem
from stormtable.game.core.limits import is_picture
from stormtable.ui.markup import Markup, Node

_STROKES: dict[Emblem, str] = {
    "bolt": "M14 2L5 14h6l-1 8 9-12h-6z",
    "compass": "M12 1.5l2.5 8 8 2.5-8 2.5-2.5 8-2.5-8-8-2.5 8-2.5zM12 12h0"
    "M5 5l2 2M19 5l-2 2M5 19l2-2M19 19l-2-2",
    "feather": "M20 3C10 3 6 9 7 17c7 0 10-3 11-6l-3 0 4-2zM4 21L15 8",
    "flame": "M12 2c1 5 7 7 7 13a7 7 0 01-14 0c0-3 1-4 3-6l1 3c2-2 3-5 3-10z"
    "M12 22c-4-2-2-5 0-7 2 2 4 5 0 7",
    "leaf": "M12 2C3 9 4 18 12 19c8-1 9-10 0-17zM12 8v14M12 13l-3-3M12 16l4-4",
    "eye": "M2 13c5-8 15-8 20 0-5 7-15 7-20 0zM12 10a3 3 0 100 6 3 3 0 000-6M12 2v2M5 4l1 2"
    "M19 4l-1 2",
    "star": "M12 2l3 7 7 .5-5.5 5L18 22l-6-4-6 4 1.5-7.5L2 9.5 9 9z",
    "moon": "M11 3a9 9 0 1010 11A8 8 0 0111 3zM18 4v4M16 6h4",
    "sun": "M12 7a5 5 0 100 10 5 5 0 000-10zM12 1v3M12 20v3M1 12h3M20 12h3M4 4l2 2M18 18l2 2"
    "M4 20l2-2M18 6l2-2",
    "sword": "M21 3l-1 5-9 8-3-3 8-9zM5 11l8 8M9 15l-5 5M3 19l2 2",
    "tower": "M5 3h3v3h2.5V3h3v3H16V3h3v6l-2 2 1 10H6l1-10-2-2zM10 21v-4a2 2 0 014 0v4",
    "crown": "M3 7l5 5 4-8 4 8 5-5-2 11H5zM5 21h14",
    "key": "M8 3a5 5 0 100 10A5 5 0 008 3zM12 12l9 9M16 16l-3 3M19 19l-3 3M7 7h0",
    "anchor": "M12 2a2 2 0 100 4 2 2 0 000-4M12 6v16M8 10h8M6 15l-3-2c0 5 4 8 9 9 5-1 9-4 9-9l-3 2",
    "chip": "M6 6h12v12H6zM10 10h4v4h-4zM9 2v4M15 2v4M9 18v4M15 18v4M2 9h4M2 15h4M18 9h4M18 15h4",
    "claws": "M10 3C9 9 7 13 3 17M16 3c-1 8-4 14-9 18M21 7c-1 6-3 10-7 14",
    "mask": "M2 8c4-2 7 0 10 1 3-1 6-3 10-1 0 6-2 9-6 9l-4-2-4 2c-4 0-6-3-6-9zM6 11l3 2M18 11l-3 2",
    "skull": "M8 21v-3c-3-1-4-4-4-7a8 8 0 0116 0c0 3-1 6-4 7v3zM12 21v-3"
    "M9 11a1 1 0 100 2 1 1 0 000-2M15 11a1 1 0 100 2 1 1 0 000-2",
}


@lru_cache(maxsize=len(EMBLEMS))
def emblem(name: Emblem) -> Markup:
    return Markup(
        '<svg class="portrait" viewBox="-5 -5 34 34" aria-hidden="true">'
        f'<path d="{_STROKES[name]}"/></svg>'
    )


def likeness(name: Emblem, picture: str) -> Node:
    """It stands beside the name, so a screen reader skips it. Its colour is the accent's."""
    if picture and is_picture(picture):
        return Markup(f'<img class="portrait" alt="" src="{picture}">')
    return emblem(name)


def portrait(character: Character) -> Node:
    return likeness(character.shown_emblem, character.picture)
