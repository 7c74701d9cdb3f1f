"""The editor of a sheet, and the cosm form: nothing is saved unasked, and nothing typed is lost."""

import re

import pytest

from tests.ui.support import MARTA, lone


@pytest.fixture
def sheet(party):
    return party.open(f"#edit?who={party.id('Juno')}")


def again(player):
    return player.reloaded(f"#edit?who={player.id('Juno')}")


@pytest.mark.parametrize(
    ("name", "text"), [("possibilities", "1"), ("DEX", "1"), ("name", "Jun"), ("notes", "so")]
)
def test_text_from_a_closed_tab_is_shown_as_not_saved_and_is_not(sheet, name, text):
    before = sheet.game
    back = again(sheet.key(name, text))
    assert (back.game, back.screen.values[name], back.screen.invalid) == (before, text, [name])
    assert back.tap("Done").alert and back.screen.view == "edit"
    assert back.game == before
    assert back.tap("Save it").game != before


def test_a_half_typed_balance_gives_way_to_an_award(sheet):
    back = sheet.key("possibilities", "1").reloaded("#table").type(amount=5).press("award")
    back = again(back)
    assert (back.screen.values["possibilities"], back.screen.invalid) == ("15", [])
    assert back.tap("Done").sheet("Juno").possibilities == 15


def test_arrowing_through_the_kinds_keeps_the_balance(sheet):
    sheet.type(possibilities=80)
    for kind in ("stormer", "ord", "high-lord"):
        assert sheet.type(kind=kind).screen.values["kind"] == kind
    juno = sheet.sheet("Juno")
    assert (juno.kind, juno.possibilities) == ("high-lord", 80)
    juno = sheet.type(kind="ord").tap("Give up 80 Possibilities").sheet("Juno")
    assert (juno.kind, juno.possibilities) == ("ord", 0)


@pytest.mark.parametrize(
    ("label", "row", "rows"), [("dodge", "skill", "skills"), ("service", "tool", "tools")]
)
def test_renaming_a_row_does_not_copy_it(sheet, label, row, rows):
    before = getattr(sheet.sheet("Juno"), rows)
    after = getattr(sheet.tap(label).type(**{row: "other"}).tap(f"Save {row}").sheet("Juno"), rows)
    assert [each[1:] for each in after] == [each[1:] for each in before]
    assert [each.name for each in after].count("other") == 1


def test_a_tools_numbers_are_typed_as_people_write_them(sheet):
    sheet.type(tool="axe", damage="str + 6/13", protection="what")
    assert "“what”" in sheet.tap("Save tool").alert and sheet.app.refusal.field == "protection"
    juno = sheet.type(protection="").tap("Save tool").sheet("Juno")
    assert juno.damage_with(juno.tool("axe")) == 13


def test_a_refused_entry_stays_marked_until_it_is_mended(sheet):
    sheet.type(DEX="1o", STR=9, PER="")
    for player in (sheet, again(sheet)):
        assert (player.screen.invalid[:2], player.sheet("Juno").attributes["DEX"]) == (
            ["DEX", "PER"],
            11,
        )
        assert "“1o”" in player.region("edit-answer")
    assert sheet.type(DEX=10).tap("Discard it").screen.invalid == []


def test_done_saves_what_is_being_typed(sheet):
    sheet.type(skill="Stealth", adds=2, tool="rope").key("notes", "last words").tap("Done")
    juno = sheet.sheet("Juno")
    assert (juno.value("stealth"), juno.tools[-1].name, juno.notes) == (13, "rope", "last words")
    assert sheet.screen.view == "sheet"


def test_done_stays_for_a_skill_that_cannot_be_saved(sheet):
    assert sheet.type(skill="juggling").tap("Done").app.refusal.field == "attribute"
    assert (sheet.screen.view, sheet.screen.values["skill"]) == ("edit", "juggling")


@pytest.mark.parametrize("hears_in_time", [True, False])
def test_notes_that_are_typed_while_another_tab_moves_are_kept(sheet, hears_in_time):
    other = sheet.reloaded("#table")
    sheet.key("notes", "A secret")
    other.tap("Spend one Possibility: Juno")
    if hears_in_time:
        assert sheet.catch_up().screen.values["notes"] == "A secret"
    juno = sheet.type(notes="A secret door").reloaded().sheet("Juno")
    assert (juno.notes, juno.possibilities, sheet.alerts) == ("A secret door", 9, [])


@pytest.mark.parametrize("undone_at", ["#cosms", "#table"])
@pytest.mark.parametrize("change", [{"cant": 5, "tech": 3}, {"name": "Earth Prime"}])
def test_the_cosm_form_follows_undo(party, change, undone_at):
    before = party.open("#cosms").screen.values
    party.type(**change).tap("Save the cosm").open(undone_at).tap("Undo").open("#cosms")
    assert party.screen.values == before


def test_a_weapons_skill_is_a_guess_until_it_is_chosen(party):
    party.open(f"#edit?who={party.id('Rain')}").type(tool="Colt revolver", damage=15)
    listed = party.tap("Save tool").button("Colt").name
    assert "fire combat" in listed and "guess" in listed
    assert not party.sheet("Rain").tool("Colt revolver").skill
    party.tap("Colt").type(used_with="faith").tap("Save tool")
    assert party.sheet("Rain").tool("Colt revolver").skill == "faith"
    assert "faith" in party.button("Colt").name and "guess" not in party.button("Colt").name
    party.tap("Done").choose("ready:faith:Colt revolver")
    assert (party.screen.values["skill"], party.screen.values["tool"]) == ("faith", "Colt revolver")


def test_a_skill_that_is_typed_without_its_space_is_the_listed_one(party):
    party.open(f"#edit?who={party.id('Rain')}").type(skill="Firecombat").tap("Save skill")
    assert party.sheet("Rain").value("fire combat") == 11


def test_half_of_a_skills_name_is_the_listed_one(pool_party):
    pool_party.open(f"#edit?who={pool_party.id('Rain')}").type(skill="Dodge", adds=2)
    assert pool_party.tap("Save skill").sheet("Rain").value("dodge/escape") == 5


def test_a_foe_that_is_edited_from_the_bestiary_goes_back_there(party):
    party.open("#bestiary").tap("Move ")
    assert re.search(r"12\W+sun ray 19", party.text)  # His Toughness, with armour.
    later = party.tap("Edit").type(TOU=14).reloaded(party.host.history[-1]).tap("Done")
    assert (later.screen.view, len(later.game.characters)) == ("bestiary", 4)
    assert re.search(r"16\W+sun ray 19", later.text)


@pytest.mark.parametrize(
    ("link", "field"), [("#roll", "dn"), ("#edit?who={}", "notes"), ("#table", "title")]
)
def test_redo_is_not_spoilt_by_text_that_is_being_typed(link, field):
    player = lone(MARTA).open("#table").choose("spend-one").tap("Undo")
    player.open(link.format(player.id("Marta"))).key(field, "12").tap("Redo")
    assert (player.sheet("Marta").possibilities, player.screen.values[field]) == (3, "12")
