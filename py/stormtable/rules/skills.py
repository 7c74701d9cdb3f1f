"""The attributes of each system, the usual skills, and what defends against what."""

from typing import Literal

System = Literal["d20", "pool"]
SYSTEM_NAMES: dict[System, str] = {"d20": "Action Cant", "pool": "Torglike"}

D20_ATTRIBUTES = {
    "DEX": "Dexterity",
    "STR": "Strength",
    "TOU": "Toughness",
    "PER": "Perception",
    "MIN": "Mind",
    "CHA": "Charisma",
    "SPI": "Spirit",
}
ATTRIBUTES: dict[System, tuple[str, ...]] = {
    "d20": tuple(D20_ATTRIBUTES),
    "pool": ("Body", "Coordination", "Sense", "Knowledge", "Charm", "Spirit"),
}
AVERAGE: dict[System, int] = {"d20": 8, "pool": 2}
POOL_STAT_MAXIMUM = 5

_SUGGESTED: dict[System, dict[str, str]] = {
    "d20": {
        "DEX": "acrobatics, beast riding, dodge, energy weapons, fire combat, flight, "
        "heavy weapons, lock picking, long jumping, maneuver, melee weapons, missile weapons, "
        "prestidigitation, running, stealth, swimming, unarmed combat",
        "STR": "climbing, lifting",
        "PER": "air vehicles, alteration magic, divination magic, evidence analysis, find, "
        "first aid, land vehicles, language, scholar, space vehicles, tracking, trick, "
        "water vehicles",
        "MIN": "apportation magic, artist, conjuration magic, medicine, science, streetwise, "
        "survival, test of will, willpower",
        "CHA": "charm, persuasion, taunt",
        "SPI": "faith, focus, intimidation, reality",
    },
    "pool": {
        "Body": "athletics, vigor, brawling, martial arts",
        "Coordination": "dodge/escape, ride/drive, stealth/thievery, weaponskill",
        "Spirit": "reality",
    },
}
SKILLS: dict[System, dict[str, str]] = {
    system: {skill: attribute for attribute, row in rows.items() for skill in row.split(", ")}
    for system, rows in _SUGGESTED.items()
}
"""Each suggested skill's attribute."""

INTERACTIONS: dict[str, Literal["intimidate", "taunt", "maneuver"]] = {
    "intimidation": "intimidate",
    "test of will": "intimidate",
    "taunt": "taunt",
    "trick": "taunt",
    "maneuver": "maneuver",
}
"""The result table of each skill that attacks without damage."""

_DEFENCES = {
    "melee weapons": ("melee weapons",),
    "unarmed combat": ("unarmed combat", "melee weapons"),
    "test of will": ("test of will", "willpower"),
    "charm": ("willpower",),
    "persuasion": ("willpower",),
    **{skill: (skill,) for skill in ("intimidation", "taunt", "trick", "maneuver", "reality")},
}
CONTESTS = ("charm", "persuasion", "reality")
"""These are rolled against a target's skill, and never do damage."""


def without_speciality(skill: str) -> str:
    return skill.partition("(")[0].strip()


def usual_attribute(system: System, skill: str) -> str | None:
    """The attribute of a suggested skill, also with a speciality: `scholar (maps)`."""
    return SKILLS[system].get(without_speciality(skill))


def defences_against(skill: str) -> tuple[str, ...]:
    """The d20 skills of which a target uses their best."""
    return _DEFENCES.get(without_speciality(skill), ("dodge",))
