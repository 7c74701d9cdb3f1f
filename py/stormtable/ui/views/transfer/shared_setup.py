"""How the set-up in a link stands to a table."""

from stormtable.game.campaign import world
from stormtable.game.campaign.world import TableSetup
from stormtable.game.core.state import Game, Table
from stormtable.ui.app import App
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node


def is_from(game: Game, setup: TableSetup) -> bool:
    """Whether the table made the link, or has its set-up from the one that did."""
    return setup.id in (game.table.id, game.table.follows)


def changes(game: Game, setup: TableSetup) -> list[str]:
    return world.setup_differences(game, world.with_setup(game, setup))


def completed(game: Game, setup: TableSetup) -> TableSetup:
    """The set-up in a character's link, with this table's cosms for those that it leaves out."""
    cosms = {cosm.name.casefold(): cosm for cosm in (*game.cosms, *setup.cosms)}
    return setup._replace(cosms=tuple(cosms.values()))


def _as_of(app: App, setup: TableSetup) -> int:
    table = app.game.table
    if setup.id == table.id:
        return table.follows_as_of or app.storage.last_played
    return table.follows_as_of if setup.id == table.follows else 0


def is_older(app: App, setup: TableSetup) -> bool:
    return 0 < setup.played < _as_of(app, setup)


def age(app: App, setup: TableSetup) -> Node:
    if not setup.played:
        return w.hint("The link does not say when it was made, so it may be the older.")
    theirs, mine = app.host.local_time(setup.played), _as_of(app, setup)
    if not mine or mine == setup.played:
        return w.hint(f"The link’s set-up is as of {theirs}.")
    dates = f"it is as of {theirs}, and yours as of {app.host.local_time(mine)}."
    if is_older(app, setup):
        return w.warning(f"The link’s set-up is older than yours: {dates}")
    return w.hint(f"The link’s set-up is newer than yours: {dates}")


def comes_with_character(app: App, setup: TableSetup, who: str) -> bool:
    """Whether to take it unless told not to. A player takes a gamemaster's, and not the reverse."""
    game = app.game
    if setup.follows == game.table.id or is_older(app, setup):
        return False
    if setup.id == game.table.follows:
        is_as_taken = game.table.followed in (None, game.table.settings)
        return is_as_taken or not changes(game, completed(game, setup))
    return game.characters.keys() <= {who} and not _is_prepared(game)


def _is_prepared(game: Game) -> bool:
    """Whether anyone has named the table, chosen its place or settings, or filed a foe."""
    new = Game(Table(game.table.id, system=game.table.system))
    return bool(game.bestiary or game.scenes or world.setup_differences(new, game))
