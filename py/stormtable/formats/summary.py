"""An imported character as plain data: a public format, described in `docs/formats.md`."""

from typing import Any

from stormtable.formats.sheets.assembly import Found
from stormtable.game.characters.character import Character, Tool


def of(found: Found) -> dict[str, Any]:
    character = found.character
    return {
        "name": character.name,
        "system": character.system,
        "kind": character.kind,
        "cosm": character.cosm or None,
        "possibilities": character.possibilities,
        "attributes": character.attributes,
        "skills": {skill.name: skill.adds for skill in character.skills},
        "armour": character.armour_adds,
        "tools": [_tool(tool, character) for tool in character.tools],
        "notes": character.notes,
    }


def _tool(tool: Tool, owner: Character) -> dict[str, Any]:
    texts = tool.numbers
    optional = {
        "formula": str(tool.formula or ""),
        "muscle": texts["damage"] if tool.muscle else "",
        "range": texts["range"],
        "armour": texts["armour"],
        "skill": tool.skill,
        "attack": tool.attack,
        "power": tool.power and tool.power._asdict(),
    }
    return {
        "name": tool.name,
        "damage": owner.damage_with(tool),
        "axiom": tool.axiom,
        "level": tool.level,
        **{key: text for key, text in optional.items() if text},
    }
