"""The course of a fight, in English."""

from collections import Counter

from stormtable.game.core.secrecy import Reader
from stormtable.game.events import fight as events
from stormtable.rules.words import counted, listed, sentence

_PRESENCES = {"present": "appears", "hidden": "is hidden", "fled": "flees"}
_ACTIONS = {"nothing": "is done", "aiming": "takes aim", "standing up": "stands up"}


def _title(name: str, reader: Reader) -> str:
    """A fight's title is the gamemaster's own, and may give the plot away."""
    return name if reader.is_gamemaster else "The fight"


def _cleared(event: events.FoesCleared, reader: Reader) -> str:
    text = "The foes are cleared away."
    if event.filed and reader.is_gamemaster:
        text += f" {listed(event.filed)} can be found in the bestiary."
    if event.kept and reader.is_gamemaster:
        text += f" The bestiary is full, so the table keeps {listed(event.kept)}."
    return text


def _mob_attack(event: events.MobAttacked, reader: Reader) -> str:
    """`Every Thug: 3 of 6 hit: Juno Harrow 2 times and Tall Rain.`"""
    text = (
        f"{sentence(reader.name(event.mob))}: {len(event.hit) or 'none'} of {event.attackers} hit"
    )
    hits = Counter(map(reader.name, event.hit)).items()
    whom = listed(name if times == 1 else f"{name} {times} times" for name, times in hits)
    return f"{text}: {whom}." if whom else f"{text}."


def describe(event: events.FightEvent, reader: Reader) -> str:
    match event:
        case events.FightBegan():
            return f"{_title(event.name, reader)} begins."
        case events.FightReset():
            return f"{_title(event.name, reader)} is reset to how it began."
        case events.FightEnded():
            return f"{_title(event.name, reader)} ends after {counted(event.rounds, 'round')}."
        case events.FoesCleared():
            return _cleared(event, reader)
        case events.JoinedSide():
            return (
                f"joins the {event.side}, hidden" if event.is_hidden else f"joins the {event.side}"
            )
        case events.PresenceChanged():
            return _PRESENCES[event.presence]
        case events.DefencesShown():
            return "has their defences shown" if event.on else "has their defences hidden"
        case events.DramaticSet():
            return "The scene is dramatic." if event.on else "The scene is standard."
        case events.ActionUsed():
            return _ACTIONS[event.on]
        case events.SidePassed():
            return f"The {event.side} do no more this round."
        case events.CouldNotAct():
            return f"cannot act. {event.reason}" if reader.is_gamemaster else "cannot act"
        case events.MobAttacked():
            return _mob_attack(event, reader)
        case events.MobHeldBack():
            return f"{sentence(reader.name(event.mob))}: the others hold back."
        case events.CoverTaken(cover=0):
            return "leaves cover"
        case events.CoverTaken():
            return f"takes cover {event.cover}" if reader.knows_subjects_numbers else "takes cover"
        case events.RangeSet():
            return f"is at {event.range} range"
