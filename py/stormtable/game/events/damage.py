"""Events of blows, injuries and healing."""

from typing import Literal, NamedTuple

from stormtable.game.core.own_kind import compare_by_kind
from stormtable.game.events.parts import Injuries
from stormtable.rules.d20.damage import Blow
from stormtable.rules.pool.damage import Damage

Recovery = Literal[
    "rest", "waking", "bleeding", "inspiration", "healed shock", "healed wound", "recovery roll"
]


class BlowFaced(NamedTuple):
    blow: Blow
    instead_of: Blow | None = None


class BlowTaken(NamedTuple):
    blow: Blow | None
    pool_blow: Damage | None
    now: Injuries | None
    was_standing: bool = True
    is_fatigue: bool = False


class BlowDropped(NamedTuple):
    why: Literal["by hand", "departure", "card"]


class InteractionSuffered(NamedTuple):
    effect: str


class Recovered(NamedTuple):
    how: Recovery
    now: Injuries


class FirstAidGiven(NamedTuple):
    """First aid was applied. If `now` is None, it changed nothing."""

    now: Injuries | None
    bleeding: Literal["", "stops", "goes on"] = ""


class StillBleeding(NamedTuple):
    pass


class FateDecided(NamedTuple):
    dies: bool


DamageEvent = (
    BlowFaced
    | BlowTaken
    | BlowDropped
    | InteractionSuffered
    | Recovered
    | FirstAidGiven
    | StillBleeding
    | FateDecided
)
compare_by_kind(DamageEvent)
