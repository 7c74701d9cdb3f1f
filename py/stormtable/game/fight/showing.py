"""Telling the players at a shared table what it takes to hit a foe."""

from typing import NamedTuple

from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.fight import turns


class ShowDefences(NamedTuple):
    """Of a combatant, and of the rest of their mob."""

    who: str
    on: bool = True

    def apply(self, game: Game, _: Supply) -> Game:
        if turns.combatant(game, self.who).is_shown == self.on:
            return game
        mob = turns.members_of(game, turns.actor_for(game, game.characters[self.who]))
        for who in {self.who, *(each.id for each in mob)}:
            game = turns.update_combatant(game, who, is_shown=self.on)
        return game.say(f"has their defences {'shown' if self.on else 'hidden'}", self.who)
