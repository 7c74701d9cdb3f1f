"""The limits of what a table and a sheet can hold, for edits and for data from outside alike."""

import re
from collections.abc import Iterable

from stormtable.game.characters.character import Character, Power, Tool
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.arms import LONGEST_RANGE
from stormtable.rules.cosms import HIGHEST_AXIOM
from stormtable.rules.errors import Malformed, check_range, quoted
from stormtable.rules.skills import ATTRIBUTES

LONGEST_NAME = 80
LONGEST_NOTES = 20_000
LONGEST_POWER_NOTES = 500
MOST_CHARACTERS = 500
MOST_FOES_AT_ONCE = 50
MOST_COSMS = 100
MOST_ROWS = 100
"""The limit on the skills on one sheet, and separately on its tools."""
HIGHEST_SCORE = 99
MOST_POSSIBILITIES = 999
MOST_DAMAGE = 999
LARGEST_NUMBER = 999
"""The limit, above or below zero, on other stored numbers."""
LONGEST_PICTURE = 16_000
"""Characters of its `data:` URL, which is about 12 kB of image."""
_PICTURE = re.compile(r"data:image/(?:png|jpeg|webp);base64,[A-Za-z0-9+/]+={0,2}")


def check_name(name: str, field: str = "name") -> str:
    if not name.strip():
        raise Malformed("it cannot be empty.", field)
    if len(name) > LONGEST_NAME:
        raise Malformed(f"it is longer than {LONGEST_NAME} characters.", field)
    return name


def check_optional_name(name: str, field: str) -> None:
    if name:
        check_name(name, field)


def check_id(text: str) -> None:
    if not re.fullmatch(r"[0-9a-z]{1,32}", text):
        raise Malformed("it must be 1 to 32 digits and small letters.", "id")


def check_names(names: list[str], most: int, field: str) -> None:
    if len(names) > most:
        raise Malformed(f"there can be at most {most}.", field)
    seen = set()
    for name in names:
        if check_name(name, field) in seen:
            raise Malformed(f"{quoted(name)} is there twice.", field)
        seen.add(name)


def check_all(numbers: Iterable[int | None], low: int, high: int, field: str) -> None:
    for number in numbers:
        if number is not None:
            check_range(number, low, high, field)


def is_picture(url: str) -> bool:
    """Only a raster image will do: it can hold no script, and fetches nothing."""
    return len(url) <= LONGEST_PICTURE and bool(_PICTURE.fullmatch(url))


def _check_note(notes: str) -> None:
    if len(notes) > LONGEST_POWER_NOTES or len(notes.splitlines()) > 1:
        raise Malformed(f"they must be one line of at most {LONGEST_POWER_NOTES} letters.", "notes")


def _check_power(power: Power) -> None:
    check_name(power.skill, "skill")
    check_all((power.difficulty,), 0, HIGHEST_SCORE, "difficulty")
    _check_note(power.notes)


def check_tool(tool: Tool) -> Tool:
    if tool.power:
        _check_power(tool.power)
    _check_note(tool.notes)
    check_optional_name(tool.skill, "used-with")
    if tool.muscle and tool.damage is not None:
        raise Malformed("it is fixed or adds to Strength, not both.", "damage")
    if tool.formula and (tool.muscle or tool.damage is not None):
        raise Malformed("it is a value or a formula, not both.", "damage")
    check_all(tool.formula or (), -HIGHEST_SCORE, HIGHEST_SCORE, "damage")
    check_all((tool.damage,), 0, HIGHEST_SCORE, "damage")
    check_range(tool.level, 0, HIGHEST_AXIOM, "level")
    if tool.muscle:
        check_range(tool.muscle.adds, -HIGHEST_SCORE, HIGHEST_SCORE, "damage")
        check_all((tool.muscle.maximum,), 0, HIGHEST_SCORE, "damage")
    check_all(tool.armour or (), 0, HIGHEST_SCORE, "armour")
    if ranges := tool.ranges:
        check_all(ranges, 0, LONGEST_RANGE, "range")
        if not ranges.least <= ranges.short <= ranges.medium <= ranges.long:
            raise Malformed("they must rise from short to long.", "range")
    return tool


def check_character(character: Character) -> Character:
    check_name(character.name)
    check_optional_name(character.cosm, "cosm")
    check_optional_name(character.group, "group")
    check_optional_name(character.alias, "alias")
    if max(len(character.notes), len(character.gm_notes)) > LONGEST_NOTES:
        raise Malformed(f"they are longer than {LONGEST_NOTES:,} characters.", "notes")
    if character.picture and not is_picture(character.picture):
        raise Malformed("it must be a PNG, JPEG or WebP image of at most 12 kB.", "picture")
    attributes = set(ATTRIBUTES[character.system])
    used = {*character.maxima, *(skill.attribute for skill in character.skills)}
    if set(character.attributes) != attributes or not used <= attributes:
        raise Malformed("they are not those of one system.", "attributes")
    for name, score in (*character.attributes.items(), *character.maxima.items()):
        check_range(score, 0, HIGHEST_SCORE, name)
    check_names([skill.name for skill in character.skills], MOST_ROWS, "skills")
    check_names([tool.name for tool in character.tools], MOST_ROWS, "tools")
    check_names([each.name for each in character.specialisations], MOST_ROWS, "specialisations")
    for each in character.specialisations:
        check_name(each.skill, "specialisations")
        check_names(list(each.tools), 1 if each.is_trademark else MOST_ROWS, "specialisations")
    check_all((skill.adds for skill in character.skills), 0, HIGHEST_SCORE, "adds")
    for tool in character.tools:
        check_tool(tool)
        if tool.power:
            traits = TRAITS[character.system]
            check_all((tool.power.difficulty,), traits.lowest_dn, traits.highest_dn, "difficulty")
    check_all(character.hand, 0, HIGHEST_SCORE, "hand")
    health = character.health
    check_all((health.shock, health.wounds, *character.damage), 0, MOST_DAMAGE, "damage")
    check_all((character.bubble, *character.guards.values()), 0, LARGEST_NUMBER, "bubble")
    check_range(character.armour, 0, HIGHEST_SCORE, "armour")
    most = 0 if character.kind == "ord" else MOST_POSSIBILITIES
    check_range(character.possibilities, 0, most, "possibilities")
    return character
