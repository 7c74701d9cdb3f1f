"""Who is looking at the table: the gamemaster, or a player at a seat."""

from typing import NamedTuple


class Viewer(NamedTuple):
    is_gamemaster: bool
    hero: str = ""
    """The hero of a player's seat. A seat without one only watches."""


GAMEMASTER_VIEW = Viewer(is_gamemaster=True)
PUBLIC_VIEW = Viewer(is_gamemaster=False)


def player_of(hero: str) -> Viewer:
    return Viewer(is_gamemaster=False, hero=hero)
