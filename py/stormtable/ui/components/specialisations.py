"""The specialisations that a character has, and the buttons that buy another."""

from stormtable.game.characters.character import Character, Specialisation
from stormtable.game.characters.specialisations import DropSpecialisation, SetOfType, Specialise
from stormtable.game.core.state import Game
from stormtable.rules.advancement import SPECIALISATION_COSTS, TRADEMARK_BONUS, TYPE_BONUS
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node


def _tool_switches(sheet: Character, held: Specialisation) -> Node:
    def switch(name: str) -> Node:
        is_on = name in held.tools
        button = w.carrying(SetOfType(sheet.id, held.name, name, not is_on))
        return button(aria_pressed=str(is_on).lower(), aria_label=f"{held.name}: {name}")[name]

    return [w.hint("It applies to:"), w.buttons(switch(tool.name) for tool in sheet.tools)]


def held_specialisations(sheet: Character, may_drop: bool) -> Node:
    def row(held: Specialisation) -> Node:
        kind = "trademark item" if held.is_trademark else "type"
        drop = w.move_button(
            "Remove this specialisation", DropSpecialisation(sheet.id, held.name), note="No refund"
        )
        return h.div(class_="panel")[
            h.p[h.b[sentence(held.name)], f" ({kind}): {held.skill} +{held.bonus}"],
            not held.is_trademark and _tool_switches(sheet, held),
            may_drop and w.buttons(drop, style="aside"),
        ]

    return [row(each) for each in sheet.specialisations]


def buying_buttons(game: Game, move: Specialise) -> Node:
    def note(bonus: int) -> str:
        return f"+{bonus}, costs {SPECIALISATION_COSTS[bonus]}"

    if move.type_of_thing:
        of_type = w.checked_button(game, "Buy the type", move, note=note(TYPE_BONUS))
    else:
        of_type = w.labelled(
            h.button(type="button", aria_disabled="true"), "Buy the type", "", "Name it first"
        )
    trademark = move._replace(type_of_thing="")
    return w.buttons(
        of_type, w.checked_button(game, "Buy the trademark", trademark, note=note(TRADEMARK_BONUS))
    )
