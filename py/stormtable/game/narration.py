"""The working of a roll in words, as the log and the answer show it."""

from stormtable.game.play import Action, Pool
from stormtable.rules.d20.dice import Reading
from stormtable.rules.d20.roll import Outcome
from stormtable.rules.pool.sets import find_sets
from stormtable.rules.words import added


def _dice_sum(reading: Reading) -> str:
    terms = " + ".join(
        str(die.face) if die.counts == die.face else f"{die.counts} (a {die.face})"
        for die in reading.thrown
    )
    return terms if len(reading.thrown) < 2 else f"{terms} = {reading.die_total}"


def d20_working(action: Action, rolled: Outcome) -> str:
    """`10 + 20 + 4 = 34, bonus +10; 14 + 10 = 24 against 18`."""
    setup = action.setup
    parts = [f"{_dice_sum(action.reading)}, bonus {rolled.bonus:+}"]
    modifier = f" {added(setup.modifier)}" if setup.modifier else ""
    value, first = setup.tasks[0].value, rolled.results[0]
    if value is not None:
        against = "" if first.dn is None else f" against {first.dn}"
        parts.append(f"{value}{modifier} {added(rolled.bonus)} = {first.total}{against}")
    return "; ".join(parts)


def d20_story(action: Action) -> str:
    reading, rolled = action.reading, action.outcome
    if rolled is None:
        return f"{_dice_sum(reading)}, and a die to come"
    first, *others = rolled.results
    story = d20_working(action, rolled) + (f": {first.success}" if first.success else "")
    story += "".join(f"; {r.total} against {r.dn}: {r.success}" for r in others if r.success)
    marks = {
        "disconnected": reading.disconnected,
        "the stymie swallows a die": reading.swallowed,
        "Glory": rolled.glory,
    }
    return ", ".join([story, *(mark for mark, applies in marks.items() if applies)])


def pool_story(pool: Pool) -> str:
    dice, setup, reading = pool.dice, pool.setup, pool.reading
    story = f"d{dice.sides}s {', '.join(map(str, dice.faces))}"
    if dice.torg is not None:
        story += f", TORG die {dice.torg}"
    if reading.successes is None or reading.sets is None:
        return f"{story}, and a die to come"
    story += f"; {', '.join(map(str, reading.sets)) or 'no set'}"
    if setup.difficulty > 1:
        story += f" at difficulty {setup.difficulty}"
    if setup.against and setup.contest != "none":
        story += f" against {', '.join(map(str, find_sets(setup.against))) or 'no set'}"
    verdict = "success" if reading.successes else "failure"
    if setup.actions > 1:
        verdict = f"{reading.successes} of {setup.actions} actions succeed"
    return f"{story}: {verdict}{', disconnected' if reading.disconnected else ''}"
