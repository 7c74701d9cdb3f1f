"""`#aid`: the DN of first aid."""

from stormtable.calculators.calculator import SHOCK, Calculator, Outputs
from stormtable.formats.fields import Draft, FieldList, Flag, Number, draft_of
from stormtable.game.core.limits import MOST_DAMAGE
from stormtable.rules.d20.aid import first_aid_dn
from stormtable.rules.d20.damage import Health

_PATIENT: FieldList = (SHOCK, Number("wounds", 0, MOST_DAMAGE), Flag("k"), Flag("knocked-out"))
"""The link's fields, in the same order as the fields of `Health`."""


def read(draft: Draft) -> Health:
    return Health(*(field(draft) for field in _PATIENT))


def write(health: Health) -> dict[str, str]:
    return draft_of(_PATIENT, (health.shock, health.wounds, health.k, health.knocked_out))


def outputs(health: Health) -> Outputs:
    return {"dn": str(first_aid_dn(health) or "none")}


CALCULATOR = Calculator("aid", _PATIENT, ("dn",), lambda draft: outputs(read(draft)))
