"""Cover and range in a Torglike fight. Both last until they are changed."""

from typing import NamedTuple

from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.fight import CoverTaken, RangeSet
from stormtable.game.fight import turns
from stormtable.game.systems import actors
from stormtable.game.systems.pool.round import order
from stormtable.rules.errors import check_range
from stormtable.rules.pool.threat import Range


def _members(game: Game, actor: str) -> list[str]:
    order.check_pool_fight(game)
    return [each.id for each in turns.members_of(game, actor)] if actors.is_mob(actor) else [actor]


class SetCover(NamedTuple):
    """For a combatant or a mob. The players are told of the cover, but not of its number."""

    actor: str
    cover: int

    def apply(self, game: Game, _: Supply) -> Game:
        check_range(self.cover, 0, HIGHEST_SCORE, "cover")
        for who in _members(game, self.actor):
            if turns.combatant(game, who).cover == self.cover:
                continue
            game = turns.update_combatant(game, who, cover=self.cover)
            game = game.record(CoverTaken(self.cover), who)
        return game


class SetRange(NamedTuple):
    """How far a combatant or a mob is from whomever they shoot at."""

    actor: str
    range: Range

    def apply(self, game: Game, _: Supply) -> Game:
        for who in _members(game, self.actor):
            if turns.combatant(game, who).range != self.range:
                game = turns.update_combatant(game, who, range=self.range)
                game = game.record(RangeSet(self.range), who)
        return game
