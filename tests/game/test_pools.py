"""Torglike as lists of commands. Juno rolls 7 dice, the Doctor dodges with 5, and a thug has 4."""

from itertools import combinations_with_replacement

import pytest

from stormtable.game.campaign.clock import NextRound
from stormtable.game.campaign.world import MoveTo
from stormtable.game.characters.roster import RemoveCharacter
from stormtable.game.characters.sheet import SetMark
from stormtable.game.core.state import Place
from stormtable.game.events.characters import Countered
from stormtable.game.events.rolls import BlowReassigned, HitNotDealt, PoolRolled, RollClosed
from stormtable.game.systems.pool import hits
from stormtable.game.systems.pool.action import Opposition
from stormtable.game.systems.pool.buyoff import PlanPoolBuyOff
from stormtable.game.systems.pool.contests import DealPool, Oppose
from stormtable.game.systems.pool.planning import ChoosePoolActor, TogglePoolTarget
from stormtable.game.systems.pool.rolling import (
    ClearPool,
    CounterPool,
    EndPool,
    RollPool,
    SpendOnPool,
    ThrowPool,
)
from stormtable.game.systems.pool.setup import plan_of, roll_of
from stormtable.rules.pool import roll as rules
from stormtable.rules.pool.sets import find_sets
from tests.game.support import THUGS, Fight, Torglike, ids, plan_pool

JUNO, WRENNA, RAIN, SCARAB, THUG = (
    getattr(Torglike, n) for n in ("JUNO", "WRENNA", "RAIN", "SCARAB", "THUG_1")
)
DODGE = hits.answer_key(Opposition(JUNO, SCARAB))


def throw(actor, *faces):
    return ThrowPool(actor, faces)


def blows(fight):
    return [(each.owner, each.cause.split()[0]) for each in fight.game.pool_blows]


@pytest.fixture
def fight():
    return Fight("pool")


@pytest.fixture
def hit(fight):
    return fight.play(TogglePoolTarget(JUNO, SCARAB), throw(JUNO, 5, 5, 5, 1, 2, 3, 4))


def test_of_two_actions_one_gets_past_one_defending_set(fight):
    fight.play(plan_pool(JUNO, targets=(SCARAB,), actions=2), throw(JUNO, 4, 4, 5, 5, 1, 2))
    fight.play(Oppose(JUNO, SCARAB, "defend"), throw(DODGE, 8, 8, 1, 2, 3))
    assert roll_of(fight.game, DODGE).reading.successes == 0
    assert blows(fight.play(DealPool(JUNO, SCARAB))) == [(SCARAB, "2x4")]


def test_a_set_below_the_difficulty_never_gets_through(fight):
    fight.play(plan_pool(JUNO, targets=(SCARAB,), difficulty=5), throw(JUNO, 3, 3, 3, 7, 7, 1, 2))
    fight.play(Oppose(JUNO, SCARAB, "defend"), throw(DODGE, 8, 8, 1, 2, 3))
    assert roll_of(fight.game, DODGE).reading.successes == 1
    assert roll_of(fight.play(plan_pool(JUNO, difficulty=3)).game, DODGE).reading.successes == 0
    assert blows(fight.play(plan_pool(JUNO, difficulty=5), DealPool(JUNO, SCARAB))) == []


@pytest.mark.parametrize(
    ("actions", "ours", "theirs"), [(1, 1, 1), (2, 1, 1), (2, 3, 1), (1, 2, 3)]
)
def test_a_contest_gives_one_answer_from_either_side(actions, ours, theirs):
    for attack in combinations_with_replacement((1, 2, 3), 5):
        for defence in combinations_with_replacement((1, 2, 3), 4):
            attacker = rules.Setup(None, actions, ours, contest="attack", against=defence)
            defender = rules.Setup(None, 1, theirs, contest="defend", against=attack)
            seen = rules.attack_through(
                attacker._replace(their_difficulty=theirs), find_sets(attack)
            )
            defender = defender._replace(their_actions=actions, their_difficulty=ours)
            assert seen == rules.attack_through(defender, find_sets(defence))


@pytest.mark.parametrize(
    "meanwhile",
    [
        [ChoosePoolActor(RAIN), SpendOnPool(RAIN), throw(RAIN, 1)],
        [throw(JUNO, 6, 6, 1), ClearPool(JUNO)],
        [throw(JUNO, 6, 6, 1, 2, 3, 4, 5), ClearPool(JUNO)],
        [TogglePoolTarget(JUNO, SCARAB)],
        [throw(JUNO, 6, 6), TogglePoolTarget(JUNO, SCARAB)],
        [throw(JUNO, 6, 6, 1, 2, 3, 4, 5), TogglePoolTarget(JUNO, SCARAB)],
        [plan_pool(JUNO, skill="Sense"), plan_pool(JUNO, actions=2, difficulty=3)],
        [
            TogglePoolTarget(RAIN, JUNO),
            throw(RAIN, 9, 9, 2, 3, 4, 5, 6, 7),
            Oppose(RAIN, JUNO, "defend"),
        ],
    ],
    ids=range(8),
)
def test_a_point_spent_for_d6s_stays_with_its_pool(fight, meanwhile):
    fight.play(SpendOnPool(JUNO), *meanwhile)
    assert (roll_of(fight.game, JUNO).dice.sides, fight.points(JUNO)) == (6, [9])
    fight.refuses(SpendOnPool(JUNO), "Only one")


def test_clearing_a_pool_with_no_faces_gives_the_points_back(fight):
    assert fight.play(CounterPool(JUNO, SCARAB)).points(JUNO, SCARAB) == [9, 5]
    assert fight.play(ClearPool(JUNO)).points(JUNO, SCARAB) == [10, 6]


def test_nothing_takes_the_place_of_a_hit_or_a_paid_roll(hit):
    hit.refuses(throw(JUNO, 5), "deal the blow").refuses(RollPool(JUNO), "deal the blow")
    (given_up,) = hit.play(EndPool(JUNO)).events(HitNotDealt)
    assert ids(given_up.targets) == [SCARAB]
    hit.play(SpendOnPool(RAIN), plan_pool(RAIN, size=2), throw(RAIN, 1, 2))
    hit.refuses(throw(RAIN, 5), "End the action")


def test_a_defender_dodges_with_empty_hands_and_risks_no_disconnection(hit):
    defence = roll_of(
        hit.play(MoveTo(Place("Living Land")), Oppose(JUNO, SCARAB, "defend")).game, DODGE
    )
    assert (defence.plan.skill, defence.plan.tool, defence.contradiction) == (
        "dodge/escape",
        "",
        "none",
    )
    assert plan_of(hit.game, SCARAB)[:2] == ("weaponskill", "sun ray")


def test_an_attack_with_no_target_outlasts_its_defence_and_learns_its_target(fight):
    fight.play(
        throw(JUNO, 5, 5, 5, 1, 2, 3, 4), Oppose(JUNO, "", "defend"), Oppose(JUNO, SCARAB, "defend")
    )
    fight.play(throw(DODGE, 9, 9, 1, 2, 3), DealPool(JUNO, SCARAB))
    assert (blows(fight), fight.game.acting.pool) == ([(SCARAB, "3x5")], JUNO)


@pytest.mark.parametrize(
    ("actions", "faces", "through"),
    [(1, (5, 5, 1, 2, 3, 4, 6), "2x5"), (2, (5, 5, 4, 4, 1, 2), "2x4")],
)
def test_each_of_two_targets_defends_alone(fight, actions, faces, through):
    fight.play(plan_pool(JUNO, targets=(SCARAB, THUG), actions=actions), throw(JUNO, *faces))
    fight.play(Oppose(JUNO, SCARAB, "defend"), throw(DODGE, 9, 9, 1, 2, 3), DealPool(JUNO, SCARAB))
    assert blows(fight.play(DealPool(JUNO, THUG))) == [(THUG, through)]


@pytest.mark.parametrize(
    "end",
    [EndPool(DODGE), EndPool(JUNO), TogglePoolTarget(JUNO, THUG), RemoveCharacter(JUNO)],
    ids=type,
)
def test_a_defence_that_is_paid_for_and_never_rolled_is_paid_back(hit, end):
    assert hit.play(Oppose(JUNO, SCARAB, "defend"), SpendOnPool(DODGE)).points(SCARAB) == [5]
    assert hit.play(end).points(SCARAB) == [6]


def test_each_hit_of_a_mob_can_be_defended_and_dealt(fight):
    dice = (7, 7, 1, 2, 9, 1, 2, 3, 4, 9, 6, 6, 6, 1, 9)
    fight.play(plan_pool(THUGS, targets=(JUNO, WRENNA, RAIN)), RollPool(THUGS), dice=dice)
    first, third = hits.hits_of(fight.game, THUGS)
    assert [(each.target, each.landing) for each in (first, third)] == [
        (JUNO, ((2, 7),)),
        (RAIN, ((3, 6),)),
    ]
    fight.refuses(RollPool(THUGS), "deal the blow").play(Oppose(first.attack, JUNO, "defend"))
    fight.play(throw(fight.game.acting.pool, 8, 8, 1, 2, 3, 4), DealPool(first.attack, JUNO))
    assert (blows(fight.play(DealPool(third.attack, RAIN))), fight.game.acting.pool) == (
        [(RAIN, "3x6")],
        THUGS,
    )
    assert fight.play(throw(THUGS, 1)).entries()[-1].who == Torglike.THUG_1


def test_a_mob_goes_on_when_its_targets_change_midway(fight):
    fight.play(
        TogglePoolTarget(THUGS, JUNO), throw(THUGS, 9, 9, 2, 3), TogglePoolTarget(THUGS, RAIN)
    )
    fight.play(throw(THUGS, 2, 2, 3, 4), throw(THUGS, 1, 2, 3, 4))
    assert [entry.who for entry in fight.entries(PoolRolled)] == [
        Torglike.THUG_1,
        Torglike.THUG_2,
        Torglike.THUG_3,
    ]
    assert [each.target for each in hits.hits_of(fight.game, THUGS)] == [JUNO, RAIN]


def test_any_reality_roll_reconnects_and_the_sheet_follows_its_difficulty(fight):
    fight.play(
        SetMark(JUNO, "disconnected", True),
        plan_pool(JUNO, skill="reality"),
        throw(JUNO, 7, 7, 1, 2),
    )
    assert fight[JUNO].conditions == ()
    states = [fight.play(plan_pool(JUNO, difficulty=least))[JUNO].conditions for least in (8, 7)]
    assert states == [("disconnected",), ()]


def test_a_mobs_extra_action_is_for_one_turn_and_its_target_stays(fight):
    fight.play(plan_pool(THUGS, targets=(JUNO,), actions=2), *[throw(THUGS, 1, 2, 3)] * 3)
    plan = plan_of(fight.game, THUGS)
    assert (plan.actions, plan.targets) == (1, (JUNO,))


def test_a_pool_that_is_half_rolled_outlasts_the_round(fight):
    fight.play(throw(JUNO, 5, 5), NextRound())
    assert roll_of(fight.game, JUNO).dice.faces == (5, 5)


def test_the_log_names_the_sets_and_what_a_counter_was_against(fight):
    fight.play(SpendOnPool(JUNO), CounterPool(JUNO, SCARAB))
    (counter,) = fight.entries(Countered)
    assert (counter.event.spender.id, counter.who, counter.amount) == (JUNO, SCARAB, -1)
    assert fight.play(throw(JUNO, 5, 5, 5, 1, 2, 3, 4)).events()[-1].sets == ((3, 5),)


def test_clearing_the_d6s_keeps_the_possibility_and_clearing_again_gives_it_back(fight):
    fight.play(SpendOnPool(JUNO), throw(JUNO, 5, 5), ClearPool(JUNO))
    assert (fight.points(JUNO), roll_of(fight.game, JUNO).dice.faces) == ([9], ())
    assert fight.play(ClearPool(JUNO)).points(JUNO) == [10]


def test_a_mob_cannot_spend(fight):
    fight.refuses(SpendOnPool(THUGS), "Choose one of them")


def test_whoever_was_chosen_to_act_is_still_so_in_the_next_round(fight):
    assert fight.play(ChoosePoolActor(RAIN), NextRound()).game.acting.pool == RAIN


def test_correcting_the_blow_of_a_hit_is_no_new_hit(hit):
    (blow,) = hit.play(DealPool(JUNO, SCARAB)).game.pool_blows
    hit.play(PlanPoolBuyOff(blow.number, SCARAB, blow.plan._replace(own=False)))
    assert hit.events(BlowReassigned) == []


def test_a_paid_defence_against_one_of_a_mob_is_said_to_stand(fight):
    dice = (7, 7, 1, 2, 9, 1, 2, 3, 4, 9, 1, 2, 3, 4, 9)
    fight.play(plan_pool(THUGS, targets=(JUNO,)), RollPool(THUGS), dice=dice)
    dodge = hits.answer_key(Opposition(hits.member_key(THUG), JUNO))
    fight.play(Oppose(hits.member_key(THUG), JUNO, "defend"), SpendOnPool(dodge))
    fight.play(throw(dodge, 6, 6, 6, 1, 2, 3), EndPool(THUGS))
    assert [each.how for each in fight.events(RollClosed, JUNO)] == ["kept and paid"]
