"""Where an empty address leads, and which tabs a table has."""

from stormtable.game.state import Game
from stormtable.rules.skills import System
from stormtable.ui.screen import Screen

SYSTEM_OF: dict[str, System] = {
    "roll": "d20",
    "buyoff": "d20",
    "pool": "pool",
    "pool-buyoff": "pool",
}
"""The views that choose the system of a table with no characters."""


def _has_one_hero(game: Game) -> bool:
    return len(game.characters) == 1 and all(each.is_hero for each in game.characters.values())


def default_view(game: Game) -> str:
    if game.fight:
        return "fight"
    if _has_one_hero(game):
        return "sheet"
    return "roll" if game.table.system == "d20" else "pool"


def paint(screen: Screen, game: Game) -> None:
    screen.flag("sheet-tab", _has_one_hero(game))
    screen.flag("no-fight-tab", _has_one_hero(game) and not game.fight)
