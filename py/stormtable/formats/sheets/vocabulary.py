"""The many names that people give to the parts of a sheet."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from stormtable.game.characters.character import Kind
from stormtable.rules.skills import ATTRIBUTES, D20_ATTRIBUTES, SKILLS, System


def word_set(words: str) -> set[str]:
    return set(words.split(", "))


def by_name(**names: str) -> dict[str, str]:
    """Turns `gm_notes="secret, secrets"` into a table from each name to `gm notes`."""
    return {name: key.replace("_", " ") for key, row in names.items() for name in row.split(", ")}


ATTRIBUTE_NAMES = {
    **{name.lower(): short for short, full in D20_ATTRIBUTES.items() for name in (short, full)},
    **{stat.lower(): stat for stat in ATTRIBUTES["pool"] if stat != "Spirit"},
    **by_name(TOU="tgh, tough", PER="perc", MIN="mnd", CHA="chr", SPI="spr"),
    **by_name(Body="bod", Coordination="coord, coo", Sense="sen", Knowledge="know, kno"),
}
"""Spirit is in both systems, and is `SPI` here. `in_system` tells them apart."""
EVERY_ATTRIBUTE = frozenset(ATTRIBUTE_NAMES.values())
ANY_ATTRIBUTE = f"(?a:{'|'.join(sorted(ATTRIBUTE_NAMES, key=len, reverse=True))})"
"""In ASCII only, or a pattern that ignores case would take a Turkish İ for an I."""
ATTRIBUTE_SCORE = re.compile(rf"\b({ANY_ATTRIBUTE})[ \t.:=(-]{{0,40}}[\d?]", re.IGNORECASE)
FEWEST_ATTRIBUTES = 3

_TRANSLATED_ATTRIBUTES = by_name(
    DEX="dextérité, geschicklichkeit, geschick, destreza, destrezza",
    STR="force, stärke, fuerza, forza",
    TOU="résistance, widerstandskraft, zähigkeit, resistencia, resistenza",
    PER="wahrnehmung, percepción, percezione",
    MIN="verstand, mente",
    CHA="charisme, carisma",
    SPI="esprit, geist, espíritu, spirito",
)
"""For a spreadsheet's header only: in running text, some are other words."""

LABELS = by_name(
    name="name, character, character name, char name, full name, npc, pc, npc name",
    cosm="cosm, home cosm, home, realm, home realm, reality, home reality, cosm of origin",
    possibilities="possibilities, possibility, possibility points, p points, ppoints, pp, "
    "poss, possib, possibs, pps, possibilités, möglichkeiten, posibilidades",
    potential="possibility potential",
    kind="kind, type, side",
    group="group",
    armour="armour, armor, armour adds, armor adds, armour worn, armor worn, natural armour, "
    "natural armor",
    equipment="equipment, gear, possessions, inventory, items, carries, carrying, kit, "
    "weapons and armour, weapons and armor, weapons armour, weapons armor, arms and armour, "
    "arms and armor, weapons and equipment, weapons equipment, weapons and gear",
    weapons="weapon, weapons, attack, attacks, arms, natural weapons, natural attacks",
    natural_tools="natural tool, natural tools",
    maxima="maxima, maximums, attribute maxima, attribute maximums, attribute limits",
    tools="tool, tools",
    specialisations="specialisation, specialisations",
    state="state",
    emblem="emblem",
    notes="note, notes",
    gm_notes="gm note, gm notes, gmnotes, gm s notes, gm only, gamemaster notes, "
    "gamemaster s notes, gm secret, gm secrets, secret, secrets",
    skills="skills, skill, skill name, skill adds, skill list, additional skills, tag skill",
    attributes="attributes, stats, attribute",
)
EQUIPMENT_LABELS = ("equipment", "weapons", "natural tools", "armour")
NOW = r"\b(?:current(?:ly)?|left|remain(?:ing|s)?|now|unspent|available|in hand)\b"
"""Finds a word that marks the Possibilities as those that are left."""
NAME_TITLES = word_set(
    "hero, heroes, hero name, pc name, characters, names, who, storm knight, creature, monster, "
    "foe, enemy, villain, alias, nom, personnage, nombre, personaje, nome, naam, namn, navn, "
    "charakter, held, imię, имя"
)
"""Titles of the column of names, in a spreadsheet that has none of the label's own."""

KINDS: dict[str, Kind] = {
    **dict.fromkeys(("hero", "pc", "player", "storm knight"), "hero"),
    **dict.fromkeys(("stormer", "villain", "possibility rated"), "stormer"),
    "ord": "ord",
    "high lord": "high-lord",
}
FOES = ("monster", "creature", "beast", "animal", "npc", "foe", "enemy", "mook", "minion")
"""Kinds that may be ords or stormers."""


class Customs(NamedTuple):
    """How the sheets of one system are written."""

    skills_may_be_totals: bool
    heroes_have_reality: bool
    attribute_of_unknown_skills: str
    other_skill_names: dict[str, str]


CUSTOMS: dict[System, Customs] = {
    "d20": Customs(
        skills_may_be_totals=True,
        heroes_have_reality=True,
        attribute_of_unknown_skills="MIN",
        other_skill_names=by_name(
            fire_combat="firearms, guns",
            unarmed_combat="hand to hand, brawling",
            test_of_will="test will, test wills, tow",
            intimidation="intimidate",
            persuasion="persuade",
            dodge="dodging",
            maneuver="manoeuvre, maneuvering, manoeuvring",
            lock_picking="lockpick, lockpicks, pick locks",
            running="run",
            science="sci",
            medicine="med",
        ),
    ),
    "pool": Customs(
        skills_may_be_totals=False,
        heroes_have_reality=False,
        attribute_of_unknown_skills="Knowledge",
        other_skill_names={half: skill for skill in SKILLS["pool"] for half in skill.split("/")},
    ),
}
NEVER_SKILLS = word_set(
    "age, height, weight, move, movement, speed, shock, wounds, page, p, ammo, range, damage, "
    "value, money, cash, tech, social, axiom, level, xp, player, id, no, total, init, initiative, "
    "rating, dn, difficulty, points, cost, limit, modifier, bonus, rank, threshold, spent, used"
)
"""The last words of things that have a number on a sheet, and are no skills."""
_COUNT = re.compile(r"'?\+?(\d{1,9}(?:[.,]0+|(?:[.,][0-9]{1,15})?[Ee]\+0*[0-9])?)")
_PLACEHOLDERS = ("", "x", "xx", "tbd", "tba", "tbc", "todo", "n a", "na", "unknown", "varies")


def count_in(text: str) -> int | None:
    """A whole number, also as a spreadsheet writes it: `10`, `+10`, `10.0`, `10,00`, `1E+01`."""
    match = _COUNT.fullmatch(text.strip())
    number = float(match[1].replace(",", ".")) if match else None
    return int(number) if number is not None and number.is_integer() else None


def is_left_open(text: str) -> bool:
    """`?`, `9?`, `TBD`, `n/a` or a dash, but no error of a spreadsheet's, such as `#NAME?`."""
    return ("?" in text and "NAME" not in text) or plain_words(text) in _PLACEHOLDERS


def title_attribute(title: str) -> str | None:
    """The attribute that a cell names and says no more about."""
    spellings = (plain_words(title[:60]), plain_words(re.split(r"\((?!\d)", title[:60])[0]))
    names = (ATTRIBUTE_NAMES.get(each) or _TRANSLATED_ATTRIBUTES.get(each) for each in spellings)
    return next(filter(None, names), None)


def names_attributes(cells: Iterable[str]) -> bool:
    return len(set(map(title_attribute, cells)) - {None}) >= FEWEST_ATTRIBUTES


def plain_words(text: str) -> str:
    """A label as the tables above spell it."""
    return " ".join(re.sub(r"[\W_]+", " ", text.casefold()).split())


def words_pattern(words: str) -> re.Pattern[str]:
    """Finds any of a list of words, each of which may be a pattern."""
    return re.compile(rf"\b(?:{words.replace(', ', '|')})\b", re.IGNORECASE)


def system_of(attributes: set[str]) -> System:
    pool_only = attributes & set(ATTRIBUTES["pool"]) - {"Charm"}
    return "pool" if len(pool_only) > len(attributes & set(D20_ATTRIBUTES) - {"SPI"}) else "d20"


def in_system(attribute: str, system: System) -> str | None:
    spellings = (attribute, D20_ATTRIBUTES.get(attribute))
    return next((name for name in spellings if name in ATTRIBUTES[system]), None)
