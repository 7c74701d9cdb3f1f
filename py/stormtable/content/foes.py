"""The stock foes, from a thug to a High Lord."""

from functools import cache
from typing import Any, NamedTuple

from stormtable.content.files import load
from stormtable.content.gear import equipped, gear_list, read_gear
from stormtable.content.skills import suggested_skills
from stormtable.game.characters.character import Character, Skill
from stormtable.rules.skills import ATTRIBUTES, System

DIFFICULTIES = {
    "minion": "One new hero usually beats three of them.",
    "soldier": "One new hero usually beats one, but not three.",
    "elite": "It usually takes two new heroes to beat one.",
    "boss": "It usually takes three or four new heroes to beat one.",
    "overwhelming": "Four new heroes usually lose a straight fight.",
}
"""From the easiest to the hardest, for a plain exchange of attacks at Cant 3 with no cards."""


class StockFoe(NamedTuple):
    sheet: Character
    """It has no id yet."""
    difficulty: str
    about: str


def _read_foe(
    name: str, entry: dict[str, Any], own_gear: dict[str, Any], system: System
) -> StockFoe:
    numbers, attributes = entry[system], suggested_skills(system)
    sheet = Character(
        "",
        name,
        dict(zip(ATTRIBUTES[system], numbers["scores"], strict=True)),
        entry["kind"],
        entry.get("cosm", ""),
        entry.get("possibilities", 0),
        skills=tuple(Skill(each, attributes[each], n) for each, n in numbers["skills"].items()),
        armour=numbers.get("armour", 0),
        gm_notes=entry["about"],
        emblem=entry["emblem"],
    )
    gear = (
        read_gear(each, own_gear[each], system) if each in own_gear else gear_list(system)[each]
        for each in entry["gear"]
    )
    return StockFoe(equipped(sheet, gear), entry["difficulty"], entry["about"])


@cache
def stock_foes(system: System) -> tuple[StockFoe, ...]:
    data = load("foes")
    return tuple(_read_foe(name, each, data["gear"], system) for name, each in data["foes"].items())


def stock_foe(name: str, system: System) -> Character | None:
    """The stat block of the stock foe with this name, in any letter case."""
    wanted = " ".join(name.casefold().split())
    return next((f.sheet for f in stock_foes(system) if f.sheet.name.casefold() == wanted), None)
