from tests.cases import FIXTURES

PARTY = (FIXTURES / "characters/party.csv").read_bytes()
BOOK = (FIXTURES / "characters/book.txt").read_text()


def test_an_import_is_previewed_corrected_and_undone_in_one_step(player):
    assert "2 characters" in player.receive(PARTY).text
    assert not player.game.characters
    player.type(**{"1:STR": "13", "1:skills": "melee weapons +4", "1:kind": "stormer"}).press(
        "import", "heroes"
    )
    oswin = player.sheet("Oswin")
    assert (oswin.attributes["STR"], oswin.value("melee weapons"), oswin.kind) == (
        13,
        13,
        "stormer",
    )
    assert not player.tap("Undo").game.characters


def test_a_bad_correction_imports_nobody(player):
    assert (
        "Oswin Reed: STR: “x”"
        in player.receive(PARTY).type(**{"1:STR": "x"}).press("import", "heroes").alert
    )
    assert not player.game.characters


def test_a_name_that_is_here_is_asked_about(player):
    marta = player.receive(PARTY).press("import", "heroes").id("Marta")
    assert (
        "at the table already"
        in player.open("#import").type(text=BOOK).press("import", "heroes").alert
    )
    player.type(**{"0:clash": "replace"}).press("import", "heroes")
    assert (player.id("Marta"), player.sheet("Marta").armour_adds) == (marta, 3)
    player.open("#import").type(text=BOOK).type(**{"0:clash": "both"}).press("import", "heroes")
    assert player.sheet("Marta Quill 2")


def test_a_number_that_could_be_either_is_asked_about(player):
    player.open("#import").type(text=BOOK.replace("Dodge 12", "Dodge 7"))
    assert "say whether dodge 7" in player.press("import", "heroes").alert
    assert (
        player.type(**{"0:doubt dodge": "adds"})
        .press("import", "heroes")
        .sheet("Marta")
        .value("dodge")
        == 17
    )


def test_the_other_system_is_taken_up_only_by_an_empty_table(player):
    sefa = (FIXTURES / "characters/torglike.txt").read_bytes()
    assert player.receive(sefa).press("import", "heroes").game.table.system == "pool"
    assert "this table plays Torglike" in player.receive(PARTY).press("import", "heroes").alert


def test_the_ledger_as_csv(party):
    party.edit("Juno", name="=Juno").open("#table").tap("Spend one Possibility: =Juno")
    party.tap("Award one Possibility: The Brass").tap("Undo")
    text = party.open("#export").press("ledger-csv").host.downloads["my-table-ledger.csv"]
    assert (
        text.splitlines()[-1]
        == """2027-01-15 08:00:00,'=Juno,"spends a Possibility, by hand",-1,9"""
    )
