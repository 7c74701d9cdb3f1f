"""Moves that stock the bestiary, prepare encounters from it, and bring its foes into a fight."""

from typing import NamedTuple

from stormtable.game import bestiary, roster, world
from stormtable.game.character import Character
from stormtable.game.fight import lifecycle, turns
from stormtable.game.fight.state import Band, Combatant, Encounter, Fight
from stormtable.game.limits import MOST_FOES_AT_ONCE, check_character
from stormtable.game.state import Game, Place
from stormtable.game.supply import Supply
from stormtable.rules.errors import Illegal, check_range
from stormtable.rules.words import listed


def block_of(game: Game, foe: str) -> Character:
    if foe not in game.bestiary:
        raise Illegal("That foe is not in the bestiary.")
    return game.bestiary[foe]


def encounter_of(game: Game, key: str) -> Encounter:
    if key not in game.encounters:
        raise Illegal("There is no such encounter.")
    return game.encounters[key]


def describe(game: Game, encounter: Encounter) -> str:
    """Its foes, and then what kind of scene it is and where."""
    bands = (
        f"{band.how_many} × " * (band.how_many > 1)
        + game.bestiary[band.foe].name
        + " (hidden)" * band.hidden
        for band in encounter.bands
    )
    place = encounter.cosm and f"in {encounter.cosm}"
    return ", ".join(
        filter(None, (listed(bands) or "No foes yet", "dramatic" * encounter.dramatic, place))
    )


def _file(game: Game, sheet: Character, supply: Supply) -> Game:
    """It takes the place of the block of that name, and so is in the same encounters."""
    block = bestiary.as_filed(check_character(sheet))
    roster.check_system(game, block)
    old = next((each for each in game.bestiary.values() if each.name == block.name), None)
    key = old.id if old else supply.new_id()
    game = game._replace(bestiary=game.bestiary | {key: block._replace(id=key)})
    return game.say(f"{block.name} {'is replaced in' if old else 'goes into'} the bestiary.")


class FileBlocks(NamedTuple):
    blocks: tuple[Character, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        for block in self.blocks:
            game = _file(game, block, supply)
        return game


class FileFoes(NamedTuple):
    """Characters leave the table for the bestiary. A mob's members make one stat block."""

    who: tuple[str, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        names = set()
        for who in self.who:
            if who in game.combatants:
                raise Illegal(f"{game.name_of(who)} is in the fight.")
            sheet = game.character(who)
            if bestiary.as_filed(sheet).name in names:  # Another of a mob, which may differ.
                game = bestiary.keep(game, sheet, supply)
            else:
                game = _file(game, sheet, supply)
            names.add(bestiary.as_filed(sheet).name)
            game = roster.RemoveCharacter(who).apply(game, supply)
        return game


class TakeOut(NamedTuple):
    """Puts a copy on the table, where it has a sheet that can be edited and filed again."""

    foe: str

    def apply(self, game: Game, supply: Supply) -> Game:
        return roster.add_all(game, [block_of(game, self.foe)._replace(id=supply.new_id())])


class ForgetFoe(NamedTuple):
    foe: str

    def apply(self, game: Game, _: Supply) -> Game:
        name = block_of(game, self.foe).name
        needing = (
            e.name for e in game.encounters.values() if any(b.foe == self.foe for b in e.bands)
        )
        if names := listed(needing):
            raise Illegal(f"{name} is in {names}.")
        others = {key: each for key, each in game.bestiary.items() if key != self.foe}
        return game._replace(bestiary=others).say(f"{name} leaves the bestiary.")


class SaveEncounter(NamedTuple):
    key: str
    """`""` for a new one."""
    encounter: Encounter | None
    """None removes it."""

    def apply(self, game: Game, supply: Supply) -> Game:
        old, new = encounter_of(game, self.key) if self.key else None, self.encounter
        if new == old:
            return game
        if new is None:
            others = {key: each for key, each in game.encounters.items() if key != self.key}
            return game._replace(encounters=others).say(f"{old and old.name} is removed.")
        for band in new.bands:
            block_of(game, band.foe)
        game = game._replace(encounters=game.encounters | {self.key or supply.new_id(): new})
        return game.say(f"{new.name}: {describe(game, new)}.")


def _copies(game: Game, band: Band, supply: Supply) -> tuple[Game, dict[str, Combatant]]:
    """Each is a character of its own, so that nothing done to one reaches another."""
    block, parts = block_of(game, band.foe), {}
    check_range(band.how_many, 1, MOST_FOES_AT_ONCE, "how-many")
    has_mob = any(each.group == block.name for each in game.characters.values())
    is_mob = band.how_many > 1 or (has_mob and block.kind == "ord")
    for _ in range(band.how_many):
        name = roster.free_name(game, block.name, numbered=is_mob)
        copy = block._replace(id=supply.new_id(), name=name, group=block.name * is_mob)
        game = roster.add(game, copy._replace(emblem=block.shown_emblem))
        parts[copy.id] = Combatant("foes", "hidden" if band.hidden else "present", is_copy=True)
    return game, parts


class StartEncounter(NamedTuple):
    """Every living hero at the table meets fresh copies of its foes, in its place."""

    key: str

    def apply(self, game: Game, supply: Supply) -> Game:
        encounter = encounter_of(game, self.key)
        if game.fight:
            raise Illegal(f"End {game.fight.name} first.")
        if not encounter.bands:
            raise Illegal("Add a foe to it first.")
        if encounter.cosm and encounter.cosm != game.table.place.first:
            game = world.MoveTo(Place(encounter.cosm)).apply(game, supply)
        heroes = (
            each for each in game.characters.values() if each.is_hero and not each.health.dead
        )
        parts = {each.id: Combatant("heroes") for each in heroes}
        for band in encounter.bands:
            game, copies = _copies(game, band, supply)
            parts |= copies
        return lifecycle.begin(game, Fight(encounter.name, encounter.dramatic), parts)


class Reinforce(NamedTuple):
    band: Band

    def apply(self, game: Game, supply: Supply) -> Game:
        turns.fight_of(game)
        game, parts = _copies(game, self.band, supply)
        for who, part in parts.items():
            game = lifecycle.join(game, who, part)
        return game
