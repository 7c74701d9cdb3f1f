"""A pool as its sets, and its blow. Juno rolls 7 dice, and her pistol is W shock, W-1 killing."""

import pytest

from stormtable.game.campaign.world import MoveTo, SetRuling
from stormtable.game.characters.character import Tool
from stormtable.game.characters.sheet import SaveTool, SetCount
from stormtable.game.core.state import Place
from stormtable.game.systems.pool import buyoff, hits
from stormtable.game.systems.pool.action import Opposition
from stormtable.game.systems.pool.contests import DealPool, Oppose
from stormtable.game.systems.pool.planning import TogglePoolTarget
from stormtable.game.systems.pool.rolling import (
    ClearPool,
    RollPool,
    SpendOnPool,
    ThrowPool,
    ThrowSets,
)
from stormtable.game.systems.pool.setup import roll_of
from stormtable.rules.errors import Malformed
from stormtable.rules.pool.sets import read_sets
from stormtable.rules.pool.weapons import Formula
from tests.game.support import THUGS, Fight, Torglike, plan_pool

JUNO, RAIN, SCARAB = Torglike.JUNO, Torglike.RAIN, Torglike.SCARAB


def sets(text, actor=JUNO):
    return ThrowSets(actor, read_sets(text))


def reading(fight):
    return roll_of(fight.game, JUNO).reading


def blows(fight):
    return [each.plan.blow for each in fight.game.pool_blows]


@pytest.fixture
def fight():
    return Fight("pool").play(TogglePoolTarget(JUNO, SCARAB))


@pytest.mark.parametrize("typed", ["3x8 2x5", " 3 X 8, 2×5.", "3x8 and 2x5"])
def test_sets_as_typed(typed):
    assert read_sets(typed) == ((3, 8), (2, 5))


@pytest.mark.parametrize("typed", ["", "8 8 8", "3x", "3x8x2"])
def test_what_is_no_list_of_sets(typed):
    with pytest.raises(Malformed, match="width x height"):
        read_sets(typed)


def test_sets_finish_the_roll(fight):
    assert reading(fight.play(sets("2x5 3x8"))) == (None, ((3, 8), (2, 5)), False, 1)
    assert reading(fight.play(ClearPool(JUNO), sets("None"))) == (None, (), False, 0)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("4x8 4x5", "rolls 7"), ("2x8 2x8", "same height"), ("1x8", "no set"), ("2x11", "no 11")],
)
def test_sets_that_the_pool_cannot_have(fight, typed, cause):
    fight.refuses(sets(typed), cause)


def test_paid_dice_stay_d6s_when_the_sets_are_cleared(fight):
    fight.play(SpendOnPool(JUNO), sets("none"), ClearPool(JUNO)).refuses(sets("2x7"), "d6 has no 7")


def test_a_contradiction_still_needs_the_torg_die(fight):
    assert reading(fight.play(MoveTo(Place("Living Land")), sets("3x8"))).waiting == "torg"
    assert reading(fight.play(RollPool(JUNO), dice=(1,))).disconnected


def test_a_matching_torg_die_asks_for_loose_dice_only_if_it_could_pair_with_one(fight):
    fight.play(SetRuling("torg-die", "matches"), sets("5x8"), ThrowPool(JUNO, (8,)))
    assert reading(fight).sets == ((6, 8),)
    assert reading(fight.play(ClearPool(JUNO), sets("5x8"), ThrowPool(JUNO, (15,)))).successes == 1
    assert (
        reading(fight.play(ClearPool(JUNO), sets("5x8"), ThrowPool(JUNO, (3,)))).waiting == "dice"
    )
    assert reading(fight.play(ThrowPool(JUNO, (3, 4)))).sets == ((5, 8), (2, 3))


def test_a_mob_enters_its_sets_one_by_one(fight):
    fight.play(
        TogglePoolTarget(THUGS, RAIN), *(sets(text, THUGS) for text in ("2x3", "none", "3x1"))
    )
    assert [hit.landing for hit in hits.hits_of(fight.game, THUGS)] == [((2, 3),), ((3, 1),)]


@pytest.mark.parametrize(
    ("plan", "armour", "blow"),
    [
        ({}, 0, (4, 3)),
        ({}, 1, (4, 2)),
        ({}, 3, (4, 1)),
        ({"tool": ""}, 0, (4, 2)),
        ({"skill": "brawling", "tool": "", "size": 5}, 0, (4, 0)),
    ],
)
def test_the_blow_is_the_weapons_less_armour(fight, plan, armour, blow):
    fight.play(SetCount(SCARAB, "armour", armour), plan_pool(JUNO, **plan), sets("4x2"))
    assert blows(fight.play(DealPool(JUNO, SCARAB))) == [blow]


def test_the_blow_has_the_width_that_gets_past_the_defence(fight):
    fight.play(plan_pool(JUNO, actions=2), sets("4x2 2x9"), Oppose(JUNO, SCARAB, "defend"))
    fight.play(sets("4x3", hits.answer_key(Opposition(JUNO, SCARAB))), DealPool(JUNO, SCARAB))
    assert blows(fight) == [(2, 0)]


def test_a_blow_that_armour_stops_does_not_wait(fight):
    fight.play(SaveTool(JUNO, Tool("service pistol", formula=Formula(killing=-1))), sets("2x4"))
    assert blows(fight.play(DealPool(JUNO, SCARAB))) == []
    assert fight.events(who=SCARAB)[-1].blow == (0, 0)


def test_a_blow_that_is_moved_meets_its_new_owners_armour(fight):
    front = buyoff.front(fight.play(sets("3x4"), DealPool(JUNO, SCARAB)).game)
    assert blows(fight.play(buyoff.PlanPoolBuyOff(front.number, RAIN, front.plan))) == [(3, 2)]


def test_a_tools_damage_must_be_in_its_tables_terms(fight):
    fight.refuses(SaveTool(JUNO, Tool("axe", 15)), "like W")
    Fight().refuses(SaveTool(JUNO, Tool("axe", formula=Formula(1))), "like 15")
