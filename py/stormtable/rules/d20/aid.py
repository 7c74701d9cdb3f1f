"""The difficulty of first aid."""

from stormtable.rules.d20.damage import Health

SHOCK_DN = 8
KNOCKOUT_DN = 10
WOUND_DNS = {1: 12, 2: 13, 3: 15, 4: 18}


def first_aid_dn(health: Health) -> int | None:
    """The DN for the patient's worst injury. None if they are unhurt, or past help."""
    if health.wounds:
        return WOUND_DNS.get(health.wounds)
    if health.k or health.knocked_out:
        return KNOCKOUT_DN
    return SHOCK_DN if health.shock else None
