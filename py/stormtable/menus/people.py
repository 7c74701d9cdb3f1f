"""What the gamemaster can do with one person of a scene."""

from collections.abc import Iterator

from stormtable.game.campaign import calls, people
from stormtable.game.characters.skill_choice import best_skill
from stormtable.game.core.state import Game
from stormtable.game.systems.traits import TRAITS
from stormtable.menus.model import Option, checked, option
from stormtable.rules.attitudes import ATTITUDES
from stormtable.rules.words import sentence


def approaches(
    game: Game, key: str, hero: str, resistance: int | None, is_dn_shown: bool
) -> Iterator[Option]:
    """Each calls on the hero for a roll against the person."""
    person, traits, sheet = game.people[key], TRAITS[game.table.system], game.characters[hero]
    for label, skills in traits.approaches.items():
        move = calls.CallForRoll(skills, resistance, (hero,), "", is_dn_shown, key)
        skill = best_skill(sheet, skills) or ""
        dn = people.dn_against(game, person, skills, resistance)
        unskilled = " unskilled" if sheet.is_unskilled_in(skill) else ""
        note = f"{skill} {sheet.value(skill)}{unskilled}, {traits.dn_name} {dn}"
        yield checked(game, option(f"approach:{label.lower()}", label, move, note))


def attitudes(game: Game, key: str) -> Iterator[Option]:
    for each in ATTITUDES:
        move, is_now = people.SetAttitude(key, each), game.people[key].attitude == each
        yield option(f"attitude:{each}", sentence(each), move, is_selected=is_now)


def introduction(game: Game, key: str) -> Option | None:
    if game.people[key].is_met:
        return None
    return option(f"introduce:{key}", "Introduce", people.Introduce(key), "Players see the name")


def exits(game: Game, key: str) -> Iterator[Option]:
    has_block = people.stat_block_of(game, game.people[key])
    note = "With their stat block" if has_block else "As an average ord"
    yield option("turn-foe", "Turn into a foe", people.TurnIntoFoe(key), note)
    yield option("send-away", "Leave the scene", people.SendAway(key))
