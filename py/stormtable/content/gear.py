"""The list of weapons, armour and powers."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, NamedTuple

from stormtable.content.files import load
from stormtable.game.characters.character import Character, Power, Tool
from stormtable.rules.arms import Boost, Ranges
from stormtable.rules.cosms import AXIOMS
from stormtable.rules.pool.weapons import read_formula
from stormtable.rules.skills import System

GearKind = Literal["melee", "projectile", "firearm", "armour", "power", "other"]


class Gear(NamedTuple):
    kind: GearKind
    tool: Tool
    armour: int = 0
    """In Torglike, armour is a number on the sheet and not a property of the tool."""

    @property
    def facts(self) -> list[str]:
        return ([f"armour {self.armour}"] if self.armour else []) + self.tool.facts


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", text)]


def _for_d20(tool: Tool, entry: dict[str, Any]) -> Gear:
    damage = entry.get("damage", {}).get("d20", "")
    if damage.startswith("STR"):
        tool = tool._replace(muscle=Boost(*_numbers(damage)))
    elif damage:
        tool = tool._replace(damage=int(damage))
    if "range" in entry:
        *least, short, medium, long = _numbers(entry["range"])
        tool = tool._replace(ranges=Ranges(short, medium, long, *least))
    if "armour" in entry:
        tool = tool._replace(armour=Boost(*_numbers(entry["armour"]["d20"])))
    return Gear(entry["kind"], tool._replace(skill=entry.get("skill", "")))


def _for_pool(tool: Tool, entry: dict[str, Any]) -> Gear:
    kind = entry["kind"]
    if "damage" in entry:
        formula = read_formula(entry["damage"]["pool"])
        tool = tool._replace(formula=formula, attack="projectile" if kind == "power" else kind)
    if kind != "armour":
        tool = tool._replace(skill=entry.get("pool-skill", "weaponskill"))
    return Gear(kind, tool, entry.get("armour", {}).get("pool", 0))


_READERS = {"d20": _for_d20, "pool": _for_pool}


def read_gear(name: str, entry: dict[str, Any], system: System) -> Gear:
    axiom = next((axiom for axiom in AXIOMS if axiom in entry), None)
    gear = _READERS[system](Tool(name, axiom=axiom, level=entry[axiom] if axiom else 0), entry)
    if gear.kind != "power":
        return gear
    power = Power(gear.tool.skill, entry["difficulty"][system], entry["about"])
    return gear._replace(tool=gear.tool._replace(power=power, skill=""))


@cache
def gear_list(system: System) -> dict[str, Gear]:
    return {name: read_gear(name, entry, system) for name, entry in load("gear").items()}


def find_gear(name: str, system: System) -> Gear | None:
    """In any letter case."""
    wanted = name.casefold()
    return next((g for each, g in gear_list(system).items() if each.casefold() == wanted), None)


def equipped(character: Character, gear: Iterable[Gear]) -> Character:
    """Only the best armour counts."""
    for each in gear:
        character = character.with_tool(each.tool)
        character = character._replace(armour=max(character.armour, each.armour))
    return character
