"""Healing that the gamemaster grants without a roll."""

from typing import NamedTuple

from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.damage import Recovered, Recovery
from stormtable.rules.d20.damage import Health
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.damage import Damage


class Heal(NamedTuple):
    """Shock and knockouts go first; then wounds or killing damage, a level at a time."""

    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        old = game.character(self.who)
        wounds, killing = old.health.wounds, old.damage.killing
        new = old._replace(health=Health(wounds=wounds), damage=Damage(0, killing))
        how: Recovery = "healed shock"
        if new == old:
            how = "healed wound"
            wounds, killing = max(0, wounds - 1), max(0, killing - 1)
            new = old._replace(health=Health(wounds=wounds), damage=Damage(0, killing))
        if new == old:
            raise Illegal(f"{old.name} is unhurt.")
        return game.with_character(new).record(Recovered(how, new.injuries), self.who)
