"""An imported character as plain data: a public format, described in `docs/formats.md`."""

from typing import Any

from stormtable.formats.sheets.assembly import Found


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
        "armour": character.armour,
        "tools": [tool._asdict() for tool in character.tools],
        "notes": character.notes,
    }
