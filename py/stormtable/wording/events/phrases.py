"""Phrases that events of several kinds share."""

from stormtable.game.core.secrecy import SHOCK_IN_QUARTERS, Reader, shock_in_quarters
from stormtable.game.events.parts import Injuries
from stormtable.rules.d20.damage import Blow
from stormtable.rules.pool.damage import Damage
from stormtable.rules.words import counted, listed

_KNOCKOUTS = {"K": "a K result", "O": "an O result", "K/O": "a K/O result", "KO": "a knockout"}

RISKS = {
    "none": "",
    "one": "a contradiction: rolling 1 disconnects",
    "four": "a contradiction: rolling 1 to 4 disconnects",
}


def by_someone(reader: Reader, text: str) -> str:
    """For what can also be done by someone whose sheet is not at this table."""
    return text if reader.subject.id else f"Someone {text}"


def blow(reader: Reader, d20: Blow | None, pool: Damage | None = None) -> str:
    """The players are not given the shock of a foe whose numbers they do not know."""
    is_exact = reader.knows_subjects_numbers
    points = (d20 or pool or Damage()).shock
    shock = f"{points} shock" if is_exact else "shock"
    parts = []
    if d20:
        if d20.wounds:
            parts.append(counted(d20.wounds, "wound"))
        if d20.knockdown:
            parts.append("a knockdown")
        if d20.knockout != "none":
            parts.append(_KNOCKOUTS[d20.knockout])
    if points:
        parts.append(shock)
    if pool and pool.killing:
        parts.append(f"{pool.killing} killing")
    return listed(parts) or "no damage"


def state(reader: Reader, now: Injuries) -> str:
    health, damage = now.damage, now.pool_damage or Damage()
    if reader.knows_subjects_numbers or not now.shock or (health and health.dead):
        return (health or damage).describe(now.knockout_at)
    if health:
        others = health._replace(shock=0, knocked_out=not now.is_standing)
        apart_from_shock = others.describe(None) if any(others) else ""
    else:
        apart_from_shock = Damage(0, damage.killing).describe(1) if damage.killing else ""
    shock = SHOCK_IN_QUARTERS[shock_in_quarters(now.shock, now.knockout_at)]
    return ", ".join(filter(None, (apart_from_shock, shock)))
