"""Events of the dice, in both systems."""

from typing import Literal, NamedTuple

from stormtable.game.core.own_kind import compare_by_kind
from stormtable.game.events.parts import Attempted, Deed, Mention
from stormtable.rules.d20.dice import Thrown
from stormtable.rules.d20.roll import Outcome
from stormtable.rules.pool.damage import Damage
from stormtable.rules.pool.roll import Dice
from stormtable.rules.pool.sets import Set
from stormtable.rules.pool.threat import Threat

Correction = Literal["", "targets", "numbers", "plan"]
"""What was changed after the dice fell."""


class D20Rolled(NamedTuple):
    """The state of a d20 roll. If there is no outcome, a die is still to be rolled."""

    attempted: Attempted
    dice: tuple[Thrown, ...]
    outcome: Outcome | None
    value: int | None = None
    modifier: int = 0
    disconnects: bool = False
    is_swallowed: bool = False
    card: str = ""
    boost: int = 0
    is_by_hand: bool = False
    corrected: Correction = ""


class DamageBoosted(NamedTuple):
    amount: int


class PoolRolled(NamedTuple):
    attempted: Attempted
    dice: Dice
    sets: tuple[Set, ...] | None
    successes: int | None
    actions: int = 1
    difficulty: int = 1
    """0 if it is hidden. Then `successes` tells only whether any set was rolled."""
    is_below_threat: bool = False
    against: tuple[Set, ...] | None = None
    disconnects: bool = False
    is_by_hand: bool = False
    corrected: Correction = ""


class RollClosed(NamedTuple):
    attempted: Attempted
    how: Literal["cleared", "cleared but paid", "kept", "kept and paid", "target left"]


class HitNotDealt(NamedTuple):
    actor: Mention
    targets: tuple[Mention, ...]


class Declared(NamedTuple):
    deed: Deed | None
    defends: bool


class RollGivenUp(NamedTuple):
    pass


class SetHit(NamedTuple):
    set: Set
    attacker: Mention | None
    blow: Damage


class SetMissed(NamedTuple):
    """A set did not hit. If `target` is None, its target had left or fallen."""

    set: Set
    target: Mention | None
    threat: Threat | None = None


class SetSucceeded(NamedTuple):
    set: Set
    skill: str


class AttackStopped(NamedTuple):
    set: Set | None = None
    attacker: Mention | None = None
    defence: Set | None = None


class SetRedirected(NamedTuple):
    target: Mention


class BlowReassigned(NamedTuple):
    pass


class SetKeptToDefend(NamedTuple):
    set: Set


class SetsLost(NamedTuple):
    sets: tuple[Set, ...]
    why: Literal["out", "time"]


class Staggered(NamedTuple):
    set: Set
    left: Set | None


RollsEvent = (
    D20Rolled
    | DamageBoosted
    | PoolRolled
    | RollClosed
    | HitNotDealt
    | Declared
    | RollGivenUp
    | SetHit
    | SetMissed
    | SetSucceeded
    | AttackStopped
    | SetRedirected
    | BlowReassigned
    | SetKeptToDefend
    | SetsLost
    | Staggered
)
compare_by_kind(RollsEvent)
