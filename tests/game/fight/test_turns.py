"""Whose turn it is, and what a round's card does."""

import random
from collections import Counter

import pytest

from stormtable.game.campaign import world
from stormtable.game.cards import hands, named_cards
from stormtable.game.characters import roster, sheet
from stormtable.game.core.commands import Undo
from stormtable.game.fight import rounds
from stormtable.game.fight.lifecycle import Join, SetPresence, StartFight
from stormtable.game.systems.d20.buyoff import TakeBlow
from stormtable.game.systems.d20.rolling import (
    ClearDice,
    Deal,
    EndAction,
    PlayCard,
    SpendOnDie,
    ThrowD20,
)
from stormtable.game.systems.d20.turn_taking import Defend, Pass, PassSide, TakeTurn, Wait
from stormtable.rules.d20 import conflict
from tests.game.fight.support import Melee
from tests.game.support import IBIS, JUNO, RAIN, SCARAB, THUG_1, THUG_2, THUG_3, THUGS, WRENNA, plan

HEROES, FOES = [IBIS, JUNO, RAIN, WRENNA], [SCARAB, THUGS]


def test_the_first_side_acts_and_then_the_other_highest_dex_first():
    assert Melee().order() == HEROES + FOES
    assert Melee(first="foes").order() == FOES + HEROES


@pytest.mark.parametrize("seed", range(4))
def test_the_order_and_the_count_of_rounds_do_not_depend_on_the_listing(seed):
    fight = Melee(starts=False)
    fight.play(StartFight(tuple(random.Random(seed).sample([*fight.game.characters], 8))))
    assert (fight.order(), fight.game.fight.round) == (HEROES + FOES, 1)
    assert (fight.card().order(), fight.game.fight.round) == (HEROES + FOES, 2)


def test_anyone_may_go_next_or_wait():
    fight = Melee().play(Wait(IBIS), TakeTurn(WRENNA))
    assert fight.order() == [WRENNA, JUNO, RAIN, IBIS, *FOES]
    assert fight.card().turn == IBIS


@pytest.mark.parametrize("gone", [IBIS, JUNO, RAIN])
@pytest.mark.parametrize(
    "leave",
    [
        roster.RemoveCharacter,
        lambda who: SetPresence((who,), "fled"),
        lambda who: sheet.SetCount(who, "wounds", 4),
    ],
)
def test_one_who_leaves_before_during_or_after_their_turn_costs_nobody_theirs(gone, leave):
    fight = Melee().play(Pass(IBIS), TakeTurn(JUNO), leave(gone))
    assert fight.order() == [who for who in (JUNO, RAIN, WRENNA, *FOES) if who != gone]
    assert fight.card().order() == [who for who in HEROES + FOES if who != gone]


def test_one_who_joins_or_is_revealed_acts_in_that_round():
    fight = Melee().play(SetPresence((SCARAB, THUG_3), "hidden"), roster.AddHero())
    newcomer = next(reversed(fight.game.characters))
    assert fight.order() == [*HEROES, THUGS]
    fight.play(Join(newcomer, "heroes"), SetPresence((SCARAB,), "present"))
    assert fight.order() == [newcomer, SCARAB]


def test_the_turn_moves_on_after_a_blow_and_waits_after_a_heros_miss():
    fight = Melee().attack(IBIS, THUG_1, 15)
    assert fight.turn == IBIS
    assert fight.play(Deal(IBIS)).turn == JUNO
    assert fight.attack(JUNO, SCARAB, 2).turn == JUNO
    assert fight.play(EndAction(JUNO)).turn == RAIN
    assert fight.attack(THUG_2, JUNO, 2).turn == RAIN  # An ord has nothing to decide.


def test_cleared_dice_and_an_undo_give_the_action_back():
    fight = Melee().attack(IBIS, THUG_1, 2).play(SpendOnDie(IBIS), ClearDice(IBIS))
    assert (fight.points(IBIS), fight.game.combatants[IBIS].acted) == ([10], 0)
    assert fight.play(ThrowD20(IBIS, (2,)), Undo()).order() == HEROES + FOES


def test_a_hit_that_was_left_undealt_gets_the_turn_back():
    fight = Melee().attack(IBIS, THUG_1, 15).play(TakeTurn(RAIN), Pass(RAIN))
    assert fight.turn == IBIS


def test_a_flurry_gives_all_a_first_action_and_then_all_a_second():
    assert Melee(heroes="flurry").order() == HEROES * 2 + FOES
    assert Melee(foes="flurry").order() == HEROES + FOES * 2


def test_haste_gives_one_more_action_for_one_round():
    fight = Melee().play(named_cards.PlayHaste(JUNO))
    assert fight.order() == [*HEROES, JUNO, *FOES]
    assert fight.card().order() == HEROES + FOES


def test_inspiration_wakes_leaves_wounds_and_draws():
    fight = Melee(world.TrackHands(True)).hurt(JUNO, shock=9, wounds=2).hurt(SCARAB, shock=3)
    fight.play(sheet.SetMark(JUNO, "k", True)).card(heroes="inspiration")
    assert (fight[JUNO].state, fight[SCARAB].state) == ("heavily wounded", "3 shock")
    assert [fight[who].hand.ordinary for who in (*HEROES, SCARAB)] == [1, 1, 1, 1, 0]


def test_fatigue_is_two_shock_each():
    fight = Melee(foes="fatigued")
    assert [each.health.shock for each in fight.game.characters.values()] == [0] * 4 + [2] * 4


def test_up_is_a_free_die_for_each_and_ends_with_its_round():
    fight = Melee(heroes="up").attack(IBIS, SCARAB, 3, 4)
    assert (fight.roll(IBIS).reading.die_total, fight.points(IBIS)) == (13, [10])
    assert [fight[who].conditions for who in (IBIS, JUNO)] == [(), ("up",)]
    assert fight.card()[JUNO].conditions == ()


def test_an_effect_on_a_mob_is_each_members_own():
    fight = Melee(foes="stymied").attack(THUG_1, JUNO, 10)  # Stymied, the 10 does not roll again.
    assert [fight[who].conditions for who in (THUG_1, THUG_2)] == [(), ("stymied",)]
    fight.play(sheet.SetMark(THUG_2, "stymied", False))
    assert fight[THUG_3].conditions == ("stymied",)


def test_the_confused_play_no_card_of_any_kind():
    fight = Melee(heroes="confused").attack(IBIS, SCARAB, 2)
    for move in (
        PlayCard(IBIS),
        named_cards.PlayHaste(IBIS),
        named_cards.PlayOnRoll(IBIS, "Action", IBIS),
    ):
        fight.refuses(move, "confused")
    assert fight.play(SpendOnDie(IBIS)).points(IBIS) == [9]


def test_a_break_offers_flight_to_the_hurt_who_did_not_hit():
    fight = Melee(foes="break").hurt(SCARAB, shock=1).hurt(THUG_1, shock=1).hurt(THUG_2, wounds=1)
    fight.attack(THUG_1, WRENNA, 15).play(Deal(THUG_1), TakeBlow(1)).attack(THUG_2, WRENNA, 2)
    assert [each.id for each in rounds.may_flee(fight.game)] == [SCARAB, THUG_2]


def test_after_a_setback_a_side_can_lose_its_round():
    assert Melee(heroes="setback").play(PassSide("heroes")).order() == FOES


@pytest.mark.parametrize(
    ("approved", "skill", "face", "draws"),
    [
        ("attack", "fire combat", 15, 1),
        ("attack", "fire combat", 2, 0),
        ("attack", "trick", 19, 0),
        ("trick", "trick", 19, 1),
        ("any", "trick", 19, 1),
    ],
)
def test_an_approved_success_draws_one_card_a_round(approved, skill, face, draws):
    fight = Melee(world.TrackHands(True), approved=(approved,), heroes="flurry")
    for target in (THUG_1, THUG_2):
        fight.play(plan(JUNO, skill=skill)).attack(JUNO, target, face)
        fight.play(Deal(JUNO) if face > 2 else EndAction(JUNO))
    assert fight[JUNO].hand.ordinary == draws


@pytest.mark.parametrize(("overflow", "cards_held"), [("no", 4), ("yes", 5)])
def test_a_full_hand_draws_as_the_ruling_says(overflow, cards_held):

    set_up = (
        world.TrackHands(True),
        hands.Refill(JUNO),
        world.SetRuling("hand-overflow", overflow),
    )
    assert Melee(*set_up, heroes="inspiration")[JUNO].hand.ordinary == cards_held


def test_a_defence_on_being_attacked_takes_the_action_and_counts_against_the_dice():
    fight = Melee(world.TrackHands(True), approved=("defend",)).attack(SCARAB, JUNO, 11)
    assert fight.roll(SCARAB).outcome.results[0].points == 0  # 13 against a dodge of 13.
    fight.play(Defend(JUNO, SCARAB), ThrowD20(JUNO, (16,)), EndAction(JUNO))
    assert (fight.turn, fight.roll(SCARAB).outcome.results[0].dn) == (SCARAB, 16)
    fight.play(EndAction(SCARAB)).refuses(Defend(JUNO, THUG_1), "has acted")
    assert (fight[JUNO].hand.ordinary, fight.order()) == (1, [IBIS, RAIN, WRENNA, THUGS])
    assert fight.card()[JUNO].guards == {}


def test_the_apps_card_takes_its_dice_from_the_command():
    dice = (3, 1, 1, 3, 2, 1, 1)  # Foes first; a good effect for heroes, the third; none for foes.
    fight = Melee().play(rounds.DrawCard(), dice=dice)
    line = fight.game.fight.line
    assert (line.first, line.heroes, line.foes) == ("foes", "up", "none")
    assert line.approved == ("attack", "defend")
    assert fight.game.fight.is_drawn


@pytest.mark.parametrize(("dramatic", "heroes_first"), [(False, 2 / 3), (True, 1 / 3)])
def test_our_own_lines_have_the_stated_shares(dramatic, heroes_first):
    dice = random.Random(1)
    lines = [
        conflict.random_line(dramatic, False, lambda n: dice.randint(1, n)) for _ in range(6000)
    ]
    firsts, effects = Counter(each.first for each in lines), Counter(each.foes for each in lines)
    assert firsts["heroes"] / 6000 == pytest.approx(heroes_first, abs=0.02)
    assert effects["none"] / 6000 == pytest.approx(2 / 3, abs=0.02)
    assert set(effects) == {"none", *conflict.EFFECTS}
    assert {len(set(each.approved)) for each in lines} == {2}
