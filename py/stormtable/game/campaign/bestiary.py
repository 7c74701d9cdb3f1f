"""Foes on file, apart from the table. A fight takes fresh copies of them."""

import re
from itertools import count

from stormtable.game.characters.character import Character
from stormtable.game.characters.roster import name_key
from stormtable.game.core.limits import LONGEST_NAME, MOST_CHARACTERS
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply

_NUMBER = re.compile(r" \([0-9]+\)$")
_FIELDS_CHANGED_IN_PLAY = (
    *("group", "health", "mending", "damage", "conditions"),
    *("guards", "bubble", "tried_reconnecting", "hand", "is_benched"),
)


def as_filed(sheet: Character) -> Character:
    """The sheet as a stat block, without anything that happened in play.

    A hero becomes a stormer, and a member of a mob takes the mob's name.
    """
    fresh = {part: Character._field_defaults[part] for part in _FIELDS_CHANGED_IN_PLAY}
    is_numbered = sheet.group and sheet.name.removeprefix(sheet.group).strip().isdigit()
    name = sheet.group if is_numbered else sheet.name
    kind = "stormer" if sheet.is_hero else sheet.kind
    return sheet._replace(id="", name=name, kind=kind, **fresh)


def find_by_name(game: Game, name: str) -> Character | None:
    """The foe on file who has this name."""
    wanted = name_key(name)
    return next((each for each in game.bestiary.values() if name_key(each.name) == wanted), None)


def has_name(block: Character, name: str) -> bool:
    """Whether the block has this name, ignoring a number that the bestiary added, such as (2)."""
    return name in (block.name, _NUMBER.sub("", block.name))


def same_block(game: Game, sheet: Character) -> Character | None:
    """The identical stat block in the bestiary, which may have a number after its name."""
    block = as_filed(sheet)
    named = (each for each in game.bestiary.values() if has_name(each, block.name))
    return next((each for each in named if each._replace(id="", name=block.name) == block), None)


def is_on_file(game: Game, sheet: Character) -> bool:
    return same_block(game, sheet) is not None


def has_room_for(game: Game, sheet: Character) -> bool:
    return len(game.bestiary) < MOST_CHARACTERS or is_on_file(game, sheet)


def put(game: Game, key: str, sheet: Character) -> Game:
    """Files the stat block under this key. A name that another foe has gets a number."""
    block = as_filed(sheet)
    name, stem = block.name, _NUMBER.sub("", block.name)[: LONGEST_NAME - len(" (999)")]
    is_renamed = key not in game.bestiary or game.bestiary[key].name != name
    taken = {name_key(each.name) for each in game.bestiary.values() if each.id != key}
    if is_renamed and name_key(name) in taken:
        numbered = (f"{stem} ({number})" for number in count(2))
        name = next(each for each in numbered if name_key(each) not in taken)
    return game._replace(bestiary=game.bestiary | {key: block._replace(id=key, name=name)})


def add_if_new(game: Game, sheet: Character, supply: Supply) -> Game:
    """Adds the stat block, unless an identical one is on file. It never replaces another."""
    return game if is_on_file(game, sheet) else put(game, supply.new_id(), sheet)


def search(game: Game, words: str) -> list[Character]:
    """The foes whose name, home, kind, skills, tools or notes contain every word, by name."""

    def text_of(block: Character) -> str:
        parts = (block.name, block.cosm, block.kind, block.notes, block.gm_notes)
        names = (*(each.name for each in block.skills), *(each.name for each in block.tools))
        return " ".join((*parts, *names)).casefold()

    wanted = words.casefold().split()
    found = (b for b in game.bestiary.values() if all(word in text_of(b) for word in wanted))
    return sorted(found, key=lambda block: block.name.casefold())
