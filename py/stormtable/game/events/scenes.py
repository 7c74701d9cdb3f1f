"""Events of adventures, scenes, people and calls for rolls."""

from typing import NamedTuple

from stormtable.game.core.own_kind import compare_by_kind
from stormtable.game.events.parts import Mention
from stormtable.rules.attitudes import Attitude


class AdventureImported(NamedTuple):
    title: str
    scenes: int
    is_an_update: bool


class AdventureRemoved(NamedTuple):
    title: str


class SceneSaved(NamedTuple):
    title: str


class SceneRemoved(NamedTuple):
    title: str


class PersonMet(NamedTuple):
    name: str


class AttitudeChanged(NamedTuple):
    name: str
    attitude: Attitude


class RollCalled(NamedTuple):
    """A DN that is hidden from the players is left out."""

    skill: str
    heroes: tuple[Mention, ...]
    dn: int | None
    is_secret: bool = False


class TextShown(NamedTuple):
    pass


ScenesEvent = (
    AdventureImported
    | AdventureRemoved
    | SceneSaved
    | SceneRemoved
    | PersonMet
    | AttitudeChanged
    | RollCalled
    | TextShown
)
compare_by_kind(ScenesEvent)
