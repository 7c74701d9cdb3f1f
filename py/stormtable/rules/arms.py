"""The numbers of weapons and armour."""

from typing import NamedTuple

LONGEST_RANGE = 999_999
"""Metres."""


class Boost(NamedTuple):
    """What a tool adds to an attribute: the `+6/20` of `STR+6/20`."""

    adds: int
    maximum: int | None = None

    def on(self, score: int) -> int:
        total = score + self.adds
        return total if self.maximum is None else min(total, self.maximum)

    def __str__(self) -> str:
        return f"{self.adds:+}" + ("" if self.maximum is None else f"/{self.maximum}")


class Ranges(NamedTuple):
    """Where each range ends, in metres, and where the short one starts: `3-15/40/100`."""

    short: int
    medium: int
    long: int
    least: int = 0

    def __str__(self) -> str:
        start = f"{self.least}-" if self.least else ""
        return f"{start}{self.short}/{self.medium}/{self.long}"
