"""A roll, a weapon or a form that an evening leaves behind is not in the way of the next step."""

import re

import pytest

from stormtable.game.characters.sheet import SetMark
from stormtable.game.fight import spotlight
from stormtable.game.systems.d20.setup import plan_of
from stormtable.game.systems.pool.round.order import declaration_of
from tests.support import Player

MARTA = "Marta\nDEX 10 STR 8 TOU 9 PER 11 MIN 10 CHA 9 SPI 9\nfire combat +3\nPossibilities: 4"
SEFA = "Sefa\nBody 4, Coordination 3, Sense 2, Knowledge 1, Charm 2, Spirit 3\nPossibilities 7"


@pytest.fixture
def trying():
    return Player().press("try-a-fight")


@pytest.fixture
def pool_fight():
    return Player().press("try-a-fight", "pool")


def lone(block, link="#roll"):
    return Player(link).open("#import").type(text=block).tap("Import 1")


def end_fight(player):
    return player.open("#fight").tap("Menu").tap("End fight")


def test_the_end_of_a_fight_pays_back_a_die_that_never_fell(trying):
    trying.tap("Juno").tap("Doctor Scarab").throw(3).tap("Spend a Possibility")
    assert trying.sheet("Juno").possibilities == 9
    assert end_fight(trying).sheet("Juno").possibilities == 10
    assert spotlight.of(trying.tap("Start the fight").game).acting == (trying.id("Ibis"),)


def test_the_end_of_a_fight_pays_back_a_pool_that_was_paid_for_on_its_form(pool_fight):
    pool_fight.open("#pool").type(who=pool_fight.id("Juno")).tap("Spend a Possibility")
    assert end_fight(pool_fight).sheet("Juno").possibilities == 10


def test_first_aid_that_has_succeeded_is_not_lost_with_the_end_of_the_fight(trying):
    trying.edit("Juno", wounds=3).tap("Wrenna").tap("First aid Juno Harrow").throw(19)
    assert any("stops bleeding" in line for line in end_fight(trying).log)


@pytest.mark.parametrize(
    "taps", [["The others hold back"], ["Next round", "Next round: heroes"], ["Menu", "End fight"]]
)
def test_a_mob_that_is_cut_short_is_summed_up_once(trying, taps):
    trying.tap("Next round").tap("Next round: foes first").tap("Done").throw(2, 3)
    for tap in taps:
        trying.tap(tap)
    assert trying.log.count("Every Trooper: none of 2 hit.") == 1


def test_a_weapon_that_cannot_work_here_is_put_away_at_the_next_round(trying):
    juno = trying.id("Juno")
    trying.tap("Juno").tap("Trooper 1").throw(2).tap("Next", exact=True)
    assert plan_of(trying.game, juno).tool
    trying.go_to("Living Land", pure="yes").tap("Next round").tap("Next round: heroes")
    assert plan_of(trying.game, juno)[:2] == ("unarmed combat", "")


def test_it_is_not_drawn_at_the_start_and_can_still_be_chosen_to_learn_why(trying):
    trying.go_to("Living Land", pure="yes").tap("Juno")
    assert plan_of(trying.game, trying.id("Juno"))[:2] == ("unarmed combat", "")
    assert "does not work" in trying.tap(trying.sheet("Juno").tools[0].name.capitalize()).text


def test_one_who_is_disconnected_declares_no_contradiction_unasked(pool_fight):
    wrenna = pool_fight.id("Wrenna")
    assert declaration_of(pool_fight.game, wrenna).intent.tool
    pool_fight.app.send(SetMark(wrenna, "disconnected", True))
    pool_fight.settled().tap("Wrenna").tap("Doctor Scarab")
    assert pool_fight.log[-1] == "Wrenna Thistledown: declares brawling at Doctor Scarab"


def test_a_hit_with_no_weapon_on_the_sheet_asks_for_its_damage_value():
    player = (
        lone(MARTA)
        .open("#table")
        .tap("The gamemaster")
        .type(name="Thug", skill=10, toughness=9, damage=14)
    )
    player.tap("Add foes").open("#fight").tap("Start the fight").tap("Thug").throw(12)
    assert [*map(player.offers, ("Set it", "Give up the hit", "Deal"))] == [True, True, False]
    # 15, with a bonus of 0, against 9 is 6 points on the ord's table.
    assert player.type(damage=15).tap("Set it").offers("Deal the blow Thug: knockdown, K, 3 shock")
    assert not player.offers("Set it")
    player.tap("Clear").tap("Unarmed combat")
    assert plan_of(player.game, player.id("Marta")).damage is None


def dice_in(player, region):
    return [int(face) for face in re.findall(r'"die [^"]*">(\d+)', player.screen.regions[region])]


def test_a_pool_that_the_app_rolled_is_shown_as_it_falls_and_as_it_resolves(pool_fight):
    pool_fight.tap("Doctor Scarab").tap("Heroes next").tap("Doctor Scarab").tap("Roll now")
    pool_fight.host.faces.extend([1, 8, 2, 8, 3, 4, 5, 19])
    pool_fight.tap("Roll", exact=True)
    assert dice_in(pool_fight, "fight-latest") == [8, 8, 1, 2, 3, 4, 5, 19]
    assert dice_in(pool_fight.tap("No set").reloaded(), "fight-answer") == [8, 8, 1, 2, 3, 4, 5, 19]


def test_roll_now_is_not_offered_beside_targets_that_it_would_leave_undeclared(pool_fight):
    assert pool_fight.tap("Doctor Scarab").offers("Roll now")
    assert not pool_fight.press("next-target", 1).offers("Roll now")
    assert pool_fight.tap("Declare it").offers("Roll now")


def test_torglike_heroes_are_healed_where_the_fight_ended(pool_fight):
    end_fight(pool_fight.edit("Juno", killing=1)).tap("Heal Juno Harrow 1 killing goes")
    assert pool_fight.sheet("Juno").state == "unhurt"


def test_first_aid_after_a_fight_names_its_real_dn_and_leads_back(trying):
    end_fight(trying.edit("Juno", wounds=1, k="yes"))
    assert trying.button("First aid for Juno").name.endswith("DN 14, unskilled")  # 12, and 2.
    assert trying.tap("First aid for Juno").throw(19).tap("Apply").screen.view == "fight"


@pytest.mark.parametrize(("block", "link"), [(MARTA, "#roll"), (SEFA, "#pool")])
def test_a_blow_that_is_taken_from_the_sheet_leads_back_to_it(block, link):
    player = lone(block, link).open("#sheet").tap("Take a blow").type(shock=2).tap("Take all")
    assert (player.screen.view, "Shock 2 of" in player.text) == ("sheet", True)


def test_a_torglike_foe_needs_no_armour_and_a_lone_heros_encounter_has_a_tab():
    player = lone(SEFA, "#pool").open("#bestiary").type(name="Raider", pool=5, body=3)
    assert "no-fight-tab" in player.tap("File it").screen.flags
    (filed,) = player.game.bestiary.values()
    assert "no-fight-tab" not in player.tap("Add to a new scene").screen.flags
    raider = player.tap("Start").sheet("Raider")
    assert (raider.armour, raider.shown_emblem) == (0, filed.shown_emblem)


@pytest.mark.parametrize(
    ("link", "field"), [("#roll", "dn"), ("#edit?who={}", "notes"), ("#table", "title")]
)
def test_redo_is_not_spoilt_by_text_that_is_being_typed(link, field):
    player = lone(MARTA).open("#table").tap("Spend one").tap("Undo")
    player.open(link.format(player.id("Marta"))).key(field, "12").tap("Redo")
    assert (player.sheet("Marta").possibilities, player.screen.values[field]) == (3, "12")


@pytest.fixture
def aided(party):
    """Juno bleeds, and a good roll of first aid has not been applied."""
    party.edit("Juno", wounds=3).open("#fight").tap("First aid for Juno").throw(20, 19)
    assert "It is not applied" in party.text
    return party.open("#fight")


def test_first_aid_that_was_left_unapplied_is_offered_between_fights(aided):
    assert "still bleeding" in aided.text
    assert "still bleeding" not in aided.tap("Apply the result").text


def test_first_aid_that_was_left_unapplied_lands_before_time_passes(aided):
    assert aided.tap("30 minutes pass").sheet("Juno").health.shock == 0


@pytest.mark.parametrize("view", ["#table", "#sheet", "#fight"])
def test_the_word_on_one_who_has_bled_out_is_asked_wherever_they_are_shown(party, view):
    assert "Juno Harrow has bled out" in party.edit("Juno", wounds=3, shock=9).open(view).text
    assert party.tap("Dies").sheet("Juno").state == "dead"


@pytest.mark.parametrize("table", ["party", "pool_party"])
def test_a_typed_blow_that_was_left_comes_back_and_is_not_doubled(request, table):
    player = request.getfixturevalue(table).open("#sheet").tap("Take a blow").type(shock=2)
    assert player.open("#sheet").tap("Take a blow").screen.values["shock"] == "2"
    assert len(player.game.blows + player.game.pool_blows) == 1


def test_what_the_last_fight_left_is_told_until_the_next_scene():
    player = Player("#start").tap("Try a fight").tap("Menu").tap("End fight")
    assert "After the last fight" in player.text
    assert "After the last fight" not in player.tap("New scene").text


def test_a_tap_on_a_foe_after_a_heros_own_defence_gives_that_foe_the_turn():
    player = Player("#start").tap("Try a fight").tap("Defend", exact=True).throw(5)
    assert player.tap("Doctor Scarab").game.fight.turns == (player.id("Scarab"),)
    assert not [line for line in player.log if "moved" in line]


def test_reinforcements_come_past_an_open_encounter_and_close_the_menu(party):
    party.open("#bestiary").tap("File the table").tap("Add to a new scene: Thug")
    assert "Fight 1 2 × Thug" in party.tap("Add to Fight 1: Thug").text
    party.tap("Start").tap("Menu").open("#bestiary")
    assert "preparing" not in party.screen.flags
    assert not party.tap("Join the fight").offers("End fight")
