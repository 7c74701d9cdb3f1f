"""What a round's card says: who goes first, the effects, the approved actions, a task's steps."""

from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

Side = Literal["heroes", "foes"]
SIDES: tuple[Side, Side] = ("heroes", "foes")
Effect = Literal[
    "none", "flurry", "inspiration", "up", "break", "confused", "fatigued", "stymied", "setback"
]
EFFECTS: dict[Effect, str] = {
    "flurry": "two actions each",
    "inspiration": "shock and knockouts go",
    "up": "a free extra die",
    "break": "the hurt who fail to hit may flee",
    "confused": "no card may be played",
    "fatigued": "2 shock each",
    "stymied": "the first roll-again is lost",
    "setback": "a mishap, or no acting against the other side",
}
Approved = Literal["attack", "defend", "maneuver", "trick", "test", "taunt", "intimidate", "any"]
APPROVED: tuple[Approved, ...] = get_args(Approved)
APPROVED_AS: dict[str, Approved] = {
    "maneuver": "maneuver",
    "trick": "trick",
    "test of will": "test",
    "taunt": "taunt",
    "intimidation": "intimidate",
}
"""The skills that are approved under a name of their own."""
APPROVED_BY_STAT: dict[str, tuple[Approved, ...]] = {
    "Body": ("maneuver",),
    "Coordination": ("maneuver",),
    "Sense": ("trick",),
    "Knowledge": ("test",),
    "Charm": ("taunt",),
    "Spirit": ("intimidate",),
}
"""Torglike has no such skills, so there a success that is no attack goes by its stat."""
Problem = Literal["none", "possible setback", "complication", "critical problem"]
PROBLEMS: tuple[Problem, ...] = get_args(Problem)[1:]
STEP_LETTERS = "ABCD"

GOOD_EFFECTS: tuple[Effect, ...] = ("flurry", "inspiration", "up")
BAD_EFFECTS: tuple[Effect, ...] = ("confused", "fatigued", "stymied", "setback")


class ConflictLine(NamedTuple):
    first: Side = "heroes"
    heroes: Effect = "none"
    foes: Effect = "none"
    approved: tuple[Approved, ...] = ()
    steps: str = ""
    """The letters of a task's steps that the card shows."""
    problem: Problem = "none"

    def on(self, side: Side) -> Effect:
        return self.heroes if side == "heroes" else self.foes

    @property
    def order(self) -> tuple[Side, Side]:
        return self.first, opposite(self.first)

    def __str__(self) -> str:
        parts = (
            f"{self.first} first",
            *(f"{side}: {self.on(side)}" for side in SIDES if self.on(side) != "none"),
            self.approved and f"approved: {', '.join(self.approved)}",
            self.steps and f"{'steps' if self.steps[1:] else 'step'} {', '.join(self.steps)}",
            self.problem != "none" and self.problem,
        )
        return "; ".join(part for part in parts if part)


def opposite(side: Side) -> Side:
    return "foes" if side == "heroes" else "heroes"


def random_line(dramatic: bool, has_task: bool, roll: Callable[[int], int]) -> ConflictLine:
    """Makes up a random conflict line. `roll` gives the face of a die with so many sides."""
    favoured: Side = "foes" if dramatic else "heroes"

    def effect(side: Side) -> Effect:
        if roll(3) > 1:
            return "none"
        bad = (*BAD_EFFECTS, "break") if side == "foes" else BAD_EFFECTS
        choices = GOOD_EFFECTS if roll(3) <= (2 if side == favoured else 1) else bad
        return choices[roll(len(choices)) - 1]

    first = favoured if roll(3) <= 2 else opposite(favoured)
    heroes, foes, left = effect("heroes"), effect("foes"), list(APPROVED[:-1])
    approved = tuple(left.pop(roll(len(left)) - 1) for _ in range(2))
    line = ConflictLine(first, heroes, foes, approved)
    if not has_task:
        return line
    if roll(6) == 1:
        return line._replace(problem=PROBLEMS[roll(len(PROBLEMS)) - 1])
    return line._replace(steps="".join(letter for letter in STEP_LETTERS if roll(2) == 1))
