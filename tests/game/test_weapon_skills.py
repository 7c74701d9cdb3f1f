"""Which skill a weapon is rolled with."""

import pytest

from stormtable import read_characters
from stormtable.formats.sheets import statblock
from stormtable.game.characters import weapon_skills
from stormtable.game.characters.character import Character, Skill, Tool
from stormtable.rules.arms import Boost, Ranges
from stormtable.rules.pool.weapons import Formula
from stormtable.rules.skills import ATTRIBUTES, SKILLS

FAR = Ranges(10, 25, 40, 3)


def hero(system, adds, *tools):
    skills = tuple(Skill(name, SKILLS[system][name], n) for name, n in adds.items())
    return Character("h", "Mira", dict.fromkeys(ATTRIBUTES[system], 4), skills=skills, tools=tools)


@pytest.mark.parametrize(
    ("tool", "skill"),
    [
        (Tool("Pistol", 15), "fire combat"),
        (Tool("Laser rifle", 20), "energy weapons"),
        (Tool("Grenade launcher", 22), "heavy weapons"),
        (Tool("Hand grenade", 22), "missile weapons"),
        (Tool("Longbow", 14), "missile weapons"),
        (Tool("Peacemaker", 15, ranges=FAR), "heavy weapons"),
        (Tool("Rainbow lash", 12), "melee weapons"),
        (Tool("Javelin", muscle=Boost(3), ranges=FAR), "missile weapons"),
        (Tool("Pistol", 15, skill="unarmed combat"), "unarmed combat"),
        (Tool("Pistol", 15, skill="a skill that is gone"), "fire combat"),
    ],
)
def test_a_swordswoman_does_not_shoot_with_melee_weapons(tool, skill):
    mira = hero("d20", {"melee weapons": 3, "heavy weapons": 1})
    assert weapon_skills.skill_for(mira, tool, {}) == skill


@pytest.mark.parametrize(
    ("adds", "name", "skill"),
    [
        ({"brawling": 3}, "Pistol", "weaponskill"),
        ({"brawling": 3}, "Knuckles", "brawling"),
        ({"brawling": 3, "weaponskill": 1}, "Spear", "weaponskill"),
    ],
)
def test_a_brawler_does_not_shoot_with_brawling(adds, name, skill):
    assert weapon_skills.skill_for(hero("pool", adds), Tool(name, formula=Formula(1)), {}) == skill


def test_claws_go_with_unarmed_combat_for_one_who_has_it():
    claws, both = Tool("Claws", muscle=Boost(3)), {"melee weapons": 3, "unarmed combat": 1}
    assert weapon_skills.skill_for(hero("d20", both), claws, {}) == "unarmed combat"
    assert weapon_skills.skill_for(hero("d20", {"melee weapons": 3}), claws, {}) == "melee weapons"


def test_a_habit_overrules_a_guess_but_not_the_sheet():
    mira, habits = hero("d20", {}), {"heavy weapons": "Pistol"}
    assert weapon_skills.skill_for(mira, Tool("Pistol", 15), habits) == "heavy weapons"
    assert weapon_skills.skill_for(mira, Tool("Pistol", 15, skill="trick"), habits) == "trick"


def test_each_skill_comes_with_its_own_weapon():
    pistol, sword = Tool("Pistol", 15), Tool("Blade", muscle=Boost(6))
    mira = hero("d20", {"melee weapons": 3, "fire combat": 1}, pistol, sword)
    assert weapon_skills.default_attack(mira, {}) == ("melee weapons", "Blade")
    assert weapon_skills.usual_tool(mira, "fire combat", {}) == "Pistol"
    assert weapon_skills.usual_tool(mira, "unarmed combat", {}) == ""
    assert weapon_skills.default_attack(mira._replace(tools=(pistol,)), {}) == (
        "fire combat",
        "Pistol",
    )


def test_the_skill_goes_out_in_a_stat_block_and_comes_back():
    tools = Tool("Colt", 15, skill="trick"), Tool("Kit", skill="scholar (maps)")
    (read,) = read_characters(statblock.write(hero("d20", {}, *tools)))
    assert [(each["name"], each["skill"]) for each in read["tools"]] == [
        ("Colt", "trick"),
        ("Kit", "scholar (maps)"),
    ]
