"""The fields around the dice tray, which the table's actions and the scratches both have."""

import re

from stormtable.calculators.calculator import LOWEST
from stormtable.formats.fields import Draft, Number, Text, whole_number
from stormtable.rules.errors import Malformed
from stormtable.rules.pool.sets import Set, read_sets

DIE, SETS = Text("die"), Text("real-sets")
EXTRA = Number("extra", LOWEST, -LOWEST, 3)
_MOST_TYPED_FACES = 100


def typed_faces(draft: Draft) -> tuple[int, ...]:
    """A 0 is left for the rules to judge: it is a d10's ten, and no face of a d20."""
    texts = re.split(r"[\s,;.]+", DIE(draft).strip(" ,;."))
    if texts == [""] or len(texts) > _MOST_TYPED_FACES:
        raise Malformed("type a face, or several with commas between them.", "die")
    return tuple(0 if text == "0" else whole_number(text, 1, 20, "die") for text in texts)


def typed_sets(draft: Draft) -> tuple[Set, ...] | None:
    """`3x8 2x5`, or `0` for no set. None if it is faces that were typed."""
    text = DIE(draft).strip()
    if text == "0":
        return ()
    return read_sets(text) if any(each.isalpha() or each in "×*" for each in text) else None
