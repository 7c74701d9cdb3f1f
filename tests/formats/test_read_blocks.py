"""Stat blocks in the many ways that people write them, and text that only looks like one."""

import json

import pytest

from stormtable import read_characters
from stormtable.formats import intake
from stormtable.rules.errors import Refusal
from tests.cases import FIXTURES

AWKWARD = FIXTURES / "characters/awkward"
EXPECTED = json.loads((AWKWARD / "expected.json").read_text("utf-8"))
SCORES = "DEX 10, STR 8, TOU 9, PER 11, MIN 11, CHA 9, SPI 8"
HANA = {"DEX": 10, "STR": 8, "TOU": 9, "PER": 11, "MIN": 11, "CHA": 9, "SPI": 8}
SKILLS = {"dodge": 2, "fire combat": 1, "find": 2, "science": 3, "charm": 1, "reality": 1}
LISTED = "Skills: dodge 12, fire combat 11, find 13, science 14, charm 10, reality 9"


def one(text):
    (character,) = read_characters(text)
    return character


def check_hana(character):
    wanted = {"name": "Hana Brandt", "possibilities": 9, "attributes": HANA, "skills": SKILLS}
    assert {key: character[key] for key in wanted} == wanted


@pytest.mark.parametrize("name", EXPECTED)
def test_awkward_samples(name):
    data = (AWKWARD / name).read_bytes()
    if EXPECTED[name] == "refused":
        with pytest.raises(Refusal):
            read_characters(data)
        return
    for character, wanted in zip(read_characters(data), EXPECTED[name], strict=True):
        weapons = {t["name"]: t["damage"] for t in character["tools"] if t["damage"] is not None}
        facts = {**character, "weapons": weapons}
        assert wanted.get("notes-have", "") in character["notes"]
        assert wanted.get("notes-lack", "\0") not in character["notes"]
        plain = {key: value for key, value in wanted.items() if not key.startswith("notes-")}
        assert {key: facts[key] for key in plain} == plain


@pytest.mark.parametrize(
    "written",
    [
        "reality (Aysle) 10",
        "Reality(Aysle) +2",
        "reality [Aysle] 10",
        "reality/Aysle 10",
        "reality - Aysle 10",
        "Reality: Aysle 10",
        "reality (aysle): 10",
        "Aysle reality 10",
        "reality 10 (Aysle)",
        "reality (Aysle) +2 (10)",
        "reality (Aysle) 2 SPI 10",
    ],
)
@pytest.mark.parametrize("before", ["Skills: dodge 12, ", "dodge 12\n"])
def test_reality_with_its_cosm(before, written):
    odo = one(f"Odo\n{SCORES}\n{before}{written}\nPossibilities: 3")
    assert (odo["skills"], odo["cosm"]) == ({"dodge": 2, "reality": 2}, "Aysle")


def test_a_cosm_that_is_given_outranks_that_of_the_skill():
    odo = one(f"Odo\nCosm: Orrorsh\n{SCORES}\nreality (Core Earth) 10")
    assert (odo["cosm"], odo["notes"]) == ("Orrorsh", "reality (Core Earth)")


@pytest.mark.parametrize(
    ("written", "skill", "adds"),
    [
        ("test 15", "test of will", 4),
        ("Test of Wills +1", "test of will", 1),
        ("unarmed 12", "unarmed combat", 2),
        ("melee 13", "melee weapons", 3),
        ("melee wpns. 13", "melee weapons", 3),
        ("hvy. weapons 11", "heavy weapons", 1),
        ("missile +2", "missile weapons", 2),
        ("fire 12", "fire combat", 2),
        ("firearms 12", "fire combat", 2),
        ("evidence 12", "evidence analysis", 1),
        ("ev. analysis 12", "evidence analysis", 1),
        ("land veh 13", "land vehicles", 2),
        ("first-aid 12", "first aid", 1),
        ("intim 10", "intimidation", 2),
        ("persuade 11", "persuasion", 2),
        ("will 13", "willpower", 2),
        ("alteration 14", "alteration magic", 3),
        ("languages (Greek) 12", "language (greek)", 1),
        ("fire +3", "fire", 3),
        ("testing +1", "testing", 1),
    ],
)
@pytest.mark.parametrize("before", ["Skills: ", ""])
def test_short_names_of_skills(before, written, skill, adds):
    assert one(f"Odo\n{SCORES}\n{before}{written}")["skills"] == {skill: adds}


def test_a_pool_has_its_own_short_names():
    text = "Sefa\nBody 4, Coordination 3, Sense 2, Knowledge 1, Charm 2, Spirit 3\ndodge 2, melee 1"
    assert one(text)["skills"] == {"dodge/escape": 2, "melee": 1}


ROWS = [
    ("dodge", 2, "DEX", 10, 12),
    ("fire combat", 1, "DEX", 10, 11),
    ("find", 2, "PER", 11, 13),
    ("science", 3, "MIN", 11, 14),
    ("charm", 1, "CHA", 9, 10),
    ("reality", 1, "SPI", 8, 9),
]


def skill_table(header, row):
    rows = (row.format(name=n, adds=a, attribute=t, score=s, total=v) for n, a, t, s, v in ROWS)
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Skill Add Attribute Value", "{name} {adds} {attribute} {total}"),
        ("SKILLS      ATTR  ADDS  TOTAL", "{name:12}{attribute:6}+{adds:<5}{total}"),
        ("Skill\tAdds\tAttribute\tValue", "{name}\t{adds}\t{attribute}\t{total}"),
        ("Skill\tAdds\tAttribute\tValue", "{name}\t{adds}\t{score}\t{total}"),
        (
            "| Skill | Attribute | Add | Value |\n|-|-|-|-|",
            "| {name} | {attribute} | {adds} | {total} |",
        ),
        ("Skill,Add,Attribute,Value", "{name},{adds},{attribute},{total}"),
        ("Skill name; Value; Adds", "{name}; {total}; {adds}"),
        ("Attribute Skill Adds Value", "{attribute} {name} {adds} {total}"),
        ("Skill Attribute Base Adds Total", "{name} {attribute} {score} {adds} {total}"),
        ("Skill Attribute Value", "{name} {attribute} {total}"),
        ("Skill Attribute Adds", "{name} {attribute} {adds}"),
        ("Skill Adds Value\n-----------", "{name} ({attribute}) +{adds} {total}"),
        (
            "Skill | Linked attribute | Skill adds | Skill value",
            "{name} | {attribute} | {adds} | {total}",
        ),
        ("Skills: Add / Value", "{name} {adds} / {total}"),
        ("Skill  Adds", "{name}  {adds}"),
        ("Skills:", "{name} {adds} {attribute} {total}"),
        ("", "{name} {attribute} +{adds} {total}"),
        ("", "{name} {total} +{adds}"),
        ("", "{name}\t{adds}\t{total}"),
        ("", "{name} {score}+{adds}={total}"),
        ("", "{name} {total} ({attribute})"),
        ("", "{name} (+{adds}) {total}"),
    ],
)
@pytest.mark.parametrize("scores", [SCORES, SCORES.replace(", ", "\n").replace(" ", "\t")])
def test_tables_of_skills(scores, header, row):
    hana = f"Hana Brandt\n{scores}\n{skill_table(header, row)}\nPossibilities: 9\n"
    for character in read_characters(hana + "\n" + hana):
        check_hana(character)
    check_hana(one(hana))


def test_a_table_gives_an_unusual_skill_its_attribute():
    text = (
        f"Hana\n{SCORES}\nSkill Add Attribute Value\nsea shanties 2 Charisma 11\nswimming - DEX 10"
    )
    (found,) = intake.read_text(text).found
    assert found.character.skills == (("sea shanties", "CHA", 2),)


def test_a_whole_sheet_saved_as_csv():
    scores = SCORES.replace(", ", ",,\n").replace(" ", ",")
    table = skill_table("Skill,Add,Attribute,Value", "{name},{adds},{attribute},{total}")
    check_hana(one(f"Name,Hana Brandt,,\nPossibilities,9,,\n,,,\n{scores},,\n,,,\n{table}"))


LEFT = [
    "DEXTERITY 10",
    "dodge 12",
    "fire combat 11",
    "STRENGTH 8",
    "TOUGHNESS 9",
    "PERCEPTION 11",
    "find 13",
]
RIGHT = ["MIND 11", "science 14", "CHARISMA 9", "charm 10", "SPIRIT 8", "reality 9", ""]
ATTRIBUTES = SCORES.split(", ")
BARE_SKILLS = [*LISTED.removeprefix("Skills: ").split(", "), ""]
TABLE = skill_table("Skill  Add  Attribute  Value", "{name}  {adds}  {attribute}  {total}").split(
    "\n"
)


def beside(left, right, form="{:24}{}"):
    return "\n".join(form.format(*pair) for pair in zip(left, right, strict=True))


@pytest.mark.parametrize(
    "form", ["{:34}{}", "{}\t{}", "{}\t\t{}", "| {} | {} |", "{:34}| {}", "{}   {}", "{} {}"]
)
@pytest.mark.parametrize(
    ("left", "right"),
    [
        (LEFT, RIGHT),
        (RIGHT, LEFT),
        (ATTRIBUTES, BARE_SKILLS),
        (BARE_SKILLS, ATTRIBUTES),
        (["Attribute  Value", *ATTRIBUTES], [*TABLE, ""]),
        (
            [
                "DEX 10",
                "dodge +2",
                "fire combat +1",
                "TOU 9",
                "MIN 11",
                "science +3",
                "SPI 8",
                "reality +1",
            ],
            ["STR 8", "", "", "PER 11", "find +2", "CHA 9", "charm +1", ""],
        ),
    ],
    ids=range(6),
)
def test_two_columns(left, right, form):
    hana = f"Hana Brandt\n{beside(left, right, form)}\nPossibilities: 9\n"
    check_hana(one(hana))
    first, second = read_characters(hana + hana)
    check_hana(first)
    check_hana(second)


def test_an_unusual_skill_goes_under_the_attribute_in_its_own_column():
    left = [each.replace("fire combat", "juggling") for each in LEFT]
    right = [each.replace("charm", "singing") for each in RIGHT]
    skills = intake.read_text(f"Hana\n{beside(left, right)}").found[0].character.skills
    assert {("juggling", "DEX", 1), ("singing", "CHA", 1)} <= set(skills)


@pytest.mark.parametrize("form", ["{:24}{}", "{}\t{}"])
def test_two_characters_side_by_side(form):
    hana = ["Hana Brandt", "", *LEFT, *RIGHT, "Possibilities: 9"]
    twin = [each.replace("Hana", "Jana").replace("DEXTERITY 10", "DEXTERITY 9") for each in hana]
    first, second = read_characters(beside(hana, twin, form))
    check_hana(first)
    assert (second["name"], second["skills"]["dodge"]) == ("Jana Brandt", 3)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_sheet_in_two_columns_of_cells(separator):
    cells = "Name,Hana Brandt,,Possibilities,9\nDEX,10,,MIN,11\ndodge,12,,science,14\nfire combat,11,,CHA,9\nSTR,8,,charm,10\nTOU,9,,SPI,8\nPER,11,,reality,9\nfind,13,,,"
    check_hana(one(cells.replace(",", separator)))


@pytest.mark.parametrize(
    "prose",
    [
        "I like Dexterity, Perception, Mind, Spirit, and little else.",
        "Dexterity, Strength, Toughness, Perception",
        "In order; Mind; Perception; Dexterity; then the rest.",
        "Her best are, in order, Mind, Perception, Dexterity,\nthough 66, not 70, points were spent.",
        "At first I went with Dexterity 12, Strength 7, and Toughness 8, then thought again.",
        "Strength 8 is low, but she will not be lifting much.",
    ],
)
@pytest.mark.parametrize(
    "layout", ["Hana Brandt\n\n{prose}\n\n{block}", "Hana Brandt\n{block}\n\n{prose}"]
)
def test_prose_that_names_attributes(layout, prose):
    hana = one(layout.format(prose=prose, block=f"{SCORES}\n{LISTED}\nPossibilities: 9"))
    check_hana(hana)
    assert prose[:20] in hana["notes"]


@pytest.mark.parametrize(
    ("more", "kind", "possibilities"),
    [
        ("", "ord", 0),
        ("dodge 12\nNatural Tools: bite, damage value STR+2/10", "ord", 0),
        ("Type: monster", "ord", 0),
        ("Type: monster\nPossibilities: 3", "stormer", 3),
        ("reality 9\nNatural Tools: wings", "stormer", 10),
        ("reality 9", "hero", 10),
        ("Kind: hero", "hero", 10),
    ],
)
def test_with_no_possibilities_line(more, kind, possibilities):
    wyrm = one(f"Marsh Wyrm\n{SCORES}\n{more}")
    assert (wyrm["kind"], wyrm["possibilities"]) == (kind, possibilities)


OTHER_GAMES = [
    "Bram\nSTR 16, DEX 12, CON 14, INT 8, WIS 10, CHA 9\nHit Points: 22",
    "Bram\nStrength: 16\nDexterity: 12\nConstitution: 14\nIntelligence: 8\nWisdom: 10\nCharisma: 9\nStealth +3",
    "Bram\nSTR 16 (+3)\nDEX 12 (+1)\nCON 14 (+2)\nINT 8 (-1)\nWIS 10 (+0)\nCHA 9 (-1)",
    "Name,STR,DEX,CON,INT,WIS,CHA\nBram,16,12,14,8,10,9",
    ",Bram,Cleo\nSTR,16,9\nDEX,12,14\nCON,14,10\nINT,8,15\nWIS,10,11\nCHA,9,12",
    "Lucia\nStrength 2, Dexterity 3, Stamina 2\nCharisma 3, Manipulation 4, Appearance 2\nPerception 3, Intelligence 2, Wits 3\nDodge 2",
    "Kel\nDEXTERITY 3D\ndodge 4D\nKNOWLEDGE 2D\nMECHANICAL 3D\nPERCEPTION 3D\nSTRENGTH 2D\nTECHNICAL 2D",
    "Wire\nBody 4, Agility 5, Reaction 4, Strength 3, Charisma 2, Intuition 3, Logic 2",
    "Dweller\nStrength 5 Perception 7 Endurance 4 Charisma 3 Intelligence 8 Agility 6 Luck 7",
    "Otto\nWS 35, BS 30, Strength 33, Toughness 38, Dexterity 29, Fellowship 25",
    "Bram\nSTR 16 DEX 12 CON 14 INT 8 WIS 10 CHA 9\nPP 13",
    "Ulla\nBody 2, Coordination 3, Sense 2, Knowledge 2, Command 3, Charm 2",
    "Zed\nStrength 5\nDexterity 6\nCharisma 4\nGrit 7\nMoxie 3\nNerve 5",
]
LIMITS = [
    "Attribute limits\nDEX 13, STR 13, TOU 13, PER 13, MIN 13, CHA 13, SPI 13",
    "Maximum attributes for elves\nDexterity 14\nStrength 12\nToughness 11\nMind 14",
    "Bruiser\nDEX 8-13, STR 10-13, TOU 10-13, PER 6-9",
    "Bruiser: Dex 10 min, Str 12 min, Tou 10 min, Per 9 max",
    "STAT  Bruiser  Sage\nDex  10/13  6/9\nStr  12/13  5/8\nTou  10/13  6/9",
    "Bruiser\nDEX 10+, STR 12+, TOU 10+",
    "STAT Bruiser Sage\nDex 10/X X/9\nStr 12/X X/8\nTou 10/X X/9",
    "STAT,Bruiser,Sage\nDex,10/X,X/9\nStr,12/X,X/8\nTou,10/X,X/9",
    "Core Earth Aysle Living Land\nDEX 13 14 13\nSTR 13 15 14\nTOU 13 15 14",
    "Attribute Min Max\nDEX 5 13\nSTR 5 13\nTOU 5 13\nPER 5 13",
    "Attribute,Min,Max\nDEX,5,13\nSTR,5,13\nTOU,5,13\nPER,5,13",
    "Attribute,Aysle,Living Land\nDEX,14,13\nSTR,15,14\nTOU,15,14\nPER,14,13",
    "Cosm,DEX,STR,TOU,PER,MIN,CHA,SPI\nAysle,14,15,15,14,14,13,13",
    "Racial maximums\nRace,DEX,STR,TOU,PER,MIN,CHA,SPI\nElf,14,12,11,13,14,13,13",
    "Limits\tHuman\tGiant\nDEX\t13\t12\nSTR\t13\t15\nTOU\t13\t15",
    "Attribute limits\n\nRace DEX STR TOU PER\nElf 14 12 11 13\nGiant 12 15 15 12",
]


@pytest.mark.parametrize("text", OTHER_GAMES)
def test_another_games_character_is_refused(text):
    with pytest.raises(Refusal, match="another game"):
        read_characters(text)


@pytest.mark.parametrize("text", LIMITS)
def test_a_table_of_limits_is_refused(text):
    with pytest.raises(Refusal):
        read_characters(text)


def test_a_stranger_does_not_keep_a_character_out():
    contents = intake.read_text(f"Hana\n{SCORES}\n{LISTED}\n\n{OTHER_GAMES[0]}")
    assert [found.character.name for found in contents.found] == ["Hana"]
    assert "“Bram” seems to be from another game" in contents.notices[0]


@pytest.mark.parametrize(
    "text", [f"Max\n{SCORES}\nSize 12, Power 3, Luck 2", "Max\nDEX 9, STR 9, TOU 9\ndodge 10"]
)
def test_a_torg_character_with_more_or_less_is_no_stranger(text):
    assert one(text)["name"] == "Max"


@pytest.mark.parametrize("label", ["GM notes: ", "GM's notes:\n", "GM only\n", "Secret: "])
def test_the_gamemasters_notes_are_kept_apart(label):
    text = f"Hana\n{SCORES}\n{label}A spy.\nShe reports weekly.\n\nLikes tea."
    (found,) = intake.read_text(text).found
    assert found.character.gm_notes == "A spy.\nShe reports weekly."
    assert found.character.notes == "Likes tea."
    assert not [notice for notice in found.notices if "spy" in notice or "weekly" in notice]


def test_a_question_mark_for_a_score():
    (found,) = intake.read_text(
        f"Hana\n{SCORES.replace('MIN 11', 'MIN ?')}\nPossibilities: ?"
    ).found
    assert found.unknowns == (("MIN", "?"), ("possibilities", "?"))
    assert found.character.attributes == {**HANA, "MIN": 8}


def test_a_turkish_capital_is_no_attribute():
    assert one(f"Hana\n{SCORES}\nSPİ 12")["attributes"] == HANA
