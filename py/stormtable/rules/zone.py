"""A place: one reality, or two that share it."""

from typing import NamedTuple

from stormtable.rules.cosms import BARE_REALMS, Axiom, Cosm
from stormtable.rules.errors import Illegal
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import listed


def chart_cant(first: int, second: int, rulings: Rulings) -> int:
    """The mixed zone chart."""
    rounding = 1 if rulings.of("mixed-round") == "up" else 0
    return (first + second + rounding) // 2


class Zone(NamedTuple):
    first: Cosm
    second: Cosm | None = None
    pick: int | None = None
    """The gamemaster's choice, in place of the chart."""
    pure: bool = False

    @property
    def realms(self) -> tuple[Cosm, ...]:
        return (self.first, self.second) if self.second else (self.first,)

    @property
    def description(self) -> str:
        kind = "mixed" if self.second else "pure" if self.pure else "dominant"
        picked = f", Cant {self.pick} by choice" if self.pick else ""
        return f"{self.name}, a {kind} zone{picked}"

    @property
    def name(self) -> str:
        return " / ".join(
            f"A Cant {realm.cant} realm" if realm.name in _BARE_NAMES else realm.name
            for realm in self.realms
        )

    @property
    def choices(self) -> range:
        cants = [realm.cant for realm in self.realms]
        return range(min(cants), max(cants) + 1)

    def checked(self) -> "Zone":
        if self.pure and self.second:
            raise Illegal("a zone that two realities share is mixed, never pure.", "pure")
        if self.pick is not None and self.pick not in self.choices:
            allowed = listed(self.choices, "or")
            raise Illegal(f"the Cant here can be {allowed}, not {self.pick}.", "pick")
        return self

    def cant(self, rulings: Rulings) -> int:
        return self.pick or chart_cant(self.choices[0], self.choices[-1], rulings)

    @property
    def rounded(self) -> bool:
        """Whether the `mixed-round` ruling decides the Cant."""
        return self.pick is None and len(self.choices) % 2 == 0

    def axiom(self, axiom: Axiom) -> int | None:
        """The land's level: the higher of two realities', and None if one is not known."""
        levels = [realm.axiom(axiom) for realm in self.realms]
        return None if None in levels else max(level or 0 for level in levels)


_BARE_NAMES = {realm.name for realm in BARE_REALMS}
