"""The parts of a sheet that roll: weapons, powers, skills and attributes."""

from typing import cast

from stormtable.game.characters import reality
from stormtable.game.characters.character import Character, Tool
from stormtable.game.core.state import Game
from stormtable.game.systems import readying
from stormtable.game.systems.readying import ReadyRoll
from stormtable.game.systems.traits import TRAITS
from stormtable.menus.model import Group, Menu, Option
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choices import bare_button
from stormtable.ui.components.choosers import USE_WORDS
from stormtable.ui.components.stat_block import with_formula_in_words
from stormtable.ui.markup import Node


def _button(game: Game, sheet: Character, roll: Option, label: str, note: Node = None) -> Node:
    move = cast(ReadyRoll, roll.move)
    value = readying.value_now(game, sheet, move.skill, move.tool)
    figure = "" if value is None else f"{value}{TRAITS[sheet.system].unit_of_value}"
    return bare_button(roll)(class_="rolls")[
        h.span[w.breakable(label, after="/")], " ", h.b[figure], note and (" ", h.small[note])
    ]


def _use(game: Game, sheet: Character, tool: Tool) -> Node:
    """What the local reality makes of the tool."""
    words = USE_WORDS[reality.use_of(game, sheet, tool)]
    return bool(words) and (" ", h.span(class_="tag bad")[words])


def _facts(sheet: Character, tool: Tool) -> list[str]:
    """With a damage value as this character deals it."""
    dealt = sheet.damage_with(tool)
    facts = (tool if dealt is None else tool._replace(damage=dealt, muscle=None)).facts
    return [with_formula_in_words(each, tool) for each in facts]


def weapons_and_powers(menu: Menu, sheet: Character) -> Node:
    game = menu.game
    groups: dict[str, list[Node]] = {"Weapons": [], "Powers": [], "Tools": []}
    for roll in menu.options("tools"):
        move = cast(ReadyRoll, roll.move)
        if tool := sheet.tool(move.tool):
            note = (
                " · ".join((move.skill, *_facts(sheet, tool._replace(axiom=None)))),
                _use(game, sheet, tool),
                tool.power and tool.power.notes and (" ", h.span(class_="aside")[tool.power.notes]),
            )
            button = _button(game, sheet, roll, roll.choice.label, note)
            title = "Powers" if tool.power else "Weapons" if tool.numbers["damage"] else "Tools"
            groups[title].append(button)
    return [(h.h2[title], h.div(class_="arms")[found]) for title, found in groups.items() if found]


def _buttons(menu: Menu, sheet: Character, group: Group) -> Node:
    return [_button(menu.game, sheet, each, each.choice.label) for each in menu.options(group)]


def skills(menu: Menu, sheet: Character) -> Node:
    buttons = _buttons(menu, sheet, "skills")
    return [h.h2["Skills"], h.div(class_="skills")[buttons]] if buttons else None


def unskilled(menu: Menu, sheet: Character) -> Node:
    return h.div(class_="skills")[_buttons(menu, sheet, "other-skills")]


def attributes(menu: Menu, sheet: Character) -> Node:
    title = TRAITS[sheet.system].attributes_title
    scores = h.div(class_=f"scores of-{sheet.system}")
    return [h.h2[title], scores[_buttons(menu, sheet, "attributes")]]


def gear(game: Game, sheet: Character) -> Node:
    """The tools that have no roll of their own."""
    rows = [
        h.li[sentence(tool.name), " ", h.small[" · ".join(tool.facts)], _use(game, sheet, tool)]
        for tool in sheet.tools
        if not (tool.power or tool.skill or tool.numbers["damage"])
    ]
    return bool(rows) and [h.h2["Gear"], h.ul(class_="gear")[rows]]
