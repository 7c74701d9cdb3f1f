"""Events of the table itself: its place, its rulings and its settings."""

from typing import NamedTuple

from stormtable.game.core.own_kind import compare_by_kind
from stormtable.game.events.parts import FactChange
from stormtable.rules.d20.options import Edge
from stormtable.rules.skills import System


class PlaceChanged(NamedTuple):
    description: str


class StormShifted(NamedTuple):
    cant: int
    is_random: bool = False


class StormHeld(NamedTuple):
    """A shift at random came out at the same Cant."""

    cant: int


class CantChanged(NamedTuple):
    """What a new place or ruling does to the Cant's numbers."""

    changes: tuple[FactChange, ...]


class RulingChanged(NamedTuple):
    name: str
    choice: str


class CombatOptionChanged(NamedTuple):
    name: str
    edge: Edge


class TableRenamed(NamedTuple):
    name: str


class SystemChosen(NamedTuple):
    system: System


class CosmAdded(NamedTuple):
    name: str
    cant: int


class CosmEdited(NamedTuple):
    name: str
    changes: tuple[FactChange, ...]


class CosmRemoved(NamedTuple):
    name: str


class SetupAdopted(NamedTuple):
    changes: tuple[FactChange, ...]


TableEvent = (
    PlaceChanged
    | StormShifted
    | StormHeld
    | CantChanged
    | RulingChanged
    | CombatOptionChanged
    | TableRenamed
    | SystemChosen
    | CosmAdded
    | CosmEdited
    | CosmRemoved
    | SetupAdopted
)
compare_by_kind(TableEvent)
