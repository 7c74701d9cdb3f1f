"""The gamemaster's notes go nowhere unasked."""

import base64
import zlib

import pytest

from stormtable.game.characters import sheet
from stormtable.game.characters.character import Tool
from stormtable.rules.arms import Boost
from tests.support import Player, numbers_in
from tests.ui.test_sharing import link_from

SECRET = "Serves the Gaunt Man"


@pytest.fixture
def gm(party):
    party.app.send(sheet.SetText(party.id("Juno"), "gm_notes", SECRET))
    return party.settled()


def unpacked(link):
    data = link.partition("data=")[2].partition("&")[0]
    return zlib.decompress(base64.urlsafe_b64decode(data + "===")).decode()


def test_no_link_has_them_and_none_removes_them(gm):
    first = link_from(gm, "Juno")
    back = link_from(Player(first).tap("Add to").edit("Juno", possibilities=3), "Juno")
    (change,) = gm.open(back).elements("bullets")
    assert numbers_in(change) == [10, 3] and "notes" not in change
    assert gm.tap("Update").sheet("Juno").gm_notes == SECRET
    for link in (first, link_from(gm, "Juno"), link_from(gm)):
        assert "Gaunt" not in unpacked(link)


def test_no_message_log_line_or_ledger_has_them(gm):
    said = gm.text + gm.tap("Undo").text + gm.tap("Redo").open("#log").text
    assert "Gaunt" not in said + str(gm.open("#export").tap("Ledger").host.downloads)


def test_an_export_has_them_only_when_asked_this_time(gm):
    def exported():
        gm.tap("Party as CSV").tap("Copy the stat blocks")
        texts = (*gm.host.downloads.values(), gm.host.clipboard, gm.screen.values["blocks"])
        return {SECRET in text for text in texts}

    gm.open("#export").type(secrets="yes")
    assert exported() == {True}
    gm.open("#table").open("#export")
    assert exported() == {False}


def test_so_does_a_print(gm):
    assert SECRET not in gm.open("#print").type(what="heroes").text
    assert SECRET in gm.type(secrets="yes").text
    assert SECRET not in gm.reloaded("#print").text


def test_a_print_gives_the_damage_that_the_character_deals(party):
    party.app.send(sheet.SaveTool(party.id("Juno"), Tool("sabre", muscle=Boost(6, 20))))
    party.edit("Juno", STR=9).open("#print").type(what="heroes")
    assert "sabre 15 (STR+6/20)" in party.text
