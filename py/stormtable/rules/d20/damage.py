"""A d20 blow, and what it does to whoever takes it."""

from typing import Literal, NamedTuple

from stormtable.rules.rulings import Rulings
from stormtable.rules.words import counted

Knockout = Literal["none", "K", "O", "K/O", "KO"]
WOUND_LEVELS = ("unwounded", "wounded", "heavily wounded", "mortally wounded", "dead")
MORTAL_WOUNDS = 3
DEADLY_WOUNDS = 4
SECOND_K_SHOCK = 2
FATIGUE_SHOCK = 2


class Blow(NamedTuple):
    shock: int = 0
    wounds: int = 0
    knockout: Knockout = "none"
    knockdown: bool = False

    def __str__(self) -> str:
        parts = (
            counted(self.wounds, "wound") if self.wounds else "",
            "knockdown" if self.knockdown else "",
            "" if self.knockout == "none" else self.knockout,
            f"{self.shock} shock" if self.shock else "",
        )
        return ", ".join(filter(None, parts)) or "no damage"


class Health(NamedTuple):
    shock: int = 0
    wounds: int = 0
    k: bool = False
    knocked_out: bool = False
    knocked_down: bool = False

    @property
    def dead(self) -> bool:
        return self.wounds >= DEADLY_WOUNDS

    def conscious(self, toughness: int | None) -> bool:
        """`toughness` is without armour. If it is not known, shock knocks no one out."""
        in_shock = toughness is not None and self.shock > 0 and self.shock >= toughness
        return not (self.dead or self.knocked_out or in_shock)

    def describe(self, toughness: int | None) -> str:
        if self.dead:
            return "dead"
        is_conscious = self.conscious(toughness)
        k_result = "half knocked out (K)" if is_conscious else "a K"
        parts = (
            "" if is_conscious else "unconscious",
            WOUND_LEVELS[self.wounds] if self.wounds else "",
            f"{self.shock} shock" if self.shock else "",
            k_result if self.k else "",
            "knocked down" if self.knocked_down else "",
        )
        return ", ".join(filter(None, parts)) or "unhurt"


def wound_penalty(health: Health, rulings: Rulings) -> int:
    """What comes off every value with which the character acts or defends."""
    return health.wounds * int(rulings.of("wound-penalty"))


def take(health: Health, blow: Blow) -> Health:
    knockout = blow.knockout
    if knockout == "K/O":
        knockout = "O" if health.k else "K"
    return Health(
        shock=health.shock + blow.shock + (SECOND_K_SHOCK if knockout == "K" and health.k else 0),
        wounds=health.wounds + blow.wounds,
        k=health.k or knockout in ("K", "KO"),
        knocked_out=health.knocked_out or knockout == "KO" or (knockout == "O" and health.k),
        knocked_down=health.knocked_down or blow.knockdown,
    )
