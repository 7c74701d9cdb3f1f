"""The value chart, which turns times, distances, weights and speeds into values, and back."""

from fractions import Fraction

from stormtable.rules.errors import Malformed, check_range

HIGHEST_VALUE = 100
_FIRST_MEASURES = (Fraction(1), Fraction(3, 2), Fraction(5, 2), Fraction(4), Fraction(6))

UNITS = {
    "seconds": 0,
    "minutes": 9,
    "hours": 18,
    "days": 25,
    "weeks": 29,
    "months": 32,
    "years": 38,
    "metres": 0,
    "feet": -3,
    "kilometres": 15,
    "miles": 16,
    "kilograms": 0,
    "pounds": -2,
    "tons": 15,
    "mph": 3,
    "kmh": 2,
}
"""What each unit adds to a value. The chart's own speed is metres a round."""


def measure_of(value: int) -> Fraction:
    """The largest measure that has this value."""
    tens, step = divmod(check_range(value, 0, HIGHEST_VALUE, "value"), len(_FIRST_MEASURES))
    return _FIRST_MEASURES[step] * Fraction(10) ** tens


def value_of(measure: Fraction | int) -> int:
    """The first value that reaches the measure."""
    if measure <= 0:
        raise Malformed("it must be above 0.", "measure")
    for value in range(HIGHEST_VALUE + 1):
        if measure_of(value) >= measure:
            return value
    largest = int(measure_of(HIGHEST_VALUE))
    raise Malformed(f"it is out of range: the chart ends at {largest:,}.", "measure")


def written(measure: Fraction) -> str:
    """One of the chart's measures, in full: `2.5`, `1500`."""
    whole, tenths = divmod(int(measure * 10), 10)
    return f"{whole}.{tenths}" if tenths else str(whole)
