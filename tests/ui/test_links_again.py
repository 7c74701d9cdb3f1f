"""A link for a hero or a set-up that the device has already."""

import json
import re

import pytest

from stormtable.game.campaign import world
from stormtable.game.characters import roster, sheet
from stormtable.game.characters.character import Skill, Tool
from stormtable.game.core.state import Place
from stormtable.game.events.characters import BalanceSet
from stormtable.game.systems.d20.house_options import SetOption
from stormtable.rules.d20.options import Edge
from stormtable.ui.views.transfer.link_to_send import LONGEST_IN_A_CODE
from tests.cases import FIXTURES
from tests.formats import frozen
from tests.support import Player
from tests.ui.test_sharing import link_from


def questions(player):
    """The parts of the sheet that the screen asks about."""
    return re.findall(r'<select[^>]* name="keep:([^"]+)"', player.markup)


def later(player):
    player.host.time += 60
    return player


def test_both_tables_come_to_13_and_ask_about_one_thing(party):
    phone = Player(link_from(party.edit("Juno", possibilities=12), "Juno")).tap("Add to")
    phone.edit("Juno", possibilities=10, notes="Owes Ibis", DEX=12)
    link = link_from(party.edit("Juno", possibilities=15, wounds=1, DEX=13), "Juno")
    assert "10 → 13" in phone.open(link).text
    assert (questions(phone), phone.numbers("asks")) == (["attributes/DEX"], [12, 13])
    assert "DEX" in phone.tap("Update").alert
    phone.type(**{"keep:attributes/DEX": "theirs"}).tap("Update")
    again = phone.reloaded(link)
    assert (again.elements("bullets"), questions(again), again.offers("Update")) == ([], [], False)
    back = link_from(phone.reloaded(), "Juno")
    juno = party.open(back).tap("Update").sheet("Juno")
    assert (juno.possibilities, juno.notes, juno.state) == (13, "Owes Ibis", "wounded")
    assert (juno, len(back) <= LONGEST_IN_A_CODE) == (phone.sheet("Juno"), True)


def test_a_hero_brings_the_place_to_the_player_and_not_back_to_the_gamemaster(party):
    first = link_from(party.go_to("Nile Empire"), "Juno")
    phone = Player(first).tap("Add to")
    assert phone.game.zone == party.game.zone
    later(party).go_to("Aysle").open("#settings").type(edition="1.0")
    assert party.open(link_from(phone, "Juno")).tap("Update").game.zone.name == "Aysle"
    phone.open(link_from(party, "Juno")).tap("Update")
    assert (phone.game.zone.name, phone.game.table.rulings.of("edition")) == ("Aysle", "1.0")
    assert phone.open(first).elements("warning")
    assert phone.tap("Update").game.zone.name == "Aysle"
    assert phone.open(first).type(setup="theirs").tap("Update").game.zone.name == "Nile Empire"
    assert phone.game.cosms == party.game.cosms


def test_a_hero_does_not_move_another_campaign(party):
    other = Player("#table").tap("Add example party").edit("Juno", name="Vera").go_to("Aysle")
    other.edit("Vera", cosm="Aysle")
    party.open(link_from(other, "Vera")).tap("Add to")
    assert (party.sheet("Vera").cosm, party.game.zone.name) == ("Aysle", "Core Earth")


def test_a_hero_is_found_at_any_table_of_the_device(party):
    phone = Player(link_from(party, "Juno")).tap("Add to")
    phone.open("#tables").type(name="Tuesdays").tap("Start it")
    phone.open(link_from(party.edit("Juno", possibilities=4), "Juno"))
    assert phone.tap("Open My table to compare").tap("Update").sheet("Juno").possibilities == 4


def test_a_link_of_version_1_asks_about_every_difference():
    link = json.loads((FIXTURES / "format-1/links.json").read_text())["character"]
    phone = Player(link).tap("Add to")
    sent = phone.sheet("Ibis")
    phone.edit("Ibis", possibilities=4, notes="Mine").open(link)
    assert sorted(questions(phone)) == ["notes", "possibilities"]
    assert phone.tap("Choose the link’s for all").tap("Update").sheet("Ibis") == sent


def test_a_set_up_neither_renames_nor_takes_over_a_campaign(party):
    link = link_from(Player("#settings").type(name="Storm").go_to("Aysle"))
    party.open("#cosms").type(cosm="", name="Moon", cant=2).press("save").edit("Juno", cosm="Moon")
    before = party.game
    assert "Core Earth" in party.open(link).elements("bullets")[-1]  # Among what would change.
    table = party.tap("Use it at My table").game.table
    assert (table[:2], table.place.first) == (before.table[:2], "Aysle")
    assert party.game.cosm("Moon").cant == 2
    party.tap("Undo").open(link).tap("Start a new table with it")
    assert (party.game.table.name, len(party.app.storage.slots)) == ("Storm", 2)


def test_an_older_set_up_says_so_and_can_be_kept_beside(party):
    old = link_from(party.go_to("Aysle"))
    phone = Player(link_from(later(party).go_to("Orrorsh"))).tap("Use it at")
    for device in (phone, party):
        assert device.open(old).elements("warning")
        assert device.tap("Keep both").game.zone.name == "Aysle"
        assert [slot.kept for slot in device.app.storage.slots] == ["", ""]


def test_a_set_up_that_has_not_changed_is_not_logged_again(party):
    phone = Player(link_from(party.go_to("Aysle"), "Juno")).tap("Add to")
    before, link = phone.events(), link_from(later(party).edit("Juno", possibilities=9), "Juno")
    phone.open(link).tap("Update").open(link).tap("Done")
    assert phone.events() == [*before, BalanceSet("from a link")]
    assert phone.entries()[-1].amount == -1


def link_of_a_player():
    player = Player("#table").tap("Add example party").go_to("Aysle")
    return player, link_from(player.open("#settings").type(edition="1.0"), "Juno")


@pytest.mark.parametrize(
    "move",
    [
        world.MoveTo(Place("Orrorsh")),
        world.RenameTable("Storm"),
        world.SetRuling("mixed-round", "down"),
        SetOption("aim", Edge(2, 0)),
    ],
)
def test_a_players_hero_leaves_a_prepared_table_as_it_is(move):
    (_, link), gm = link_of_a_player(), Player("#table")
    gm.app.send(move)
    before = gm.settled().game.table
    assert gm.open(link).tap("Add to").game.table == before
    assert gm.open(link).tap("Update").game.table == before


def test_a_table_that_took_a_players_place_keeps_the_one_that_it_chooses_later():
    player, link = link_of_a_player()
    gm = Player(link).tap("Add to").go_to("Orrorsh")
    gm.open(link_from(later(player).edit("Juno", possibilities=3), "Juno")).tap("Update")
    assert (gm.game.zone.name, gm.sheet("Juno").possibilities) == ("Orrorsh", 3)


def test_a_set_up_has_the_combat_options(party):
    phone = Player(link_from(party.go_to("Aysle"))).tap("Use it at")
    for edge, options in ((Edge(2, 0), (("aim", (2, 0)),)), (Edge(3, 0), ())):
        later(party).app.send(SetOption("aim", edge))
        assert phone.open(link_from(party.settled())).tap("Update").game.table.options == options


def test_a_set_up_from_before_it_had_combat_options_leaves_them_alone():
    phone = Player("#table")
    phone.app.send(SetOption("aim", Edge(2, 0)))
    phone.open(frozen.links("d20")["setup"]).press("update")
    assert phone.game.table.options == (("aim", (2, 0)),)


def test_a_hero_who_was_typed_in_still_fits_a_qr_code_on_the_way_back():
    gm = Player("#table")
    gm.app.send(roster.AddHero())
    ((who, hero),) = gm.game.characters.items()
    for attribute in hero.attributes:
        gm.app.send(sheet.SetScore(who, attribute, 10))
    for name in ("dodge", "stealth", "find", "trick", "taunt", "charm", "reality", "first aid"):
        gm.app.send(sheet.SaveSkill(who, Skill(name, "DEX", 2)))
    for name in ("pistol", "knife", "rope"):
        gm.app.send(sheet.SaveTool(who, Tool(name, 12)))
    phone = Player(link_from(gm.settled(), hero.name)).tap("Add to").edit(hero.name, wounds=1)
    assert len(link_from(phone, hero.name)) <= LONGEST_IN_A_CODE
