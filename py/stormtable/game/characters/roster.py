"""Moves that add, change and remove characters."""

import unicodedata
from collections.abc import Iterable
from itertools import count
from typing import Literal, NamedTuple

from stormtable.game.campaign import world
from stormtable.game.characters.character import EMBLEMS, Character, Kind, Skill
from stormtable.game.characters.departures import without_the_departed
from stormtable.game.core import ledger
from stormtable.game.core.differences import sheet_changes
from stormtable.game.core.limits import LONGEST_NAME, MOST_FOES_AT_ONCE, check_character, check_name
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.characters import (
    BalanceSet,
    Benched,
    EditSource,
    JoinedTable,
    LeftTable,
    SheetEdited,
)
from stormtable.game.systems import in_progress
from stormtable.game.systems.system import system_of
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.advancement import STARTING_POSSIBILITIES
from stormtable.rules.errors import Illegal, check_range
from stormtable.rules.skills import ATTRIBUTES, AVERAGE, SKILLS, SYSTEM_NAMES, System

_FOE_ADDS = 2
_FOE_SKILLS: dict[System, tuple[str, ...]] = {
    "d20": ("fire combat", "melee weapons", "unarmed combat", "dodge"),
    "pool": ("weaponskill", "dodge/escape"),
}


def free_name(game: Game, name: str, numbered: bool = False) -> str:
    """The name itself if nobody has it, or else with the first number that is free."""
    taken = {character.name.casefold() for character in game.characters.values()}
    if not numbered and name.casefold() not in taken:
        return name
    stem = _stem(game, name, taken)[: LONGEST_NAME - 4].rstrip()
    names = (f"{stem} {number}" for number in count(1 if numbered else 2))
    return next(each for each in names if each.casefold() not in taken)


def _stem(game: Game, name: str, taken: set[str]) -> str:
    """The name without its number if it is one of a series: `Thug` for `Thug 2`, but `Unit 731`."""
    stem, _, number = name.rpartition(" ")
    if not (stem and number.isascii() and number.isdigit()):
        return name
    groups = {character.group for character in game.characters.values()}
    earlier = {stem, f"{stem} 1", f"{stem} 2"} if int(number) <= MOST_FOES_AT_ONCE else set()
    earlier = (earlier | {f"{stem} {int(number) - 1}"}) - {name}
    in_series = number == "1" or stem in groups or any(each.casefold() in taken for each in earlier)
    return stem if in_series else name


def check_system(game: Game, character: Character) -> None:
    if character.system != game.table.system:
        raise Illegal(
            f"{character.name} is a character for {SYSTEM_NAMES[character.system]}, and this table "
            f"plays {SYSTEM_NAMES[game.table.system]}. Start a table of that system under Tables."
        )


def add(game: Game, character: Character) -> Game:
    check_system(game, check_character(character))
    if character.id in game.characters:
        raise Illegal(f"{character.name} is already at the table.")
    game = game.with_character(character._replace(possibilities=0))
    if not character.possibilities:
        return game.record(JoinedTable(), character.id)
    return ledger.set_balance(game, character.id, character.possibilities, JoinedTable())


def add_all(game: Game, characters: Iterable[Character]) -> Game:
    for character in characters:
        game = add(game, character._replace(name=free_name(game, character.name)))
    return game


def _with_unused_emblem(game: Game, newcomer: Character) -> Character:
    """Gives a new hero an unused emblem, if their default one is already another hero's."""
    worn = {each.shown_emblem for each in game.party}
    if newcomer.emblem or not newcomer.is_hero or newcomer.shown_emblem not in worn:
        return newcomer
    return newcomer._replace(emblem=next((each for each in EMBLEMS if each not in worn), None))


def _local_cosm(game: Game) -> str:
    realm = game.zone.first
    return realm.name if realm in game.cosms else ""


def _check_no_other_hero_has_the_name(game: Game, sheet: Character) -> None:
    others = (each for each in game.characters.values() if each.is_hero and each.id != sheet.id)
    if sheet.is_hero and any(name_key(each.name) == name_key(sheet.name) for each in others):
        raise Illegal(f"another hero is called {sheet.name} already.", "name")


def edit(game: Game, edited: Character, source: EditSource = "by hand") -> Game:
    """Puts a changed sheet in place of the one with its id. A new balance is a ledger entry."""
    old = game.character(edited.id)
    if edited.kind == "ord" and edited.possibilities:
        raise Illegal("ords have none.", "possibilities")
    check_character(edited)
    if (edited.name, edited.kind) != (old.name, old.kind):
        _check_no_other_hero_has_the_name(game, edited)
    sheet = edited._replace(possibilities=old.possibilities, is_benched=old.is_benched)
    if sheet.is_hero != old.is_hero:
        others = tuple(who for who in game.former_heroes if who != sheet.id)
        game = game._replace(former_heroes=others if sheet.is_hero else (*others, sheet.id))
    if sheet != old:
        game = game.with_character(sheet).record(
            SheetEdited(sheet_changes(old, sheet), source), sheet.id
        )
    return ledger.set_balance(game, edited.id, edited.possibilities, BalanceSet(source))


class AddHero(NamedTuple):
    """Adds a character with average scores, whose sheet is then filled in."""

    is_a_foe: bool = False
    """Makes them a foe from the start, so that no seat hears of them while the sheet is typed."""

    def apply(self, game: Game, supply: Supply) -> Game:
        system = game.table.system
        hero = Character(
            supply.new_id(),
            "New villain" if self.is_a_foe else "New hero",
            dict.fromkeys(ATTRIBUTES[system], AVERAGE[system]),
            "stormer" if self.is_a_foe else "hero",
            cosm=_local_cosm(game),
            possibilities=STARTING_POSSIBILITIES,
        )
        return add_all(game, [_with_unused_emblem(game, hero)])


class CopyCharacter(NamedTuple):
    who: str
    as_a_foe: bool = False
    """The copy of a hero is a foe from the start, so that no seat is told of it."""

    def apply(self, game: Game, supply: Supply) -> Game:
        copy = game.character(self.who)._replace(id=supply.new_id())
        if self.as_a_foe and copy.is_hero:
            copy = copy._replace(kind="stormer")
        return add_all(game, [copy])


def remove(game: Game, leaver: str, quietly: bool = False) -> Game:
    """Possibilities that leave with a character always get a line in the log, for the ledger."""
    game = in_progress.remove_character(game, game.character(leaver).id)
    if game.character(leaver).possibilities:
        game = ledger.set_balance(game, leaver, 0, LeftTable())
    elif not quietly:
        game = game.record(LeftTable(), leaver)
    others = {who: each for who, each in game.characters.items() if who != leaver}
    lineages = {who: each for who, each in game.lineages.items() if who in others}
    fighting = {who: each for who, each in game.combatants.items() if who != leaver}
    game = game._replace(characters=others, lineages=lineages, combatants=fighting)
    return without_the_departed(game)


class RemoveCharacter(NamedTuple):
    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        return remove(game, self.who)


def has_a_blow_to_take(game: Game, who: str) -> bool:
    return any(blow.owner == who for blow in game.owed_blows)


def can_be_benched(game: Game, who: str) -> bool:
    return who not in game.combatants and not has_a_blow_to_take(game, who)


class Bench(NamedTuple):
    """Takes a character out of play and keeps the sheet, or brings them back."""

    who: str
    on: bool = True

    def apply(self, game: Game, _: Supply) -> Game:
        character = game.character(self.who)
        if character.is_benched == self.on:
            return game
        if self.who in game.combatants:
            raise Illegal(f"{character.name} is in the fight. End it first.")
        if self.on:
            if has_a_blow_to_take(game, self.who):
                raise Illegal(f"{character.name} has a blow to take first.")
            game = in_progress.remove_character(game, self.who)
        game = game.with_character(game.characters[self.who]._replace(is_benched=self.on))
        return game.record(Benched(self.on), self.who)


def fallen_foes(game: Game) -> list[str]:
    return [each.id for each in game.in_play if not (each.is_hero or each.standing)]


class RemoveFallen(NamedTuple):
    def apply(self, game: Game, supply: Supply) -> Game:
        for who in fallen_foes(game):
            game = RemoveCharacter(who).apply(game, supply)
        return game


def quick_foe(game: Game, name: str, kind: Kind, numbers: tuple[int, int, int]) -> Character:
    """A foe made from three numbers.

    In Action Cant they are skill, Toughness and damage value, and in Torglike pool, Body and
    armour.
    """
    skill, toughness, gear = numbers
    system, adds = game.table.system, min(_FOE_ADDS, skill // 2)
    foe = Character(
        "",
        name,
        {
            **dict.fromkeys(ATTRIBUTES[system], skill - adds),
            TRAITS[system].toughness: toughness,
        },
        kind,
        _local_cosm(game),
        possibilities=0 if kind == "ord" else STARTING_POSSIBILITIES,
        skills=tuple(Skill(each, SKILLS[system][each], adds) for each in _FOE_SKILLS[system]),
    )
    return system_of(game).with_quick_gear(foe, gear)


class AddFoes(NamedTuple):
    name: str
    kind: Kind
    how_many: int
    numbers: tuple[int, int, int]

    def apply(self, game: Game, supply: Supply) -> Game:
        name, how_many = self.name, self.how_many
        check_name(name)
        check_range(how_many, 1, MOST_FOES_AT_ONCE, "how-many")
        foe = quick_foe(game, name, self.kind, self.numbers)
        foe = foe._replace(group=name if how_many > 1 else "")
        for _ in range(how_many):
            own = free_name(game, name, how_many > 1)
            game = add(game, foe._replace(id=supply.new_id(), name=own))
        return game


class Arrival(NamedTuple):
    character: Character
    """If the character has no id, they are given one."""
    replaces: str = ""
    """The character whose sheet this takes the place of."""


class BringIn(NamedTuple):
    """Adds imported or received characters. A table with no characters switches to their system."""

    arrivals: tuple[Arrival, ...]
    source: Literal["an import", "a link", "the builder", "an invitation"]

    def apply(self, game: Game, supply: Supply) -> Game:
        for character, replaces in self.arrivals:
            if not game.characters:
                game = world.SetSystem(character.system).apply(game, supply)
            check_system(game, character)
            if replaces:
                source: EditSource = "from a link" if self.source == "a link" else "from an import"
                game = edit(game, character._replace(id=replaces), source)
            else:
                newcomer = character._replace(id=character.id or supply.new_id())
                game = add_all(game, [_with_unused_emblem(game, newcomer)])
        return game


def named(game: Game, name: str) -> Character | None:
    wanted = name_key(name)
    return next((c for c in game.characters.values() if name_key(c.name) == wanted), None)


def name_key(name: str) -> str:
    """For comparing names: without the letter case, and however its accents are encoded."""
    return unicodedata.normalize("NFC", name).casefold()
