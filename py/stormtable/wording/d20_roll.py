"""A d20 roll in the few words that its form, the fight screen and a seat all use."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.core.state import Game
from stormtable.game.systems.d20 import reports
from stormtable.game.systems.d20.action import Roll
from stormtable.rules.d20 import roll as rules
from stormtable.rules.d20.options import OPTIONS
from stormtable.rules.d20.roll import Outcome
from stormtable.rules.words import counted, listed, sentence
from stormtable.wording.events import phrases, rolls

DIE_NAMES = {
    "dice": "the d20",
    "up": "the Up die",
    "possibility": "the Possibility die",
    "card": "the card's die",
}


def circumstances(roll: Roll) -> str:
    """Every option that is set, since the panel that sets them may be closed."""
    setup, plan = roll.base, roll.plan
    words = (
        "reconnecting" if roll.reconnects else "",
        "active defence" if setup.defence else "",
        "unskilled, and so stymied" if setup.unskilled else "stymied" if setup.stymied else "",
        "up, for a free extra die" if roll.dice.up is not None else "",
        f"modifier {plan.modifier:+}" if plan.modifier else "",
        f"damage {plan.damage_modifier:+}" if plan.damage_modifier else "",
        *(OPTIONS[name].title.lower() for name in plan.options),
        str(roll.edge) if any(roll.edge) else "",
        f"against {plan.against}" if plan.against else "",
        f"{len(roll.rollers)} together" if roll.comrades else "",
        counted(count, "action") if (count := len(roll.setup.tasks)) > 1 else "",
        "a High Lord, at Cant 5" if setup.high_lord else "",
        phrases.RISKS[setup.contradiction],
    )
    return "; ".join(filter(None, words))


def name_at(game: Game, roll: Roll, place: int) -> str:
    target = roll.aims[place].target if place < len(roll.aims) else ""
    return game.name_of(target) or f"action {place + 1}"


def dealing(roll: Roll) -> str:
    ready = [hit for hit in roll.hits if hit.can_be_dealt]
    if len(ready) > 1:
        return f"Deal {counted(len(ready), 'blow')}"
    return "Apply the result" if ready[0].effect else "Deal the blow"


def needs(game: Game, roll: Roll) -> str:
    setup, places = roll.setup, range(len(roll.setup.tasks))
    bonuses = [rules.bonus_needed(setup, place) for place in places]
    totals = [rules.die_total_needed(setup, bonus) for bonus in bonuses if bonus is not None]
    if len(totals) < len(bonuses):
        return "Roll, or tap your die"
    with_up = "" if roll.dice.up is None else " on two dice"
    if len(set(totals)) == 1:
        return f"Roll {totals[0]} or more{with_up}"
    each = (f"{n} for {name_at(game, roll, at)}" for at, n in enumerate(totals))
    return f"Needs {listed(each)}{with_up}"


def verdict(roll: Roll, rolled: Outcome, with_level: bool = True) -> tuple[str, str]:
    """The headline, which speaks for every action, and its tone."""
    first, judged = rolled.results[0], [each for each in rolled.results if each.success]
    won = sum(each.succeeded for each in judged)
    if roll.reading.disconnected:
        return "Disconnected: failure", "bad"
    if any(aim.is_foiled for aim in roll.aims):
        left = len(roll.hits)
        if not left:
            return "Failure, by Opponent Fails", "bad"
        return f"{left} of {len(rolled.results)} hit, after Opponent Fails", "good"
    if not judged:
        return f"Bonus {rolled.bonus:+}" if first.total is None else f"Total {first.total}", ""
    if roll.reconnects:
        words = "Reconnected" if won else "Failure: still disconnected"
    elif len(rolled.results) > 1:
        what = "hit" if len(roll.targets) == len(judged) else "succeed"
        words = f"{won} of {len(judged)} {what}"
    else:
        words = "Failure"
        if won:
            words = sentence(f"{first.success} success") if with_level else "Success"
    return words, "good" if won else "bad"


def next_die(roll: Roll) -> str:
    source, faces = roll.dice.in_order()[roll.reading.waiting or 0]
    return f"A {faces[-1]}: roll again" if faces else f"Roll {DIE_NAMES[source]}"


def title(game: Game, roll: Roll) -> str:
    return rolls.title(reports.attempted(game, roll), Reader(game))


def working(roll: Roll, with_dn: bool = True) -> str:
    return rolls.d20_working(reports.dice_of(roll), with_dn)


def summary(game: Game, roll: Roll) -> str:
    """As the gamemaster's log has it."""
    return rolls.describe(reports.rolled(game, roll), Reader(game))
