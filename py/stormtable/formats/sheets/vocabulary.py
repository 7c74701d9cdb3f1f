"""The many names that people give to the parts of a sheet."""

import re

from stormtable.game.character import Kind
from stormtable.rules.skills import ATTRIBUTES, D20_ATTRIBUTES, System

ATTRIBUTE_NAMES = {
    **{name.lower(): short for short, full in D20_ATTRIBUTES.items() for name in (short, full)},
    "tgh": "TOU",
    "tough": "TOU",
    "perc": "PER",
    "mnd": "MIN",
    "chr": "CHA",
    "spr": "SPI",
    **{stat.lower(): stat for stat in ATTRIBUTES["pool"] if stat != "Spirit"},
    "bod": "Body",
    "coord": "Coordination",
    "coo": "Coordination",
    "sen": "Sense",
    "know": "Knowledge",
    "kno": "Knowledge",
}
"""Spirit is in both systems, and is `SPI` here. `in_system` tells them apart."""

_LABELS = {
    "name": "name, character, character name, char name, full name, npc, pc, npc name",
    "cosm": "cosm, home cosm, home, realm, home realm, reality, home reality, cosm of origin",
    "possibilities": "possibilities, possibility, possibility points, p points, ppoints, pp, "
    "poss, possib, possibs, pps",
    "potential": "possibility potential",
    "kind": "kind, type, side",
    "group": "group",
    "armour": "armour, armor, armour adds, armor adds",
    "maxima": "maxima",
    "tools": "tool, tools",
    "state": "state",
    "notes": "note, notes",
    "gm notes": "gm note, gm notes, gmnotes, gm s notes, gm only, gamemaster notes, "
    "gamemaster s notes",
    "skills": "skills, skill, skill list, additional skills, tag skill",
    "attributes": "attributes, stats",
}
LABELS = {name: label for label, names in _LABELS.items() for name in names.split(", ")}

KINDS: dict[str, Kind] = {
    **dict.fromkeys(("hero", "pc", "player", "storm knight"), "hero"),
    **dict.fromkeys(("stormer", "villain", "possibility rated"), "stormer"),
    "ord": "ord",
    "high lord": "high-lord",
}

SKILL_SPELLINGS = {
    "manoeuvre": "maneuver",
    "manoeuver": "maneuver",
    "lockpicking": "lock picking",
    "melee weapon": "melee weapons",
    "intimidate": "intimidation",
    "test of wills": "test of will",
    "vigour": "vigor",
}

NEVER_SKILLS = {
    *("age", "height", "weight", "move", "movement", "speed", "shock", "wounds", "page", "p"),
    *("ammo", "range", "damage", "value", "money", "cash", "tech", "magic", "social", "axiom"),
    *("level", "xp", "player", "id", "no", "total", "init", "initiative"),
}
"""Words that come before a number on a sheet, and name no skill."""


def plain_words(text: str) -> str:
    """A label as the tables above spell it."""
    return " ".join(re.sub(r"[\W_]+", " ", text.casefold()).split())


def system_of(attributes: set[str]) -> System:
    pool_only = attributes & set(ATTRIBUTES["pool"]) - {"Charm"}
    return "pool" if len(pool_only) > len(attributes & set(D20_ATTRIBUTES) - {"SPI"}) else "d20"


def in_system(attribute: str, system: System) -> str | None:
    name = "Spirit" if (attribute, system) == ("SPI", "pool") else attribute
    return name if name in ATTRIBUTES[system] else None
