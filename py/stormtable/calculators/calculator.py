"""What a calculator is, and the fields that several of them have."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from stormtable.formats import links
from stormtable.formats.fields import (
    Draft,
    Field,
    FieldList,
    Flag,
    MaybeChoice,
    Number,
    OneOf,
    by_name,
)
from stormtable.game.core.limits import MOST_DAMAGE
from stormtable.rules.cant import CANTS, DEFAULT_CANT
from stormtable.rules.d20.charts import MOST_ACTIONS
from stormtable.rules.reality import Contradiction
from stormtable.rules.rulings import DEFAULT_RULINGS, RULINGS, Rulings

Outputs = dict[str, str]
"""Each answer's `data-value`, by name. One that cannot be given yet is left out."""

LOWEST, HIGHEST = -99, 199
"""The range of values, difficulties and result points."""

CANT = Number("cant", min(CANTS), max(CANTS), DEFAULT_CANT)
HIGH_LORD, COUNTERED = Flag("high-lord"), Flag("countered")
CONTRADICTION = MaybeChoice[Contradiction]("contradiction", ("none", "one", "four"))
ACTIONS = Number("actions", 1, MOST_ACTIONS, 1)
SHOCK = Number("shock", 0, MOST_DAMAGE)
OWN, CARDS = Flag("own", default=True), Number("cards", 0, 20)


def _ruling_field(name: str) -> Field[Any]:
    ruling = RULINGS[name]
    if "0" in ruling.choices:  # A range of numbers, so a sum will do too.
        return Number(name, 0, len(ruling.choices) - 1, int(ruling.default))
    return OneOf(name, tuple(sorted(ruling.choices, key=lambda each: each != ruling.default)))


RULING_FIELDS = by_name(map(_ruling_field, RULINGS))


def rulings_in(draft: Draft) -> Rulings:
    rulings = DEFAULT_RULINGS
    for name in RULING_FIELDS.keys() & draft.keys():
        rulings = rulings.having(name, str(RULING_FIELDS[name](draft)))
    return rulings


def commas(items: Iterable[object]) -> str:
    return ",".join(map(str, items))


def as_outputs(answers: Mapping[str, object]) -> Outputs:
    return {
        name: ("yes" if value else "no") if isinstance(value, bool) else str(value)
        for name, value in answers.items()
        if value is not None
    }


class Calculator(NamedTuple):
    name: str
    own_fields: FieldList
    outputs: tuple[str, ...]
    """The names of the outputs that are on the page even before they have a value."""
    work_out: Callable[[Draft], Outputs]

    @property
    def fields(self) -> dict[str, Field[Any]]:
        return by_name(self.own_fields) | RULING_FIELDS

    def check(self, draft: Draft) -> None:
        """Refuses any bad field, even one that this answer would not read."""
        fields = self.fields
        for name in draft:
            if name in fields:
                fields[name](draft)

    def answer(self, draft: Draft) -> Outputs:
        self.check(draft)
        return self.work_out(draft)

    def link(self, draft: Draft) -> str:
        return links.write(self.name, draft, self.fields)
