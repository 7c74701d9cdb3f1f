"""The front page, the choice of system, and where an empty address leads."""

import re
import struct

import pytest

from builder.site import ROOT
from tests.page import PAGE
from tests.support import Player


@pytest.mark.parametrize("fight", ["#start", "#fight"])
def test_the_chosen_system_is_that_of_the_tabs_the_party_and_the_fight_to_try(fight):
    player = Player("#start").type(system="pool")
    assert (player.open("#").screen.view, "pool" in player.screen.flags) == ("pool", True)
    assert player.open("#table").tap("Add example party").sheet("Juno").system == "pool"
    player.open(fight).tap("Try a fight")
    assert (player.game.table.system, bool(player.game.fight)) == ("pool", True)


def test_an_empty_table_takes_the_system_of_what_is_opened(player):
    for address, system in {
        "#pool": "pool",
        "#zone": "pool",
        "#buyoff": "d20",
        "#pool-buyoff": "pool",
        "#roll": "d20",
    }.items():
        assert player.open(address).reloaded("#log").game.table.system == system


def test_a_scratch_stores_nothing_and_its_system_is_taken_on_leaving_it():
    player = Player("#pool?size=7")
    assert ("pool" in player.screen.flags, player.events()) == (True, [])
    assert player.open("#table").game.table.system == "pool"
    assert player.open("#settings").type(system="d20").open("#table").game.table.system == "d20"


def test_a_table_with_characters_keeps_its_system(party):
    before = party.game
    for address in ("#pool", "#pool?size=7", "#pool-buyoff", "#table"):
        party.open(address)
        assert (party.game, party.alerts, "d20" in party.screen.flags) == (before, [], True)


def test_the_front_page_is_skipped_on_arrival_by_whoever_has_characters(party):
    assert Player("#start").screen.view == "start"
    assert party.reloaded("#start").screen.view == "roll"
    assert party.open("#start").screen.view == "start"


def test_editing_nobody_in_particular_is_no_error(party):
    empty = Player("#edit")
    assert ("nobody-to-edit" in empty.screen.flags, empty.alerts) == (True, [])
    assert party.open("#edit").screen.values["name"] == "Juno Harrow"


def test_the_party_shows_what_a_gamemaster_asks_for(party):
    juno = party.sheet("Juno")
    dodge = juno.attributes["DEX"] + juno.skill("dodge").adds
    assert f"Dodge {dodge} " in party.open("#table").text


def test_a_lone_heros_sheet_is_the_default_and_behind_the_party_tab(player):
    player.open("#table").tap("New hero").open("#")
    assert player.screen.view == "sheet"
    assert "#sheet" in player.open("#log").screen.regions["party-tab"]
    player.open("#table").tap("New hero").open("#")
    assert (player.screen.view, "#sheet" in player.screen.regions["party-tab"]) == ("roll", False)


def test_a_pasted_link_has_a_title_a_description_and_a_picture_of_the_stated_size():
    tags = dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]+)"', PAGE))
    assert ("Stormtable" in tags["title"], "Torglike" in tags["description"]) == (True, True)
    size = struct.unpack(">16x2I", (ROOT / tags["image"]).read_bytes()[:24])
    assert size == (int(tags["image:width"]), int(tags["image:height"]))
