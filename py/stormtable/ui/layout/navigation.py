"""Where an empty address leads, and which tabs a table has."""

from stormtable.formats.links import Link
from stormtable.game.core.state import Game
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.skills import System
from stormtable.ui import markup as h
from stormtable.ui.components.portraits import portrait
from stormtable.ui.screen import Screen

SYSTEM_OF: dict[str, System] = {
    form: system
    for system, traits in TRAITS.items()
    for form in (traits.roll_form, traits.buy_off_form)
}
"""The views that choose the system of a table with no characters."""


def _has_one_hero(game: Game) -> bool:
    return len(game.characters) == 1 and all(each.is_hero for each in game.characters.values())


def default_view(game: Game) -> str:
    if game.fight or game.current_scene:
        return "fight"
    if _has_one_hero(game):
        return "sheet"
    return TRAITS[game.table.system].roll_form


def paint(screen: Screen, game: Game) -> None:
    screen.flag("sheet-tab", _has_one_hero(game))
    runs_fights = game.fight or game.scenes or game.aftermath
    screen.flag("no-fight-tab", _has_one_hero(game) and not runs_fights)


def sheet_behind(game: Game, left: Link, opened: Link, known: str) -> str:
    """Whose sheet led to the dice, a buy-off or the fight, for as long as the user stays there."""
    if opened.pairs or opened.form not in (*SYSTEM_OF, "fight"):
        return ""
    if left.form != "sheet":
        return known
    return dict(left.pairs).get("who") or next((hero.id for hero in game.party), "")


def paint_way_back(screen: Screen, game: Game, who: str) -> None:
    """It takes the place of the Roll tab, unless there is a Sheet tab already."""
    if who in game.characters and "sheet-tab" not in screen.flags:
        screen.flag("from-sheet")
        tab = h.a(href=f"#sheet?who={who}")[portrait(game.characters[who]), "Sheet"]
        screen.put("tab-to-sheet", tab)
