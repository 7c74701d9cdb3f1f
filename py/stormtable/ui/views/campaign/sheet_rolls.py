"""The parts of a sheet that roll: weapons, powers, skills and attributes."""

from stormtable.game import readying, reality
from stormtable.game.character import Character, Tool
from stormtable.game.offers import offer
from stormtable.game.readying import ReadyRoll
from stormtable.game.state import Game
from stormtable.rules.skills import SKILLS
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choosers import USE_WORDS
from stormtable.ui.markup import Node
from stormtable.ui.views.campaign.sheet_state import offered


def _button(game: Game, sheet: Character, move: ReadyRoll, label: str, note: Node = None) -> Node:
    value = readying.value_now(game, sheet, move.skill)
    figure = "" if value is None else f"{value}d" if sheet.system == "pool" else value
    return offered(offer(game, move))(class_="rolls")[
        h.span[w.breakable(label, after="/")], " ", h.b[figure], note and (" ", h.small[note])
    ]


def _use(game: Game, sheet: Character, tool: Tool) -> Node:
    """What the local reality makes of the tool."""
    words = USE_WORDS[reality.use_of(game, sheet, tool)]
    return bool(words) and (" ", h.span(class_="tag bad")[words])


def _facts(sheet: Character, tool: Tool) -> list[str]:
    """With a damage value as this character deals it."""
    dealt = sheet.damage_with(tool)
    return (tool if dealt is None else tool._replace(damage=dealt, muscle=None)).facts


def weapons_and_powers(game: Game, sheet: Character) -> Node:
    groups: dict[str, list[Node]] = {"Weapons": [], "Powers": [], "Tools": []}
    for move in readying.with_tools(game, sheet):
        if tool := sheet.tool(move.tool):
            note = (
                " · ".join((move.skill, *_facts(sheet, tool._replace(axiom=None)))),
                _use(game, sheet, tool),
                tool.power and tool.power.notes and (" ", h.span(class_="aside")[tool.power.notes]),
            )
            button = _button(game, sheet, move, sentence(tool.name), note)
            title = "Powers" if tool.power else "Weapons" if tool.numbers["damage"] else "Tools"
            groups[title].append(button)
    return [(h.h2[title], h.div(class_="arms")[found]) for title, found in groups.items() if found]


def _skills(game: Game, sheet: Character, names: list[str]) -> Node:
    moves = (readying.with_skill(game, sheet, name) for name in names)
    return h.div(class_="skills")[(_button(game, sheet, m, sentence(m.skill)) for m in moves)]


def skills(game: Game, sheet: Character) -> Node:
    names = [skill.name for skill in sheet.skills]
    return bool(names) and [h.h2["Skills"], _skills(game, sheet, names)]


def unskilled(game: Game, sheet: Character) -> Node:
    names = SKILLS[sheet.system].keys() - {skill.name for skill in sheet.skills}
    return _skills(game, sheet, sorted(names))


def attributes(game: Game, sheet: Character) -> Node:
    buttons = (_button(game, sheet, ReadyRoll(sheet.id, name), name) for name in sheet.attributes)
    title = "Attributes" if sheet.system == "d20" else "Stats"
    return [h.h2[title], h.div(class_=f"scores of-{sheet.system}")[buttons]]


def gear(game: Game, sheet: Character) -> Node:
    """The tools that have no roll of their own."""
    rows = [
        h.li[sentence(tool.name), " ", h.small[" · ".join(tool.facts)], _use(game, sheet, tool)]
        for tool in sheet.tools
        if not (tool.power or tool.skill or tool.numbers["damage"])
    ]
    return bool(rows) and [h.h2["Gear"], h.ul(class_="gear")[rows]]
