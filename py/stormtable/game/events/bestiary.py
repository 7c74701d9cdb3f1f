"""Events of the bestiary, which only the gamemaster sees."""

from typing import NamedTuple

from stormtable.game.core.own_kind import compare_by_kind


class FoeFiled(NamedTuple):
    name: str
    is_new: bool = True


class FiledFoeUpdated(NamedTuple):
    old_name: str
    name: str


class FoeForgotten(NamedTuple):
    name: str


BestiaryEvent = FoeFiled | FiledFoeUpdated | FoeForgotten
compare_by_kind(BestiaryEvent)
