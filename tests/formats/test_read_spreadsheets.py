"""Parties in tables, whichever way they run and whatever else the sheet holds."""

import pytest

from stormtable import read_characters
from stormtable.formats import intake
from stormtable.formats.sheets import spreadsheet
from stormtable.game.characters.character import Character
from stormtable.wording.events import Line

HEADER = "DEX,STR,TOU,PER,MIN,CHA,SPI"
MARTA, OSWIN = "10,8,9,11,10,9,9", "9,12,11,8,8,8,10"
PARTY = f"Name,{HEADER}\nMarta,{MARTA}\nOswin,{OSWIN}\n"
BOTH = [f"Marta,{MARTA}", f"Oswin,{OSWIN}"]
ACROSS = "DEX,10,9\nSTR,8,12\nTOU,9,11\nPER,11,8\nMIN,10,8\nCHA,9,8\nSPI,9,10\n"
separators = pytest.mark.parametrize("separator", [",", ";", "\t", " | "])


def gists(text):
    party = read_characters(text)
    return [",".join(map(str, [each["name"], *each["attributes"].values()])) for each in party]


@separators
@pytest.mark.parametrize(
    "text",
    [
        f"Name,{HEADER}\nMarta,{MARTA}\n\nVillains\nName,SPI,CHA,MIN,PER,TOU,STR,DEX\nOswin,10,8,8,8,11,12,9",
        f"Name,{HEADER}\nMarta,{MARTA}\nStrength,Dexterity,Toughness,Perception,Mind,Charisma,Spirit,NPC\n12,9,11,8,8,8,10,Oswin",
        f"Name,{HEADER}\nMarta,{MARTA}\nFoes,Cosm,STR,DEX,TOU,PER,MIN,CHA,SPI\nOswin,Aysle,12,9,11,8,8,8,10",
        PARTY.replace("Name", ""),
        PARTY.replace("Name,", ""),
        PARTY.replace("Name", "Who"),
        PARTY.replace("Name", "Our lot"),
        f",,{HEADER}\n,Marta,{MARTA}\n,Oswin,{OSWIN}",
        f"#,Hero,{HEADER}\n1,Marta,{MARTA}\n2,Oswin,{OSWIN}",
        f"No.,,{HEADER}\n1.,Marta,{MARTA}\n2.,Oswin,{OSWIN}",
        f"PC #,Hero,{HEADER}\n1,Marta,{MARTA}\n2,Oswin,{OSWIN}",
        f"{HEADER},\n{MARTA},Marta\n{OSWIN},Oswin",
        PARTY.replace(",12,", ",1.2E+01,"),
        ",Marta,Oswin,Remarks\n" + ACROSS.replace("\n", ",checked\n"),
        f"ID,Adventurer,{HEADER}\nA1,Marta,{MARTA}\nA2,Oswin,{OSWIN}",
        f"Player,Storm Knight,{HEADER}\nSam,Marta,{MARTA}\nKim,Oswin,{OSWIN}",
        f"#,Player,Adventurer,{HEADER}\n1,Sam,Marta,{MARTA}\n2,Kim,Oswin,{OSWIN}",
        f"#,{HEADER},Hero\n1,{MARTA},Marta\n2,{OSWIN},Oswin",
        PARTY.replace(
            f"Name,{HEADER}", "Nom,Dextérité,Force,Résistance,Perception,Mind,Charisme,Esprit"
        ),
        PARTY.replace(
            f"Name,{HEADER}", "Held,Geschick,Stärke,Zähigkeit,Wahrnehmung,Verstand,Charisma,Geist"
        ),
        PARTY.replace(
            f"Name,{HEADER}", "Nombre,Destreza,Fuerza,Resistencia,Percepción,Mente,Carisma,Espíritu"
        ),
        ",Marta,Oswin\n" + ACROSS,
        "Marta,Oswin\n" + ACROSS,
        "Attribute,Marta,Oswin\n" + ACROSS,
        "Stats,Marta,Oswin\n" + ACROSS,
        "Hero,Marta,Oswin\n" + ACROSS,
        "Player,Sam,Kim\nHero,Marta,Oswin\n" + ACROSS,
        "Our party,,\n,,\n,Marta,Oswin\nCosm,Earth,Aysle\n,,\nAttributes,,\n" + ACROSS,
        ("Name,Marta,Oswin\n" + ACROSS).replace("\n", "\n\n"),
        ("Name,Marta,Oswin\n" + ACROSS).replace("\n", "\n,,\n"),
        ("Name,Marta,Oswin\n" + ACROSS).replace(",", ",,"),
        ",,,\n,," + (",Marta,Oswin\n" + ACROSS).replace("\n", "\n,,"),
        ",Marta,Oswin,Average\nDEX,10,9,9.5\nSTR,8,12,10\nTOU,9,11,10\nPER,11,8,9.5\nMIN,10,8,9\nCHA,9,8,8.5\nSPI,9,10,9.5",
        "Name,Marta\nDEX,10\nSTR,8\nTOU,9\nPER,11\nMIN,10\nCHA,9\nSPI,9\n,\nName,Oswin\nSTR,12\nDEX,9\nTOU,11\nPER,8\nMIN,8\nCHA,8\nSPI,10",
    ],
    ids=range(34),
)
def test_layouts(text, separator):
    assert gists(text.replace(",", separator)) == BOTH


@pytest.mark.parametrize("space", [" ", "    "])
@pytest.mark.parametrize(
    "text",
    [
        PARTY,
        PARTY.replace("Name", ""),
        ",Marta,Oswin\n" + ACROSS,
        PARTY + "Total,19,20,20,19,18,17,19",
    ],
)
def test_cells_that_only_spaces_part(text, space):
    assert gists(text.replace(",", space)) == BOTH


def test_skills_of_characters_who_run_across():
    marta, oswin = read_characters(f",Marta,Oswin\n{ACROSS}\nSkills,,\ndodge,12,\nmelee,,+3")
    assert (marta["skills"], oswin["skills"]) == ({"dodge": 2}, {"melee weapons": 3})


@pytest.mark.parametrize(
    "row",
    [
        "Party average,10,10,10,10,9,9,10",
        "AVG.,9.5,10,10,9.5,9,8.5,9.5",
        "Average (rounded),10,10,10,10,9,9,10",
        "Group total:,19,20,20,19,18,17,19",
        "Team mean,10,10,10,10,9,9,10",
        "Campaign average,9,9,9,9,9,9,9",
        "Spread,0.5,2,1,1.5,1,0.5,0.5",
        "Median,10,10,10,10,9,9,10",
        "Highest,10,12,11,11,10,9,10",
        "Best in party,10,12,11,11,10,9,10",
        "Max,10,12,11,11,10,9,10",
        "Min,9,8,9,8,8,8,9",
        "Durchschnitt,10,10,10,10,9,9,10",
        "Average for Tuesday,9.5,10,10,9.5,9,8.5,9.5",
        ",19,20,20,19,18,17,19",
        ",=SUM(B2:B3),=SUM(C2:C3),,,,,",
    ],
)
def test_a_summary_row_is_no_character(row):
    assert gists(PARTY + row) == BOTH
    assert "Row 4 holds no character" in intake.read_text(PARTY + row).notices[0]


def test_a_summary_with_its_label_in_another_column():
    assert gists(f"#,Hero,{HEADER}\n1,Marta,{MARTA}\nAverage,,{MARTA}") == BOTH[:1]


@pytest.mark.parametrize(
    "name", ["Max", "Min", "Average Joe", "Mean Jake", "Count Orlo", "Total Eclipse", "Joe Average"]
)
def test_a_character_may_sound_like_a_summary(name):
    row = f"{name},11,9,8,10,9,12,7"
    assert gists(PARTY + row) == [*BOTH, row]


@pytest.mark.parametrize("cell", ["?", "??", "12?", "TBD", "n/a", "-", "x"])
def test_a_cell_that_is_left_open_is_asked_about(cell):
    marta, oswin = intake.read_text(PARTY.replace(",12,", f",{cell},")).found
    assert (marta.unknowns, oswin.unknowns) == ((), (("STR", cell),))
    assert f"STR is given as “{cell}”: 8 is used for now." in oswin.notices
    assert (oswin.character.attributes["STR"], oswin.character.attributes["TOU"]) == (8, 11)


def test_possibilities_that_are_left_open():
    (found,) = intake.read_text(f"Name,Possibilities,{HEADER}\nMarta,?,{MARTA}").found
    assert (found.unknowns, found.character.kind) == ((("possibilities", "?"),), "hero")


def test_the_ledger_has_present_names():
    entries = [
        Line("joins", "a", "New hero", 10),
        Line("joins", "b", "New hero 2", 10),
        Line("leaves", "b", "Oswin", -10),
    ]
    text = spreadsheet.write_ledger(entries, {"a": Character("a", "Marta", {})})
    assert [row.split(",")[1] for row in text.splitlines()[1:]] == ["Marta", "Oswin", "Oswin"]


def test_a_tab_in_a_cell_below_the_table():
    text = f"Name,Cosm,Possibilities,{HEADER}\nMarta,,4,{MARTA}\nsee\talso\tpage two,x"
    assert gists(text) == BOTH[:1]
