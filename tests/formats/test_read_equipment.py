"""Weapons and armour in stat blocks, spreadsheets and Roll20 exports."""

import json

import pytest

from stormtable import read_characters
from stormtable.formats import intake

PIKE = "Pike\nDEX 10, STR 10, TOU 9, PER 9, MIN 8, CHA 8, SPI 9\nSkills: dodge 11, reality 10\n"
KNIFE, COAT = "knife (damage STR+3/17)", "padded coat (armour TOU+2/15)"
REVOLVER = "revolver (damage 14, range 3-10/25/40, tech 20)"


def read(text):
    (found,) = intake.read_text(text).found
    return found.character


def tools(character):
    return [str(tool) for tool in character.tools]


@pytest.mark.parametrize(
    "text",
    [
        "Equipment: knife, damage value STR+3/17; revolver, Tech 20, damage value 14, range 3-10/25/40; padded coat, armor value TOU+2/15",
        "Equipment: knife (STR+3/17), revolver (Tech 20, dmg 14, 3-10/25/40), padded coat (TOU+2/15).",
        "Gear: a knife (damage STR + 3, max 17) and a revolver (14, range 3–10/25/40 m, axiom 20); a padded coat (armour +2/15)",
        "Weapons: knife STR+3/17, revolver 14 (3-10/25/40, tech 20)\nArmor: padded coat +2/15",
        "Weapon: knife [+3/17]\nWeapon: revolver, damage: 14, ranges: 3-10/25/40, Tech axiom 20\nArmour: padded coat (TOU+2, maximum value 15)",
        "Equipment:\n- knife: damage value STR+3/17\n- revolver: damage 14, range 3-10/25/40, tech 20\n- padded coat: armor value TOU+2/15",
        "EQUIPMENT\n\nknife - STR+3 (17)\nrevolver - DV 14 - 3-10/25/40 - Tech 20\npadded coat - TOU+2 (15)",
        "Equipment: knife, damage\nvalue STR+3/17; revolver, Tech\n20, damage value\n14, range 3-10/25/40; padded\ncoat, armor value\nTOU+2/15",
        "**Equipment:** *knife* (Strength+3/17); revolver (14 damage; 3-10/25/40; Tech 20); padded coat (Toughness+2/15)",
        "knife, damage value STR+3/17\nrevolver, damage value 14, range 3-10/25/40, Tech 20\npadded coat, armor value TOU+2/15",
        "Weapon    Damage    Range       Axiom\nknife     STR+3/17\nrevolver  14        3-10/25/40  20\n\nArmor        Value\npadded coat  TOU+2/15",
        "| Weapon | Tech | Damage value | Range |\n|-|-|-|-|\n| knife | - | STR+3/17 | - |\n| revolver | 20 | 14 | 3-10/25/40 |\nArmor: padded coat, TOU+2/15",
        "Tools: knife STR+3/17; revolver, damage 14, range 3-10/25/40, tech 20; padded coat TOU+2/15",
    ],
    ids=range(13),
)
@pytest.mark.parametrize("then", ["\n", "\n\n"])
def test_ways_to_write_them(text, then):
    pike = read(f"{PIKE}{text}{then}Possibilities: 4")
    assert tools(pike) == [KNIFE, REVOLVER, COAT]
    assert (pike.notes, pike.possibilities, len(pike.skills)) == ("", 4, 2)
    assert (pike.damage_with(pike.tools[0]), pike.armoured_toughness) == (13, 11)


@pytest.mark.parametrize(
    ("text", "weapons", "armour", "notes"),
    [
        (
            "Natural Tools: hide, armor value TOU+3/12; claws, damage value STR+2/12; wings, speed value 11",
            {"claws": 12},
            3,
            "Natural Tools: wings, speed value 11",
        ),
        ("Natural Tools: bite (damage value 14), scales (armor value 13)", {"bite": 14}, 4, ""),
        ("Natural tools: teeth STR+4, tail (damage STR)", {"teeth": 14, "tail": 10}, 0, ""),
        ("Equipment: great axe, damage value STR+6/15", {"great axe": 15}, 0, ""),
        ("Equipment: sword, damage value 15 (STR+5)", {"sword": 15}, 0, ""),
        (
            "Equipment: .38 revolver, damage value 14, ammo 6; rope, torch",
            {".38 revolver": 14},
            0,
            ".38 revolver: ammo 6\nEquipment: rope, torch",
        ),
        (
            "Equipment: Glock 17 (damage 15), AK-47, damage value 21",
            {"Glock 17": 15, "AK-47": 21},
            0,
            "",
        ),
        (
            "Equipment: pistol (15), leather armor +2, arrows (20), dagger (2)",
            {"pistol": 15},
            2,
            "Equipment: arrows (20), dagger (2)",
        ),
        ("Equipment: knife STR+2, knife STR+3", {"knife": 12, "knife 2": 13}, 0, ""),
        ("Equipment: club, damage STR+3. Possibilities: 4", {"club": 13}, 0, ""),
        (
            "Equipment: rope (15 m), 40 dollars, ring +1",
            {},
            0,
            "Equipment: rope (15 m), 40 dollars, ring +1",
        ),
        (
            "Equipment: gun, damage 15, range 40/25/10",
            {},
            0,
            "Equipment: gun, damage 15, range 40/25/10",
        ),
        ("Armor: TOU+2/11", {}, 2, ""),
        ("Armor: leather jacket (+1)", {}, 1, ""),
        (
            "Equipment\nRevolver (14)\nRope\nLeather jacket (+2)",
            {"Revolver": 14},
            2,
            "Equipment: Rope",
        ),
        ("Spells: fireball, damage value 18; light", {"fireball": 18}, 0, "Spells: light"),
        ("Past: He has a strength +2 potion.", {}, 0, "Past: He has a strength +2 potion."),
        ("Armour 2", {}, 2, ""),
        ("Armour: none", {}, 0, "Armour: none"),
        ("Armor: rags, TOU+2/8", {}, 0, ""),
        (
            "Description: She was once hit by a falling safe and took damage 20 from it.",
            {},
            0,
            "Description: She was once hit by a falling safe and took damage 20 from it.",
        ),
    ],
    ids=range(21),
)
def test_what_they_come_to(text, weapons, armour, notes):
    (pike,) = read_characters(PIKE + text)
    dealt = {tool["name"]: tool["damage"] for tool in pike["tools"] if tool["damage"]}
    assert (dealt, pike["armour"], pike["notes"]) == (weapons, armour, notes)
    assert pike["skills"] == {"dodge": 1, "reality": 1}


@pytest.mark.parametrize("line", ["vest, TOU+3/18", "vest TOU+3; plate mail TOU+6/22", "cap TOU+1"])
def test_toughness_with_armour_is_believed_and_counted_once(line):
    assert read(PIKE.replace("TOU 9", "TOU 9 (12)") + f"Equipment: {line}").armoured_toughness == 12


def test_in_a_run_in_block():
    thug = read("Thug: DEX 9, dodge 10; STR 10, club damage STR+3; TOU 10; PER 7, find 8")
    assert (tools(thug), thug.value("find")) == (["club (damage STR+3)"], 8)


def test_a_list_ends_where_the_next_character_starts():
    party = read_characters(f"{PIKE}Equipment: knife STR+3/17\n{PIKE}Equipment:\nrope\n{PIKE}")
    assert [(each["name"], len(each["tools"])) for each in party] == [
        ("Pike", 1),
        ("Pike", 0),
        ("Pike", 0),
    ]


def test_a_pools_armour_is_a_number():
    sefa = read("Sefa\nBody 4, Coordination 3, Sense 2\nEquipment: hides (armour 2)")
    assert (sefa.armour, tools(sefa)) == (2, ["hides"])


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        ("Equipment", '"knife STR+3/17; revolver (14, 3-10/25/40, tech 20); padded coat TOU+2/15"'),
        (
            "Weapon 1,Damage,Weapon 2,Damage,Range,Axiom,Armor",
            "knife,STR+3/17,revolver,14,3-10/25/40,20,padded coat (+2/15)",
        ),
    ],
)
def test_in_a_spreadsheet(titles, cells):
    pike = read(f"Name,DEX,STR,TOU,{titles}\nPike,10,10,9,{cells}")
    assert (tools(pike), pike.notes) == ([KNIFE, REVOLVER, COAT], "")


def roll20(character=(), **fields):
    attribs = [{"name": name, "current": text} for name, text in {"STR": 10, **fields}.items()]
    return read(json.dumps({"name": "Player 2", "attribs": attribs, **dict(character)}))


@pytest.mark.parametrize(
    ("fields", "tool", "notes"),
    [
        ({"Weapon2": "knife", "Weapon2Mod": 3, "Weapon2Value": 17}, KNIFE, ""),
        ({"Weapon1": "knife", "Weapon1Mod": "3", "Weapon1Value": "13"}, "knife (damage STR+3)", ""),
        ({"Weapon1": "knife", "Weapon1Mod": "+3", "Weapon1Value": "0"}, "knife (damage STR+3)", ""),
        ({"Weapon1": "knife", "Weapon1Value": "STR+3/17", "Weapon3Mod": "0"}, KNIFE, ""),
        (
            {"Weapon1": "rifle", "Weapon1Mod": 1, "Weapon1Value": 19},
            "rifle (damage 19)",
            "Weapon1Mod: 1",
        ),
        (
            {
                "Weapon5": "bow",
                "Weapon5Value": 14,
                "Weapon5Axiom": 8,
                "Weapon5Short": 10,
                "Weapon5Medium": 40,
                "Weapon5Long": 100,
            },
            "bow (damage 14, range 10/40/100, tech 8)",
            "",
        ),
        ({"Weapon1": "Katana"}, "Katana", ""),
        ({"Armor2Worn": "padded coat", "Armor2Mod": 2, "Armor2Value": 15}, COAT, ""),
        ({"Armor1Worn": "mail", "Armor1Value": 12}, "mail (armour TOU+4/12)", ""),
        (
            {"Equip11": "radio", "Equip11Axiom": 21, "Equip11Note": "two-way"},
            "radio (tech 21)",
            "radio: two-way",
        ),
        (
            {"Equip1": "grenade", "Equip1Axiom": 20, "Equip1Note": "damage 19"},
            "grenade (damage 19, tech 20)",
            "",
        ),
        ({"Talents": "claws, damage value STR+2/12"}, "claws (damage STR+2/12)", ""),
    ],
    ids=range(12),
)
def test_roll20_tools(fields, tool, notes):
    character = roll20(**fields)
    assert (tools(character), character.notes) == ([tool], notes)


def test_a_roll20_row_that_makes_no_sense_is_kept_as_notes():
    character = roll20(Weapon1="ray", Weapon1Value="lots")
    assert (character.tools, character.notes) == ((), "Weapon1: ray\nWeapon1Value: lots")


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        ("%3Cp%3ECaf%E9%20%u0141%F3d%u017A%3C/p%3E", "Café Łódź"),
        ("%uD83C%uDFB2", "🎲"),
        ("Ren%E9e", "Renée"),
        ("Caf%C3%A9%20noir", "Café noir"),
        ("<p>100% sure, 5%Fat</p>", "100% sure, 5%Fat"),
    ],
)
def test_roll20_text(stored, text):
    character = roll20({"bio": stored, "gmnotes": stored})
    assert (character.notes, character.gm_notes) == (text, text)


def test_the_sheets_name_comes_before_the_journals():
    assert (roll20(Name="Mara").name, roll20(Name="").name) == ("Mara", "Player 2")


def test_a_name_in_small_letters_is_no_equipment():
    party = read_characters(f"{PIKE}Equipment: rope\n{PIKE.replace('Pike', 'giant rat')}")
    assert [each["name"] for each in party] == ["Pike", "giant rat"]
