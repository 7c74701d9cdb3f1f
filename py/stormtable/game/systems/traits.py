"""What each system says without a game in play: its plain facts, and how it reads a sheet.

These are apart from `GameSystem` so that a page can be drawn before a system's moves are loaded.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Protocol

from stormtable.rules.cosms import HUMAN, Cosm
from stormtable.rules.skills import ATTRIBUTES, POOL_STAT_MAXIMUM, System

if TYPE_CHECKING:
    from stormtable.game.characters.character import Character, Tool
    from stormtable.rules.d20.damage import Health
    from stormtable.rules.pool.damage import Damage


class Traits(Protocol):
    roll_form: str
    buy_off_form: str
    """These two are the names of the forms in a link."""
    attributes_title: str
    unit_of_value: str
    """What follows a skill's value where it is shown."""
    toughness: str
    """The attribute that withstands a blow."""
    noticing_skill: str
    skill_for_every_weapon: str
    """Empty if each kind of weapon has a skill of its own."""
    damage_field: str
    """The field of a character that holds the damage taken."""
    has_damage_formulas: bool
    """A weapon deals damage by the width of a set, and has no damage value."""
    damage_example: str
    effect_example: str
    dn_name: str
    """What the system calls a difficulty number."""
    usual_dn: int
    lowest_dn: int
    highest_dn: int
    common_skills: tuple[str, ...]
    """The skills that a gamemaster calls for most often."""
    approaches: ClassVar[Mapping[str, str]]
    """The skill for each way of dealing with a person. Only "Charm" can change their attitude."""
    disconnecting_die: str
    cant_changes_the_dice: bool
    """If not, the Cant decides only the size of a hand."""
    has_initiative: bool
    """The round's card says which side goes first, differently in a dramatic scene."""
    has_reconnection_dns: bool

    def damage_taken(self, sheet: "Character") -> "Health | Damage": ...

    def shock_capacity(self, sheet: "Character") -> int:
        """How much shock knocks the character out."""

    def armour_adds(self, sheet: "Character") -> int:
        """What armour is worth to the character, whether a number or a tool gives it."""

    def damage_value(self, sheet: "Character", tool: "Tool") -> int | None:
        """None for a tool that has no damage value."""

    def usual_maximum(self, sheet: "Character", attribute: str, home: Cosm | None) -> int:
        """The highest score that an attribute can be raised to, unless the sheet gives another."""


class _ActionCant(Traits):
    roll_form, buy_off_form = "roll", "buyoff"
    attributes_title, unit_of_value = "Attributes", ""
    toughness, noticing_skill, skill_for_every_weapon = "TOU", "find", ""
    damage_field, has_damage_formulas = "health", False
    damage_example, effect_example = "15 or STR+6/20", ""
    dn_name, usual_dn, lowest_dn, highest_dn = "DN", 8, 0, 99
    common_skills = ("find", "stealth", "evidence analysis", "willpower", "climbing", "PER")
    approaches: ClassVar = {
        "Charm": "charm",
        "Persuade": "persuasion",
        "Trick": "trick",
        "Intimidate": "intimidation",
    }
    disconnecting_die = "first"
    cant_changes_the_dice = has_initiative = has_reconnection_dns = True

    def damage_taken(self, sheet: "Character") -> "Health":
        return sheet.health

    def shock_capacity(self, sheet: "Character") -> int:
        return sheet.attributes["TOU"]

    def armour_adds(self, sheet: "Character") -> int:
        return sheet.armoured_toughness - sheet.attributes["TOU"]

    def damage_value(self, sheet: "Character", tool: "Tool") -> int | None:
        return max(0, tool.muscle.on(sheet.attributes["STR"])) if tool.muscle else tool.damage

    def usual_maximum(self, sheet: "Character", attribute: str, home: Cosm | None) -> int:
        """In some cosms, any one attribute may pass its maximum by 1."""
        usual = dict(zip(ATTRIBUTES["d20"], home.maxima if home else HUMAN, strict=True))
        others = (other for other in usual if other != attribute)
        is_extra_used = any(sheet.attributes[other] > usual[other] for other in others)
        return usual[attribute] + (1 if home and home.one_higher and not is_extra_used else 0)


class _Torglike(Traits):
    roll_form, buy_off_form = "pool", "pool-buyoff"
    attributes_title, unit_of_value = "Stats", "d"
    toughness, noticing_skill, skill_for_every_weapon = "Body", "Sense", "weaponskill"
    damage_field, has_damage_formulas = "damage", True
    damage_example, effect_example = "W+1 shock, W-2 killing", "W+1 shock"
    dn_name, usual_dn, lowest_dn, highest_dn = "Difficulty", 1, 1, 10
    common_skills = ("notice or Sense", "stealth/thievery", "athletics", "Knowledge", "Spirit")
    approaches: ClassVar = {
        "Charm": "Charm",
        "Persuade": "persuasion or Charm",
        "Trick": "deceit or Charm",
        "Intimidate": "intimidation or Spirit",
    }
    disconnecting_die = "TORG"
    cant_changes_the_dice = has_initiative = has_reconnection_dns = False

    def damage_taken(self, sheet: "Character") -> "Damage":
        return sheet.damage

    def shock_capacity(self, sheet: "Character") -> int:
        return sheet.attributes["Body"] + sheet.armour

    def armour_adds(self, sheet: "Character") -> int:
        return sheet.armour

    def damage_value(self, sheet: "Character", tool: "Tool") -> int | None:
        return tool.damage

    def usual_maximum(self, sheet: "Character", attribute: str, home: Cosm | None) -> int:
        return POOL_STAT_MAXIMUM


TRAITS: dict[System, Traits] = {"d20": _ActionCant(), "pool": _Torglike()}
