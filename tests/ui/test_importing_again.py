"""Who is a hero after an import, and what importing over a sheet keeps."""

import pytest

from stormtable.game.characters import sheet
from stormtable.game.characters.character import Tool
from tests.cases import FIXTURES

SCORES = "DEX 10, STR 8, TOU 9, PER 9, MIN 8, CHA 8, SPI 9\n"
VERA = f"Vera Stone\n{SCORES}Skills: dodge +2, reality +1\nPossibilities: 7\n"
BRAM = VERA.replace("Vera Stone", "Bram Holt")
BOOK = (FIXTURES / "characters/book.txt").read_text()


def pasted(player, text):
    return player.open("#import").type(text=text)


def kinds(player):
    return [each.kind for each in player.game.characters.values()]


def update(player, text):
    return pasted(player, text).type(**{"0:clash": "replace"}).tap("Import 1 character", exact=True)


def test_nobody_is_imported_until_hero_or_foe_is_chosen(player):
    assert pasted(player, VERA).press("import").alert
    assert not player.game.characters


@pytest.mark.parametrize(("side", "kind"), [("heroes", "hero"), ("foes", "stormer")])
def test_one_choice_settles_a_whole_party(player, side, kind):
    pasted(player, f"{VERA}\n{BRAM}").tap(f"Import 2 characters as {side}")
    assert kinds(player) == [kind, kind]


def test_the_choice_for_all_leaves_a_kind_that_was_given(player):
    third = VERA.replace("Vera Stone", "Cato Finch")
    pasted(player, f"{VERA}Kind: villain\n\n{BRAM}\n{third}").type(**{"1:kind": "high-lord"})
    assert kinds(player.press("import", "heroes")) == ["stormer", "high-lord", "hero"]


def test_a_hero_can_be_copied_as_a_foe(party):
    heroes = party.game.party
    party.open(f"#edit?who={party.id('Juno')}").tap("Copy as a foe")
    assert (party.game.party, party.sheet("Juno Harrow 2").kind) == (heroes, "stormer")


@pytest.fixture
def played(player):
    text = VERA + "Cosm: Aysle\nEquipment: revolver, damage value 15, range 3-10/25/40"
    who = pasted(player, text).press("import", "heroes").id("Vera")
    for move in (
        sheet.SetCount(who, "wounds", 2),
        sheet.SetCount(who, "shock", 3),
        sheet.SetCount(who, "armour", 1),
        sheet.SetCount(who, "possibility", 2),
        sheet.SetMark(who, "disconnected", True),
        sheet.SetMaximum(who, "STR", 15),
        sheet.SetText(who, "notes", "Owes the ferryman"),
        sheet.SaveTool(who, Tool("rope")),
    ):
        player.app.send(move)
    return player


def test_an_update_keeps_all_that_the_text_does_not_mention(played):
    before = played.sheet("Vera")
    after = update(played, "Vera Stone\nDEX 11, STR 8, TOU 9").sheet("Vera")
    assert after == before._replace(attributes=before.attributes | {"DEX": 11})


def test_an_update_takes_all_that_the_text_does_mention(played):
    text = f"Vera Stone\n{SCORES}Skills: dodge +3, find +1\nPossibilities: 2\nState: wounds 0\n"
    vera = update(played, text + "Note: Paid up\nEquipment: Revolver, damage 16").sheet("Vera")
    assert {each.name: each.adds for each in vera.skills} == {"dodge": 3, "reality": 1, "find": 1}
    assert (vera.possibilities, vera.health.wounds, vera.health.shock) == (2, 0, 3)
    assert vera.notes == "Owes the ferryman\nPaid up"
    revolver, rope = vera.tools
    assert (revolver.damage, str(revolver.ranges), rope.name) == (16, "3-10/25/40", "rope")


def test_an_update_does_not_make_a_hero_of_a_foe(player):
    pasted(player, VERA).press("import", "foes")
    assert kinds(update(player, VERA)) == ["stormer"]


@pytest.mark.parametrize(
    "text",
    [BOOK, BOOK.replace(" (12)", "") + "Armour: 3\n"],
    ids=["in Toughness", "as a number"],
)
def test_armour_that_a_vest_gives_goes_with_the_vest(player, text):
    marta = pasted(player, text).press("import", "heroes").sheet("Marta")
    assert marta.armoured_toughness == 12
    update(player, "Marta Quill\nDEX 10, STR 8, TOU 9 (12)")
    player.open(f"#edit?who={marta.id}").tap("Remove vest")
    assert player.sheet("Marta").armoured_toughness == 9


def test_an_update_takes_the_note_on_a_weapon(player):
    pasted(player, f"{VERA}Tool: Colt (damage 15)").press("import", "heroes")
    vera = update(player, f"{VERA}Tool: Colt (damage 15): jams in the rain").sheet("Vera")
    assert vera.tool("Colt").notes == "jams in the rain"
