"""Which view an empty address opens, and which one the Party tab opens."""

from stormtable.formats.links import Link
from stormtable.game.core.state import Game
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.skills import System
from stormtable.ui import markup as h
from stormtable.ui.screen import Screen

SYSTEM_OF: dict[str, System] = {
    form: system
    for system, traits in TRAITS.items()
    for form in (traits.roll_form, traits.buy_off_form)
}
"""The views that choose the system of a table with no characters."""
_PARTY_ICON = h.Markup('<svg aria-hidden="true"><use href="#i-table"/></svg>')


def _has_one_hero(game: Game) -> bool:
    return len(game.characters) == 1 and all(each.is_hero for each in game.characters.values())


def default_view(game: Game) -> str:
    if game.fight or game.current_scene:
        return "fight"
    if _has_one_hero(game):
        return "sheet"
    return TRAITS[game.table.system].roll_form


def sheet_behind(game: Game, left: Link, opened: Link, known: str) -> str:
    """Whose sheet led to the dice, a buy-off or the fight, for as long as the user stays there."""
    if opened.pairs or opened.form not in (*SYSTEM_OF, "fight"):
        return ""
    if left.form != "sheet":
        return known
    return dict(left.pairs).get("who") or next((hero.id for hero in game.party), "")


def paint_party_tab(screen: Screen, game: Game, came_from: str) -> None:
    """The tab opens the sheet that the user just rolled from, or the table's only hero's sheet."""
    who = came_from or (game.party[0].id if _has_one_hero(game) else "")
    leads_to_sheet = who in game.characters and screen.view != "sheet"
    is_current = screen.view in ("table", "sheet", "edit")
    tab = h.a(
        href=f"#sheet?who={who}" if leads_to_sheet else "#table",
        aria_current="page" if is_current else None,
    )
    screen.put("party-tab", tab[_PARTY_ICON, "Party"])
