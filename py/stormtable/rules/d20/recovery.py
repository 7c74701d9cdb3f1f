"""What time and care do to d20 damage."""

from typing import NamedTuple

from stormtable.rules.d20.damage import DEADLY_WOUNDS, MORTAL_WOUNDS, Blow, Health
from stormtable.rules.reality import ROUND_SECONDS
from stormtable.rules.rulings import Rulings

MINUTE = 60
K_SECONDS = 30 * MINUTE
DAY = 24 * 60 * MINUTE


class Mending(NamedTuple):
    """The timers that run on a character's damage, in seconds."""

    shock: int = 0
    """The time since a point of shock last wore off."""
    knocked_out: int = 0
    k: int = 0
    dead: int = 0
    """The time since the deadly wound. It stops counting once first aid is too late."""
    stanched: bool = False
    """A mortal wound has stopped bleeding."""
    next_recovery: int = 0
    """The time until another recovery roll may be tried."""
    next_aid: int = 0
    """The time until first aid that failed outside a fight may be tried again."""


def bleeds(health: Health, mending: Mending) -> bool:
    return health.wounds == MORTAL_WOUNDS and not mending.stanched


def can_be_saved(health: Health, mending: Mending) -> bool:
    """Whether first aid can still take back a fourth wound."""
    return health.wounds == DEADLY_WOUNDS and mending.dead <= ROUND_SECONDS


def after_blow(before: Health, after: Health, blow: Blow, mending: Mending) -> Mending:
    """The timers after a blow, which restarts those of each kind of damage that it deals."""
    if blow.knockout != "none":
        mending = mending._replace(k=0, knocked_out=0)
    if blow.wounds:
        mending = mending._replace(
            next_aid=0, stanched=False, dead=(mending.dead if before.dead else 0)
        )
    return mending if before.shock or not after.shock else mending._replace(shock=0)


def after_time(
    health: Health, mending: Mending, toughness: int, seconds: int
) -> tuple[Health, Mending]:
    mending = mending._replace(
        next_recovery=max(0, mending.next_recovery - seconds),
        next_aid=max(0, mending.next_aid - seconds),
    )
    if health.dead:
        return health, mending._replace(dead=min(mending.dead + seconds, MINUTE))
    shock, rested = health.shock, 0
    if bleeds(health, mending):  # It stops at Toughness, where the gamemaster has the word.
        shock = max(shock, min(toughness, shock + seconds // ROUND_SECONDS))
    elif shock:
        gone, rested = divmod(mending.shock + seconds, MINUTE)
        shock = max(0, shock - gone)
    out, k = mending.knocked_out + seconds, mending.k + seconds
    health = health._replace(
        shock=shock, knocked_out=health.knocked_out and out < MINUTE, k=health.k and k < K_SECONDS
    )
    return health, mending._replace(
        shock=rested if shock else 0,
        knocked_out=(out if health.knocked_out else 0),
        k=(k if health.k else 0),
        dead=0,
    )


def wait_after_failed_aid(health: Health, mending: Mending, rulings: Rulings) -> int:
    """Seconds until the next try. It is one round if the patient is bleeding or has just died."""
    if bleeds(health, mending) or health.dead:
        return ROUND_SECONDS
    return int(rulings.of("aid-retry")) * MINUTE


def revived(health: Health) -> Health:
    """The health without any shock, K or knockout."""
    return health._replace(shock=0, k=False, knocked_out=False)


def after_first_aid(health: Health, mending: Mending, in_a_fight: bool) -> tuple[Health, Mending]:
    if health.dead:
        saved = health._replace(wounds=MORTAL_WOUNDS) if can_be_saved(health, mending) else health
        return saved, mending._replace(stanched=False)
    mending = mending._replace(stanched=health.wounds == MORTAL_WOUNDS)
    return health if in_a_fight else revived(health), mending
