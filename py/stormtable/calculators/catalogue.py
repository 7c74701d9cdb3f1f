"""Every calculator, by the name that a link gives it."""

from typing import NamedTuple

from stormtable.calculators import (
    aid,
    build,
    buyoff,
    improve,
    many,
    odds,
    pool,
    pool_buyoff,
    result,
    roll,
    threat,
    value,
    zone,
)
from stormtable.calculators.calculator import Outputs
from stormtable.formats import links
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.words import listed

CALCULATORS = {
    module.CALCULATOR.name: module.CALCULATOR
    for module in (
        roll,
        pool,
        threat,
        result,
        buyoff,
        pool_buyoff,
        zone,
        improve,
        odds,
        many,
        aid,
        value,
        build,
    )
}


class LinkResult(NamedTuple):
    outputs: Outputs
    unknown: tuple[str, ...]
    """The link's fields that its form does not have."""


def ask(address: str) -> LinkResult:
    link = links.parse(address)
    if link.form not in CALCULATORS:
        known = listed(CALCULATORS, "or")
        raise Malformed(f"The form {quoted(link.form)} is no calculator. Ask {known}.")
    calculator = CALCULATORS[link.form]
    draft, unknown, repeated = links.fill(link, calculator.fields)
    if repeated:
        raise links.repetition(repeated[0])
    return LinkResult(calculator.answer(draft), unknown)
