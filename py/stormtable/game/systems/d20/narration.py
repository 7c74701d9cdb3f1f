"""The working of a d20 roll in words, as the log and the answer show it."""

from collections import Counter

from stormtable.game.core import secrecy
from stormtable.game.core.state import Game
from stormtable.game.systems import actors
from stormtable.game.systems.d20.action import Plan, Roll
from stormtable.rules.d20.dice import Reading
from stormtable.rules.d20.options import OPTIONS
from stormtable.rules.d20.roll import Outcome
from stormtable.rules.words import added, listed


def _dice_sum(reading: Reading) -> str:
    terms = " + ".join(
        str(die.face) if die.counts == die.face else f"{die.counts} (a {die.face})"
        for die in reading.thrown
    )
    return terms if len(reading.thrown) < 2 else f"{terms} = {reading.die_total}"


def is_shown(game: Game, roll: Roll) -> bool:
    """Whether the players may know all of the roll's numbers."""
    is_heros = bool(roll.who) and game.characters[roll.who].is_hero
    return is_heros and all(secrecy.is_shown(game, who) for who in roll.targets)


def working(roll: Roll, rolled: Outcome, with_dn: bool = True, with_value: bool = True) -> str:
    """`10 + 20 + 4 = 34, bonus +10; 14 + 10 = 24 against 18`."""
    setup = roll.setup
    parts = [f"{_dice_sum(roll.reading)}, bonus {rolled.bonus:+}"]
    modifier = f" {added(setup.modifier)}" if setup.modifier else ""
    value, first = setup.tasks[0].value, rolled.results[0]
    if value is not None and with_value:
        against = "" if first.dn is None or not with_dn else f" against {first.dn}"
        parts.append(f"{value}{modifier} {added(rolled.bonus)} = {first.total}{against}")
    return "; ".join(parts)


def title(game: Game, roll: Roll) -> str:
    if roll.plan.purpose == "recovery":
        return "recovering"
    first = tuple(aim.target for aim in roll.aims if not aim.skill)
    others = (
        actors.title(game, Plan(each.skill, each.tool), (each.target,), False)
        for each in roll.plan.also
    )
    words = ", and ".join((actors.title(game, roll.plan, first, roll.reconnects), *others))
    options = (OPTIONS[name].title.lower() for name in roll.plan.options)
    notes = ", ".join((*options, *([f"{len(roll.rollers)} together"] if roll.comrades else [])))
    return f"{words} ({notes})" if notes else words


def story(game: Game, roll: Roll, note: str = "") -> str:
    plan, aim = roll.plan, roll.aims[0]
    typed = (plan.value, plan.dn, plan.damage, plan.toughness)
    sheets = (roll.value, aim.dn, roll.damage, aim.toughness)
    if not note and any(None not in pair for pair in zip(typed, sheets, strict=True)):
        note = "numbers set by hand"
    return f"{title(game, roll)}: {_result(roll)}{f' ({note})' if note else ''}"


def told(game: Game, roll: Roll) -> str:
    """The story for the players, where it differs. A level of success would give a DN away."""
    if is_shown(game, roll) or not roll.who:
        return ""
    return f"{title(game, roll)}: {_result(roll, False, game.characters[roll.who].is_hero)}"


def _result(roll: Roll, with_dn: bool = True, with_value: bool = True) -> str:
    reading, rolled = roll.reading, roll.outcome
    if rolled is None:
        return f"{_dice_sum(reading)}, and a die to come"
    first, *others = rolled.results
    text = working(roll, rolled, with_dn, with_value)
    if with_dn:
        text += f": {first.success}" if first.success else ""
        text += "".join(f"; {r.total} against {r.dn}: {r.success}" for r in others if r.success)
    elif judged := [each.succeeded for each in rolled.results if each.success]:
        text += ": " + ", ".join("success" if has_won else "failure" for has_won in judged)
    marks = {
        "disconnected": reading.disconnected,
        "the stymie swallows a die": reading.swallowed,
        "Glory": rolled.glory,
    }
    return ", ".join([text, *(mark for mark, applies in marks.items() if applies)])


def tally_of(game: Game, roll: Roll) -> tuple[str, ...]:
    """For each who rolled, the name of the one they hit, or `""`."""
    hits = tuple(game.name_of(hit.aim.target) for hit in roll.hits[:1] for _ in range(hit.hitters))
    return hits + ("",) * (len(roll.rollers) - len(hits))


def sum_up(game: Game, mob: str, tally: tuple[str, ...]) -> Game:
    """`Every Thug: 3 of 6 hit: Juno Harrow 2 times and Tall Rain.`"""
    hit = Counter(filter(None, tally))
    whom = listed(name if times == 1 else f"{name} {times} times" for name, times in hit.items())
    count = f"{hit.total() or 'none'} of {len(tally)} hit"
    return game.say(f"{actors.name_of(game, mob)}: {count}{whom and ': '}{whom}.")
