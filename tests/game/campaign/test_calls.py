"""Calls for rolls. Juno has find 13; the others roll PER unskilled: Wrenna 11, Ibis 9, Rain 8."""

import pytest

from stormtable import menus
from stormtable.game.campaign import calls, world
from stormtable.game.campaign.calls import CallForRoll, CallInSecret, CloseCall, RollForThem
from stormtable.game.campaign.open_call import is_answering
from stormtable.game.characters.roster import RemoveCharacter
from stormtable.game.characters.sheet import SetMark
from stormtable.game.core.viewer import player_of
from stormtable.game.fight import turns
from stormtable.game.systems.d20.rolling import ClearDice, EndAction, SpendOnDie, ThrowD20
from stormtable.game.systems.d20.setup import plan_of
from stormtable.game.systems.pool.rolling import SpendOnPool, ThrowSets
from stormtable.game.systems.readying import ReadyRoll
from stormtable.menus import call as call_menu
from stormtable.rules.pool.sets import Set
from tests.game.campaign.support import Evening
from tests.game.support import IBIS, JUNO, RAIN, WRENNA, Torglike


@pytest.fixture
def table():
    return Evening().start("The toll house")


def results(table):
    return [
        (who, each.score, each.has_succeeded) for who, each in calls.verdicts(table.game).items()
    ]


def test_the_results_come_best_first_and_unskilled_heroes_need_two_more(table):
    table.play(CallForRoll("find", 12), ThrowD20(JUNO, (9,)))
    table.play(RollForThem((IBIS, WRENNA, RAIN)), dice=(19, 15, 2))
    assert results(table) == [
        (IBIS, "15", True),
        (JUNO, "12", True),
        (WRENNA, "13", False),
        (RAIN, "-2", False),
    ]


def test_a_spend_changes_the_result_until_the_action_is_ended(table):
    table.play(CallForRoll("find", 12, (JUNO,))).play_as(JUNO, ThrowD20(JUNO, (5,)))
    assert results(table) == [(JUNO, "8", False)]
    table.play_as(JUNO, SpendOnDie(JUNO))
    assert table.game.call.waiting == [JUNO]
    table.play_as(JUNO, ThrowD20(JUNO, (12,)), EndAction(JUNO))
    assert plan_of(table.game, JUNO).skill == ""
    table.play_as(JUNO, ReadyRoll(JUNO, "find"), ThrowD20(JUNO, (19,)))
    assert results(table) == [(JUNO, "17", True)] and table.points(JUNO) == [9]
    assert table.game.unasked[JUNO].roll.result.total == 19


def test_cleared_dice_leave_the_hero_waiting(table):
    table.play(CallForRoll("find", 12, (JUNO,)), ThrowD20(JUNO, (5,)), ClearDice(JUNO))
    assert table.game.call.waiting == [JUNO] and is_answering(table.game, JUNO)


def test_closing_the_call_gives_back_a_possibility_whose_die_never_fell(table):
    table.play(CallForRoll("find", 12, is_dn_shown=True), ThrowD20(JUNO, (5,)), SpendOnDie(JUNO))
    assert table.play(CloseCall()).points(JUNO) == [10]
    assert plan_of(table.game, JUNO).dn is None


@pytest.mark.parametrize("is_shown", [False, True])
def test_only_a_dn_that_is_shown_reaches_the_heros_menu_or_the_log(table, is_shown):
    table.play(CallForRoll("find", 37, is_dn_shown=is_shown), ThrowD20(JUNO, (11,)))
    prompt = menus.menu(table.game, JUNO, player_of(JUNO)).prompt
    assert ("37" in prompt.working) == ("37" in table.public_log) == is_shown


def test_each_hero_rolls_the_best_of_several_skills(table):
    answers = table.play(CallForRoll("find or faith", 9)).game.call.answers
    assert (answers[JUNO].skill, answers[RAIN].skill) == ("find", "faith")
    table.refuses(CallForRoll("basket weaving", 9), "Nobody can roll")


def test_a_secret_roll_changes_nothing_that_a_player_could_see(table):
    before, told = table.game, table.public_log
    table.play(CallInSecret("find", 12), calls.EnterInSecret(JUNO, (10,)))
    assert JUNO in table.game.call.waiting
    table.play(calls.EnterInSecret(JUNO, (5,))).play(calls.RollInSecret((RAIN,)), dice=(11,))
    assert results(table) == [(JUNO, "15", True), (RAIN, "8", False)]
    assert table.play(CloseCall()).game == before and table.public_log == told


def test_a_dn_can_be_given_after_the_dice(table):
    table.play(CallForRoll("find", None, (JUNO,)), ThrowD20(JUNO, (11,)))
    assert results(table) == [(JUNO, "13", None)]
    assert results(table.play(calls.SetCalledDn(14))) == [(JUNO, "13", False)]


def test_a_players_own_roll_waits_for_a_dn_even_after_they_end_it(table):
    table.play_as(JUNO, ReadyRoll(JUNO, "trick"), ThrowD20(JUNO, (15,)), EndAction(JUNO))
    unasked = table.play(calls.JudgeUnaskedRoll(JUNO, 11)).game.unasked[JUNO]
    assert (unasked.roll.skill, unasked.roll.result.total, unasked.dn) == ("trick", 14, 11)
    assert table.play(ThrowD20(IBIS, (3,))).game.unasked.keys() == {JUNO}


@pytest.mark.parametrize(
    ("skill", "person", "dn"),
    [
        ("charm", "warden aske", 12 + 3),
        ("persuasion", "tam", 8 - 3),
        ("trick", "warden aske", 11),
        ("intimidation", "warden aske", 9),
    ],
)
def test_attitude_counts_against_charm_and_persuasion_alone(table, skill, person, dn):
    game = table.play(CallForRoll(skill, None, (JUNO,), person=person)).game
    assert game.call.dn == dn and game.people[person].is_met


def test_a_table_can_change_what_an_attitude_is_worth(table):
    table.play(world.SetRuling("attitude-hostile", "6"))
    assert table.play(CallForRoll("charm", 10, person="warden aske")).game.call.dn == 16


def test_a_called_roll_in_a_fight_takes_no_action_and_no_turn(table):
    before = table.start("The bridge").game
    table.play(CallForRoll("find", 12)).play_as(JUNO, ThrowD20(JUNO, (5,)), SpendOnDie(JUNO))
    table.play(RollForThem(tuple(table.game.call.waiting)), dice=(3, 11, 3, 3))
    assert results(table)[0] == (JUNO, "15", True)
    game = table.play(CloseCall()).game
    assert (game.fight, game.combatants) == (before.fight, before.combatants)
    assert turns.whose_turn(game) == IBIS and plan_of(game, JUNO).skill == "fire combat"


def test_a_hero_who_leaves_the_table_leaves_the_call(table):
    table.play(CallForRoll("find", 12, (JUNO, RAIN)), RemoveCharacter(JUNO))
    assert table.game.call.waiting == [RAIN]


def test_in_torglike_a_set_must_reach_the_difficulty_and_the_wider_comes_first():
    juno, wrenna, rain = Torglike.JUNO, Torglike.WRENNA, Torglike.RAIN
    table = Evening("", "pool").play(CallForRoll("Sense", 4), SpendOnPool(juno))
    table.play(ThrowSets(juno, (Set(2, 6),)), ThrowSets(wrenna, (Set(3, 4),)))
    table.play(ThrowSets(rain, (Set(3, 3),)))
    assert results(table) == [(wrenna, "3x4", True), (juno, "2x6", True), (rain, "3x3", False)]
    assert table.play(CloseCall()).points(juno) == [9]


@pytest.mark.parametrize("calling", [CallForRoll, CallInSecret])
def test_a_hero_who_falls_after_the_call_does_not_hold_up_the_others(table, calling):
    table.play(calling("find", 9, (JUNO, RAIN)), SetMark(JUNO, "knocked_out", True))
    assert call_menu.answer_menu(table.game, JUNO).prompt.warning
    (for_the_rest, *_) = call_menu.call_options(table.game, ())
    assert table.play(for_the_rest.move, dice=(11,)).game.call.waiting == [JUNO]
