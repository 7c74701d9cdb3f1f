"""Moves that stock the bestiary, and bring its foes into a fight."""

from itertools import islice
from typing import NamedTuple

from stormtable.game.campaign import bestiary
from stormtable.game.characters import roster
from stormtable.game.characters.character import Character
from stormtable.game.core.limits import MOST_FOES_AT_ONCE, check_character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.bestiary import (
    FiledFoeUpdated,
    FoeFiled,
    FoeForgotten,
)
from stormtable.game.fight import lifecycle
from stormtable.game.fight.state import Band, Combatant, Fight
from stormtable.rules.errors import Illegal, check_range
from stormtable.rules.words import listed

_MOST_SCENES_NAMED = 3


def block_of(game: Game, foe: str) -> Character:
    if foe not in game.bestiary:
        raise Illegal("That foe is not in the bestiary.")
    return game.bestiary[foe]


def describe(game: Game, bands: tuple[Band, ...]) -> str:
    return listed(
        (f"{band.how_many} × " if band.how_many > 1 else "")
        + game.bestiary[band.foe].name
        + (" (hidden)" if band.hidden else "")
        for band in bands
    )


def _file(game: Game, sheet: Character, supply: Supply, replacing: str = "") -> Game:
    """Adds a stat block to the bestiary. One that replaces another does so in the scenes too."""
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


def _sheet_outside_the_fight(game: Game, who: str) -> Character:
    if who in game.combatants:
        raise Illegal(f"{game.name_of(who)} is in the fight.")
    return game.character(who)


class FileBlocks(NamedTuple):
    blocks: tuple[Character, ...]
    """A block that has the id of a foe on file replaces that foe. Any other is added."""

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
            block = bestiary.as_filed(_sheet_outside_the_fight(game, who))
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
    """The key of another foe on file, which is removed. This foe takes its place in the scenes."""

    def apply(self, game: Game, supply: Supply) -> Game:
        sheet = _sheet_outside_the_fight(game, self.who)
        if self.replaces:
            game = ForgetFoe(self.replaces).apply(self._taking_over_scenes(game), supply)
        game = _file(game, sheet, supply, self.foe)
        return roster.RemoveCharacter(self.who).apply(game, supply)

    def _taking_over_scenes(self, game: Game) -> Game:
        def taken_over(band: Band) -> Band:
            return band._replace(foe=self.foe) if band.foe == self.replaces else band

        changed = {
            key: each._replace(foes=tuple(map(taken_over, each.foes)))
            for key, each in game.scenes.items()
            if any(band.foe == self.replaces for band in each.foes)
        }
        return game._replace(scenes=game.scenes | changed)


class ForgetFoe(NamedTuple):
    foe: str

    def apply(self, game: Game, _: Supply) -> Game:
        name = block_of(game, self.foe).name
        needing = (s.title for s in game.scenes.values() if any(b.foe == self.foe for b in s.foes))
        if names := listed(islice(needing, _MOST_SCENES_NAMED)):
            raise Illegal(f"{name} is in {names}.")
        others = {key: each for key, each in game.bestiary.items() if key != self.foe}
        return game._replace(bestiary=others).record(FoeForgotten(name))


def copies_of(
    game: Game, block: Character, count: int, is_hidden: bool, supply: Supply
) -> tuple[Game, dict[str, Combatant]]:
    """Adds copies of a stat block to the table, each as a separate character."""
    combatants = {}
    check_range(count, 1, MOST_FOES_AT_ONCE, "how-many")
    if count > 1 and block.alias:  # A mob's name is public, so it goes by the alias.
        block = block._replace(name=block.alias, alias="")
    has_mob = any(each.group == block.name for each in game.characters.values())
    is_mob = count > 1 or (has_mob and block.kind == "ord")
    for _ in range(count):
        name = roster.free_name(game, block.name, numbered=is_mob)
        copy = block._replace(id=supply.new_id(), name=name, group=block.name if is_mob else "")
        game = roster.add(game, copy._replace(emblem=block.shown_emblem))
        combatants[copy.id] = Combatant("foes", "hidden" if is_hidden else "present", is_copy=True)
    return game, combatants


def copies_of_band(game: Game, band: Band, supply: Supply) -> tuple[Game, dict[str, Combatant]]:
    return copies_of(game, block_of(game, band.foe), band.how_many, band.hidden, supply)


def heroes_as_combatants(game: Game) -> dict[str, Combatant]:
    return {each.id: Combatant("heroes") for each in game.party if not each.health.dead}


def bring_into_fight(game: Game, combatants: dict[str, Combatant]) -> Game:
    """Adds these foes to the fight. If there is none, it starts one against the party."""
    if game.fight is None:
        scene = game.current_scene
        fight = Fight(scene.title, scene.dramatic) if scene else Fight("The fight")
        return lifecycle.begin(game, fight, heroes_as_combatants(game) | combatants)
    for who, combatant in combatants.items():
        game = lifecycle.join(game, who, combatant)
    return game


class Reinforce(NamedTuple):
    band: Band

    def apply(self, game: Game, supply: Supply) -> Game:
        return bring_into_fight(*copies_of_band(game, self.band, supply))
