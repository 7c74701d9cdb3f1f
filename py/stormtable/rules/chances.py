"""An exact chance in words. What is only near 0% or 100% is never shown as either."""

from fractions import Fraction

_RARE = 200
"""Rarer than one in this many, a percentage says too little."""
_TRILLION = 10**12


def _one_in(ways: int, among: int) -> str:
    whole = among // ways
    if whole >= _TRILLION:
        return "under 1 in a trillion"
    unit = 10 ** (len(str(whole)) - 3)  # Three figures.
    return f"1 in {(2 * among + ways * unit) // (2 * ways * unit) * unit:,}"


def chance(odds: Fraction) -> str:
    ways, among = odds.numerator, odds.denominator
    if 0 < ways * _RARE < among:
        return _one_in(ways, among)
    if 0 < (among - ways) * _RARE < among:
        return f"all but {_one_in(among - ways, among)}"
    whole, tenth = divmod((2000 * ways + among) // (2 * among), 10)
    return f"{whole}.{tenth}%" if tenth else f"{whole}%"


def change(before: Fraction, after: Fraction) -> str:
    """What a choice does to the chance of success."""
    if before == after:
        return f"success stays at {chance(after)}"
    verb = "falls" if after < before else "rises"
    return f"success {verb} from {chance(before)} to {chance(after)}"
