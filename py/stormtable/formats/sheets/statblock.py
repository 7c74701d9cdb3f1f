"""Writes a character as a stat block that reads back the same."""

import re

from stormtable.formats.sheets import extras
from stormtable.formats.sheets.cleaning import Cleaner
from stormtable.formats.sheets.vocabulary import ATTRIBUTE_SCORE
from stormtable.game.characters.character import Character

_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:(?:[ '-]|[,.] )[^\W_]+)*")
_ONE_TO_A_LINE = {
    "Tools": "Tool",
    "Specialisations": "Specialisation",
    "Notes": "Note",
    "GM notes": "GM note",
}


def _as_one_name(name: str) -> str:
    """In quotes if the reader could take it for markup, or for another part of the sheet."""
    is_plain = (
        Cleaner().cell(name) == name
        and _PLAIN_NAME.fullmatch(name)
        and not ATTRIBUTE_SCORE.search(name)
    )
    return name if is_plain or not name else '"' + name.replace('"', '""') + '"'


def write(character: Character, *, gm_notes: bool = False) -> str:
    parts = {
        "Name": _as_one_name(character.name),
        "Cosm": _as_one_name(character.cosm),
        "Attributes": ", ".join(f"{name} {score}" for name, score in character.attributes.items()),
        "Possibilities": str(character.possibilities),
        **extras.write(character, gm_notes),
    }
    return "".join(
        f"{_ONE_TO_A_LINE.get(label, label)}: {line}\n"
        for label, text in parts.items()
        if text
        for line in text.split("\n")
    )
