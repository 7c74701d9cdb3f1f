"""Setting a new campaign up in one step."""

from typing import NamedTuple

from stormtable.game.campaign import world
from stormtable.game.cards.management import UseDealtCards
from stormtable.game.core.state import Game, Place
from stormtable.game.core.supply import Supply
from stormtable.rules.errors import Illegal
from stormtable.rules.skills import System


def is_unused(game: Game) -> bool:
    """Whether a campaign can start at this table without changing anything that was prepared."""
    return not (game.characters or game.bestiary or game.scenes)


class StartCampaign(NamedTuple):
    name: str
    system: System
    cosm: str
    rulings: tuple[tuple[str, str], ...] = ()
    deals_cards: bool = True

    def apply(self, game: Game, supply: Supply) -> Game:
        if not is_unused(game):
            raise Illegal("This table is in use. Start the campaign at a new one.")
        game = world.RenameTable(self.name).apply(game, supply)
        game = world.SetSystem(self.system).apply(game, supply)
        if game.table.place != Place(self.cosm):
            game = world.MoveTo(Place(self.cosm)).apply(game, supply)
        game = UseDealtCards(self.deals_cards).apply(game, supply)
        for name, choice in self.rulings:
            game = world.SetRuling(name, choice).apply(game, supply)
        return game
