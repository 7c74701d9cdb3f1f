"""Foes on file, apart from the table. A fight takes fresh copies of them."""

from stormtable.game.character import Character
from stormtable.game.state import Game
from stormtable.game.supply import Supply

_FROM_PLAY = (
    *("group", "health", "mending", "damage", "conditions"),
    *("guards", "bubble", "tried_reconnecting", "hand"),
)


def as_filed(sheet: Character) -> Character:
    """The stat block alone: unhurt, and for a mob's member under the mob's name."""
    fresh = {part: Character._field_defaults[part] for part in _FROM_PLAY}
    is_numbered = sheet.group and sheet.name.removeprefix(sheet.group).strip().isdigit()
    return sheet._replace(id="", name=sheet.group if is_numbered else sheet.name, **fresh)


def file(game: Game, sheet: Character, supply: Supply) -> Game:
    """Adds the stat block, unless the same one is on file."""
    block = as_filed(sheet)
    if any(each._replace(id="") == block for each in game.bestiary.values()):
        return game
    key = supply.new_id()
    return game._replace(bestiary=game.bestiary | {key: block._replace(id=key)})
