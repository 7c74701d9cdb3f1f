"""Combat options: what each adds to an attack's value, and to its damage value."""

from typing import NamedTuple


class Edge(NamedTuple):
    attack: int = 0
    damage: int = 0

    def __str__(self) -> str:
        return f"{self.attack:+} to hit, {self.damage:+} damage"


class HouseOption(NamedTuple):
    """A table's own numbers for an option."""

    name: str
    edge: Edge


class CombatOption(NamedTuple):
    title: str
    edge: Edge
    kind: str = ""
    """Options of one kind exclude each other."""


OPTIONS = {
    "medium": CombatOption("Medium range", Edge(-3, -3), "range"),
    "long": CombatOption("Long range", Edge(-5, -5), "range"),
    "aim": CombatOption("Aimed", Edge(3, 0)),
    **{
        f"vital-{n}": CombatOption(f"Vital blow {n}", Edge(-2 * n, n), "vital")
        for n in (1, 2, 3, 4)
    },
    "all-out": CombatOption("All-out attack", Edge(3, 1)),
    "sweep": CombatOption("Sweep", Edge(5, -5)),
    "blindside": CombatOption("Blindside", Edge(3, 3)),
    "partial-surprise": CombatOption("Partial surprise", Edge(2, 2), "surprise"),
    "complete-surprise": CombatOption("Complete surprise", Edge(4, 4), "surprise"),
}
EXPOSED = Edge(3, 3)
"""The bonus for attacks on a character who has made an all-out attack this round."""


def edge_of(chosen: tuple[str, ...], house: tuple[HouseOption, ...]) -> Edge:
    edges = [dict(house).get(name, OPTIONS[name].edge) for name in chosen]
    return Edge(sum(each.attack for each in edges), sum(each.damage for each in edges))


def toggled(chosen: tuple[str, ...], name: str) -> tuple[str, ...]:
    if name in chosen:
        return tuple(each for each in chosen if each != name)
    kind = OPTIONS[name].kind
    return (*(each for each in chosen if not kind or OPTIONS[each].kind != kind), name)
