"""Characters as people keep them."""

import json

import pytest

from stormtable.formats import intake
from stormtable.rules.errors import Refusal
from tests.cases import FIXTURES


def sample(name):
    return (FIXTURES / "characters" / name).read_text("utf-8")


def read(data):
    contents = intake.read_file(data.encode() if isinstance(data, str) else data)
    return intake.characters_in(contents).found


def gist(found):
    each = found.character
    skills = ", ".join(f"{skill.name} {skill.adds}" for skill in each.skills)
    scores = " ".join(map(str, each.attributes.values()))
    return f"{each.name}; {each.cosm}; {each.possibilities}; {scores} +{each.armour_adds}; {skills}"


def gists(data):
    return [gist(found) for found in read(data)]


BOOK, PARTY = sample("book.txt"), sample("party.csv")
MARTA = (
    "Marta Quill; ; 4; 10 8 9 11 10 9 9 +3; "
    "dodge 2, fire combat 3, unarmed combat 1, find 1, scholar (maps) 2, trick 1, reality 2"
)
THUG = "Dock Thug; ; 0; 9 10 10 7 7 6 7 +0; dodge 1, melee weapons 2, find 1, intimidation 2"
IDRIS = "Idris Vane; Nile Empire; 6; 11 9 9 9 8 10 10 +0; fire combat 3, dodge 2, reality 1"
SEFA = "Sefa; Living Land; 7; 4 3 2 1 2 3 +0; athletics 2, brawling 3, dodge/escape 1"
ROWS = [
    "Marta Quill; Core Earth; 4; 10 8 9 11 10 9 9 +0; dodge 2, fire combat 3, reality 2",
    "Oswin Reed; Aysle; 0; 9 12 11 8 8 8 10 +0; melee weapons 3, reality 1",
]
KENJI = "Kenji Aoba; Nippon Tech; 8; 12 8 8 10 8 8 8 +0; reality 1, stealth 3, find 1"
SAMPLES = {
    "book.txt": [MARTA],
    "run-in.txt": [THUG],
    "adds.txt": [IDRIS],
    "torglike.txt": [SEFA],
    "party.csv": ROWS,
    "roll20.json": [KENJI],
}
SAVED = {
    "as is": str.encode,
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "from a chat": lambda text: f"```text\n{text}\n```".encode(),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "padded": lambda text: ("\n\n" + text.replace("\n", "  \n") + "\n\n").encode(),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_samples(name, how):
    assert gists(SAVED[how](sample(name))) == SAMPLES[name]


def test_what_has_no_place_is_shown_and_kept():
    (found,) = read(BOOK)
    for text in ("revolver: ammo 6", "Taunt (11)"):
        assert text in found.character.notes
        assert any(text in notice for notice in found.notices)
    assert read(sample("run-in.txt"))[0].character.kind == "ord"


@pytest.mark.parametrize(
    "text",
    [
        BOOK.replace("fire combat 13", "ﬁre com-\nbat 13").replace(" 11\n", "\u00a011\n"),
        BOOK.replace("fire combat 13", "fire\ncombat 13").replace("(maps) 13", "(maps)\n13"),
        BOOK.replace("Dodge 12, fire combat 13, ", "  - Dodge: 12\n  - Fire Combat: 13\n  - "),
        BOOK.replace("DEXTERITY", "[b]Dexterity:[/b]").replace(
            "Marta Quill", "[size=150]Marta Quill[/size]"
        ),
        BOOK.replace("MIND", "'''Mind'''").replace("Marta Quill", "== Marta Quill =="),
        BOOK.replace("SPIRIT 9", "**Spirit** 9")
        .replace("Marta", "## Marta")
        .replace("Reality 11", "*Reality*: 11"),
        BOOK.replace("\n", "<br>").replace("MIND 10", "<b>MIND</b>&nbsp;10"),
        BOOK.replace("\n", "\n\n"),
        BOOK.replace("10\nDodge", "10 Dodge").replace("\nSTRENGTH", " STRENGTH"),
        BOOK.replace("Dodge 12", "Dodge 12 (+2)").replace("Find 12", "Find ..... 12"),
        BOOK.replace("9 (12)", "9/12").replace("Possibilities: 4", "4 Possibilities"),
        BOOK.replace("ammo 6, ", "\nammo 6,\n")
        + "Description: Born in 1952, she has\nSpirit 9 times over.\n".replace(
            "Spirit 9", "died 9"
        ),
        BOOK + "Age: 34\n",
    ],
    ids=range(13),
)
def test_a_block_from_a_pdf_a_forum_or_a_wiki(text):
    assert gists(text) == [MARTA]


@pytest.mark.parametrize(
    "text",
    [
        "Idris Vane (Nile)\nDEX STR TOU PER MIN CHA SPI\n11 9 9 9 8 10 10\nSkills\nfire combat 14, dodge 13, reality 11\nPossibilities 6",
        "Idris Vane\nNile Empire\n| DEX | STR | TOU | PER | MIN | CHA | SPI |\n|--|--|--|--|--|--|--|\n| 11 | 9 | 9 | 9 | 8 | 10 | 10 |\n"
        "fire combat 3; dodge 2; reality 1\nPP: 6",
        "Name: Idris Vane  Cosm: Nile  Possibilities: 6\nDex 11 Str 9 Tou 9 Per 9 Min 8 Cha 10 Spi 10\nFire combat (+3), dodge 2 adds, reality +1.",
        "Name\tIdris Vane\nCosm\tNile\nDEX\t11\nSTR\t9\nTOU\t9\nPER\t9\nMIN\t8\nCHA\t10\nSPI\t10\nFire combat\t+3\nDodge\t13\nReality\t1\nPossibilities\t6",
    ],
    ids=range(4),
)
def test_other_layouts(text):
    assert gists(text) == [IDRIS]


@pytest.mark.parametrize("between", ["", "\n", "\n-----\n"])
def test_many_blocks(between):
    names = ("book.txt", "run-in.txt", "adds.txt", "book.txt", "torglike.txt", "run-in.txt")
    assert gists(between.join(map(sample, names))) == [MARTA, THUG, IDRIS, MARTA, SEFA, THUG]


def test_charm_is_a_skill_in_d20_and_an_unknown_skill_goes_under_its_attribute():
    (found,) = read(BOOK.replace("Taunt (11)", "Charm 11, sea shanties 12"))
    assert found.character.skills[-3:-1] == (("charm", "CHA", 2), ("sea shanties", "CHA", 3))


def test_a_number_that_could_be_either_is_not_guessed():
    (found,) = read(BOOK.replace("Dodge 12", "Dodge 8"))
    assert (found.doubts, found.character.value("dodge")) == ((("dodge", "DEX", 8),), 10)
    assert "Dodge 8" in found.character.notes


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nOur party;;\n;;\n"
        + PARTY.replace(", ", "§").replace(",", ";").replace("§", ", ")
        + ";;;\n",
        PARTY.replace(", ", "§").replace(",", "\t").replace("§", ", ").replace('"', ""),
        PARTY.replace("DEX,STR", " dexterity , Strength (STR)").replace("Name", "CHARACTER NAME"),
        PARTY.replace(",10,", ",10.0,").replace("Oswin", PARTY.splitlines()[0] + "\nOswin"),
        PARTY.replace('"', ""),
        PARTY.replace(",4,", ",４,").replace(",0,", ",0E+00,"),
        PARTY + "Total,,4,19,20,20,19,18,17,19,\n",
        "Spirit,cha,min,per,tou,str,dex,PP,Home,Name,Melee weapons,Dodge,Fire Combat,Reality\n"
        "9,9,10,11,9,8,10,4,Earth,Marta Quill,,12,+3,2\n10,8,8,8,11,12,9,0,aysle,Oswin Reed,3,,,1\n",
    ],
    ids=range(8),
)
def test_spreadsheets(text):
    assert gists(text) == ROWS


def test_a_windows_code_page_is_read_and_said():
    contents = intake.read_file(PARTY.replace("Marta", "Märta").encode("cp1252"))
    assert contents.found[0].character.name == "Märta Quill"
    assert "Windows Western" in contents.notices[0]


def test_an_unknown_column_is_kept():
    (found,) = read("Name,DEX,STR,TOU,PER,Player\nAda,9,9,9,9,Sam")
    assert found.character.notes == "Player: Sam"
    assert "No MIN, CHA or SPI was given: 8 is used." in found.notices


def test_roll20_without_the_wrapper():
    character = json.loads(sample("roll20.json"))["character"]
    character["attribs"].append({"name": "Quote", "current": "Hush"})
    (found,) = read(json.dumps({"schema_version": 2, **character, "bio": "<p>A &amp; B</p>"}))
    assert (gist(found), found.character.notes) == (KENJI, "A & B\nQuote: Hush")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            "Ace\nAttributes: Charisma 6, Dexterity 9, Mind 7, Spirit 8, Strength 8\nToughness: 10 (2)",
            "Eternity",
        ),
        ("Name,Charisma,Dexterity,Mind,Spirit,Strength\nAce,6,9,7,8,8", "Eternity"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04", r"\.xlsx.*CSV"),
        (b"\x01\x00\x02\x03\x04\x05\x06\x07\x08", "not text"),
        (b"", "empty"),
        (b"a" * 1_000_001, "1 MB"),
        ("Dear diary", "No character"),
        ('{"a": 1}', "neither"),
        ('{"attribs": [{"name": "hp", "current": 7}]}', "not on the classic Torg sheet"),
        (sample("roll20.json")[:-9], "cut short"),
        (PARTY[:-9], "cut short"),
        (PARTY.replace(",12,", ",twelve,"), "Row 3, column STR: “twelve”"),
        (PARTY.replace(",4,", ",#REF!,"), "Row 2, column Possibilities"),
        (BOOK.replace("MIND 10", "MIND 100"), "MIN: 100 is out of range"),
        ('{"stormtable": "backup", "format": 99}', "newer"),
        ('{"stormtable": "backup", "format": 1, "records": {}}', "damaged"),
    ],
    ids=range(17),
)
def test_refusals(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)
