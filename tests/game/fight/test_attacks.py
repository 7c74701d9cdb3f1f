"""Options, cards, mobs and tasks. Juno shoots at 14 for 15; Scarab dodges at 12, Toughness 12."""

import pytest

from stormtable.game.campaign import world
from stormtable.game.cards import hands
from stormtable.game.cards.named_cards import AwardGlory, FoilBlow, PlayOnRoll
from stormtable.game.characters import roster, sheet
from stormtable.game.characters.character import Hand
from stormtable.game.events.fight import MobAttacked
from stormtable.game.events.tasks import TaskProblemMet
from stormtable.game.fight import tasks
from stormtable.game.fight.state import TaskStep
from stormtable.game.systems.d20.action import SideAction
from stormtable.game.systems.d20.house_options import SetOption
from stormtable.game.systems.d20.rolling import ClearDice, Deal, EndAction, SpendOnDie, ThrowD20
from stormtable.game.systems.d20.turn_taking import Pass, TakeAim, TakeTurn, Target, TryTask
from stormtable.rules.d20.options import Edge, toggled
from tests.game.fight.support import Melee
from tests.game.support import IBIS, JUNO, RAIN, SCARAB, THUG_1, THUG_2, THUGS, WRENNA, ids, plan


def points(fight, actor):
    """Of the attack, and of its damage."""
    roll = fight.roll(actor)
    return roll.outcome.results[0].points, roll.hits[0].points


# A 19 is a bonus of +6: 8 points to hit, and 9 of damage.
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ((), (8, 9)),
        (("medium",), (5, 6)),
        (("long",), (3, 4)),
        (("aim",), (11, 9)),
        (("vital-1",), (6, 10)),
        (("vital-4",), (0, 13)),
        (("all-out",), (11, 10)),
        (("sweep",), (13, 4)),
        (("blindside",), (11, 12)),
        (("partial-surprise",), (10, 11)),
        (("complete-surprise", "long"), (7, 8)),
    ],
)
def test_an_option_adds_to_the_attack_and_its_damage(options, expected):
    fight = Melee().play(plan(JUNO, options=options)).attack(JUNO, SCARAB, 19)
    assert points(fight, JUNO) == expected
    assert fight.play(Deal(JUNO)).roll(JUNO).plan.options == ()


def test_options_of_one_kind_exclude_each_other():
    assert toggled(("medium", "sweep"), "long") == ("sweep", "long")


def test_a_table_can_have_its_own_numbers_for_an_option():
    fight = Melee(SetOption("long", Edge(-1, 0))).play(plan(JUNO, options=("long",)))
    assert points(fight.attack(JUNO, SCARAB, 19), JUNO) == (7, 9)


def test_aim_takes_a_round_and_lasts_for_one_attack():
    fight = Melee().play(TakeAim(JUNO))
    assert JUNO not in fight.order()
    assert points(fight.card().attack(JUNO, SCARAB, 19), JUNO) == (11, 9)
    assert points(fight.play(Deal(JUNO)).card().attack(JUNO, SCARAB, 19), JUNO) == (8, 9)


def test_one_who_goes_all_out_is_easier_to_hit_and_hurt_for_that_round():
    fight = Melee().play(plan(SCARAB, options=("all-out",))).attack(SCARAB, RAIN, 2)
    assert points(fight.attack(JUNO, SCARAB, 19), JUNO) == (11, 12)
    fight.play(ClearDice(JUNO)).card()
    assert points(fight.attack(JUNO, SCARAB, 19), JUNO) == (8, 9)


def test_the_gamemaster_can_pick_the_defence():
    fight = Melee().play(plan(JUNO, against="maneuver")).attack(JUNO, SCARAB, 19)
    assert fight.roll(JUNO).outcome.results[0].dn == 10  # His bare DEX.


def test_several_actions_each_have_their_skill_and_target():
    fight = Melee().play(plan(JUNO, also=(SideAction("trick", "", THUG_1),)))
    roll = fight.attack(JUNO, SCARAB, 19).roll(JUNO)
    # 14 + 6 against 12 + 2, and a trick of 12 + 6 against a PER of 8 + 4.
    assert [(each.total, each.dn) for each in roll.outcome.results] == [(20, 14), (18, 12)]
    assert [(hit.points, bool(hit.blow)) for hit in roll.hits] == [(9, True), (6, False)]


@pytest.mark.parametrize(
    ("card", "who", "expected"),
    [
        ("Adrenalin", JUNO, (11, 9)),
        ("Action", JUNO, (11, 12)),
        ("Supporter", RAIN, (11, 12)),
        ("Coup de Grace", JUNO, (8, 12)),
    ],
)
def test_a_card_applies_leaves_the_hand_and_comes_back_with_cleared_dice(card, who, expected):
    fight = Melee(world.TrackHands(True), hands.Refill(who)).attack(JUNO, SCARAB, 19)
    assert points(fight.play(PlayOnRoll(JUNO, card, who)), JUNO) == expected
    assert (fight[who].hand, fight.play(ClearDice(JUNO))[who].hand) == (Hand(3), Hand(4))


def test_a_card_that_does_not_fit_is_refused():
    fight = Melee().attack(JUNO, SCARAB, 19)
    fight.refuses(PlayOnRoll(JUNO, "Presence", JUNO), "CHA or SPI")
    fight.refuses(PlayOnRoll(JUNO, "Supporter", JUNO), "another")
    fight.refuses(PlayOnRoll(JUNO, "Second Chance", JUNO), "has failed")
    fight.refuses(PlayOnRoll(JUNO, "Glory", JUNO), "reach 60")
    fight.play(world.TrackHands(True)).refuses(PlayOnRoll(JUNO, "Action", JUNO), "holds no")


def test_a_second_chance_rolls_afresh_and_what_was_spent_stays_spent():
    fight = Melee().play(plan(JUNO, modifier=-9)).attack(JUNO, SCARAB, 2)
    fight.play(SpendOnDie(JUNO), ThrowD20(JUNO, (3,)), PlayOnRoll(JUNO, "Second Chance", JUNO))
    fight.play(ThrowD20(JUNO, (19,)))
    assert (fight.roll(JUNO).reading.die_total, fight.points(JUNO)) == (19, [9])
    assert fight.game.combatants[JUNO].acted == 1


def test_opponent_fails_stops_a_hit_before_or_after_it_is_dealt():
    fight = Melee().attack(SCARAB, JUNO, 19).play(PlayOnRoll(SCARAB, "Opponent Fails", JUNO))
    fight.refuses(Deal(SCARAB), "no hit")
    fight.attack(THUG_1, JUNO, 19).play(Deal(THUG_1), FoilBlow(1))
    assert (fight.game.blows, fight[JUNO].state) == ((), "unhurt")


def test_a_glory_is_worth_three_to_every_hero_once():
    fight = Melee().attack(JUNO, SCARAB, 20, 20, 10, 11).play(PlayOnRoll(JUNO, "Glory", JUNO))
    fight.refuses(PlayOnRoll(JUNO, "Glory", JUNO), "once").play(AwardGlory())
    assert fight.points(JUNO, WRENNA, SCARAB) == [13, 13, 6]
    fight.refuses(AwardGlory(), "No Glory")


def mob_summary(fight):
    (summary,) = fight.events(MobAttacked)
    return summary.mob.name, ids(summary.hit), summary.attackers


def test_a_mob_spreads_over_the_heroes_and_ends_with_a_summary():
    fight = Melee(first="foes").play(Pass(SCARAB), ThrowD20(THUGS, (19, 2, 15)))
    assert [blow.owner for blow in fight.game.blows] == [JUNO, WRENNA]
    assert mob_summary(fight) == ("Every Thug", [JUNO, WRENNA], 3)
    assert fight.turn == IBIS


def test_a_member_who_has_acted_alone_does_not_attack_again_with_the_mob():
    fight = Melee().attack(THUG_2, JUNO, 2).play(TakeTurn(THUGS), ThrowD20(THUGS, (2, 2)))
    assert mob_summary(fight) == ("Every Thug", [], 2)


def test_a_member_who_is_down_stands_up_for_his_go():
    fight = Melee().play(sheet.SetMark(THUG_1, "knocked_down", True), ThrowD20(THUGS, (2, 2)))
    assert (fight[THUG_1].state, THUGS in fight.order()) == ("unhurt", False)


def test_many_on_one_is_the_rules_own_example():
    """Six at 10 roll 15 against 12: a total of 16, four hit, and the damage rises by 2 + 3."""
    fight = Melee(roster.AddFoes("Trooper", "ord", 6, (10, 9, 14)))
    mob = "group:Trooper"
    fight.play(plan(mob, together=True), Target(mob, SCARAB))
    roll = fight.roll(mob)
    roll = roll._replace(dice=roll.dice._replace(first=(15,)))
    assert (roll.outcome.results[0].total, roll.hits[0].hitters) == (16, 4)
    assert roll.hits[0].points == 14 + 2 + 3 - 12
    fight.play(ThrowD20(mob, (15,)))
    assert (len(fight.game.blows), mob in fight.order()) == (1, False)
    assert mob_summary(fight) == ("Every Trooper", [SCARAB] * 4, 6)


def test_many_on_one_needs_values_within_one():
    fight = Melee().play(sheet.SetScore(THUG_1, "DEX", 10), plan(THUGS, together=True))
    fight.refuses(ThrowD20(THUGS, (15,)), "more than 1 apart")


BOMB = tasks.SetTask("Bomb", (TaskStep("find", 10), TaskStep("trick", 10), TaskStep("find", 12)))


def tried(fight, face, *how):
    fight.play(TryTask(JUNO, *how), ThrowD20(JUNO, (face,)))
    dns = [each.dn for each in fight.roll(JUNO).outcome.results]
    return dns, fight.play(EndAction(JUNO)).game.fight.task[2:5]


def test_a_step_can_be_tried_only_while_its_letter_shows():
    fight = Melee().play(BOMB).card(steps="BC").refuses(TryTask(JUNO), "does not show step A")
    assert tried(fight.card(steps="AC").refuses(TryTask(JUNO, 2), "so many"), 2) == (
        [10],
        (0, 0, False),
    )
    assert tried(fight.card(steps="A"), 11) == ([10], (1, 0, False))
    assert tried(fight.card(steps="BC"), 15, 2) == ([12, 16], (2, 0, False))  # 14 and 15.
    assert fight.roll(JUNO).plan.skill == "fire combat"


def test_a_last_ditch_effort_tries_all_that_is_left_at_four_more():
    assert tried(Melee().play(BOMB).card(), 19, 1, True) == ([16, 18, 22], (2, 0, False))


@pytest.mark.parametrize(
    ("problem", "face", "after"),
    [
        ("possible setback", 2, (0, 0, False)),
        ("complication", 2, (1, 1, False)),
        ("critical problem", 2, (1, 0, True)),
        ("critical problem", 15, (1, 0, False)),
    ],
)
def test_a_problem_strikes_on_a_failure(problem, face, after):
    fight = Melee().play(BOMB).card(steps="A")
    tried(fight, 11)
    assert tried(fight.card(problem=problem), face)[1] == after
    fight.card(steps="B")
    if after[2]:
        fight.refuses(TryTask(JUNO), "another skill")
        fight.play(BOMB._replace(steps=(BOMB.steps[0], TaskStep("dodge", 10))))
    if after[0]:
        assert tried(fight, 15)[0] == [10 + after[1]]


def test_a_setback_before_the_first_step_costs_nothing():
    fight = Melee().play(BOMB).card(problem="possible setback")
    assert tried(fight, 2)[1] == (0, 0, False)
    assert not fight.events(TaskProblemMet)[0].had_progress
