"""The sets that a combatant holds between rolling and resolving them."""

from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.systems.pool.round.state import Declaration, HeldSets, Intent


def held_by(game: Game, who: str) -> HeldSets:
    declared = game.combatants[who].declared if who in game.combatants else None
    return (declared and declared.held) or HeldSets()


def with_held(game: Game, who: str, held: HeldSets) -> Game:
    declared = turns.combatant(game, who).declared or Declaration(Intent())
    return turns.update_combatant(game, who, declared=declared._replace(held=held))
