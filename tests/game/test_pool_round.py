"""A Torglike round, as lists of commands.

| Who | Sense | Body + armour | Attack | Dodge |
|---|---|---|---|---|
| Juno | 3 | 2 + 2 | 7 dice: W shock, W-1 killing | 6 |
| Rain | 3 | 5 | 8 dice: W+1 shock, W-2 killing | 3 |
| Scarab | 3 | 3 + 1 | 6 dice: W shock, W killing | 5 |
| Thugs | 2 | 3 | 4 dice: W shock, W-2 killing | 4 |
"""

import pytest

from stormtable import menus
from stormtable.formats.saves import records
from stormtable.game.campaign.world import SetRuling
from stormtable.game.characters.roster import RemoveCharacter
from stormtable.game.characters.sheet import SetMark
from stormtable.game.core.commands import Redo, Undo
from stormtable.game.core.viewer import player_of
from stormtable.game.events.parts import Deed
from stormtable.game.events.rolls import AttackStopped, Declared, SetMissed, SetsLost, Staggered
from stormtable.game.events.story import RoundBegan
from stormtable.game.fight import spotlight
from stormtable.game.fight.figures import figures_of
from stormtable.game.fight.lifecycle import EndFight, ResetFight, StartFight
from stormtable.game.fight.rounds import TurnCard
from stormtable.game.systems.pool.buyoff import TakePoolBlow
from stormtable.game.systems.pool.rolling import CounterPool
from stormtable.game.systems.pool.round import order
from stormtable.game.systems.pool.round.declaring import Declare, GoTo, PassTheRest, intent_of
from stormtable.game.systems.pool.round.resolving import KeepForDefence, Redirect, Resolve
from stormtable.game.systems.pool.round.rolling import (
    EnterFaces,
    EnterSets,
    GiveUpRoll,
    PayForD6s,
    RollDeclared,
    roll_of,
)
from stormtable.game.systems.pool.round.state import Intent
from stormtable.rules.pool.sets import read_sets
from tests.game.cards.support import dealt, give, names
from tests.game.support import THUGS, Fight, Torglike, move_for_row

JUNO, WRENNA, RAIN, SCARAB = Torglike.JUNO, Torglike.WRENNA, Torglike.RAIN, Torglike.SCARAB
THUG_1, THUG_2, THUG_3 = Torglike.THUG_1, Torglike.THUG_2, Torglike.THUG_3
ARMS = {
    JUNO: ("weaponskill", "service pistol"),
    RAIN: ("brawling", "thorn spear"),
    SCARAB: ("weaponskill", "sun ray"),
}
TAKE, BUY_SHOCK, BUY_KILLING = TakePoolBlow(1), TakePoolBlow(1, 0), TakePoolBlow(1, 1)


@pytest.fixture
def fight():
    fight = Fight("pool")
    return fight.play(StartFight(tuple(fight.game.characters)))


def attacks(who, *targets, defends=False):
    return Declare(who, Intent(*ARMS.get(who, ("weaponskill", "")), targets, len(targets), defends))


def dodges(who):
    return Declare(who, Intent(actions=0, defends=True))


def rolls(who, text):
    return EnterSets(who, read_sets(text))


def queue(fight):
    return [(each.who, str(each.set)) for each in order.attempts(fight.game)]


def dice(fight, who):
    return roll_of(fight.game, who).setup.dice_count


def test_the_lowest_sense_declares_first_and_anyone_may_go_next(fight):
    assert order.turn(fight.game) == ("declare", THUGS)
    fight.play(GoTo("declare", RAIN))
    fight.play(move_for_row(fight.game, SCARAB))
    (declared,) = fight.events(Declared, RAIN)
    assert declared.deed == Deed("brawling", "thorn spear", (fight.game.mention(SCARAB),))
    assert order.turn(fight.game) == ("declare", THUGS)
    assert order.turn(fight.play(PassTheRest()).game) == ("roll", RAIN)
    assert order.turn(fight.play(rolls(RAIN, "none")).game) is None


def test_one_with_no_attack_skill_still_has_their_weapon_ready(fight):
    assert intent_of(fight.game, WRENNA)[:2] == ("weaponskill", "ember charm")


def test_sets_resolve_widest_first_and_then_highest(fight):
    fight.play(attacks(JUNO, THUG_1), attacks(RAIN, THUG_2), attacks(SCARAB, WRENNA))
    fight.play(rolls(JUNO, "2x4"), rolls(RAIN, "3x1"), rolls(SCARAB, "2x10"))
    assert queue(fight) == [(RAIN, "3x1"), (SCARAB, "2x10"), (JUNO, "2x4")]
    fight.refuses(Resolve(JUNO), "not the next").play(Resolve(RAIN), Resolve(SCARAB))
    assert fight[THUG_2].damage == (4, 1)
    fight.refuses(Resolve(JUNO), "blow to take")


@pytest.mark.parametrize(
    ("defence", "damage"),
    [("3x5", (0, 0)), ("4x6", (0, 0)), ("3x4", (3, 2)), ("2x10", (3, 2)), ("none", (3, 2))],
)
def test_a_defence_must_be_as_wide_and_as_high(fight, defence, damage):
    fight.play(attacks(JUNO, THUG_1), dodges(THUG_1), rolls(JUNO, "3x5"), rolls(THUG_1, defence))
    assert fight.play(Resolve(JUNO))[THUG_1].damage == damage


def test_a_defending_set_stops_one_attack(fight):
    fight.play(attacks(THUGS, RAIN), dodges(RAIN), rolls(RAIN, "2x9"))
    fight.play(rolls(THUG_1, "2x8"), rolls(THUG_2, "2x7"), Resolve(THUG_1), Resolve(THUG_2), TAKE)
    (stopped,) = fight.events(AttackStopped, RAIN)
    assert (stopped.set, stopped.attacker.id, stopped.defence) == ((2, 8), THUG_1, (2, 9))
    assert fight[RAIN].damage == (2, 0)


def test_a_spare_set_goes_past_a_defence_at_its_own_speed(fight):
    fight.play(attacks(JUNO, SCARAB), dodges(SCARAB), rolls(JUNO, "3x2 2x9"), rolls(SCARAB, "3x5"))
    assert queue(fight) == [(JUNO, "2x9")]
    assert queue(fight.play(Resolve(JUNO))) == []


def test_armour_comes_before_the_buy_off(fight):
    fight.play(attacks(JUNO, SCARAB), rolls(JUNO, "3x8"), Resolve(JUNO), BUY_KILLING)
    assert (fight[SCARAB].damage, fight.points(SCARAB)) == ((3, 0), [5])


def test_several_actions_cost_a_die_each_from_the_smaller_pool(fight):
    fight.play(attacks(JUNO, THUG_1, THUG_2), attacks(RAIN, SCARAB, defends=True))
    assert (dice(fight, JUNO), dice(fight, RAIN)) == (7 - 1, 3 - 1)
    fight.refuses(attacks(RAIN, SCARAB, SCARAB, SCARAB, defends=True), "leave none")
    fight.play(rolls(JUNO, "2x9 3x2"), Resolve(JUNO), Resolve(JUNO))
    assert (fight[THUG_1].damage, fight[THUG_2].damage) == ((3, 2), (2, 1))


def test_one_who_also_defends_may_keep_the_better_set_for_it(fight):
    fight.play(attacks(JUNO, THUG_1, defends=True), attacks(SCARAB, JUNO))
    fight.play(rolls(JUNO, "3x9 2x3"), rolls(SCARAB, "3x4"), KeepForDefence(JUNO))
    fight.play(Resolve(SCARAB), Resolve(JUNO))
    assert (fight[JUNO].damage, fight[THUG_1].damage) == ((0, 0), (2, 1))


@pytest.mark.parametrize(
    ("ruling", "rolled", "taken", "left"),
    [
        ("yes", "3x2", TAKE, ["2x2"]),
        ("yes", "2x2", TAKE, []),
        ("yes", "3x6", TAKE, ["3x6"]),
        ("no", "3x2", TAKE, ["3x2"]),
    ],
)
def test_damage_costs_a_slower_set_a_die(fight, ruling, rolled, taken, left):
    fight.play(SetRuling("pool-stagger", ruling), attacks(THUG_1, RAIN), attacks(RAIN, SCARAB))
    fight.play(rolls(THUG_1, "3x6"), rolls(RAIN, rolled), Resolve(THUG_1), taken)
    assert queue(fight) == [(RAIN, each) for each in left]


def test_a_blow_that_is_bought_off_whole_staggers_nobody(fight):
    fight.play(SetRuling("pool-stagger", "yes"))
    fight.play(attacks(THUG_1, RAIN), attacks(RAIN, SCARAB), rolls(THUG_1, "2x6"))
    fight.play(rolls(RAIN, "2x2"), Resolve(THUG_1), BUY_SHOCK)
    assert queue(fight) == [(RAIN, "2x2")]


def test_a_slower_defence_is_staggered_too(fight):
    fight.play(SetRuling("pool-stagger", "yes"), attacks(THUGS, RAIN), dodges(RAIN))
    fight.play(rolls(RAIN, "2x9"), rolls(THUG_1, "3x2"))
    assert fight.play(Resolve(THUG_1), TAKE).events(Staggered, RAIN) == [Staggered((2, 9), None)]


@pytest.mark.parametrize(("theirs", "left"), [("3x4", []), ("3x5", [(THUG_1, "3x5")])])
def test_one_who_is_put_out_lands_only_a_set_of_the_same_moment(fight, theirs, left):
    fight.play(SetRuling("pool-stagger", "no"), attacks(JUNO, THUG_1), attacks(THUG_1, RAIN))
    fight.play(rolls(JUNO, "3x5"), rolls(THUG_1, theirs), Resolve(JUNO))
    assert queue(fight) == left
    assert fight.events(SetsLost, THUG_1) == ([] if left else [SetsLost(((3, 4),), "out")])


def test_three_killing_puts_out_of_action(fight):
    fight.play(attacks(SCARAB, RAIN), rolls(SCARAB, "3x3"), Resolve(SCARAB), TAKE)
    assert (fight[RAIN].standing, fight[RAIN].state) == (False, "out of action, 3 shock, 3 killing")
    assert RAIN not in order.to_declare(fight.play(TurnCard()).game)


def test_a_set_whose_target_has_fallen_may_turn_on_another(fight):
    fight.play(attacks(JUNO, THUG_1), attacks(RAIN, THUG_1), rolls(JUNO, "3x5"), rolls(RAIN, "2x2"))
    fight.play(Resolve(JUNO), Redirect(RAIN, THUG_2), Resolve(RAIN))
    assert (fight[THUG_1].damage, fight[THUG_2].damage) == ((3, 2), (3, 0))


def test_the_knocked_down_roll_a_die_fewer_and_attackers_one_more(fight):
    fight.play(attacks(JUNO, SCARAB), attacks(SCARAB, JUNO), SetMark(JUNO, "knocked_down", True))
    assert (dice(fight, JUNO), dice(fight, SCARAB)) == (7 - 1, 6 + 1)
    assert fight.play(TurnCard())[JUNO].health.knocked_down


def test_a_mob_shares_its_targets_and_the_app_rolls_for_each(fight):
    fight.play(Declare(THUGS, Intent("weaponskill", "", (JUNO, RAIN))))
    faces = (1, 1, 2, 3, 20), (4, 4, 4, 5, 20), (6, 7, 8, 9, 20)
    fight.play(RollDeclared((THUG_1, THUG_2, THUG_3)), dice=sum(faces, ()))
    found = [(each.who, str(each.set), each.target) for each in order.attempts(fight.game)]
    assert found == [(THUG_2, "3x4", RAIN), (THUG_1, "2x1", JUNO)]


def test_a_possibility_and_its_counter_come_before_the_dice(fight):
    fight.play(attacks(JUNO, SCARAB), PayForD6s(JUNO)).refuses(rolls(JUNO, "2x8"), "d6 has no 8")
    fight.play(CounterPool(JUNO, SCARAB), rolls(JUNO, "2x8"))
    assert fight.points(JUNO, SCARAB) == [9, 5]


@pytest.mark.parametrize(
    "move", [TurnCard(), EndFight(), GiveUpRoll(JUNO), dodges(JUNO), ResetFight()], ids=repr
)
def test_what_was_paid_for_dice_that_never_fell_is_given_back(fight, move):
    fight.play(attacks(JUNO, SCARAB), PayForD6s(JUNO), move)
    assert fight.points(JUNO) == [10]


def test_a_set_that_never_resolves_is_told_of(fight):
    fight.play(attacks(JUNO, SCARAB), PayForD6s(JUNO), rolls(JUNO, "4x6"), TurnCard())
    assert fight.events()[-2:] == [SetsLost(((4, 6),), "time"), RoundBegan(2)]
    assert order.turn(fight.game) == ("declare", THUGS)


def test_those_left_behind_go_after_what_was_resolved_early(fight):
    fight.play(attacks(JUNO, THUG_1), attacks(RAIN, THUG_2), GoTo("roll"), rolls(JUNO, "2x2"))
    fight.play(GoTo("resolve"), Resolve(JUNO))
    assert order.turn(fight.game) == ("roll", RAIN)
    assert order.turn(fight.play(rolls(RAIN, "none")).game) == ("declare", THUGS)


def test_a_target_who_leaves_the_table_stops_nothing(fight):
    fight.play(attacks(JUNO, THUG_1), RemoveCharacter(THUG_1), rolls(JUNO, "2x2"), Resolve(JUNO))
    assert fight.events(who=JUNO)[-1] == SetMissed((2, 2), target=None)


def test_a_reload_and_an_undo_at_every_step_of_a_round(fight):
    moves = [
        *(attacks(THUGS, RAIN), attacks(JUNO, SCARAB, defends=True), attacks(RAIN, THUG_1)),
        *(dodges(SCARAB), PassTheRest(), rolls(THUG_1, "2x1"), rolls(THUG_2, "2x9")),
        *(GiveUpRoll(THUG_3), PayForD6s(JUNO), CounterPool(JUNO, SCARAB), rolls(JUNO, "3x8 2x2")),
        EnterFaces(RAIN, (3, 3, 3, 1, 2, 4, 5, 6)),
        *(rolls(SCARAB, "2x5"), Resolve(JUNO), BUY_KILLING, Resolve(RAIN), Resolve(THUG_2), TAKE),
        TurnCard(),
    ]
    for move in moves:
        before, after = fight.game, fight.play(move).game
        fight.journal = records.load(records.all_records(fight.journal))
        assert fight.game == after
        assert fight.play(Undo()).game == before
        assert fight.play(Redo()).game == after
    assert [fight[who].damage for who in (SCARAB, THUG_1, RAIN)] == [(3, 0), (4, 1), (2, 0)]


def test_the_spotlight_is_on_the_attack_that_is_resolved_next(fight):
    fight.play(attacks(JUNO, SCARAB), PassTheRest(), rolls(JUNO, "3x9"))
    assert spotlight.of(fight.game) == ((JUNO,), (SCARAB,), "resolve")


def test_an_ords_row_has_no_possibilities(fight):
    shown = {each.id: each.possibilities for each in figures_of(fight.game, for_players=False)}
    assert (shown[JUNO], shown[THUG_1]) == (10, None)


def test_one_who_passed_and_then_declares_has_not_acted(fight):
    assert fight.play(Declare(JUNO, Intent(actions=0))).game.combatants[JUNO].acted == 1
    assert fight.play(attacks(JUNO, SCARAB)).game.combatants[JUNO].acted == 0


def test_giving_up_a_roll_uses_the_action(fight):
    fight.play(attacks(JUNO, SCARAB), attacks(RAIN, SCARAB), GiveUpRoll(JUNO))
    fight.refuses(attacks(JUNO, THUG_1), "has not rolled")


def test_the_sets_to_come_are_listed_from_the_widest_down(fight):
    fight.play(attacks(JUNO, THUG_1), attacks(RAIN, THUG_2), attacks(SCARAB, WRENNA))
    fight.play(rolls(JUNO, "2x9"), rolls(RAIN, "4x2"), rolls(SCARAB, "3x5"))
    assert order.sets_to_come(fight.game) == [((3, 5), SCARAB), ((2, 9), JUNO)]


def test_opponent_fails_spares_a_hero_the_blow_that_waits(fight):
    give(dealt(fight), RAIN, "pool", "Opponent Fails")
    fight.play(attacks(SCARAB, RAIN), rolls(SCARAB, "3x9"), GoTo("resolve"), Resolve(SCARAB))
    fight.play(menus.menu(fight.game, RAIN, player_of(RAIN)).find("card:Opponent Fails").move)
    assert (fight.game.pool_blows, fight[RAIN].damage) == ((), (0, 0))
    assert (names(fight, RAIN, "pool"), fight.points(RAIN)) == ([], [10])
