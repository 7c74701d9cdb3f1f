"""Forms that were once misread, some of them in silence."""

import pytest

from stormtable import read_characters
from stormtable.formats import intake

ATTRIBUTES = {"DEX": 11, "STR": 8, "TOU": 10, "PER": 9, "MIN": 12, "CHA": 7, "SPI": 13}
SCORES = "DEX 11, STR 8, TOU 10, PER 9, MIN 12, CHA 7, SPI 13"
HEADER, CELLS = "Name,Poss,DEX,STR,TOU,PER,MIN,CHA,SPI", "Ann Roe,6,11,8,10,9,12,7,13"
POOL = "Body 3, Coordination 4, Sense 2, Knowledge 1, Charm 5, Spirit 2"
SKILLS = {"dodge": 2, "reality": 1}


def block(scores=SCORES, skills="Skills: dodge +2, reality +1", points="Possibilities: 6", more=""):
    return f"Ann Roe\n{scores}\n{skills}\n{points}\n{more}"


def each_score(form):
    return "".join(form.format(name=name, score=score) for name, score in ATTRIBUTES.items())


def check(text, **differences):
    (read,) = read_characters(text)
    usual = {"name": "Ann Roe", "attributes": ATTRIBUTES, "skills": SKILLS, "possibilities": 6}
    wanted = usual | {"armour": 0} | differences
    assert {key: read[key] for key in wanted} == wanted


@pytest.mark.parametrize(
    "toughness",
    [
        "TOU 14 with armor, 10 without",
        "TOU 10, 14 with armour",
        "TOU 10 -> 14 in armour",
        "TOU (armored) 14, TOU 10",
        "TOU 10, Armoured TOU 14",
        "Toughness (with armor): 10 (14)",
    ],
)
def test_toughness_with_and_without_armour(toughness):
    check(block(SCORES.replace("TOU 10", toughness)), armour=4)


@pytest.mark.parametrize("title", ["Armored TOU", "TOU (armour)"])
def test_a_column_of_toughness_with_armour(title):
    check(f"{HEADER},{title}\n{CELLS},14", skills={}, armour=4)


@pytest.mark.parametrize(
    "points",
    [
        "Possibilities: 10 start, 6 now",
        "Possibilities: 10, now 6",
        "Possibilities: 10 (remaining: 6)",
        "Possibilities: 10 => 6",
        "Possibilities: 10 -> 6 in Act Two",
        "Possibilities: --10-- 6",
    ],
)
def test_the_possibilities_that_are_left(points):
    check(block(points=points))


@pytest.mark.parametrize(
    "scores",
    [
        each_score("{score}\t{name}\t"),
        each_score("{score}\n{name}\n"),
        "47\n" + each_score("{name}\n{score}\n"),
        f"Magic 7 Social 21\nSpirit 9 Tech 23\n{SCORES}",
        f"Storm Knight\n{SCORES}",
        SCORES.replace("TOU", "Tough- ness"),
    ],
)
def test_each_score_goes_to_its_own_attribute(scores):
    check(block(scores))


def test_a_row_of_the_spirit_axiom_is_no_attribute():
    axioms = "Magic,7\nSocial,21\nSpirit,9\nTech,23\n"
    scores = each_score("{name},{score}\n")
    for rows in (axioms + scores, scores + axioms):
        check(f"Name,Ann Roe\n{rows}Possibilities,6", skills={})


@pytest.mark.parametrize(
    ("skills", "more"),
    [
        ("Skills: Dodge +2, Scholar (Old\nMaps) +3, Reality +1", {"scholar (old maps)": 3}),
        ("Skill adds: taunt 8, dodge 2, reality 1", {"taunt": 8}),
        ("Dexterity (11) skills: dodge 13\nSpirit (13) skills: reality 14", {}),
        ("Combat skills - dodge 13\nOther skills - reality 14", {}),
        ("- [x] dodge 13\n- [x] reality 14", {}),
        ("Dodge\nChapter Two 15\n13, reality 14", {}),
    ],
)
def test_lists_of_skills(skills, more):
    check(block(skills=skills), skills=SKILLS | more)


def test_a_fragment_after_a_gap_lends_no_skills():
    check(block(more="\nDEX 9, STR 9\nSkills: stealth +4"))


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER},Skill name,Skill adds\n{CELLS},Dodge,2\nAnn Roe,,,,,,,,,Reality,1",
        f"{HEADER},Dodge adds,Find adds,Find total,Reality total\n{CELLS},2,0,9,14",
        f"{HEADER}\n{CELLS}\n\nSkill,Adds,Total,,Skill,Adds,Total\nDodge,2,13,,Reality,1,14",
        f"{HEADER},Skills\n{CELLS},dodge +2<br>reality +1\n".replace(",", "|")
        .replace("Name", "|Name")
        .replace("Ann", "|Ann")
        .replace("\n", "|\n"),
        "Skill,Add,Attribute,Value,,Name,Ann Roe\nReality,1,SPI,14,,DEX,11\nDodge,2,DEX,13,,STR,8\n"
        ",,,,,TOU,10\n,,,,,PER,9\n,,,,,MIN,12\n,,,,,CHA,7\n,,,,,SPI,13\n,,,,,Possibilities,6",
    ],
    ids=range(5),
)
def test_skills_in_tables(text):
    check(text)


@pytest.mark.parametrize(
    ("scores", "skills"),
    [
        (POOL, "Brawl- ing 2, Dodge/\nEscape 1, Persuasion 3"),
        (POOL, "2d Brawling, 1d Dodge, 3d Persuasion"),
        (POOL, "Body: Brawling 2\nCoordination: Dodge 1\nCharm: Persuasion 3"),
        (POOL.replace("Charm", "C HARM"), "Brawling 2, Dodge 1, Persuasion 3"),
    ],
)
def test_a_pool_character(scores, skills):
    check(
        block(scores, skills),
        attributes={name: int(score) for name, score in map(str.split, POOL.split(", "))},
        skills={"brawling": 2, "dodge/escape": 1, "persuasion": 3},
    )


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("Weapons: sword 14 (STR+6), sword +1 (STR+7)", {"sword": 14, "sword +1": 15}),
        ("Weapons: great sword, damage 7; bite, damage 8", {"great sword": 15, "bite": 8}),
        ("Weapon Adds\ngreat axe 8\nknife 3", {"great axe": 16, "knife": 11}),
    ],
)
def test_what_a_weapon_adds_to_strength(text, weapons):
    (read,) = read_characters(block(more=text))
    assert {tool["name"]: tool["damage"] for tool in read["tools"]} == weapons


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (block(skills="Skills: stealth/find +1"), "“stealth/find” is no known skill"),
        (block(skills="Skills: dodge +1 +1"), "Its numbers do not agree"),
        (block(POOL, "Skill  Total\nBrawling  5"), "is read as dice, not a pool"),
    ],
)
def test_what_could_be_read_two_ways_has_a_notice(text, notice):
    (found,) = intake.read_text(text).found
    assert [each for each in found.notices if notice in each]


def test_a_name_that_looks_like_a_header_of_skills_does_not_end_a_table():
    check(f"{HEADER}\n{CELLS}".replace("Ann Roe", "Skill Value"), name="Skill Value", skills={})
