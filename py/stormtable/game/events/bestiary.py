"""Events of the bestiary and the prepared encounters, which only the gamemaster sees."""

from typing import NamedTuple


class FoeFiled(NamedTuple):
    name: str
    is_new: bool = True


class FiledFoeUpdated(NamedTuple):
    old_name: str
    name: str


class FoeForgotten(NamedTuple):
    name: str


class EncounterSaved(NamedTuple):
    name: str
    foes: int


class EncounterRemoved(NamedTuple):
    name: str


BestiaryEvent = FoeFiled | FiledFoeUpdated | FoeForgotten | EncounterSaved | EncounterRemoved
