"""The sheet to play from: what it shows, and where each of its buttons leads."""

import json
import re

import pytest

from stormtable.formats.saves.codec import move_from_json
from stormtable.game.campaign.examples import SetUpFightToTry
from stormtable.game.events.parts import Deed
from stormtable.game.events.rolls import Declared
from stormtable.game.fight import turns
from stormtable.game.systems.d20.setup import plan_of
from stormtable.game.systems.pool import setup as pool_setup
from stormtable.game.systems.pool.round import order
from tests.page import buttons_on
from tests.support import Player
from tests.ui.support import MARTA, SEFA, lone


def sheet_of(player, name):
    return player.open(f"#sheet?who={player.id(name)}")


def fighting(system):
    player = Player("#settings").type(system=system)
    player.app.send(SetUpFightToTry())
    return player


def test_with_no_name_it_is_the_first_hero_or_an_invitation_to_make_one(party):
    assert party.open("#sheet").screen.title == "Juno Harrow"
    newcomer = Player("#sheet").tap("Type in a paper sheet").type(name="Ida").tap("Done")
    assert (newcomer.screen.view, newcomer.screen.title) == ("sheet", "Ida")
    assert party.open("#sheet?who=nobody").alert and not party.outputs


def test_it_shows_damage_conditions_and_the_bubble(party):
    party.edit("Juno", shock=3, wounds=2, k="yes", stymied="yes", bubble=95)
    text = sheet_of(party, "Juno").text
    for shown in (r"\b3\D+9\b", "heavily wounded", r"\bK\b", "stymied", r"1:35\D+9\b"):
        assert re.search(shown, text, re.IGNORECASE)
    assert (party.markup.count('"pip on"'), party.outputs["possibilities"]) == (2, "10")


@pytest.mark.parametrize(
    ("button", "total", "tool"),
    [
        ("Service pistol 14", "16", "service pistol"),
        ("Fire combat 14", "16", "service pistol"),
        ("Find 13", "15", ""),
        ("STR 8", "10", ""),
    ],
)
def test_one_tap_brings_the_dice(party, button, total, tool):
    sheet_of(party, "Juno").tap(button).throw(15)  # A 15 is a bonus of +2.
    assert (party.screen.view, party.outputs["total"]) == ("roll", total)
    assert plan_of(party.game, party.id("Juno")).tool == tool


def test_a_skill_that_is_not_on_the_sheet_is_rolled_unskilled(party):
    assert not sheet_of(party, "Juno").offers("Stealth")
    assert "unskilled" in party.tap("Roll a skill unskilled").tap("Stealth 11").text.lower()


def test_a_button_has_the_value_that_wounds_leave(party):
    party.open("#settings").type(wound_penalty=1).edit("Juno", wounds=2)
    assert sheet_of(party, "Juno").tap("Find 11").throw(15).outputs["total"] == "13"


def test_nothing_of_the_last_action_comes_along(party):
    party.attack("Juno", "Thug 1", value=30, dn=40).throw(2)
    sheet_of(party, "Juno").choose("ready:find").throw(15)
    assert (party.outputs["total"], plan_of(party.game, party.id("Juno")).targets) == ("15", ())


def test_a_roll_under_way_is_never_lost(party):
    sheet_of(party, "Juno").choose("ready:find").throw(5).choose("spend")
    assert "under way" in sheet_of(party, "Juno").insist("Trick").alert
    assert party.tap("Finish the roll").throw(12).outputs["die-total"] == "17"
    sheet_of(party, "Juno").choose("ready:trick")
    assert (party.events()[-1].how, party.sheet("Juno").possibilities) == ("kept and paid", 9)


def test_a_pool_is_rolled_too(pool_party):
    sheet_of(pool_party, "Juno").tap("Service pistol 7d").throw(8, 8, 1, 2, 3, 4, 5)
    assert (pool_party.screen.view, pool_party.outputs["sets"]) == ("pool", "2x8")


def test_in_a_fight_a_button_takes_the_turn():
    player = sheet_of(fighting("d20"), "Tall").choose("ready:melee weapons:thorn spear")
    rain = player.id("Tall")
    assert (player.screen.view, turns.whose_turn(player.game)) == ("fight", rain)
    assert plan_of(player.game, rain)[:2] == ("melee weapons", "thorn spear")
    assert sheet_of(player, "Juno").choose("ready:dodge").throw(15).sheet("Juno").guards == {
        "dodge": 2
    }


def test_in_a_torglike_fight_a_button_declares():
    player = sheet_of(fighting("pool"), "Tall").choose("ready:brawling:thorn spear")
    assert (player.screen.view, order.turn(player.game)) == (
        "fight",
        ("declare", player.id("Tall")),
    )
    attack = Deed("brawling", "thorn spear", (player.game.mention(player.id("Trooper 1")),))
    assert player.tap("Trooper 1").events()[-1] == Declared(attack, defends=False)
    assert sheet_of(player, "Juno").choose("ready:dodge/escape").events()[-1] == Declared(
        None, defends=True
    )
    assert sheet_of(player, "Wrenna").choose("ready:Sense").events()[-1].deed == Deed("Sense")


def test_a_waiting_blow_is_offered_to_its_owner_alone(party):
    party.attack("Scarab", "Juno").throw(15).choose("deal")
    assert not sheet_of(party, "Tall").offers("A blow is waiting")
    sheet_of(party, "Juno").tap("A blow is waiting")
    assert (party.screen.view, party.screen.values["who"]) == ("buyoff", party.id("Juno"))


def test_a_typed_torglike_blow_waits_on_the_sheet(pool_party):
    sheet_of(pool_party, "Juno").choose("take-a-blow").type(shock=3)
    assert (
        sheet_of(pool_party, "Juno").tap("A blow is waiting 3 shock").screen.view == "pool-buyoff"
    )


def test_an_evening_with_one_hero(player):
    player.open("#sheet").tap("Type in a paper sheet").type(cosm="Aysle", shock=2).tap("Done")
    assert not [each for each in player.buttons if each.name.startswith(("Award", "Next round"))]
    player.choose("spend-one").choose("counter-elsewhere").choose("bubble").tap("Heal").tap(
        "10 seconds"
    )
    hero = player.type(gained=6).tap("Add them").tap("A minute").sheet("New")
    assert (hero.possibilities, hero.bubble, hero.state) == (13, 900 - 70, "unhurt")
    player.tap("Count cards").choose("more:possibility").tap("Refill: draw 3")
    assert player.sheet("New").hand.counting == 4


def test_reconnecting(party):
    sheet_of(party.edit("Wrenna", disconnected="yes"), "Wrenna")
    assert "contradiction" in party.insist("Ember dart").alert
    party.choose("reconnect").throw(20, 19)
    assert party.sheet("Wrenna").conditions == ()


def test_improving_starts_from_what_the_balance_can_buy(party):
    sheet_of(party.edit("Juno", possibilities=2), "Juno")
    assert re.search(r"trick\D+2\D+reality\D+2", party.button("Improve").name)
    party.tap("Improve").tap("trick 1").tap("Buy trick 2")
    assert f'href="#sheet?who={party.id("Juno")}"' in party.markup
    assert sheet_of(party, "Juno").offers("Trick 13")
    assert not re.search(r"\d", party.button("Improve").name)


def test_text_that_the_editor_has_not_saved_is_pointed_out(party):
    assert "unsaved" not in sheet_of(party, "Juno").screen.flags
    party.tap("Edit").key("notes", "half a")
    assert sheet_of(party.reloaded(), "Juno").tap("See it").screen.values["notes"] == "half a"


def test_a_seat_has_no_button_of_the_gamemasters(party):
    screen = sheet_of(party.edit("Wrenna", shock=1), "Wrenna").screen
    screen.flag("seat")
    left = {
        type(move_from_json(each.move)).__name__ if each.move else each.do
        for each in buttons_on(screen)
    }
    assert left - {"Undo", "Redo", "understood"} == {
        "edit",
        *("ReadyRoll", "SpendByHand", "CounterElsewhere", "RaiseBubble", "PlanBuyOff"),
        *("unskilled", "improve"),
    }


def test_an_ord_has_no_balance_and_nothing_to_spend(party):
    sheet_of(party, "Thug 1")
    assert "possibilities" not in party.outputs
    assert not any(map(party.offers, ("Spend", "Counter", "Improve", "Add them", "Count cards")))


def test_a_torglike_power_sets_its_least_height(pool_party):
    sheet_of(pool_party, "Tall").tap("Call the mist 3d")
    assert pool_setup.plan_of(pool_party.game, pool_party.id("Tall")).difficulty == 4
    assert (
        json.loads(sheet_of(pool_party, "Tall").button("Spirit 3d").move)["ReadyRoll"]["tool"] == ""
    )


def test_the_way_back_from_the_dice_is_one_tap(party):
    back = f'href="#sheet?who={party.id("Tall")}"'
    sheet_of(party, "Tall").choose("ready:faith")
    assert back in party.open("#buyoff").screen.regions["party-tab"]
    assert 'href="#table"' in party.open("#log").open("#roll").screen.regions["party-tab"]


@pytest.mark.parametrize(("block", "link"), [(MARTA, "#roll"), (SEFA, "#pool")])
def test_a_blow_that_is_taken_from_the_sheet_leads_back_to_it(block, link):
    player = lone(block, link).open("#sheet").choose("take-a-blow").type(shock=2).choose("take-all")
    (hero,) = player.game.party
    assert (player.screen.view, hero.health.shock + hero.damage.shock) == ("sheet", 2)


@pytest.mark.parametrize("table", ["party", "pool_party"])
def test_a_typed_blow_that_was_left_comes_back_and_is_not_doubled(request, table):
    player = request.getfixturevalue(table).open("#sheet").choose("take-a-blow").type(shock=2)
    assert player.open("#sheet").choose("take-a-blow").screen.values["shock"] == "2"
    assert len(player.game.blows + player.game.pool_blows) == 1
