"""Threat at a table and in a fight, the advice on spending, and targets who leave.

| Who | Melee | Projectile | Firearm | Attacks with |
|---|---|---|---|---|
| Juno, in armour 2 | 2 | 3 | 2 | a firearm, 7 dice |
| Rain | 2 | 1 | 5 | melee, 8 dice |
| Scarab | 3 | 2 | 3 | a firearm, 6 dice |
| Thugs | 2 | 2 | 3 | melee, 4 dice |
"""

import random

import pytest

import stormtable
from stormtable import menus
from stormtable.calculators import pool as calculator
from stormtable.formats.saves.codec import to_json
from stormtable.game.campaign.world import SetRuling
from stormtable.game.characters.character import Tool
from stormtable.game.characters.roster import RemoveCharacter, RemoveFallen
from stormtable.game.characters.sheet import SetCount, SetMark
from stormtable.game.core.commands import Undo
from stormtable.game.core.moves import with_dice
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.fight.lifecycle import StartFight
from stormtable.game.fight.rounds import TurnCard
from stormtable.game.systems.action import NOBODY
from stormtable.game.systems.pool import buyoff, hits, threats
from stormtable.game.systems.pool.action import BuyOffPlan, Opposition
from stormtable.game.systems.pool.advice import spend_advice
from stormtable.game.systems.pool.contests import Oppose
from stormtable.game.systems.pool.rolling import RollPool, ThrowPool, ThrowSets
from stormtable.game.systems.pool.round import order
from stormtable.game.systems.pool.round import rolling as declared
from stormtable.game.systems.pool.round.positions import SetCover, SetRange
from stormtable.game.systems.pool.round.resolving import Redirect, Resolve
from stormtable.game.systems.pool.setup import roll_of
from stormtable.rules.arms import Ranges
from stormtable.rules.pool.damage import Damage
from stormtable.rules.pool.sets import read_sets
from tests.game.support import THUGS, Fight, Torglike, enabled_moves, plan_pool
from tests.game.test_pool_round import attacks, dodges, rolls
from tests.support import numbers_in

JUNO, RAIN, SCARAB = Torglike.JUNO, Torglike.RAIN, Torglike.SCARAB
THUG_1, THUG_2, THUG_3 = Torglike.THUG_1, Torglike.THUG_2, Torglike.THUG_3


@pytest.fixture
def table():
    return Fight("pool")


@pytest.fixture
def fight(table):
    return table.play(StartFight(tuple(table.game.characters)))


def throws(who, text):
    return ThrowSets(who, read_sets(text))


def landing(table, actor):
    return {hit.target: list(map(str, hit.landing)) for hit in hits.hits_of(table.game, actor)}


def test_the_threats_of_a_sheet(table):
    found = [tuple(threats.own_threats(table[who]).values()) for who in (JUNO, RAIN, SCARAB)]
    assert found == [(2, 3, 2), (2, 1, 5), (3, 2, 3)]


def test_a_weapon_with_ranges_is_a_firearm_unless_it_says_otherwise():
    gun = Tool("gun", ranges=Ranges(10, 20, 30))
    weapons = (Tool("club"), gun, gun._replace(attack="projectile"))
    assert [each.attack_kind for each in weapons] == ["melee", "firearm", "projectile"]


@pytest.mark.parametrize(
    ("moves", "rolled", "is_hit"),
    [
        ((), "2x3", True),
        ((), "2x2", False),
        ((), "3x1", True),
        ((SetRuling("pool-threat", "no"),), "2x1", True),
        ((SetMark(THUG_1, "knocked_down", True),), "2x2", True),
        ((SetCover(THUGS, 7),), "2x6", False),
        ((SetCover(THUG_1, 7), TurnCard()), "2x6", False),
        ((SetCover(THUG_1, 7),), "2x7", True),
        ((SetCover(THUG_2, 7),), "2x6", True),
        ((SetRange(JUNO, "medium"),), "2x5", False),
        ((SetRange(JUNO, "medium"),), "2x6", True),
        ((SetRange(JUNO, "long"),), "2x7", False),
        ((dodges(THUG_1),), "3x2", False),
        ((dodges(THUG_1),), "3x2 2x3", True),
    ],
)
def test_a_shot_at_a_thug(fight, moves, rolled, is_hit):
    fight.play(*moves, attacks(JUNO, THUG_1), rolls(JUNO, rolled), Resolve(JUNO))
    assert any(fight[THUG_1].damage) == is_hit


def test_range_does_not_count_in_melee(fight):
    fight.play(SetRange(RAIN, "long"), attacks(RAIN, THUG_1), rolls(RAIN, "2x2"), Resolve(RAIN))
    assert fight[THUG_1].damage == (3, 0)


def test_a_miss_uses_up_no_defending_set(fight):
    fight.play(attacks(JUNO, SCARAB), attacks(RAIN, SCARAB), dodges(SCARAB), rolls(SCARAB, "3x9"))
    fight.play(rolls(JUNO, "3x2"), rolls(RAIN, "2x8"), Resolve(JUNO), Resolve(RAIN))
    assert not fight.game.pool_blows


def test_two_attacks_each_take_a_set_that_hits(fight):
    fight.play(SetCover(THUG_2, 7), attacks(JUNO, THUG_1, THUG_2), rolls(JUNO, "2x8 2x4"))
    fight.play(Resolve(JUNO), Resolve(JUNO))
    assert fight[THUG_1].damage == fight[THUG_2].damage == (2, 1)


def test_a_hit_costs_its_victim_no_die(fight):
    fight.play(attacks(THUG_1, RAIN), attacks(RAIN, SCARAB), rolls(THUG_1, "3x6"))
    fight.play(rolls(RAIN, "2x5"), Resolve(THUG_1), buyoff.TakePoolBlow(1))
    assert [each.set for each in order.attempts(fight.game)] == [(2, 5)]


def test_the_form_takes_each_threat_from_the_sheet_until_it_is_overruled(table):
    table.play(plan_pool(JUNO, targets=(THUG_1, RAIN)), throws(JUNO, "2x4"))
    assert landing(table, JUNO) == {THUG_1: ["2x4"]}
    assert landing(table.play(plan_pool(JUNO, threats=(0,))), JUNO).keys() == {THUG_1, RAIN}
    assert landing(table.play(plan_pool(JUNO, threats=(), range="medium")), JUNO) == {}


def test_a_skill_that_is_no_attack_meets_no_threat(table):
    table.play(plan_pool(JUNO, skill="Charm", targets=(SCARAB,)), throws(JUNO, "2x1"))
    assert roll_of(table.game, JUNO).reading.successes == 1


def test_each_of_a_mob_meets_the_threat_of_their_own_target(table):
    table.play(plan_pool(THUGS, targets=(JUNO, SCARAB)), *[throws(THUGS, "2x2")] * 2)
    assert landing(table, THUGS) == {JUNO: ["2x2"]}


def test_a_defence_on_the_form_makes_a_wide_set_need_the_height(table):
    defence = hits.answer_key(Opposition(JUNO, SCARAB))
    table.play(plan_pool(JUNO, targets=(SCARAB,)), throws(JUNO, "3x2"))
    assert landing(table, JUNO) == {SCARAB: ["3x2"]}
    table.play(Oppose(JUNO, SCARAB, "defend"), throws(defence, "none"))
    assert landing(table, JUNO) == {SCARAB: []}
    assert roll_of(table.game, defence).reading.successes == 1
    judged = hits.as_judged(table.game, JUNO, roll_of(table.game, JUNO))
    link = calculator.CALCULATOR.link(calculator.write(judged))
    assert stormtable.answer(link)["success"] == "no"


@pytest.mark.parametrize(("cover", "is_advised"), [(0, True), (7, False)])
def test_d6s_are_not_advised_where_they_are_the_worse_bet(fight, cover, is_advised):
    """Six dice against Threat 7 hit 49.9% of the time on d10s, and 36.7% on d6s."""
    fight.play(SetCover(JUNO, cover), attacks(SCARAB, JUNO))
    advice = spend_advice(fight.game, declared.roll_of(fight.game, SCARAB))
    assert advice.is_advised == is_advised
    assert (numbers_in(advice.note) == [49.9, 36.7]) == (not is_advised)


@pytest.mark.parametrize(
    ("blow", "had_shock", "advised"),
    [((2, 0), 0, None), ((2, 0), 2, 0), ((2, 1), 0, 1), ((4, 1), 0, 0), ((8, 0), 0, None)],
)
def test_a_possibility_is_advised_only_to_save_killing_or_consciousness(
    table, blow, had_shock, advised
):
    """Juno is knocked out by 4 shock."""
    table.play(SetCount(JUNO, "shock", had_shock))
    table.play(buyoff.PlanPoolBuyOff(0, JUNO, BuyOffPlan(Damage(*blow))))
    number = buyoff.front(table.game).number
    ways = enabled_moves(
        menus.blow_menu(table.game, JUNO, number, GAMEMASTER_VIEW), "steps", "buy-off"
    )
    assert ways[0].on_killing == advised
    assert {None, 0 if not blow[1] else 1} <= {way.on_killing for way in ways}


@pytest.mark.parametrize("entered", ["none", "2x9", "3x2 2x7"])
@pytest.mark.parametrize("seed", range(10))
def test_rolling_the_loose_dice_keeps_the_sets_that_were_entered(table, entered, seed):
    table.play(SetRuling("torg-die", "matches"), plan_pool(NOBODY, size=9))
    table.play(throws(NOBODY, entered), ThrowPool(NOBODY, (5,)))
    luck, command = random.Random(seed), table.command(RollPool(NOBODY))
    table.journal.apply(with_dice(table.game, command, lambda sides: luck.randint(1, sides)), 0)
    assert set(roll_of(table.game, NOBODY).reading.sets) - {(2, 5)} == set(read_sets(entered))


def test_loose_dice_that_contradict_the_entered_sets_are_refused(table):
    table.play(SetRuling("torg-die", "matches"), plan_pool(NOBODY, size=10))
    table.play(throws(NOBODY, "2x9"), ThrowPool(NOBODY, (5, 3)))
    table.refuses(ThrowPool(NOBODY, (3,)), "another 3").refuses(ThrowPool(NOBODY, (9,)), "another")


def test_no_set_is_refused_where_the_dice_must_hold_one(fight):
    fight.play(SetRuling("torg-die", "matches"), attacks(JUNO, THUG_1), declared.PayForD6s(JUNO))
    fight.refuses(rolls(JUNO, "none"), "must hold a set")


def test_nothing_names_a_target_who_has_left(fight):
    fight.play(plan_pool(SCARAB, targets=(THUG_1,)), attacks(JUNO, THUG_1), attacks(RAIN, THUG_1))
    fight.play(rolls(JUNO, "3x5"), rolls(RAIN, "2x4"), Resolve(JUNO))
    before, game = fight.game, fight.play(RemoveFallen()).game
    assert f'"{THUG_1}"' not in to_json(game._replace(entrants={}))
    assert fight.play(Redirect(RAIN, THUG_2), Resolve(RAIN))[THUG_2].damage == (3, 0)
    assert fight.play(Undo(), Undo(), Undo()).game == before


def test_a_target_who_leaves_is_taken_out_of_a_declaration_that_is_being_chosen(fight):
    fight.play(attacks(THUGS, JUNO, RAIN)._replace(is_made=False), RemoveCharacter(JUNO))
    assert fight.game.combatants[THUG_3].declared.intent.targets == (RAIN,)
