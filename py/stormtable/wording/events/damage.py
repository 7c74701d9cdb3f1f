"""Blows, injuries and healing, in English."""

from stormtable.game.characters.character import ONE_ACTION_CONDITIONS
from stormtable.game.core.secrecy import Reader
from stormtable.game.events import damage as events
from stormtable.wording.events import phrases

_DROPPED = {
    "by hand": "a waiting blow is dropped by hand",
    "departure": "leaves a waiting blow untaken",
    "card": "is spared the blow",
}
_RECOVERIES: dict[events.Recovery, str] = {
    "rest": "recovers",
    "waking": "wakes",
    "bleeding": "bleeds",
    "inspiration": "is inspired",
    "healed shock": "is healed of all shock, by hand",
    "healed wound": "is healed by one level, by hand",
    "recovery roll": "heals a wound level",
}
_BLEEDING = {"": "", "stops": ", and stops bleeding", "goes on": ", and is still bleeding"}


def _faced(event: events.BlowFaced, reader: Reader) -> str:
    text = phrases.by_someone(reader, f"faces {phrases.blow(reader, event.blow)}")
    if event.instead_of:
        return f"{text}, set by hand in place of {phrases.blow(reader, event.instead_of)}"
    return text


def _taken(event: events.BlowTaken, reader: Reader) -> str:
    verb = "is fatigued, for" if event.is_fatigue else "takes"
    text = phrases.by_someone(reader, f"{verb} {phrases.blow(reader, event.blow, event.pool_blow)}")
    if event.now is None:
        return text
    if event.blow and event.blow.knockout == "O" and event.now.damage and not event.now.damage.k:
        text += " (an O does nothing without a K)"
    return f"{text}; now {phrases.state(reader, event.now)}"


def _first_aid(event: events.FirstAidGiven, reader: Reader) -> str:
    if event.now is None:
        return "is given first aid, which can do nothing for them now"
    after = "the wounds remain:" if event.now.has_wounds else "now"
    state = phrases.state(reader, event.now)
    return f"is given first aid{_BLEEDING[event.bleeding]}; {after} {state}"


def describe(event: events.DamageEvent, reader: Reader) -> str:
    match event:
        case events.BlowFaced():
            return _faced(event, reader)
        case events.BlowTaken():
            return _taken(event, reader)
        case events.BlowDropped():
            return _DROPPED[event.why]
        case events.InteractionSuffered() if event.effect in ONE_ACTION_CONDITIONS:
            return f"is {event.effect} for the next action"
        case events.InteractionSuffered():
            return f"suffers a {event.effect}"
        case events.Recovered():
            wounds_remain = event.how == "healed shock" and event.now.has_wounds
            state = phrases.state(reader, event.now)
            return f"{_RECOVERIES[event.how]}; {'still' if wounds_remain else 'now'} {state}"
        case events.FirstAidGiven():
            return _first_aid(event, reader)
        case events.StillBleeding():
            return "is still bleeding, and needs first aid"
        case events.FateDecided():
            return "dies" if event.dies else "lives, and stops bleeding"
