"""The field with which a house ruling is chosen."""

from functools import cache

from stormtable.rules.rulings import RULINGS
from stormtable.ui import markup as h
from stormtable.ui.markup import Markup


@cache
def ruling_field(view: str, name: str) -> Markup:
    ruling, reason_id = RULINGS[name], f"{view}-why-{name}"
    options = (
        h.option(value=value)[label, " (default)" if value == ruling.default else ""]
        for value, label in ruling.choices.items()
    )
    return h.div(class_="ruling", id=f"{view}-ruling-{name}")[
        h.label[ruling.title, h.select(name=name, aria_describedby=reason_id)[options]],
        h.p(class_="hint", id=reason_id)[ruling.reason],
    ]
