"""An evening of Torglike, move by move."""

import pytest

from stormtable.game.events.rolls import PoolRolled


@pytest.fixture
def party(pool_party):
    return pool_party


def test_the_table_opens_on_its_own_dice_and_keeps_its_system(party):
    assert party.screen.view == "pool"
    assert party.open("#settings").type(system="d20").alert and party.game.table.system == "pool"


def test_a_possibility_turns_the_pool_into_d6s_once(party):
    party.attack("Juno").choose("spend")
    assert not party.offers("Spend a Possibility")
    assert "d6" in party.throw(7).alert
    party.throw(6, 6, 1, 2, 3, 4, 5)
    assert (party.outputs["sets"], party.sheet("Juno").possibilities) == ("2x6", 9)
    assert party.choose("end").throw(9).outputs["sides"] == "10"


def test_a_paid_possibility_stays_when_the_skill_is_corrected(party):
    party.attack("Juno").choose("spend").type(skill="Sense", tool="")
    assert party.press("roll").outputs["sides"] == "6"
    assert len(party.game.pools[party.id("Juno")].roll.dice.faces) == 3


def test_a_counter_keeps_the_d10s(party):
    party.attack("Juno", "Scarab").choose("spend").tap("Counter it")
    assert party.outputs["sides"] == "10"
    assert [party.sheet(name).possibilities for name in ("Juno", "Scarab")] == [9, 5]


def test_it_is_too_late_after_a_die(party):
    assert not party.attack("Juno").throw(4).offers("Spend a Possibility")


@pytest.mark.parametrize("difficulty", [5, 7])
def test_a_bad_bet_does_not_stand_out_as_a_good_one_does(party, difficulty):
    assert party.attack("Juno").choices["spend"].name in party.elements("spend")
    assert party.type(difficulty=difficulty).can_choose("spend") and not party.elements("spend")


def test_the_torg_die_disconnects(party):
    party.go_to("Living Land").attack("Juno").throw(5, 5, 5, 1, 2, 3, 4)
    assert party.next_die == 20
    assert party.throw(1).outputs["success"] == "no"
    assert "disconnected" in party.type(tool="").insist("Spend a Possibility").alert


def test_the_target_defends_and_then_takes_the_blow(party):
    party.attack("Juno", "Scarab").throw(5, 5, 5, 1, 2, 3, 4).tap("Defend against it")
    party.throw(9, 9, 1, 2, 3)
    assert party.outputs["through"] == "3x5"
    party.tap("Blow to Doctor").type(shock=4, killing=1).tap("Buy it off")
    assert (party.sheet("Scarab").state, party.sheet("Scarab").possibilities) == (
        "1 killing",
        5,
    )
    assert party.open("#pool").screen.values["against"] == ""


def test_a_group_rolls_in_one_step(party):
    party.attack("group:Thug", "Juno").press("roll")
    assert [e.subject.name for e in party.entries(PoolRolled)] == ["Thug 1", "Thug 2", "Thug 3"]


def test_typed_faces_are_the_whole_pool_when_no_size_is_given(player):
    assert player.open("#pool").throw(3).app.refusal.field == "size"
    assert player.type(die="3 3 8").press("typed-faces").outputs["sets"] == "2x3"


def test_both_sides_of_a_contest_and_its_link_give_one_verdict(party):
    party.attack("Juno", "Scarab", actions=2).throw(4, 4, 5, 5, 1, 2).tap("Defend").throw(
        8, 8, 1, 2, 3
    )
    link = party.press("copy-link").host.clipboard
    assert ("their-actions=2" in link, party.outputs["through"]) == (True, "2x4")
    assert party.type(who=party.id("Juno")).outputs["through"] == "2x4"
    assert party.open(link).outputs["through"] == "2x4"


def test_choosing_who_defends_an_attack_with_no_target(party):
    party.attack("Juno").throw(5, 5, 5, 1, 2, 3, 4).tap("Defend against it").type(
        who=party.id("Scarab")
    )
    assert (party.screen.values["skill"], party.screen.values["tool"]) == ("dodge/escape", "")
    assert party.throw(9, 9, 1, 2, 3).offers("Blow to Doctor Scarab")


def test_a_mobs_hits_are_counted_and_each_has_its_buttons(party):
    party.host.faces += [7, 7, 1, 2, 9, 6, 6, 6, 1, 9, 1, 2, 3, 4, 9]
    party.attack("group:Thug", "Juno", "Wrenna", "Tall").press("roll")
    assert party.numbers("headline good") == [2, 3]
    names = ("Blow to Juno", "Juno Harrow defends", "Blow to Wrenna", "Blow to Tall")
    assert [party.offers(name) for name in names] == [True, True, True, False]


def test_a_disconnected_hero_is_never_shown_as_connected(party):
    party.edit("Juno", disconnected="yes").attack("Juno", skill="Sense")
    assert (
        "disconnected" not in party.outputs and "disconnected" in party.elements("facts")[0].lower()
    )


def test_a_scratch_is_played_on_through_a_defence_to_its_blow(player):
    player.open("#pool?dice=4,4,5,5,1,2&actions=2&size=7").choose("defend::")
    assert player.type(die="8 8 1").press("typed-faces").outputs["through"] == "2x4"
    assert (player.choose("deal::").screen.view, player.store.batches) == ("pool-buyoff", [])


def test_sets_alone_lead_to_a_worked_out_blow_that_can_be_overruled(party):
    party.attack("Juno", "Scarab").type(real_sets="4x8").press("typed-sets").tap("Blow to Doctor")
    assert [party.screen.values[name] for name in ("shock", "killing", "width")] == ["4", "2", "4"]
    assert party.type(armour=0).screen.values["killing"] == "3"
    assert party.type(shock=1).screen.values["width"] == ""
    assert party.choose("take-all").sheet("Scarab").damage == (1, 3)


def test_a_formula_is_typed_on_the_sheet_and_shown(party):
    party.open(f"#edit?who={party.id('Tall')}").type(tool="club", damage="w+2 shock").press(
        "save-tool"
    )
    assert "W+2 shock" in party.text
    assert party.type(tool="axe", damage="W+1").press("save-tool").app.refusal.field == "damage"


def test_a_ten_can_be_typed_as_0(player):
    assert player.open("#pool?dice=0,10,3").outputs["sets"] == "2x10"
    assert (
        player.open("#pool").type(size=3, die="0,0,3").press("typed-faces").outputs["sets"]
        == "2x10"
    )
    assert player.open("#roll").type(value=9, dn=9, die="0").press("typed-faces").alerts
