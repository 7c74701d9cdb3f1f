"""A Torglike character's Threat against each kind of attack, on one line."""

from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.systems.pool import threats
from stormtable.ui import markup as h
from stormtable.ui.markup import Markup, html


def threat_line(game: Game, sheet: Character) -> Markup | None:
    """None at a table that does not use Threat."""
    if not threats.is_in_use(game):
        return None
    heights = (h.span[f" {kind} ", h.b[n]] for kind, n in threats.own_threats(sheet).items())
    return html(h.p(class_="threats")[h.span["Threat against"], heights])
