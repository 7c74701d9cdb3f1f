"""Events of a fight, apart from its dice and blows."""

from typing import Literal, NamedTuple

from stormtable.game.core.own_kind import compare_by_kind
from stormtable.game.events.parts import Mention
from stormtable.rules.d20.conflict import Side
from stormtable.rules.pool.threat import Range


class FightBegan(NamedTuple):
    name: str


class FightReset(NamedTuple):
    name: str


class FightEnded(NamedTuple):
    name: str
    rounds: int


class FoesCleared(NamedTuple):
    """The foes left the table. `filed` went to the bestiary, which had no room for `kept`."""

    filed: tuple[str, ...]
    kept: tuple[str, ...]


class JoinedSide(NamedTuple):
    side: Side
    is_hidden: bool = False


class PresenceChanged(NamedTuple):
    presence: Literal["present", "hidden", "fled"]


class DefencesShown(NamedTuple):
    on: bool


class DramaticSet(NamedTuple):
    on: bool


class ActionUsed(NamedTuple):
    on: Literal["nothing", "aiming", "standing up"]


class SidePassed(NamedTuple):
    side: Side


class CouldNotAct(NamedTuple):
    reason: str


class MobAttacked(NamedTuple):
    mob: Mention
    hit: tuple[Mention, ...]
    attackers: int


class MobHeldBack(NamedTuple):
    mob: Mention


class CoverTaken(NamedTuple):
    cover: int


class RangeSet(NamedTuple):
    range: Range


FightEvent = (
    FightBegan
    | FightReset
    | FightEnded
    | FoesCleared
    | JoinedSide
    | PresenceChanged
    | DefencesShown
    | DramaticSet
    | ActionUsed
    | SidePassed
    | CouldNotAct
    | MobAttacked
    | MobHeldBack
    | CoverTaken
    | RangeSet
)
compare_by_kind(FightEvent)
