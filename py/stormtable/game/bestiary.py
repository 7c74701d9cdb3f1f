"""Foes on file, apart from the table. A fight takes fresh copies of them."""

from stormtable.game.character import Character
from stormtable.game.state import Game
from stormtable.game.supply import Supply

_FROM_PLAY = (
    *("group", "health", "mending", "damage", "conditions"),
    *("guards", "bubble", "tried_reconnecting", "hand", "is_benched"),
)


def as_filed(sheet: Character) -> Character:
    """The stat block alone: unhurt, no hero, and for a mob's member under the mob's name."""
    fresh = {part: Character._field_defaults[part] for part in _FROM_PLAY}
    is_numbered = sheet.group and sheet.name.removeprefix(sheet.group).strip().isdigit()
    name, kind = (
        sheet.group if is_numbered else sheet.name,
        "stormer" if sheet.is_hero else sheet.kind,
    )
    return sheet._replace(id="", name=name, kind=kind, **fresh)


def keep(game: Game, sheet: Character, supply: Supply) -> Game:
    """Adds the stat block, unless the very same is on file. It never replaces another."""
    block = as_filed(sheet)
    if any(each._replace(id="") == block for each in game.bestiary.values()):
        return game
    key = supply.new_id()
    return game._replace(bestiary=game.bestiary | {key: block._replace(id=key)})


def search(game: Game, words: str) -> list[Character]:
    """By name, those that have every word in their name, home, kind, skills, tools or notes."""

    def text_of(block: Character) -> str:
        parts = (block.name, block.cosm, block.kind, block.notes, block.gm_notes)
        names = (*(each.name for each in block.skills), *(each.name for each in block.tools))
        return " ".join((*parts, *names)).casefold()

    wanted = words.casefold().split()
    found = (b for b in game.bestiary.values() if all(word in text_of(b) for word in wanted))
    return sorted(found, key=lambda block: block.name.casefold())
