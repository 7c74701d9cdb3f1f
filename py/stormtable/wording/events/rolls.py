"""The dice of both systems, in English."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.events import rolls as events
from stormtable.game.events.parts import Attempted, Deed
from stormtable.rules.d20.dice import Thrown
from stormtable.rules.d20.options import OPTIONS
from stormtable.rules.words import added, listed
from stormtable.wording.events import phrases

_CORRECTIONS = {
    "targets": " (moved to this target)",
    "numbers": " (numbers changed by hand)",
    "plan": " (set up again)",
}
_CLOSINGS = {
    "cleared": "the dice are cleared",
    "cleared but paid": "the dice are cleared, and the Possibility stays spent",
    "kept": "keeps this roll",
    "kept and paid": "keeps this roll, and what was paid for it stays spent",
    "target left": "a target leaves",
}


def _deed(deed: Deed, reader: Reader) -> str:
    """`fire combat with pistol at Thug 1`."""
    text = deed.purpose or deed.skill or "Roll"
    if deed.tool:
        text += f" with {deed.tool}"
    return f"{text} at {listed(map(reader.name, deed.targets))}" if deed.targets else text


def title(attempted: Attempted, reader: Reader) -> str:
    text = ", and ".join(_deed(each, reader) for each in attempted.deeds)
    notes = [OPTIONS[name].title.lower() for name in attempted.options if name in OPTIONS]
    if attempted.rollers > 1:
        notes.append(f"{attempted.rollers} together")
    return f"{text} ({', '.join(notes)})" if notes else text


def declaration(event: events.Declared, reader: Reader) -> str:
    if event.deed is None:
        return "a defence" if event.defends else "nothing"
    text = _deed(event.deed, reader)
    return f"{text}, and a defence" if event.defends else text


def _dice_sum(dice: tuple[Thrown, ...]) -> str:
    terms = " + ".join(
        str(die.face) if die.counts == die.face else f"{die.counts} (raised from {die.face})"
        for die in dice
    )
    return terms if len(dice) < 2 else f"{terms} = {sum(die.counts for die in dice)}"


def d20_working(event: events.D20Rolled, with_dn: bool = True, with_value: bool = True) -> str:
    """`rolled 10 + 20 + 4 = 34, bonus +10; value 14 + 10 = total 24 against DN 18`."""
    outcome = event.outcome
    if outcome is None or not outcome.results:
        return f"rolled {_dice_sum(event.dice)}, and a die to come"
    text, first = f"rolled {_dice_sum(event.dice)}, bonus {outcome.bonus:+}", outcome.results[0]
    if event.value is None or not with_value:
        return text
    modifier = f" {added(event.modifier)}" if event.modifier else ""
    against = f" against DN {first.dn}" if with_dn and first.dn is not None else ""
    terms = f"{event.value}{modifier} {added(outcome.bonus)}"
    return f"{text}; value {terms} = total {first.total}{against}"


def _level(success: str) -> str:
    return success if success == "failure" else f"{success} success"


def _d20_result(event: events.D20Rolled, reader: Reader) -> str:
    """A level of success would give a DN away, so it is told only with the DN."""
    with_value = reader.is_gamemaster or reader.subject.known == "hero"
    targets = (target for deed in event.attempted.deeds for target in deed.targets)
    with_dn = with_value and all(map(reader.knows_numbers_of, targets))
    text, outcome = d20_working(event, with_dn, with_value), event.outcome
    if outcome is None or not outcome.results:
        return text
    first, *others = outcome.results
    if with_dn:
        text += f": {_level(first.success)}" if first.success else ""
        text += "".join(
            f"; {r.total} against DN {r.dn}: {_level(r.success)}" for r in others if r.success
        )
    elif judged := [each.succeeded for each in outcome.results if each.success]:
        text += ": " + ", ".join("success" if has_won else "failure" for has_won in judged)
    marks = {
        "disconnected": event.disconnects,
        "a die is lost to being stymied": event.is_swallowed,
        "Glory": outcome.glory,
    }
    return ", ".join([text, *(mark for mark, applies in marks.items() if applies)])


def _d20_note(event: events.D20Rolled, reader: Reader) -> str:
    if event.corrected:
        return _CORRECTIONS[event.corrected]
    if event.card:
        return f" ({event.card})"
    if event.boost:
        return f" ({event.boost:+} to the action)"
    return " (numbers set by hand)" if event.is_by_hand and reader.is_gamemaster else ""


def pool_result(event: events.PoolRolled, reader: Reader) -> str:
    """The loose dice would give the size of a foe's pool away."""
    dice, text = event.dice, f"d{event.dice.sides}s"
    if (reader.is_gamemaster or reader.subject.known == "hero") and not dice.sets_only:
        text += f" {', '.join(map(str, dice.faces))}"
    if dice.torg is not None:
        text += f", TORG die {dice.torg}"
    if event.successes is None or event.sets is None:
        return f"{text}, and a die to come"
    text += f"; {', '.join(map(str, event.sets)) or 'no set'}"
    if event.difficulty > 1:
        text += f" at difficulty {event.difficulty}"
    if event.is_below_threat:
        text += ", below the Threat"
    if event.against is not None:
        text += f" against {', '.join(map(str, event.against)) or 'no set'}"
    if event.successes and not event.difficulty:
        return text
    verdict = "success" if event.successes else "failure"
    if event.actions > 1:
        verdict = f"{event.successes} of {event.actions} actions succeed"
    return f"{text}: {verdict}, disconnected" if event.disconnects else f"{text}: {verdict}"


def _miss(event: events.SetMissed, reader: Reader) -> str:
    if event.target is None:
        return f"has no target left for {event.set}"
    text = f"misses {reader.name(event.target)} with {event.set}"
    return f"{text}, below {event.threat}" if reader.knows_numbers_of(event.target) else text


def describe(event: events.RollsEvent, reader: Reader) -> str:
    match event:
        case events.D20Rolled():
            result = _d20_result(event, reader) + _d20_note(event, reader)
            return f"{title(event.attempted, reader)}: {result}"
        case events.DamageBoosted():
            return f"{event.amount:+} to the damage"
        case events.PoolRolled():
            note = " (size set by hand)" if event.is_by_hand and reader.is_gamemaster else ""
            note = _CORRECTIONS.get(event.corrected, note)
            return f"{title(event.attempted, reader)}: {pool_result(event, reader)}{note}"
        case events.RollClosed():
            return f"{title(event.attempted, reader)}: {_CLOSINGS[event.how]}"
        case events.HitNotDealt():
            text = f"the hit on {listed(map(reader.name, event.targets))} is not dealt"
            return f"{reader.name(event.actor)}: {text}" if event.actor.id else text
        case events.Declared():
            return f"declares {declaration(event, reader)}"
        case events.RollGivenUp():
            return "does not roll"
        case events.SetHit():
            source = f" from {reader.name(event.attacker)}" if event.attacker else ""
            blow = phrases.blow(reader, None, event.blow)
            return phrases.by_someone(reader, f"is hit by {event.set}{source}: {blow}")
        case events.SetMissed():
            return _miss(event, reader)
        case events.SetSucceeded():
            return f"succeeds at {event.skill} with {event.set}"
        case events.AttackStopped() if event.attacker:
            return f"stops {event.set} from {reader.name(event.attacker)} with {event.defence}"
        case events.AttackStopped():
            return phrases.by_someone(reader, "stops the attack")
        case events.SetRedirected():
            return f"turns on {reader.name(event.target)}, by hand"
        case events.BlowReassigned():
            return "is given a blow that was meant for another, by hand"
        case events.SetKeptToDefend():
            return f"keeps {event.set} to defend"
        case events.SetsLost():
            why = "is out" if event.why == "out" else "runs out of time"
            return f"{why}, and loses {listed(event.sets)}"
        case events.Staggered():
            fate = f"becomes {event.left}" if event.left else "is lost"
            return f"is staggered: {event.set} {fate}"
