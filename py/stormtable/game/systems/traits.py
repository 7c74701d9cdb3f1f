"""The plain facts about each system, for code that needs none of its behaviour.

They are apart from `GameSystem` so that a page can be drawn before a system's moves are loaded.
"""

from typing import NamedTuple

from stormtable.rules.skills import System

HIGHEST_POOL_DIFFICULTY = 10


class Traits(NamedTuple):
    roll_form: str
    buy_off_form: str
    """These two are the names in a link."""
    attributes_title: str
    unit_of_value: str
    """What follows a skill's value where it is shown."""
    toughness: str
    """The attribute that withstands a blow."""
    noticing_skill: str
    shock_is_in: str
    """The field of a character that holds the shock."""
    has_damage_formulas: bool
    """A weapon deals damage by the width of a set, and has no damage value."""
    damage_example: str
    effect_example: str
    highest_difficulty: int | None
    """Of a spell or a miracle, where the dice set a limit."""
    disconnecting_die: str
    cant_changes_the_dice: bool
    """If not, it decides only the size of a hand."""
    has_initiative: bool
    """The round's card says which side goes first, differently in a dramatic scene."""
    has_reconnection_dns: bool


TRAITS: dict[System, Traits] = {
    "d20": Traits(
        roll_form="roll",
        buy_off_form="buyoff",
        attributes_title="Attributes",
        unit_of_value="",
        toughness="TOU",
        noticing_skill="find",
        shock_is_in="health",
        has_damage_formulas=False,
        damage_example="15 or STR+6/20",
        effect_example="",
        highest_difficulty=None,
        disconnecting_die="first",
        cant_changes_the_dice=True,
        has_initiative=True,
        has_reconnection_dns=True,
    ),
    "pool": Traits(
        roll_form="pool",
        buy_off_form="pool-buyoff",
        attributes_title="Stats",
        unit_of_value="d",
        toughness="Body",
        noticing_skill="Sense",
        shock_is_in="damage",
        has_damage_formulas=True,
        damage_example="W+1 shock, W-2 killing",
        effect_example="W+1 shock",
        highest_difficulty=HIGHEST_POOL_DIFFICULTY,
        disconnecting_die="TORG",
        cant_changes_the_dice=False,
        has_initiative=False,
        has_reconnection_dns=False,
    ),
}
