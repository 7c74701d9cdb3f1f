"""A player edits their own gear and notes, and proposes other changes."""

import pytest

from stormtable.formats.saves.codec import move_to_json
from stormtable.game.characters import roster, sheet
from stormtable.game.characters.character import Power, Tool
from stormtable.game.fight.lifecycle import EndFight
from stormtable.live.messages import Order


@pytest.fixture
def editor(gm):
    return gm.make(EndFight()).seat("Juno").tap("Edit", exact=True)


def insisted(seat, move):
    seat.player.send(Order(move=move_to_json(move)), "It")
    return seat.soon()


def test_gear_and_notes_change_at_once_and_no_other_seat_reads_them(gm, editor):
    ibis = gm.seat("Ibis")
    editor.type(notes="Owes Zora a favour", tool="rope").tap("Save tool").soon()
    editor.play("Remove service pistol")
    juno = gm.sheet("Juno")
    assert juno.notes == "Owes Zora a favour" and juno == editor.sheet("Juno")
    assert juno.tool("rope") and not juno.tool("service pistol")
    assert "Zora" not in str(ibis.soon(1).browser.kept)
    assert editor.play("Undo").sheet("Juno").tool("service pistol")
    assert editor.tap("Done").screen.view == "sheet"


def test_a_mistake_is_shown_at_its_field_and_the_text_is_kept(gm, editor):
    editor.type(tool="sabre", damage="W+1 shock").tap("Save tool")
    assert editor.app.refusal.field == "damage" and editor.screen.values["tool"] == "sabre"
    assert not editor.player.waiting


def test_another_change_waits_for_the_gamemasters_tap(gm, editor):
    editor.type(DEX=13).soon().type(DEX=12).soon().type(possibilities=50).soon()
    assert (gm.sheet("Juno").attributes["DEX"], len(editor.player.view.seat.proposed)) == (11, 2)
    gm = gm.reloaded("#table").soon().tap("Accept").tap("Decline").soon(3)
    juno, seat = editor.settled().sheet("Juno"), editor.player.view.seat
    assert (juno.attributes["DEX"], juno.possibilities) == (12, 10)
    assert (len(seat.proposed), len(seat.declined)) == (0, 1) and not gm.offers("Accept")


def test_a_proposal_that_the_gamemaster_has_made_by_hand_goes_away(gm, editor):
    editor.type(DEX=12).soon()
    assert gm.settled().offers("Accept")
    assert not gm.make(sheet.SetScore(gm.id("Juno"), "DEX", 12)).offers("Accept")


def test_a_spell_is_not_gear(gm, editor):
    who, before = gm.id("Juno"), gm.sheet("Juno")
    spell = Tool("fireball", power=Power("reality", 8))
    assert insisted(editor, sheet.SaveTool(who, spell)).player.view.seat.proposed
    assert gm.sheet("Juno") == before
    gm.play("Accept")
    insisted(editor, sheet.SaveTool(who, Tool("fireball"), "fireball"))
    assert gm.sheet("Juno").tool("fireball") == spell


def test_what_is_the_gamemasters_is_neither_changed_nor_proposed(gm, editor):
    own, other, game = gm.id("Juno"), gm.id("Ibis"), gm.game
    for move in (
        sheet.SetText(other, "notes", "x"),
        sheet.SaveTool(other, Tool("x")),
        sheet.SetScore(other, "DEX", 1),
        sheet.SetText(own, "gm_notes", ""),
        sheet.SetText(own, "alias", "x"),
        sheet.SetKind(own, "high-lord"),
        sheet.SetScore(own, "DEX", 10_000),
        roster.CopyCharacter(own),
    ):
        insisted(editor, move)
        assert gm.app.shared.sharing.seats[own].receipts[-1].refusal
    assert gm.game == game and gm.app.shared.sharing.proposals == ()


def test_in_a_fight_a_proposal_moves_no_button_of_the_gamemasters(gm, juno):
    before = gm.soon().buttons
    juno.open("#sheet").tap("Edit", exact=True).type(DEX=12).soon()
    assert [each for each in gm.settled().buttons if each.do != "request"] == before
    assert "request" in gm.screen.regions["fight-requests-below"]
    assert gm.tap("Accept").sheet("Juno").attributes["DEX"] == 12
