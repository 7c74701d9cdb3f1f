"""An invented party and its foes, for a newcomer to try."""

from typing import NamedTuple

from stormtable.game.cards import hands
from stormtable.game.characters import roster
from stormtable.game.characters.character import Character, Emblem, Hand, Kind, Power, Skill, Tool
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.fight import lifecycle
from stormtable.game.fight.state import Fight
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.d20.conflict import ConflictLine
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.weapons import Formula
from stormtable.rules.skills import ATTRIBUTES, SKILLS, System

_Row = tuple[str, Kind, str, int, tuple[int, ...], dict[str, int], int, tuple[Tool, ...]]

_EMBER_DART = Power("conjuration magic", 9, "A spark from the fingertip. It lights what it hits.")
_CALL_THE_MIST = Power("Spirit", 4, "Fog hides everyone within a spear's throw.")
_EMBLEMS: dict[str, Emblem] = {
    "Juno Harrow": "compass",
    "The Brass Ibis": "feather",
    "Wrenna Thistledown": "flame",
    "Tall Rain": "leaf",
    "Doctor Scarab": "sun",
}

# name, kind, home, Possibilities, attributes, skills, armour, tools
# fmt: off
_PARTIES: dict[System, tuple[_Row, ...]] = {
    "d20": (
        ("Juno Harrow", "hero", "Core Earth", 10, (11, 8, 9, 11, 9, 9, 9),
         {"fire combat": 3, "dodge": 2, "find": 2, "trick": 1, "reality": 1}, 2,
         (Tool("service pistol", 15, "tech", 22), Tool("satellite phone", None, "tech", 23))),
        ("The Brass Ibis", "hero", "Nile Empire", 10, (12, 11, 10, 9, 8, 9, 9),
         {"unarmed combat": 3, "dodge": 2, "maneuver": 2, "taunt": 1, "reality": 1}, 0,
         (Tool("shock gauntlet", 16, "tech", 21),)),
        ("Wrenna Thistledown", "hero", "Aysle", 10, (9, 7, 8, 11, 12, 9, 10),
         {"conjuration magic": 3, "melee weapons": 1, "dodge": 1, "reality": 2}, 0,
         (Tool("ember dart", 17, "magic", 13, power=_EMBER_DART),
          Tool("ash staff", 10, "tech", 3))),
        ("Tall Rain", "hero", "Living Land", 10, (10, 12, 11, 8, 7, 7, 11),
         {"melee weapons": 3, "dodge": 1, "faith": 2, "intimidation": 2, "reality": 1}, 0,
         (Tool("thorn spear", 16, "tech", 5),)),
        ("Doctor Scarab", "stormer", "Nile Empire", 6, (10, 8, 10, 12, 12, 10, 10),
         {"energy weapons": 3, "dodge": 2, "taunt": 2, "reality": 2}, 2,
         (Tool("sun ray", 19, "tech", 21),)),
    ),
    "pool": (
        ("Juno Harrow", "hero", "Core Earth", 10, (2, 4, 3, 3, 2, 2),
         {"weaponskill": 3, "dodge/escape": 2, "reality": 2}, 2,
         (Tool("service pistol", None, "tech", 22, formula=Formula(shock=0, killing=-1),
               attack="firearm"),)),
        ("Wrenna Thistledown", "hero", "Aysle", 10, (2, 2, 3, 4, 2, 4),
         {"stealth/thievery": 2, "dodge/escape": 1, "reality": 2}, 0,
         (Tool("ember charm", None, "magic", 13, formula=Formula(shock=1), attack="projectile"),)),
        ("Tall Rain", "hero", "Living Land", 10, (5, 3, 3, 1, 1, 3),
         {"brawling": 3, "athletics": 2, "reality": 1}, 0,
         (Tool("thorn spear", None, "tech", 5, formula=Formula(shock=1, killing=-2)),
          Tool("call the mist", power=_CALL_THE_MIST))),
        ("Doctor Scarab", "stormer", "Nile Empire", 6, (3, 3, 3, 5, 3, 3),
         {"weaponskill": 3, "dodge/escape": 2, "reality": 2}, 1,
         (Tool("sun ray", None, "tech", 21, formula=Formula(shock=0, killing=0),
               attack="firearm"),)),
    ),
}
# fmt: on
_POOL_IBIS = Character(
    "",
    "The Brass Ibis",
    dict(zip(ATTRIBUTES["pool"], (4, 4, 2, 2, 3, 2), strict=True)),
    cosm="Nile Empire",
    possibilities=10,
    skills=(Skill("martial arts", "Body", 3), Skill("dodge/escape", "Coordination", 2)),
    emblem=_EMBLEMS["The Brass Ibis"],
)
_ONLY_IN_A_FULL_PARTY: dict[System, tuple[Character, ...]] = {"d20": (), "pool": (_POOL_IBIS,)}
_THUGS: dict[System, tuple[int, int, int]] = {"d20": (10, 9, 14), "pool": (4, 3, 0)}


def _party(system: System, supply: Supply) -> list[Character]:
    return [
        Character(
            supply.new_id(),
            name,
            dict(zip(ATTRIBUTES[system], scores, strict=True)),
            kind,
            home,
            possibilities,
            skills=tuple(Skill(s, SKILLS[system][s], adds) for s, adds in skills.items()),
            armour=armour,
            tools=tools,
            emblem=_EMBLEMS[name],
        )
        for name, kind, home, possibilities, scores, skills, armour, tools in _PARTIES[system]
    ]


class AddExampleParty(NamedTuple):
    def apply(self, game: Game, supply: Supply) -> Game:
        system = game.table.system
        thugs = roster.AddFoes("Thug", "ord", 3, _THUGS[system])
        return thugs.apply(roster.add_all(game, _party(system, supply)), supply)


def _four_heroes_and_a_villain(system: System, supply: Supply) -> list[Character]:
    party = _party(system, supply)
    for hero in _ONLY_IN_A_FULL_PARTY[system]:
        party.insert(1, hero._replace(id=supply.new_id()))
    return party


class AddExampleHeroes(NamedTuple):
    def apply(self, game: Game, supply: Supply) -> Game:
        *heroes, _ = _four_heroes_and_a_villain(game.table.system, supply)
        return roster.add_all(game, heroes)


class SetUpFightToTry(NamedTuple):
    """On an empty table: four heroes, who go first, against a villain and six troopers."""

    def apply(self, game: Game, supply: Supply) -> Game:
        if game.characters:
            raise Illegal("A fight to try needs an empty table.")
        system = game.table.system
        deals = game.table.deals_cards
        *heroes, villain = _four_heroes_and_a_villain(system, supply)
        game = roster.add_all(
            game._replace(table=game.table._replace(track_hands=not deals)), [*heroes, villain]
        )
        game = roster.AddFoes("Trooper", "ord", 6, _THUGS[system]).apply(game, supply)
        # A counted hand starts a card short, so that an approved action has one to draw.
        if not deals:
            for hero in heroes:
                cards = hands.limit_for(game, hero) - 1
                game = game.with_character(
                    game.characters[hero.id]._replace(hand=Hand(cards - 1, 1))
                )
        combatants = {
            who: lifecycle.default_combatant(sheet) for who, sheet in game.characters.items()
        }
        needs_a_line = TRAITS[game.table.system].has_initiative and not deals
        line = ConflictLine(approved=("attack", "trick")) if needs_a_line else None
        return lifecycle.begin(
            game, Fight("The raid on the museum", line=line, teaches=True), combatants
        )
