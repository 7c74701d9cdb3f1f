"""The working of a d20 roll in words, as the log and the answer show it."""

from stormtable.game import actors
from stormtable.game.d20.action import Roll
from stormtable.game.state import Game
from stormtable.rules.d20.dice import Reading
from stormtable.rules.d20.roll import Outcome
from stormtable.rules.words import added


def _dice_sum(reading: Reading) -> str:
    terms = " + ".join(
        str(die.face) if die.counts == die.face else f"{die.counts} (a {die.face})"
        for die in reading.thrown
    )
    return terms if len(reading.thrown) < 2 else f"{terms} = {reading.die_total}"


def working(roll: Roll, rolled: Outcome) -> str:
    """`10 + 20 + 4 = 34, bonus +10; 14 + 10 = 24 against 18`."""
    setup = roll.setup
    parts = [f"{_dice_sum(roll.reading)}, bonus {rolled.bonus:+}"]
    modifier = f" {added(setup.modifier)}" if setup.modifier else ""
    value, first = setup.tasks[0].value, rolled.results[0]
    if value is not None:
        against = "" if first.dn is None else f" against {first.dn}"
        parts.append(f"{value}{modifier} {added(rolled.bonus)} = {first.total}{against}")
    return "; ".join(parts)


def title(game: Game, roll: Roll) -> str:
    return actors.title(game, roll.plan, roll.targets, roll.reconnects)


def story(game: Game, roll: Roll, note: str = "") -> str:
    plan, aim = roll.plan, roll.aims[0]
    typed = (plan.value, plan.dn, plan.damage, plan.toughness)
    sheets = (roll.value, aim.dn, roll.damage, aim.toughness)
    if not note and any(None not in pair for pair in zip(typed, sheets, strict=True)):
        note = "numbers set by hand"
    return f"{title(game, roll)}: {_result(roll)}{f' ({note})' if note else ''}"


def _result(roll: Roll) -> str:
    reading, rolled = roll.reading, roll.outcome
    if rolled is None:
        return f"{_dice_sum(reading)}, and a die to come"
    first, *others = rolled.results
    text = working(roll, rolled) + (f": {first.success}" if first.success else "")
    text += "".join(f"; {r.total} against {r.dn}: {r.success}" for r in others if r.success)
    marks = {
        "disconnected": reading.disconnected,
        "the stymie swallows a die": reading.swallowed,
        "Glory": rolled.glory,
    }
    return ", ".join([text, *(mark for mark, applies in marks.items() if applies)])
