"""The people of a scene: who is there, what they think of the party, and turning into foes."""

from typing import NamedTuple

from stormtable.game.campaign import bestiary, foes
from stormtable.game.campaign.adventure import Person, Role
from stormtable.game.characters.character import Character
from stormtable.game.characters.roster import name_key
from stormtable.game.core.limits import check_name
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.scenes import AttitudeChanged, PersonMet
from stormtable.game.systems.system import system_of
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.attitudes import Attitude
from stormtable.rules.errors import Illegal
from stormtable.rules.skills import ATTRIBUTES, AVERAGE


def person_of(game: Game, key: str) -> Person:
    if key not in game.people:
        raise Illegal("That person is not in the scene.")
    return game.people[key]


def present(game: Game) -> dict[str, Person]:
    return {key: each for key, each in game.people.items() if each.is_present}


def stat_block_of(game: Game, person: Person) -> Character | None:
    return bestiary.find_by_name(game, person.name)


def dn_against(game: Game, person: Person, skill: str, resistance: int | None = None) -> int:
    system = system_of(game)
    if resistance is None:
        resistance = system.resistance(stat_block_of(game, person), skill)
    dn = resistance + system.attitude_modifier(person.attitude, skill, game.table.rulings)
    return min(max(dn, 0), TRAITS[game.table.system].highest_dn)


def _with_person(game: Game, person: Person) -> Game:
    return game._replace(people=game.people | {name_key(person.name): person})


def _make_present(game: Game, role: Role) -> Game:
    person = game.people.get(name_key(role.name), Person(role.name))._replace(is_present=True)
    if role.attitude not in (None, person.as_written):
        person = person._replace(attitude=role.attitude, as_written=role.attitude)
    return _with_person(game, person)


def with_cast(game: Game, roles: tuple[Role, ...]) -> Game:
    """Makes these people the only ones present. Anyone the heroes never met is forgotten."""
    met = {key: each._replace(is_present=False) for key, each in game.people.items() if each.is_met}
    game = game._replace(people=met)
    return with_newcomers(game, roles)


def with_newcomers(game: Game, roles: tuple[Role, ...]) -> Game:
    for role in roles:
        game = _make_present(game, role)
    return game


class AddPerson(NamedTuple):
    name: str
    attitude: Attitude | None = None

    def apply(self, game: Game, _: Supply) -> Game:
        return _make_present(game, Role(check_name(" ".join(self.name.split())), self.attitude))


class Introduce(NamedTuple):
    """Tells the players the person's name."""

    person: str

    def apply(self, game: Game, _: Supply) -> Game:
        person = person_of(game, self.person)
        if person.is_met:
            return game
        return _with_person(game, person._replace(is_met=True)).record(PersonMet(person.name))


class SendAway(NamedTuple):
    person: str

    def apply(self, game: Game, _: Supply) -> Game:
        return _with_person(game, person_of(game, self.person)._replace(is_present=False))


class SetAttitude(NamedTuple):
    person: str
    attitude: Attitude

    def apply(self, game: Game, _: Supply) -> Game:
        person = person_of(game, self.person)
        if person.attitude == self.attitude:
            return game
        game = _with_person(game, person._replace(attitude=self.attitude))
        return game.record(AttitudeChanged(person.name, self.attitude))


class TurnIntoFoe(NamedTuple):
    """The person joins the fight, or starts one. Without a stat block they are an average ord."""

    person: str

    def apply(self, game: Game, supply: Supply) -> Game:
        person, system = person_of(game, self.person), game.table.system
        scores = dict.fromkeys(ATTRIBUTES[system], AVERAGE[system])
        block = stat_block_of(game, person) or Character("", person.name, scores, "ord")
        game = _with_person(game, person._replace(attitude="enemy", is_present=False))
        return foes.bring_into_fight(*foes.copies_of(game, block, 1, False, supply))
