"""A table's own numbers for the combat options."""

from typing import NamedTuple

from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.table import CombatOptionChanged
from stormtable.rules.d20.options import OPTIONS, Edge, HouseOption
from stormtable.rules.errors import Malformed, quoted


class SetOption(NamedTuple):
    name: str
    edge: Edge

    def apply(self, game: Game, _: Supply) -> Game:
        if self.name not in OPTIONS:
            raise Malformed(f"There is no combat option called {quoted(self.name)}.")
        held = dict(game.table.options) | {self.name: self.edge}
        options = tuple(HouseOption(n, e) for n, e in held.items() if e != OPTIONS[n].edge)
        if options == game.table.options:
            return game
        game = game._replace(table=game.table._replace(options=options))
        return game.record(CombatOptionChanged(self.name, self.edge))
