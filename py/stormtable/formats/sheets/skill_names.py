"""The short forms and other words that people write for the usual skills."""

import re
from functools import lru_cache

from stormtable.rules.skills import SKILLS, System, usual_attribute

_OTHER_WORDS: dict[System, dict[str, str]] = {
    "d20": {
        "fire combat": "firearms, firecombat, guns",
        "unarmed combat": "hand to hand, brawling",
        "test of will": "test will, test wills, tow",
        "willpower": "will power",
        "persuasion": "persuade",
        "dodge": "dodging",
        "maneuver": "maneuvering, manoeuvring, manuever",
        "lock picking": "lockpick, lockpicks, pick locks",
        "streetwise": "street wise",
        "running": "run",
        "science": "sci",
        "medicine": "med",
    },
    "pool": {
        "dodge/escape": "dodge, escape, dodge escape",
        "ride/drive": "ride, drive, ride drive",
        "stealth/thievery": "stealth, thievery, stealth thievery",
        "weaponskill": "weapon skill",
        "brawling": "brawl",
    },
}
_MEANINGS = {
    system: {word: skill for skill, words in rows.items() for word in words.split(", ")}
    for system, rows in _OTHER_WORDS.items()
}
ARCANE_KNOWLEDGES = ("air", "fire", "water")
"""Also the first words of skills. A mage has a few adds in these, and no total."""
_TOO_VAGUE = ("long", "first", "land", "space", "heavy", "beast", "char")


def _shortens(words: list[str], skill: str) -> bool:
    """`unarmed`, `intim`, `hvy wpns`, `languages`."""
    full = skill.split()
    if len(words) == 1:
        word = words[0]
        return word == f"{skill}s" or (len(word) > 3 and skill.startswith(word))
    return len(words) == len(full) and all(
        re.match(".*?".join(map(re.escape, word)), whole)
        for word, whole in zip(words, full, strict=True)
    )


@lru_cache(maxsize=512)
def full_name(system: System, name: str) -> str:
    """The usual skill that a name can only mean, with any speciality; or else the name itself."""
    stem, bracket, speciality = name.partition(" (")
    if usual_attribute(system, name) or stem in _TOO_VAGUE:
        return name
    words = re.sub(r"[./-]", " ", stem).split()
    fitting = [s for s in SKILLS["d20"] if system == "d20" and words and _shortens(words, s)]
    full = _MEANINGS[system].get(" ".join(words)) or (fitting[0] if len(fitting) == 1 else stem)
    return full + bracket + speciality


def attribute_of(system: System, name: str) -> str | None:
    return None if name in ARCANE_KNOWLEDGES else usual_attribute(system, full_name(system, name))


def is_usual(name: str) -> bool:
    """In either system."""
    return bool(attribute_of("d20", name) or attribute_of("pool", name))
