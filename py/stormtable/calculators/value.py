"""`#value`: from a measure to its value, or back."""

import re
from fractions import Fraction

from stormtable.calculators.calculator import Calculator, Outputs
from stormtable.formats.fields import Draft, Field, MaybeNumber, OneOf
from stormtable.rules import values
from stormtable.rules.errors import Malformed, quoted

_DECIMAL = r"(?:(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]*)?|\.[0-9]+)"
_SUM = re.compile(rf"[+-]?\s*{_DECIMAL}(?:\s*[+-]\s*{_DECIMAL})*")


class Measure(Field[str]):
    """A decimal number or a sum of them, held as text so that no digit is lost."""

    def parse(self, text: str) -> str:
        text = text.replace("−", "-")
        if not _SUM.fullmatch(text):
            raise Malformed(f"{quoted(text)} is not a number like 2.5 or 1400.", self.name)
        return re.sub(r"[\s,]", "", text)

    def amount(self, draft: Draft) -> Fraction | None:
        terms = re.findall(r"[+-]?[0-9.]+", self(draft))
        return sum(map(Fraction, terms), Fraction()) if terms else None


class Unit(OneOf[str]):
    def parse(self, text: str) -> str:
        """Also in the singular, and as Americans spell it."""
        word = text.lower().replace("meter", "metre").replace("foot", "feet")
        return super().parse(next((u for u in (word, f"{word}s") if u in self.options), text))


MEASURE, UNIT = Measure("measure", ""), Unit("unit", ("none", *values.UNITS))
VALUE = MaybeNumber("value", 0, values.HIGHEST_VALUE)


def outputs(draft: Draft) -> Outputs:
    measure, value, unit = MEASURE.amount(draft), VALUE(draft), UNIT(draft)
    adds = values.UNITS.get(unit, 0)
    if measure is not None and value is not None:
        raise Malformed("give a measure or a value, not both.", "value")
    if measure is not None:
        return {"value": str(values.value_of(measure) + adds)}
    if value is None:
        return {}
    if not 0 <= value - adds <= values.HIGHEST_VALUE:
        raise Malformed(f"in {unit}, a value of {value} is off the chart. Choose another.", "unit")
    return {"measure": values.written(values.measure_of(value - adds))}


CALCULATOR = Calculator("value", (MEASURE, UNIT, VALUE), ("value", "measure"), outputs)
