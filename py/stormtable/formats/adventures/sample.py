"""The sample adventure of each system, which is read like any other file."""

from stormtable.content import files
from stormtable.formats.adventures import cast, reading
from stormtable.game.campaign.manuscripts import ImportAdventure, adventure_called
from stormtable.game.core.state import Game


def importing(game: Game) -> ImportAdventure:
    read = reading.read(files.text_of(f"sample-{game.table.system}.md"), game)
    return cast.importing(read, game, {}, adventure_called(game, read.manuscript.title))
