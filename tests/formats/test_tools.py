"""Weapons and armour: their numbers, and how people write them."""

import pytest

from stormtable.formats.sheets import equipment
from stormtable.formats.sheets.tool_numbers import read_numbers
from stormtable.game.characters.character import Character, Tool
from stormtable.rules.errors import Malformed
from stormtable.rules.skills import ATTRIBUTES


def tool(**texts):
    return read_numbers(Tool("thing"), texts)


def owner(score, *tools, armour=0):
    attributes = dict.fromkeys(ATTRIBUTES["d20"], score)
    return Character("a", "Ada", attributes, armour=armour, tools=tools)


@pytest.mark.parametrize(
    ("strength", "text", "dealt"),
    [
        (17, "STR+6/20", 20),
        (9, "STR+6/20", 15),
        (22, "STR+6/20", 20),
        (9, "STR+2", 11),
        (9, "STR-1", 8),
        (9, "15", 15),
        (9, "", None),
    ],
)
def test_the_damage_value(strength, text, dealt):
    assert owner(strength).damage_with(tool(damage=text)) == dealt


@pytest.mark.parametrize(
    ("toughness", "number", "worn", "armoured"),
    [
        (9, 0, ["TOU+3/22"], 12),
        (10, 0, ["TOU+2/11"], 11),
        (14, 0, ["TOU+2/11"], 14),
        (9, 3, ["TOU+3/22"], 12),
        (9, 4, ["TOU+3/22"], 13),
        (9, 0, ["TOU+2", "TOU+5/13"], 13),
    ],
)
def test_only_the_best_armour_counts(toughness, number, worn, armoured):
    ada = owner(toughness, *(tool(armour=text) for text in worn), armour=number)
    assert (ada.armoured_toughness, ada.armour_adds) == (armoured, armoured - toughness)


@pytest.mark.parametrize(
    ("field", "typed", "written"),
    [
        ("damage", " 15 ", "15"),
        ("damage", "str + 6 / 20", "STR+6/20"),
        ("damage", "+6/20", "STR+6/20"),
        ("damage", "Strength", "STR+0"),
        ("armour", "3", "TOU+3"),
        ("armour", "tou+3/22", "TOU+3/22"),
        ("range", "3–15 / 40 / 100 m", "3-15/40/100"),
        ("range", "400/1k/2.5km", "400/1000/2500"),
    ],
)
def test_numbers_as_typed(field, typed, written):
    texts = tool(**{field: typed}).numbers
    assert texts == {"damage": "", "range": "", "armour": "", field: written}


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("damage", "1o"),
        ("damage", "100"),
        ("damage", "TOU+3"),
        ("armour", "STR+3"),
        ("armour", "TOU-1"),
        ("range", "15/40"),
        ("range", "40/15/100"),
    ],
)
def test_a_refusal_names_the_field(field, typed):
    with pytest.raises(Malformed) as refusal:
        tool(**{field: typed})
    assert refusal.value.field == field


def test_formulas_in_a_list_of_weapons():
    found = equipment.read("Weapons: axe, W shock, W-1 killing; sap (damage Width+1 in shock)", {})
    tools = ["axe (damage W shock, W-1 killing)", "sap (damage W+1 shock)"]
    assert [*map(str, found)] == tools
