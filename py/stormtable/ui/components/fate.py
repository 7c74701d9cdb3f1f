"""Who is bleeding, and the gamemaster's word on one who has bled out."""

from collections.abc import Iterable

from stormtable.game.characters.character import Character
from stormtable.game.systems.d20 import recovery
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node


def question(sheet: Character, *more: Node) -> Node:
    return [
        w.headline(f"{sheet.name} has bled out", "bad"),
        w.hint("Shock has reached Toughness. The gamemaster decides whether they die."),
        w.buttons(
            c.step("Lives", recovery.DecideFate(sheet.id, False), note="The bleeding stops"),
            c.step("Dies", recovery.DecideFate(sheet.id, True), "danger"),
            more,
        ),
    ]


def of_the_bleeding(sheets: Iterable[Character]) -> list[Node]:
    return [
        question(each)
        if recovery.is_dying(each)
        else w.warning(f"{each.name} is still bleeding, and needs first aid.")
        for each in sheets
        if recovery.bleeds(each)
    ]
