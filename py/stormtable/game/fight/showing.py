"""Telling the players at a shared table a foe's defences, or real name."""

from typing import NamedTuple

from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.characters import NameRevealed
from stormtable.game.events.fight import DefencesShown
from stormtable.game.fight import turns
from stormtable.rules.errors import Illegal


class ShowDefences(NamedTuple):
    """Shows or hides the defences of a combatant, and of the rest of their mob."""

    who: str
    on: bool = True

    def apply(self, game: Game, _: Supply) -> Game:
        if turns.combatant(game, self.who).is_shown == self.on:
            return game
        mob = turns.members_of(game, turns.actor_for(game, game.characters[self.who]))
        for who in {self.who, *(each.id for each in mob)}:
            game = turns.update_combatant(game, who, is_shown=self.on)
        return game.record(DefencesShown(self.on), self.who)


class RevealName(NamedTuple):
    """The players learn the real name of a foe whom they knew by an alias."""

    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        if not sheet.alias:
            raise Illegal(f"{sheet.name} has no other name for the players.")
        revealed = game.with_character(sheet._replace(alias=""))
        return revealed.record(NameRevealed(sheet.alias), self.who)
