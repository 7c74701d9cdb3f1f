"""Events of the bestiary, which only the gamemaster sees."""

from typing import NamedTuple


class FoeFiled(NamedTuple):
    name: str
    is_new: bool = True


class FiledFoeUpdated(NamedTuple):
    old_name: str
    name: str


class FoeForgotten(NamedTuple):
    name: str


BestiaryEvent = FoeFiled | FiledFoeUpdated | FoeForgotten
