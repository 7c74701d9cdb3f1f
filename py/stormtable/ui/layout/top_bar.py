"""The bar on top: the place and what its Cant means, a mixed zone's storm, Undo and Redo."""

from functools import lru_cache

from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game
from stormtable.rules.cant import CANTS
from stormtable.rules.rulings import Rulings
from stormtable.rules.skills import System
from stormtable.rules.zone import Zone
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent, effects
from stormtable.ui.markup import Markup, html
from stormtable.ui.screen import Screen


@lru_cache(maxsize=8)
def place(name: str, level: int, assumed: bool, system: System, rulings: Rulings) -> Markup:
    all_effects = effects(level, system, rulings)
    return html(
        [
            h.span(class_="cant")[h.small["Cant"], " ", h.b[level]],
            " ",
            h.strong[name],
            " ",
            h.span(class_="meaning")[
                h.b[CANTS[level].name, " (assumed)" if assumed else "", ": "],
                ", ".join(all_effects[:2]),
                h.span(class_="lesser")[(f", {each}" for each in all_effects[2:])],
            ],
        ]
    )


@lru_cache(maxsize=8)
def _storm(zone: Zone, level: int) -> Markup:
    if len(zone.choices) < 2:
        return html(None)
    from stormtable.game.campaign import world

    chips = (
        w.carrying(world.ShiftStorm(cant))(aria_pressed=str(cant == level).lower())[f"Cant {cant}"]
        for cant in zone.choices
    )
    at_random = w.move_button("At random", world.ShiftAtRandom())
    return html([chips, at_random])


def storm_buttons(game: Game) -> Markup:
    """In a mixed zone, a button for each Cant that it can have."""
    return _storm(game.zone, game.cant)


def paint_while_joining(screen: Screen) -> None:
    """A newcomer knows nothing of the table yet, and this browser's own has no bearing on it."""
    screen.regions["place"] = html([h.span(class_="cant")[h.b["…"]], " ", h.strong["Stormtable"]])
    screen.regions["storm"] = html(None)


def paint(screen: Screen, journal: Journal) -> None:
    game = journal.game
    zone, table = game.zone, game.table
    level = zone.cant(table.rulings)
    assumed = zone.pick is None and any(realm.assumed for realm in zone.realms)
    name = zone.name + (" (pure)" if zone.pure else "")
    screen.regions["place"] = place(name, level, assumed, table.system, table.rulings)
    screen.regions["storm"] = storm_buttons(game)
    screen.accent = accent(zone.first.name)
    screen.flag("can-undo", journal.can_undo)
    screen.flag("can-redo", journal.can_redo)
    screen.flag("blow-waiting", any(blow.is_owed for blow in game.blows))
    screen.flag("pool-blow-waiting", any(blow.is_owed for blow in game.pool_blows))
