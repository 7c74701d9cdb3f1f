"""A d20 action: its set-up, and what a finished roll achieves."""

from typing import NamedTuple

from stormtable.rules.cant import DEFAULT_CANT, cant_for
from stormtable.rules.d20 import charts
from stormtable.rules.d20.dice import DiceRules, Reading
from stormtable.rules.reality import Contradiction
from stormtable.rules.rulings import DEFAULT_RULINGS, Rulings

LEAST_DEFENCE_BONUS = 1


class ValueAndDn(NamedTuple):
    """The numbers of one action on a roll. A number that is not known yet is None."""

    value: int | None = None
    dn: int | None = None


class Setup(NamedTuple):
    cant: int = DEFAULT_CANT
    high_lord: bool = False
    tasks: tuple[ValueAndDn, ...] = (ValueAndDn(),)
    """One for each action that the roll is for."""
    modifier: int = 0
    unskilled: bool = False
    stymied: bool = False
    defence: bool = False
    contradiction: Contradiction = "none"
    rulings: Rulings = DEFAULT_RULINGS

    @property
    def dice_rules(self) -> DiceRules:
        return DiceRules(
            self.cant,
            cant_for(self.cant, self.high_lord).roll_again,
            self.stymied or self.unskilled,
            self.rulings.of("stymie") == "any",
            self.contradiction,
        )

    @property
    def glory_at(self) -> int:
        return cant_for(self.cant, self.high_lord).glory_at


class Result(NamedTuple):
    total: int | None
    dn: int | None
    points: int | None
    success: str | None

    @property
    def succeeded(self) -> bool:
        return self.success not in (None, "failure")


class Outcome(NamedTuple):
    bonus: int
    results: tuple[Result, ...]
    glory: bool


def _action_rises(setup: Setup) -> list[int]:
    free = int(cant_for(setup.cant, setup.high_lord).free_action)
    counting = len(setup.tasks) - free
    if counting == 1 and not (free and setup.rulings.of("free-action") == "shifted"):
        return [0] * len(setup.tasks)
    places = range(1, counting + 1)
    return ([0] if free else []) + [charts.look_up(charts.DN_RISES, place) for place in places]


def final_dns(setup: Setup) -> tuple[int | None, ...]:
    """Each action's DN after all rises."""
    unskilled = int(setup.rulings.of("unskilled-dn")) if setup.unskilled else 0
    return tuple(
        None if task.dn is None else task.dn + unskilled + rise
        for task, rise in zip(setup.tasks, _action_rises(setup), strict=True)
    )


def bonus_needed(setup: Setup, place: int = 0) -> int | None:
    """The bonus with which an action just succeeds."""
    value, dn = setup.tasks[place].value, final_dns(setup)[place]
    return None if value is None or dn is None else dn - value - setup.modifier


def die_total_needed(setup: Setup, bonus: int) -> int:
    if setup.defence and bonus <= LEAST_DEFENCE_BONUS:
        return 1
    return charts.die_total_for(bonus)


def outcome(setup: Setup, reading: Reading) -> Outcome | None:
    """What the roll achieves, or None while a die is needed."""
    if reading.waiting is not None:
        return None
    bonus = charts.bonus_for(reading.die_total)
    if setup.defence:
        bonus = max(bonus, LEAST_DEFENCE_BONUS)
    results = []
    for task, dn in zip(setup.tasks, final_dns(setup), strict=True):
        total = None if task.value is None else task.value + setup.modifier + bonus
        points = None if total is None or dn is None else total - dn
        success = None if points is None else charts.success_for(points)
        results.append(Result(total, dn, points, "failure" if reading.disconnected else success))
    return Outcome(bonus, tuple(results), reading.die_total >= setup.glory_at)


def deciding_rulings(setup: Setup) -> list[str]:
    """The house rulings on which this action's result can turn."""
    decides = {
        "unskilled-dn": setup.unskilled,
        "stymie": setup.dice_rules.stymied,
        "free-action": len(setup.tasks) == 2 and cant_for(setup.cant, setup.high_lord).free_action,
    }
    return [name for name, applies in decides.items() if applies]
