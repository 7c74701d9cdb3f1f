"""Which skill goes with a weapon, and which weapon with a skill.

`habits` holds the tool that was last used with each skill.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from stormtable.game.characters.character import Character, Skill, Tool
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.skills import CONTESTS, INTERACTIONS, SKILLS, without_speciality

UNARMED = {"d20": ("unarmed combat",), "pool": ("brawling", "martial arts")}
_ATTACKS = ("combat", "weapons", "magic", "weaponskill", "brawling", "martial arts")
_AT_RANGE = ("fire combat", "energy weapons", "heavy weapons", "missile weapons")
_WORDS_IN_NAMES = {
    "heavy weapons": "bazooka rocket launcher flamethrower cannon mortar",
    "energy weapons": "laser blaster ray plasma",
    "missile weapons": "bow crossbow longbow shortbow sling grenade dynamite shuriken",
    "fire combat": "pistol revolver rifle shotgun handgun carbine musket smg",
    "melee weapons": "sword longsword broadsword shortsword katana sabre saber rapier axe knife "
    "dagger club mace staff quarterstaff",
    "unarmed combat": "claw claws bite fangs talons knuckles",
}


class Use(NamedTuple):
    """A skill, and the tool that goes with it."""

    skill: str
    tool: str = ""

    @property
    def id(self) -> str:
        return f"{self.skill}:{self.tool}" if self.tool else self.skill


def is_attack(skill: str) -> bool:
    return skill.endswith(_ATTACKS)


def is_harmless(sheet: Character | None, skill: str, tool: str) -> bool:
    """Whether a success against a target does no damage and has no result table."""
    held, name = sheet.tool(tool) if sheet else None, without_speciality(skill)
    has_damage = bool(held and held.numbers["damage"])
    if name in CONTESTS:
        return not (held and held.power and has_damage)
    is_listed = any(name in skills for skills in SKILLS.values())
    return is_listed and not (has_damage or is_attack(name) or name in INTERACTIONS)


def _best(skills: Iterable[Skill]) -> str:
    best = max(skills, key=lambda skill: (is_attack(skill.name), skill.adds), default=None)
    return best.name if best else ""


def best_attack(sheet: Character) -> str:
    return _best(sheet.skills)


@lru_cache(maxsize=256)
def _by_name(name: str) -> str:
    words = set(re.findall(r"[a-z]+", name.lower()))
    return next((skill for skill, own in _WORDS_IN_NAMES.items() if words & {*own.split()}), "")


def _guess(sheet: Character, tool: Tool) -> str:
    """Guesses a weapon's skill from its name and numbers, or else takes the sheet's best attack."""
    attacks, named = [each for each in sheet.skills if is_attack(each.name)], _by_name(tool.name)
    is_magic = tool.axiom == "magic"
    suited = [each for each in attacks if each.name.endswith("magic") == is_magic]
    if general := TRAITS[sheet.system].skill_for_every_weapon:
        is_shot = named in _AT_RANGE or tool.ranges
        is_trained = not (is_magic and suited) and not sheet.is_unskilled_in(general)
        return general if is_shot or is_trained else _best(suited or attacks) or general
    if named == "unarmed combat":
        return _best(each for each in attacks if each.name == named) or "melee weapons"
    if tool.muscle:
        return "missile weapons" if tool.ranges else "melee weapons"
    if is_magic and suited:
        return _best(suited)
    if named:
        return named
    if tool.ranges:
        return _best(each for each in attacks if each.name in _AT_RANGE) or "fire combat"
    return _best(suited or attacks) or "fire combat"


def skill_for(sheet: Character, tool: Tool, habits: Mapping[str, str]) -> str:
    """The tool's own skill, or else the one that was last used with it, or else a guess."""
    if tool.power:
        return tool.power.skill
    if tool.skill and sheet.skill(tool.skill):
        return tool.skill
    used = [skill for skill, name in habits.items() if name == tool.name]
    return used[-1] if used else _guess(sheet, tool)


def _weapons(sheet: Character) -> list[Tool]:
    """The tools that can attack. In Torglike any can, and those with a formula come first."""
    tools = [tool for tool in sheet.tools if tool.numbers["damage"] or not tool.power]
    if TRAITS[sheet.system].has_damage_formulas:
        return sorted(tools, key=lambda tool: tool.formula is None)
    return [tool for tool in tools if sheet.damage_with(tool) is not None]


def usual_tool(sheet: Character | None, skill: str, habits: Mapping[str, str]) -> str:
    """The one last used with the skill, or else the first weapon that goes with it."""
    if sheet is None or skill in habits or not is_attack(skill):
        return habits.get(skill, "")
    return next((t.name for t in _weapons(sheet) if skill_for(sheet, t, {}) == skill), "")


def default_attack(sheet: Character, habits: Mapping[str, str]) -> tuple[str, str]:
    """The best attack skill and its weapon. If it has none, the sheet's first weapon is used."""
    skill = best_attack(sheet)
    tool = usual_tool(sheet, skill, habits)
    if tool or skill in habits or skill in UNARMED[sheet.system] or not is_attack(skill):
        return skill, tool
    others = (each for each in _weapons(sheet) if each.numbers["damage"])
    return next(((skill_for(sheet, each, habits), each.name) for each in others), (skill, ""))
