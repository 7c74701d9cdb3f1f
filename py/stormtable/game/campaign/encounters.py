"""Moves that stock the bestiary, prepare encounters from it, and bring its foes into a fight."""

from typing import NamedTuple

from stormtable.game.campaign import bestiary, world
from stormtable.game.characters import roster
from stormtable.game.characters.character import Character
from stormtable.game.core.limits import MOST_FOES_AT_ONCE, check_character
from stormtable.game.core.state import Game, Place
from stormtable.game.core.supply import Supply
from stormtable.game.events.bestiary import (
    EncounterRemoved,
    EncounterSaved,
    FiledFoeUpdated,
    FoeFiled,
    FoeForgotten,
)
from stormtable.game.fight import lifecycle, turns
from stormtable.game.fight.state import Band, Combatant, Encounter, Fight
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
        (f"{band.how_many} × " if band.how_many > 1 else "")
        + game.bestiary[band.foe].name
        + (" (hidden)" if band.hidden else "")
        for band in encounter.bands
    )
    place = encounter.cosm and f"in {encounter.cosm}"
    return ", ".join(
        filter(
            None, (listed(bands) or "No foes yet", "dramatic" if encounter.dramatic else "", place)
        )
    )


def _file(game: Game, sheet: Character, supply: Supply, replacing: str = "") -> Game:
    """A stat block that replaces another takes its place in the encounters too."""
    roster.check_system(game, check_character(sheet))
    if replacing:
        old = block_of(game, replacing)
        game = bestiary.put(game, replacing, sheet)
        new = game.bestiary[replacing]
        return game.record(FiledFoeUpdated(old.name, new.name))
    if bestiary.is_on_file(game, sheet):
        return game.record(FoeFiled(bestiary.as_filed(sheet).name, is_new=False))
    key = supply.new_id()
    game = bestiary.put(game, key, sheet)
    return game.record(FoeFiled(game.bestiary[key].name))


def _out_of_the_fight(game: Game, who: str) -> Character:
    if who in game.combatants:
        raise Illegal(f"{game.name_of(who)} is in the fight.")
    return game.character(who)


class FileBlocks(NamedTuple):
    blocks: tuple[Character, ...]
    """One that has the id of a foe on file replaces that foe. Any other is added."""

    def apply(self, game: Game, supply: Supply) -> Game:
        for block in self.blocks:
            game = _file(game, block, supply, block.id if block.id in game.bestiary else "")
        return game


class FileFoes(NamedTuple):
    """Characters leave the table for the bestiary. A mob's members make one stat block."""

    who: tuple[str, ...]
    replaces: bool = False
    """Whether each takes the place of the foe on file who has its name."""

    def apply(self, game: Game, supply: Supply) -> Game:
        replaceable = set(game.bestiary) if self.replaces else set()
        filed: list[Character] = []
        for who in self.who:
            block = bestiary.as_filed(_out_of_the_fight(game, who))
            old = bestiary.find_by_name(game, block.name)
            if old and old.id in replaceable:
                replaceable.remove(old.id)  # Another of the mob may differ, and is then added.
                game = _file(game, block, supply, old.id)
            elif block not in filed:
                game = _file(game, block, supply)
            filed.append(block)
            game = roster.RemoveCharacter(who).apply(game, supply)
        return game


class TakeOut(NamedTuple):
    """Puts a copy on the table, where it has a sheet that can be edited and put back."""

    foe: str

    def apply(self, game: Game, supply: Supply) -> Game:
        return roster.add(game, block_of(game, self.foe)._replace(id=supply.new_id()))


class PutBack(NamedTuple):
    """An edited copy leaves the table, and updates the foe that it was taken from."""

    who: str
    foe: str
    replaces: str = ""
    """Another foe on file, who is removed. This one takes its place in the encounters."""

    def apply(self, game: Game, supply: Supply) -> Game:
        sheet = _out_of_the_fight(game, self.who)
        if self.replaces:
            game = ForgetFoe(self.replaces).apply(self._taking_over_encounters(game), supply)
        game = _file(game, sheet, supply, self.foe)
        return roster.RemoveCharacter(self.who).apply(game, supply)

    def _taking_over_encounters(self, game: Game) -> Game:
        def taken_over(band: Band) -> Band:
            return band._replace(foe=self.foe) if band.foe == self.replaces else band

        encounters = {
            key: each._replace(bands=tuple(map(taken_over, each.bands)))
            for key, each in game.encounters.items()
        }
        return game._replace(encounters=encounters)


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
        return game._replace(bestiary=others).record(FoeForgotten(name))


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
            return game._replace(encounters=others).record(
                EncounterRemoved(old.name if old else "")
            )
        for band in new.bands:
            block_of(game, band.foe)
        game = game._replace(encounters=game.encounters | {self.key or supply.new_id(): new})
        return game.record(EncounterSaved(new.name, sum(band.how_many for band in new.bands)))


def _copies(game: Game, band: Band, supply: Supply) -> tuple[Game, dict[str, Combatant]]:
    """Each is a character of its own, so that nothing done to one reaches another."""
    block, parts = block_of(game, band.foe), {}
    check_range(band.how_many, 1, MOST_FOES_AT_ONCE, "how-many")
    if band.how_many > 1 and block.alias:  # A mob's name is public, so it goes by the alias.
        block = block._replace(name=block.alias, alias="")
    has_mob = any(each.group == block.name for each in game.characters.values())
    is_mob = band.how_many > 1 or (has_mob and block.kind == "ord")
    for _ in range(band.how_many):
        name = roster.free_name(game, block.name, numbered=is_mob)
        copy = block._replace(id=supply.new_id(), name=name, group=block.name if is_mob else "")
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
