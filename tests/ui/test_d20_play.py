"""An evening of Action Cant, move by move. The example party's numbers are in game/examples.py."""

import re

import pytest

from stormtable.game.characters.roster import Bench
from stormtable.game.events.cards import HandRefilled, MustDiscard
from stormtable.game.events.characters import BubbleEnded, LeftTable, SheetEdited
from stormtable.game.events.damage import BlowTaken, InteractionSuffered
from stormtable.game.events.fight import MobAttacked
from stormtable.game.events.parts import Deed, FactChange
from stormtable.game.events.rolls import D20Rolled
from stormtable.game.events.table import StormShifted
from stormtable.game.systems.d20.setup import roll_of
from stormtable.rules.d20.damage import Blow, Health
from tests.support import numbers_in


def points(player, *names):
    return [player.sheet(name).possibilities for name in names]


def test_with_no_character_and_no_dn_the_total_is_shown(player):
    player.type(value=14).throw(10, 20, 4)
    assert player.outputs["total"] == "24"
    assert player.type(dn=18).outputs["success"] == "good"
    rolled = player.events()[-1]
    assert ([die.face for die in rolled.dice], rolled.value, rolled.outcome.bonus) == (
        [10, 20, 4],
        14,
        10,
    )


def test_with_no_target_the_damage_total_is_shown(party):
    assert 15 + 6 in numbers_in(party.attack("Juno").throw(19).region("roll-answer"))


def test_real_dice_and_the_apps_dice_mix(player):
    player.host.faces += [20, 3]
    assert player.type(die="10").press("typed-faces").press("roll").outputs["die-total"] == "33"


@pytest.mark.parametrize(("typed", "cause"), [("21", "21"), ("5,6", "too many"), ("x", "“x”")])
def test_bad_dice_change_nothing(player, typed, cause):
    assert cause in player.type(die=typed).press("typed-faces").alert
    assert (player.events(), player.screen.values["die"]) == ([], typed)


def test_an_attack_on_an_ord_lands_at_once(party):
    # Fire combat 14 against dodge 10; damage 15 + 6 against Toughness 9 is 12 points.
    party.attack("Juno", "Thug 1").throw(19).choose("deal")
    assert party.sheet("Thug 1").health == Health(6, 2, True, True)
    assert party.sheet("Thug 1").state in party.region("message")
    assert "Thug 1" not in party.screen.regions["roll-target"]


def test_a_tap_on_a_new_target_replaces_the_last(party):
    party.attack("Juno", "Thug 1").throw(2)
    party.type(target=f"{party.id('Thug 1')},{party.id('Thug 2')}")
    assert party.screen.values["target"] == party.id("Thug 2")


def test_a_stormer_buys_the_blow_off(party):
    # Damage 15 + 9 against 10 + 2 is 12 points: 1 wound, KO, 4 shock.
    party.attack("Juno", "Scarab").throw(20, 6).choose("deal")
    assert party.screen.view == "buyoff"
    party.choose("buy-off")
    assert (party.sheet("Scarab").health, points(party, "Scarab")) == (Health(1), [5])
    assert (party.screen.view, party.game.blows) == ("roll", ())


def test_an_action_and_its_blow_keep_their_cant_and_rulings(party):
    party.attack("Juno", "Scarab").throw(20).go_to("Nippon Tech")
    party.open("#settings").type(edition="1.0").open("#roll")
    assert (roll_of(party.throw(6).game, party.id("Juno")).setup.cant, party.game.cant) == (3, 2)
    assert 3 in party.numbers("hint")
    party.choose("deal")
    assert (party.outputs["packets"], party.screen.values["knockout"]) == ("3", "KO")


def test_a_possibility_is_charged_once(party):
    party.attack("Juno").throw(6).choose("spend").throw(3)
    assert not party.can_choose("spend") and party.elements("hint")
    assert (points(party, "Juno"), party.outputs["die-total"]) == ([9], "16")


def test_a_counter_charges_both_in_one_step(party):
    party.attack("Juno", "Scarab").throw(6)
    assert numbers_in(party.choices[f"counter:{party.id('Scarab')}"].name)[-2:] == [100, 0]
    party.tap("Spend it, and")
    assert (points(party, "Juno", "Scarab"), party.outputs["die-total"]) == ([9, 5], "6")
    assert points(party.tap("Undo"), "Juno", "Scarab") == [10, 6]


def test_one_who_cannot_pay_is_not_offered_the_counter(party):
    party.edit("Scarab", possibilities=0).attack("Juno").throw(6).type(
        counter_by=party.id("Scarab")
    )
    assert f"counter:{party.id('Scarab')}" not in party.choices
    assert points(party, "Juno") == [10]


def test_counters_across_devices(party):
    party.attack("Juno").throw(6).choose("spend").type(counter_by="").choose("counter:")
    party.open("#table").tap("Counter a Possibility: The Brass")
    assert points(party, "Juno", "Ibis", "Scarab") == [9, 9, 6]


def test_an_ord_cannot_spend(party):
    party.attack("Thug 1").throw(6)
    spend = party.choices["spend"]
    assert not spend.is_live and "an ord" in spend.name
    assert party.push(spend).alert in spend.name and party.app.refusal


def test_several_targets_raise_dns_and_toughness(party):
    party.attack("Juno", "Thug 1", "Thug 2").throw(17)
    assert party.outputs["dns"] == "12,14"
    party.choose("deal")  # 15 + 4 against 9 + 2 is 8 points.
    assert [party.sheet(name).health for name in ("Thug 1", "Thug 2")] == [
        Health(4, 1, True, True)
    ] * 2


def test_a_group_attacks_in_one_step(party):
    party.host.faces += [2, 15, 16]
    party.attack("group:Thug", "Ibis", "Wrenna", "Tall").press("roll")
    waiting = [(party.game.name_of(b.owner), str(b.plan.blow)) for b in party.game.blows]
    assert waiting == [
        ("Wrenna Thistledown", "knockdown, K, 3 shock"),
        ("Tall Rain", "knockdown, K, 2 shock"),
    ]
    assert party.choose("take-all").screen.values["who"] == party.id("Tall")
    assert party.tap("Undo").tap("Undo").game.blows == ()


def test_a_group_attacks_with_real_dice(party):
    party.attack("group:Thug", "Juno").throw(10, 1, 2)
    assert "Thug 3" in party.elements("headline")[0]
    rollers = [entry.subject.name for entry in party.throw(3).entries(D20Rolled)]
    assert rollers == ["Thug 1", "Thug 1", "Thug 2", "Thug 3"]
    assert isinstance(party.events()[-1], MobAttacked)
    assert re.search("Thug 1.*16", party.elements("headline")[0])


def test_active_defence_lasts_the_round(party):
    party.attack("Scarab", skill="dodge", tool="", defence="yes").throw(2)
    assert party.attack("Juno", "Scarab").outputs["dns"] == "13"
    assert party.open("#table").press("next-round").open("#roll").outputs["dns"] == "12"


def test_modifiers_after_the_dice(party):
    party.attack("Juno", "Thug 1").throw(5).press("boost", "action")
    assert party.outputs["points"] == "2"
    party.type(extra=2).press("boost", "damage").choose("deal")  # 15 - 5 + 2 against 9.
    assert party.events(BlowTaken)[-1].blow == Blow(2, 0, "O")


def test_an_interaction_sets_a_condition_that_one_action_uses_up(party):
    party.attack("Ibis", "Scarab", skill="taunt", tool="").throw(15).choose("deal")
    assert party.sheet("Scarab").conditions == ("stymied",)
    assert party.attack("Scarab").throw(10).outputs["die-total"] == "10"
    assert party.throw(10).events()[-1].dice[-1].fate == "again"


def test_up_and_setback_go_to_different_sides(party):
    party.attack("Ibis", "Thug 1", skill="taunt", tool="", value=23).throw(11).choose("deal")
    assert party.sheet("Ibis").conditions == ("up",)
    last = party.entries()[-1]
    assert (last.who, last.event) == (party.id("Thug 1"), InteractionSuffered("setback"))
    assert party.events(D20Rolled)[-1].is_by_hand


def test_a_skill_without_adds_is_unskilled_and_an_attribute_is_not(party):
    assert party.attack("Juno", skill="stealth", dn=8).throw(10).outputs["points"] == "0"
    assert party.type(skill="DEX", dn=8).outputs["dns"] == "8"


def test_a_round_can_change_a_whole_side(party):
    party.open("#table").type(heroes="up", foes="fatigued").press("next-round")
    assert (party.sheet("Juno").conditions, party.sheet("Thug 2").health.shock) == (("up",), 2)
    assert party.attack("Juno").throw(4, 12).outputs["die-total"] == str(4 + 12)


def test_disconnecting_and_reconnecting(party):
    party.go_to("Living Land").attack("Juno").throw(1)
    assert party.sheet("Juno").conditions == ("disconnected",)
    assert "contradiction" in party.press("roll").alert
    party.open("#table")
    assert "disconnected" in party.insist("Reality bubble: Juno").alert
    party.tap("Reconnect: Juno")
    assert party.throw(5).outputs["dns"] == "18"
    assert "this round" in party.press("roll").alert
    party.open("#table").press("next-round").open("#roll").throw(20, 1)
    assert party.sheet("Juno").conditions == ()
    rolled = party.throw(5).events()[-1]
    assert (rolled.attempted.deeds, rolled.outcome.results[0].total) == ((Deed("reality"),), 10 - 5)


def test_a_bubble_lets_a_tool_work_in_a_pure_zone_until_it_ends(party):
    assert not party.open("#table").offers("Reality bubble: Juno")
    pistol = party.sheet("Juno").tools[0].name
    party.go_to("Living Land", pure="yes").attack("Juno", skill="fire combat", tool=pistol)
    assert "does not work" in party.alert
    party.open("#table").tap("Reality bubble: Juno").type(minutes=14).press("minutes")
    assert party.attack("Juno").throw(1).outputs["disconnected"] == "no"
    party.open("#table")
    for _ in range(5):
        party.press("next-round")
    assert party.sheet("Juno").bubble == 10
    assert party.press("next-round").events(BubbleEnded)
    assert points(party, "Juno") == [9]


def test_a_new_place_says_what_changed_and_who_must_discard(party):
    party.open("#settings").type(track_hands="yes").open("#table").tap("Refill")
    assert party.events()[-1] == HandRefilled(drawn=4, limit=4)
    party.go_to("Nile Empire", second="Nippon Tech").tap("Cant 2")
    shift, cant, discard = party.events()[-3:]
    assert (shift, discard) == (StormShifted(2), MustDiscard(1))
    assert [(each.before, each.after) for each in cant.changes] == [
        ("3", "2"),
        ("3", "2"),
        ("10 and 20", "10"),
        ("60", "50"),
        ("4", "3"),
    ]
    party.host.faces.append(3)
    assert party.tap("At random").game.cant == 4


def test_a_blow_with_no_opponent_here(party):
    party.open("#table").tap("Take a blow: Juno").type(shock=7, wounds=1, cards=1)
    assert party.outputs["packets"] == "6"
    party.choose("buy-off")
    assert (party.sheet("Juno").health, points(party, "Juno")) == (Health(), [9])
    assert not party.type(knockdown="yes").offers("Buy it off")


def test_with_no_possibility_left_the_blow_is_taken_whole(party):
    party.edit("Juno", possibilities=0).open("#buyoff").type(who=party.id("Juno"), wounds=4)
    assert (party.outputs["packets"], party.numbers("warning")) == ("0", [0])
    assert party.choose("take-all").sheet("Juno").state == "dead"


def test_an_improvement_takes_all_steps_or_none(party):
    party.open("#improve").type(who=party.id("Juno"))
    assert numbers_in(party.button("DEX").name) == [11, 12, 36, 26]  # It costs 36, and she has 10.
    assert 15 in numbers_in(party.type(what="Fire Combat", to=6).insist("Buy").alert)
    assert (party.sheet("Juno").value("fire combat"), points(party, "Juno")) == (14, [10])
    party.type(to=5).tap("Buy")
    assert (party.sheet("Juno").value("fire combat"), points(party, "Juno")) == (16, [1])


@pytest.mark.parametrize(("skill", "is_asked"), [("fire combat", False), ("lock picking", True)])
def test_a_teacher_is_asked_about_only_for_a_first_add(party, skill, is_asked):
    party.open("#improve").type(who=party.id("Juno"), what=skill)
    assert ("has-adds" not in party.screen.flags) == is_asked


def test_in_the_nile_one_attribute_may_reach_14(party):
    party.edit("Ibis", DEX=13, STR=13, possibilities=99).open("#improve").type(who=party.id("Ibis"))
    assert party.type(what="dex").tap("Buy").sheet("Ibis").possibilities == 57
    assert "racial maximum of 13" in party.type(what="STR").alert
    assert party.edit("Ibis", STR_max=15).outputs["cost"] == "42"


def test_foes_from_three_numbers(player):
    player.open("#table").type(name="Ninja", how_many=2, skill=13, toughness=10, damage=15).press(
        "add-foes"
    )
    ninja = player.sheet("Ninja 2")
    assert (ninja.value("dodge"), ninja.attributes["TOU"], ninja.tools[0].damage) == (13, 10, 15)
    assert player.type(damage="").press("add-foes").app.refusal.field == "damage"


def test_editing_copying_and_removing_a_sheet(party):
    party.open(f"#edit?who={party.id('Wrenna')}").type(wounds=2, skill="Stealth", adds=2).press(
        "save-skill"
    )
    assert party.events()[-2] == SheetEdited(
        (FactChange("damage", "unhurt", "heavily wounded"),), "by hand"
    )
    assert party.type(name="").app.refusal.field == "name"
    party.tap("Discard it").tap("Copy as a hero")
    assert party.sheet("Thistledown 2").value("stealth") == 11
    party.tap("Remove", exact=True)
    assert [(e.subject.name, e.amount) for e in party.entries(LeftTable)] == [
        ("Wrenna Thistledown 2", -10)
    ]
    assert party.app.journal.is_balanced()


def test_an_undone_roll_stays_in_the_log_and_redo_gives_the_same_faces(player):
    dice = player.type(value=9).press("roll").game.actions[""].roll.dice
    assert "<s>" in player.tap("Undo").open("#log").markup
    assert player.tap("Redo").game.actions[""].roll.dice == dice
    assert player.type(with_notes="yes").press("copy-log").host.clipboard == player.log[0]


def test_undo_stays_with_its_action_and_another_that_waits_is_one_tap_away(party):
    party.attack("Juno", "Thug 1").throw(10).attack("Ibis").throw(5).tap("Undo")
    assert party.screen.values["who"] == party.id("Ibis")
    assert party.tap("Juno Harrow: a die to roll").screen.values["who"] == party.id("Juno")
    assert (party.numbers("die"), party.next_die) == ([10], 20)


def test_a_cosm_can_be_renamed_but_not_removed_while_in_use(party):
    party.open("#cosms").type(name="Earth Prime", cant=5).press("save")
    assert (party.game.cant, party.sheet("Juno").cosm) == (5, "Earth Prime")
    assert party.insist("Remove it").alert and party.game.cosm("Earth Prime")


def test_after_undo_the_right_die_goes_to_the_same_attack(party):
    party.attack("Juno", "Thug 1").throw(2).attack("Tall", "Scarab").throw(3).tap("Undo").throw(13)
    last = party.entries()[-1]
    attack = Deed("melee weapons", "thorn spear", (party.game.mention(party.id("Scarab")),))
    assert (last.who, last.event.attempted.deeds) == (party.id("Tall"), (attack,))
    assert [die.face for die in last.event.dice] == [13]


@pytest.mark.parametrize("leaves_the_field", [True, False])
def test_after_undo_the_right_die_is_judged_by_the_same_numbers(player, leaves_the_field):
    player.type(value=14, dn=18).throw(15).type(value=11)
    player.type(dn=8) if leaves_the_field else player.key("dn", "8")
    outputs = player.throw(3).tap("Undo").throw(13).outputs
    assert (outputs["total"], outputs["dns"]) == ("12", "8")


@pytest.mark.parametrize("wrong", ["Thug 1", "Scarab"])
def test_a_roll_dealt_to_the_wrong_foe_is_undone_and_moved(party, wrong):
    party.attack("Juno", wrong).throw(6).choose("spend").throw(12).choose("deal").tap("Undo")
    party.tick("Thug 2").choose("deal")
    assert (points(party, "Juno"), party.sheet(wrong).state) == ([9], "unhurt")
    assert party.sheet("Thug 2").health.wounds == 2


def test_the_tray_is_barred_and_says_why_while_a_hit_waits(party):
    party.attack("Juno", "Thug 1").throw(15)
    before = party.game
    assert party.insist("7").alert and party.game == before
    assert party.choose("end").offers("7")


def test_text_that_was_typed_for_one_character_never_reaches_the_next(party):
    party.attack("Juno", defence="yes", stymied="yes", actions=2).key("modifier", "3")
    assert re.search(r"defence.*stymied.*\+3.*2", party.region("roll-answer"))
    values = party.reloaded("#table").tap("Roll: Doctor").screen.values
    assert [values[name] for name in ("defence", "stymied", "modifier", "actions")] == [
        "no",
        "no",
        "",
        "",
    ]


@pytest.mark.parametrize(
    "move_on",
    [lambda p: p.tap("dodge"), lambda p: p.type(what="trick"), lambda p: p.type(who=p.id("Ibis"))],
)
def test_a_tick_for_one_skill_is_not_the_next_ones(party, move_on):
    party.open("#improve").type(who=party.id("Juno"), what="land", foreign="yes", self_taught="yes")
    assert party.type(what="land vehicles").outputs["cost"] == "10"
    values = move_on(party).screen.values
    assert (values["foreign"], values["self-taught"]) == ("no", "no")


def test_taking_a_blow_leaves_anothers_waiting(party):
    party.attack("Juno", "Scarab").throw(19).choose("deal").open("#table").tap(
        "Take a blow: Wrenna"
    )
    assert party.screen.values["shock"] == ""
    party.type(shock=2).choose("take-all")
    assert (party.sheet("Wrenna").state, party.screen.values["who"]) == (
        "2 shock",
        party.id("Scarab"),
    )
    values = party.tap("Undo").screen.values
    assert (values["who"], values["shock"]) == (party.id("Wrenna"), "2")


def test_with_several_targets_the_headline_and_the_odds_speak_for_each(party):
    # A value of 14 against 17 + 2 and 10 + 4.
    party.edit("Scarab", DEX=15).attack("Juno", "Scarab", "Thug 1")
    assert re.search("18.*Doctor Scarab.*11.*Thug 1", party.elements("headline")[0])
    party.throw(11)
    assert party.numbers("headline good") == [1, 2]
    # The bought die must add 16, or 9: 16 to 20, or a 10 and then 6 or more.
    party.tap("Clear").throw(2)
    assert re.search("28.8%.*Doctor Scarab.*100%.*Thug 1", party.choices["spend"].name)


def test_a_disconnected_hero_is_never_shown_as_connected(party):
    party.edit("Juno", disconnected="yes").attack("Juno", skill="find").throw(7)
    assert "disconnected" not in party.outputs and "disconnected" in party.elements("working")[0]


def test_the_benched_are_neither_actors_nor_targets(party):
    party.app.send(Bench(party.id("Ibis"), True))
    regions = party.attack("Juno").screen.regions
    for chooser in (regions["roll-who"], regions["roll-target"]):
        assert "Wrenna" in chooser and "Ibis" not in chooser
