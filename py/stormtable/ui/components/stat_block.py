"""A character's numbers at a glance, for the gamemaster."""

from functools import lru_cache

from stormtable.game.characters.character import KIND_NAMES, Character, Tool
from stormtable.game.systems.traits import TRAITS
from stormtable.ui import markup as h
from stormtable.ui.components.bidi import isolated_name
from stormtable.ui.markup import Markup, Node, html

_LONGEST_NOTES = 1500
_SHORT_NAMES = {"Coordination": "Coord.", "Knowledge": "Know."}


def _part(title: str, content: Node) -> Node:
    return h.p[h.b[title], " ", content] if content else None


def _cut(notes: str) -> str:
    return notes if len(notes) <= _LONGEST_NOTES else f"{notes[:_LONGEST_NOTES]}…"


def with_formula_in_words(text: str, tool: Tool) -> str:
    """A tool is described as it is exported, with a W for the width of a Torglike set."""
    return text.replace(str(tool.formula), tool.formula.in_words, 1) if tool.formula else text


def _armour(sheet: Character) -> str:
    if not sheet.armour_adds:
        return ""
    if TRAITS[sheet.system].has_damage_formulas:
        return str(sheet.armour_adds)
    return f"+{sheet.armour_adds}, which makes Toughness {sheet.armoured_toughness} against damage"


@lru_cache(maxsize=64)
def stat_block(
    sheet: Character, button: Markup | None = None, threats: Markup | None = None
) -> Markup:
    about = ", ".join(filter(None, (KIND_NAMES[sheet.kind], sheet.cosm)))
    scores = (
        h.li(title=name)[h.small[_SHORT_NAMES.get(name, name)], " ", h.b[score]]
        for name, score in sheet.attributes.items()
    )
    skills = ", ".join(f"{each.name} {sheet.value(each.name)}" for each in sheet.skills)
    return html(
        [
            h.header[h.h2[isolated_name(sheet.name), " ", h.small[about]], button],
            h.ul(class_="scores")[scores],
            threats,
            _part("Skills", skills),
            _part("Armour", _armour(sheet)),
            (
                _part(
                    tool.name,
                    with_formula_in_words(str(tool).removeprefix(tool.name), tool).strip() or " ",
                )
                for tool in sheet.tools
            ),
            _part("Notes", _cut(sheet.notes)),
            _part("For the gamemaster", _cut(sheet.gm_notes)),
        ]
    )
