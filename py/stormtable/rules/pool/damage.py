"""A Torglike blow, and buying it off."""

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

    def knocks_out(self, body: int, armour: int) -> bool:
        return self.shock > 0 and self.shock >= body + armour


class BuyOff(NamedTuple):
    """A blow, and the Possibilities and cards spent on it."""

    blow: Damage
    spent: int
    rulings: Rulings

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
        for_shock = -(-(self.blow.shock - left.shock) // SHOCK_PER_POINT)
        for_killing = self.blow.killing - left.killing
        both = self.rulings.of("pool-buyoff") == "both"
        return max(for_shock, for_killing) if both else for_shock + for_killing

    def choices(self) -> list[int]:
        """The points on killing that are worth a thought, the advised choice first."""
        found: list[int] = []
        for on_killing in range(min(self.spent, self.blow.killing), -1, -1):
            if not found or self.left(on_killing).shock < self.left(found[-1]).shock:
                found.append(on_killing)
        return found
