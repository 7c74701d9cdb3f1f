"""A refusal as the page words it."""

from stormtable.rules.errors import Refusal
from stormtable.ui import markup as h
from stormtable.ui.components.bidi import isolated
from stormtable.ui.markup import Node

_TYPED_IN = {
    **dict.fromkeys(("dice", "up", "possibility", "card", "torg"), "die"),
    "sets": "real-sets",
}


def of_a_throw(refusal: Refusal) -> Refusal:
    """The rules name the die that they refuse. On the page its face came from the tray."""
    return type(refusal)(refusal.cause, _TYPED_IN.get(refusal.field, refusal.field))


def worded(refusal: Refusal) -> Node:
    """`static/page/messages.js` puts the field's label for its name, or nothing if it is hidden."""
    if not refusal.field:
        return isolated(str(refusal))
    name = str(refusal).removesuffix(refusal.cause)
    return h.span(data_field=refusal.field)[name], isolated(refusal.cause)
