"""A Torglike blow, and buying it off."""

from math import ceil
from typing import NamedTuple

from stormtable.rules.errors import Illegal
from stormtable.rules.rulings import RULINGS, Rulings

SHOCK_PER_POINT = 4
KILLING_THAT_PUTS_OUT = 3


def what_a_point_buys(rulings: Rulings) -> str:
    return RULINGS["pool-buyoff"].choices[rulings.of("pool-buyoff")]


class Damage(NamedTuple):
    """A blow, or all that a character has taken."""

    shock: int = 0
    killing: int = 0

    def __str__(self) -> str:
        parts = (f"{amount} {kind}" for kind, amount in self._asdict().items() if amount)
        return ", ".join(parts) or "no damage"

    def plus(self, blow: "Damage") -> "Damage":
        return Damage(self.shock + blow.shock, self.killing + blow.killing)

    @property
    def puts_out(self) -> bool:
        return self.killing >= KILLING_THAT_PUTS_OUT

    def knocks_out(self, capacity: int | None) -> bool:
        """`capacity` is Body + armour. Where it is not known, shock knocks no one out."""
        return capacity is not None and self.shock > 0 and self.shock >= capacity

    def conscious(self, capacity: int | None) -> bool:
        """Whether a character with this damage is neither knocked out nor out of action."""
        return not (self.puts_out or self.knocks_out(capacity))

    def describe(self, capacity: int | None) -> str:
        """The state of a character who has taken this damage."""
        if self.knocks_out(capacity):
            return f"unconscious, {self}"
        if self.puts_out:
            return f"out of action, {self}"
        return str(self) if any(self) else "unhurt"


class BuyOff(NamedTuple):
    """A blow, the Possibilities and cards spent on it, and the character who takes it."""

    blow: Damage
    spent: int
    rulings: Rulings
    had: Damage = Damage()
    capacity: int | None = None

    def left(self, on_killing: int) -> Damage:
        """The blow when so many points go to killing damage, and the others to shock."""
        if not 0 <= on_killing <= self.spent:
            raise Illegal(f"{on_killing} is more than the {self.spent} spent.", "buy-killing")
        on_shock = self.spent - on_killing
        if self.rulings.of("pool-buyoff") == "both":
            on_shock = on_killing = self.spent
        return Damage(
            max(0, self.blow.shock - SHOCK_PER_POINT * on_shock),
            max(0, self.blow.killing - on_killing),
        )

    def points_needed(self, on_killing: int) -> int:
        """The fewest points that leave as little as this choice does."""
        left = self.left(on_killing)
        for_shock = ceil((self.blow.shock - left.shock) / SHOCK_PER_POINT)
        for_killing = self.blow.killing - left.killing
        both = self.rulings.of("pool-buyoff") == "both"
        return max(for_shock, for_killing) if both else for_shock + for_killing

    def after(self, on_killing: int | None) -> Damage:
        """All of the character's damage after this choice. None spends nothing."""
        return self.had.plus(self.blow if on_killing is None else self.left(on_killing))

    def choices(self) -> list[int]:
        """The sensible numbers of points to put on killing damage, the advised choice first."""

        def harm(on_killing: int) -> tuple[bool, bool, int, int]:
            after = self.after(on_killing)
            return after.puts_out, after.knocks_out(self.capacity), after.killing, after.shock

        found: list[int] = []
        for on_killing in range(min(self.spent, self.blow.killing), -1, -1):
            if not found or self.left(on_killing).shock < self.left(found[-1]).shock:
                found.append(on_killing)
        return sorted(found, key=harm)

    @property
    def is_worth_spending(self) -> bool:
        """Whether the advised choice saves killing damage, or keeps the character conscious."""
        unspent, spent = self.after(None), self.after(self.choices()[0])
        stays_conscious = unspent.knocks_out(self.capacity) and not spent.knocks_out(self.capacity)
        return spent.killing < unspent.killing or stays_conscious
