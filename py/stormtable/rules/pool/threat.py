"""Threat: how high a set must be to hit a Torglike target."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

from stormtable.rules.pool.sets import LEAST_WIDTH, Set

AttackKind = Literal["melee", "projectile", "firearm"]
ATTACK_KINDS: tuple[AttackKind, ...] = get_args(AttackKind)
Range = Literal["short", "medium", "long"]
RANGE_THREATS: dict[Range, int] = {"short": 0, "medium": 6, "long": 8}
BARREL_COVER = 7
HEAVIEST_LIGHT_ARMOUR = 1


class ThreatFactors(NamedTuple):
    """What a Threat is worked out from. The two skills are their levels, without the stat."""

    body: int = 0
    coordination: int = 0
    weaponskill: int = 0
    dodge: int = 0
    armour: int = 0
    cover: int = 0
    knocked_down: bool = False

    def own_threat(self, attack: AttackKind) -> int:
        """Before cover and range."""
        if attack == "firearm":
            height = self.body
        elif attack == "projectile":
            height = (self.coordination + self.dodge) // 2
        elif self.armour <= HEAVIEST_LIGHT_ARMOUR:
            height = (max(self.body, self.coordination) + self.weaponskill) // 2
        else:
            height = (self.body + self.weaponskill) // 2
        return max(0, height - 1) if self.knocked_down else height

    def threat(self, attack: AttackKind, distance: Range = "short") -> int:
        return max(self.own_threat(attack), self.cover, range_threat(attack, distance))


def range_threat(attack: AttackKind, distance: Range) -> int:
    return 0 if attack == "melee" else RANGE_THREATS[distance]


class Threat(NamedTuple):
    height: int = 0
    defended: bool = False
    """The target is defending, so wide sets need the height too."""

    def least_width(self, height: int) -> int | None:
        """How wide a set of this height must be to hit. None if no width is enough."""
        if height >= self.height:
            return LEAST_WIDTH
        return None if self.defended else LEAST_WIDTH + 1

    def is_hit_by(self, attack: Set) -> bool:
        needed = self.least_width(attack.height)
        return needed is not None and attack.width >= needed

    def __str__(self) -> str:
        return f"Threat {self.height}, defending" if self.defended else f"Threat {self.height}"


def assign_sets(sets: Sequence[Set], threats: Sequence[Threat]) -> tuple[Set | None, ...]:
    """A set for each action's target, so that as many as possible are hit.

    Among equally good ways, the earlier actions get the wider sets.
    """

    def merit(assigned: tuple[Set | None, ...]) -> tuple[int, list[Set]]:
        return sum(map(bool, assigned)), [each or Set(0, 0) for each in assigned]

    @cache
    def best(action: int, unused: frozenset[Set]) -> tuple[Set | None, ...]:
        if action == len(threats):
            return ()
        options = [None, *filter(threats[action].is_hit_by, unused)]
        return max(((each, *best(action + 1, unused - {each})) for each in options), key=merit)

    return best(0, frozenset(sets))
