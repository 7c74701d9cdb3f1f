"""Action Cant as lists of commands. The example party's numbers are in game/examples.py."""

import pytest

from stormtable.game.campaign.clock import NewScene, NextRound
from stormtable.game.campaign.world import MoveTo, SetRuling, TrackHands
from stormtable.game.cards.hands import CountCard
from stormtable.game.cards.named_cards import PlayOnRoll
from stormtable.game.characters.roster import RemoveCharacter
from stormtable.game.characters.sheet import SetCount, SetMark
from stormtable.game.core.commands import Redo, Undo
from stormtable.game.core.state import Place
from stormtable.game.events.cards import CardsTakenBack
from stormtable.game.events.characters import Refunded
from stormtable.game.events.rolls import D20Rolled, HitNotDealt
from stormtable.game.systems.d20.planning import ChooseActor, ResumeRoll, ToggleTarget
from stormtable.game.systems.d20.rolling import (
    Boost,
    ClearDice,
    CounterDie,
    Deal,
    EndAction,
    PlayCard,
    RollD20,
    SpendOnDie,
    ThrowD20,
)
from stormtable.game.systems.d20.setup import plan_of, roll_of
from stormtable.rules.d20.damage import Health
from tests.game.support import (
    IBIS,
    JUNO,
    RAIN,
    SCARAB,
    THUG_1,
    THUG_2,
    THUG_3,
    THUGS,
    WRENNA,
    Fight,
    ids,
    menu_of,
    plan,
)


def throw(actor, *faces):
    return ThrowD20(actor, faces)


def results(fight, actor):
    return [(each.total, each.dn) for each in roll_of(fight.game, actor).outcome.results]


@pytest.fixture
def fight():
    return Fight()


@pytest.fixture
def paid(fight):
    """Juno's 6 and a Possibility's 12 give +5: 19 against the first thug's 10."""
    return fight.play(ToggleTarget(JUNO, THUG_1), throw(JUNO, 6), SpendOnDie(JUNO), throw(JUNO, 12))


def test_undo_goes_back_to_the_action_whose_die_it_takes(fight):
    fight.play(ToggleTarget(JUNO, THUG_1), throw(JUNO, 2))
    fight.play(ChooseActor(RAIN), ToggleTarget(RAIN, SCARAB), throw(RAIN, 3), Undo())
    assert (fight.game.acting.d20, plan_of(fight.game, RAIN).targets) == (RAIN, (SCARAB,))
    assert results(fight.play(throw(RAIN, 13)), RAIN) == [(14, 10)]
    assert results(fight, JUNO) == [(4, 10)]


def test_undo_keeps_the_numbers_that_were_typed_for_the_die(fight):
    fight.play(plan("", value=14, dn=18), throw("", 15), plan("", value=11), plan("", dn=8))
    assert results(fight.play(throw("", 3), Undo(), throw("", 13)), "") == [(12, 8)]


def test_undo_takes_back_one_tap_at_a_time(paid):
    dealt = paid.play(Deal(JUNO), ChooseActor(RAIN)).game
    aimed = paid.play(ToggleTarget(RAIN, SCARAB)).game
    assert (paid.play(Undo()).game, paid.play(Redo()).game) == (dealt, aimed)


def test_a_paid_roll_moves_to_the_right_target_and_is_paid_once(paid):
    paid.play(Deal(JUNO), Undo(), ToggleTarget(JUNO, SCARAB))
    assert results(paid, JUNO) == [(19, 12)]
    paid.play(Deal(JUNO))  # 15 + 5 against 12 is 8 points.
    assert [(b.owner, str(b.plan.blow)) for b in paid.game.blows] == [
        (SCARAB, "knockdown, K, 3 shock")
    ]
    assert (paid.points(JUNO), paid[THUG_1].health) == ([9], Health())


def test_a_forgotten_second_target_joins_the_roll(paid):
    paid.play(plan(JUNO, targets=(THUG_2, THUG_1)))
    assert results(paid, JUNO) == [(19, 12), (19, 14)]


def test_a_paid_roll_takes_another_skill(paid):
    assert results(paid.play(plan(JUNO, skill="trick")), JUNO) == [(17, 8)]
    assert paid.points(JUNO) == [9]


def test_a_plan_under_which_the_dice_could_not_have_fallen_is_refused(fight):
    fight.play(ToggleTarget(JUNO, THUG_1), throw(JUNO, 10, 9))
    fight.refuses(plan(JUNO, stymied=True), "do not fit")


def test_a_miss_makes_way_for_the_next_target_and_can_be_taken_up_again(fight):
    fight.play(ToggleTarget(JUNO, IBIS), throw(JUNO, 7), ToggleTarget(JUNO, THUG_1))
    assert (roll_of(fight.game, JUNO).dice.first, plan_of(fight.game, JUNO).targets) == (
        (),
        (THUG_1,),
    )
    assert results(fight.play(ResumeRoll(JUNO)), JUNO) == [(12, 10)]


AT_STAKE = {
    "a hit": ([ToggleTarget(JUNO, THUG_1), throw(JUNO, 15)], "deal the blow"),
    "a Possibility": ([throw(JUNO, 2), SpendOnDie(JUNO), throw(JUNO, 3)], "paid for"),
    "a counter": ([throw(JUNO, 2), CounterDie(JUNO, SCARAB)], "paid for"),
    "a card": ([throw(JUNO, 2), PlayCard(JUNO), throw(JUNO, 3)], "paid for"),
    "a card's bonus": ([throw(JUNO, 2), Boost(JUNO, 3)], "paid for"),
}


@pytest.mark.parametrize("stake", AT_STAKE)
def test_nothing_takes_the_place_of_a_roll_at_stake(fight, stake):
    moves, cause = AT_STAKE[stake]
    held = roll_of(fight.play(*moves).game, JUNO)
    fight.refuses(throw(JUNO, 5), cause).refuses(RollD20(JUNO), cause)
    fight.play(ChooseActor(RAIN), throw(RAIN, 4), SpendOnDie(RAIN), throw("", 9), ChooseActor(JUNO))
    assert roll_of(fight.game, JUNO) == held


def test_a_hit_is_given_up_only_aloud(paid):
    (given_up,) = paid.play(EndAction(JUNO)).events(HitNotDealt)
    assert ids(given_up.targets) == [THUG_1]
    assert (paid.points(JUNO), results(paid.play(throw(JUNO, 2)), JUNO)) == ([9], [(4, 10)])


@pytest.mark.parametrize("time", [NextRound(), NewScene()], ids=type)
def test_time_ends_a_played_roll_and_keeps_an_open_one(paid, time):
    paid.play(throw(RAIN, 2), SpendOnDie(RAIN), throw(RAIN, 2), throw(IBIS, 10), time)
    assert [who for who, action in paid.game.actions.items() if action.roll] == [JUNO, IBIS]


CLEARED = {
    "Up": [SetMark(JUNO, "up", True), throw(JUNO, 4, 5)],
    "a stymie": [SetMark(JUNO, "stymied", True), throw(JUNO, 10)],
    "unskilled": [SetMark(JUNO, "unskilled", True), throw(JUNO, 7)],
    "the connection": [MoveTo(Place("Living Land")), throw(JUNO, 1)],
    "a reconnection": [
        SetMark(JUNO, "disconnected", True),
        ChooseActor(JUNO, "reality"),
        throw(JUNO, 19),
    ],
    "a defence": [plan(JUNO, skill="dodge", defence=True), throw(JUNO, 19)],
}


@pytest.mark.parametrize("what", CLEARED)
def test_clearing_undoes_what_the_dice_did_to_the_sheet(fight, what):
    *set_up, die = CLEARED[what]
    before = fight.play(*set_up)[JUNO]
    assert fight.play(die)[JUNO] != before
    assert fight.play(ClearDice(JUNO))[JUNO] == before


def test_clearing_gives_back_every_point_and_card(fight):
    fight.play(TrackHands(True), *[CountCard(JUNO, "possibility", True)] * 2)
    sheets = fight.game.characters
    fight.play(
        throw(JUNO, 2), CounterDie(JUNO, SCARAB), PlayCard(JUNO), throw(JUNO, 3), PlayCard(JUNO)
    )
    assert (fight.points(JUNO, SCARAB), fight[JUNO].hand.possibility) == ([9, 5], 0)
    assert fight.play(ClearDice(JUNO)).game.characters == sheets
    assert [e.amount for e in fight.entries(Refunded) if e.who == SCARAB] == [1]


OPTIONS = {
    "defence": True,
    "stymied": True,
    "up": True,
    "unskilled": True,
    "modifier": -3,
    "actions": 2,
}


@pytest.mark.parametrize("option", OPTIONS)
def test_an_option_is_one_actors_and_for_one_action(fight, option):
    usual = {who: plan_of(fight.game, who) for who in (JUNO, SCARAB)}
    fight.play(plan(JUNO, **{option: OPTIONS[option]}))
    assert plan_of(fight.play(ChooseActor(SCARAB)).game, SCARAB) == usual[SCARAB]
    fight.play(RollD20(JUNO), dice=(2, 2) if option == "up" else (2,))
    assert plan_of(fight.play(NextRound()).game, JUNO) == usual[JUNO]


def test_a_villain_who_has_defended_attacks_with_his_weapon(fight):
    fight.play(
        plan(SCARAB, skill="dodge", defence=True), throw(SCARAB, 2), ToggleTarget(SCARAB, JUNO)
    )
    attack = plan_of(fight.game, SCARAB)
    assert (attack.skill, attack.tool, attack.defence) == ("energy weapons", "sun ray", False)
    assert roll_of(fight.play(ToggleTarget(JUNO, SCARAB)).game, JUNO).aims[0].dn == 13


def test_a_mob_goes_on_when_its_targets_change_midway(fight):
    fight.play(ToggleTarget(THUGS, JUNO), throw(THUGS, 2), ToggleTarget(THUGS, RAIN))
    fight.play(ChooseActor(JUNO), throw(JUNO, 3), throw(THUGS, 10), ToggleTarget(THUGS, IBIS))
    fight.play(throw(THUGS, 1, 3))
    finished = [e for e in fight.entries(D20Rolled) if e.event.outcome and e.who != JUNO]
    assert [(e.who, *ids(e.event.attempted.deeds[0].targets)) for e in finished] == [
        (THUG_1, JUNO),
        (THUG_2, IBIS),
        (THUG_3, IBIS),
    ]
    fight.refuses(throw(THUGS, 2, 2, 2, 2), "too many")


def test_a_mob_rolls_in_one_command_and_takes_the_targets_in_turn(fight):
    fight.play(plan(THUGS, targets=(IBIS, WRENNA, RAIN)), RollD20(THUGS), dice=(2, 15, 16))
    assert [(b.owner, str(b.plan.blow)) for b in fight.game.blows] == [
        (WRENNA, "knockdown, K, 3 shock"),
        (RAIN, "knockdown, K, 2 shock"),
    ]


def test_a_mob_skips_who_has_fallen_and_can_hold_back(fight):
    fight.play(throw(THUGS, 2), SetMark(THUG_2, "out", True))
    assert roll_of(fight.game, THUGS).who == THUG_3
    assert roll_of(fight.play(EndAction(THUGS)).game, THUGS).who == THUG_1


def test_a_typed_dn_is_every_targets(fight):
    fight.play(plan(JUNO, targets=(THUG_1, SCARAB)), plan(JUNO, dn=5), throw(JUNO, 11))
    assert results(fight, JUNO) == [(14, 7), (14, 9)]


def test_a_reconnection_follows_its_dn(fight):
    fight.play(
        SetMark(JUNO, "disconnected", True), plan(JUNO, skill="reality", dn=12), throw(JUNO, 11)
    )
    states = [fight.play(plan(JUNO, dn=dn))[JUNO].conditions for dn in (11, 10, 11)]
    assert states == [("disconnected",), (), ("disconnected",)]
    fight.refuses(throw(JUNO, 19), "has tried this round")


def test_a_roll_keeps_its_cant_and_rulings_when_it_is_set_up_again(paid):
    paid.play(MoveTo(Place("Nippon Tech")), SetRuling("edition", "1.0"), plan(JUNO, unskilled=True))
    assert (roll_of(paid.game, JUNO).base.cant, roll_of(paid.game, JUNO).rulings.changed) == (3, ())


def test_a_paid_roll_outlasts_its_target(paid):
    paid.play(RemoveCharacter(THUG_1), ToggleTarget(JUNO, THUG_2))
    assert results(paid, JUNO) == [(19, 10)]


def test_a_counter_is_paid_back_if_the_actor_leaves_in_mid_roll(fight):
    fight.play(throw(JUNO, 2), CounterDie(JUNO, SCARAB), PlayCard(JUNO), RemoveCharacter(JUNO))
    assert fight.points(SCARAB) == [6]


@pytest.mark.parametrize(
    "cannot",
    [
        SetMark(SCARAB, "disconnected", True),
        SetMark(SCARAB, "out", True),
        SetCount(SCARAB, "possibilities", 0),
    ],
)
def test_the_counterer_on_offer_is_one_who_may_spend(fight, cannot):
    def counters():
        offered = menu_of(fight.game, JUNO).options("counter", "spend-and-counter")
        return [(each.move.by, each.choice.reason) for each in offered[:1]]

    fight.play(ToggleTarget(JUNO, SCARAB), throw(JUNO, 2))
    assert counters() == [(SCARAB, "")]
    fight.play(cannot)
    assert counters() == [("", "")]


def test_a_counter_stays_paid_if_the_actor_leaves_once_the_roll_is_finished(fight):
    fight.play(throw(JUNO, 2), CounterDie(JUNO, SCARAB), RemoveCharacter(JUNO))
    assert fight.points(SCARAB) == [5]


def test_the_up_die_stays_when_the_plan_is_corrected(fight):
    fight.play(ToggleTarget(JUNO, THUG_1), plan(JUNO, up=True), throw(JUNO, 4, 7))
    fight.play(plan(JUNO, stymied=True))
    dice = roll_of(fight.game, JUNO).dice
    assert (dice.first, dice.up) == ((4,), (7,))


def test_a_card_that_is_taken_back_is_logged_with_its_roll(fight):
    fight.play(TrackHands(True), CountCard(JUNO, "ordinary", True), throw(JUNO, 2))
    fight.play(PlayOnRoll(JUNO, "Action", JUNO), ClearDice(JUNO))
    (taken_back,) = fight.entries(CardsTakenBack)
    assert (taken_back.about, fight[JUNO].hand.ordinary) == (fight.entries(D20Rolled)[0].about, 1)


def test_a_second_action_has_the_dn_that_was_typed_for_it(fight):
    """The rules add 2 to the first action's DN, and 4 to the second's."""
    fight.play(plan("", value=12, dn=8, actions=2, other_dns=(15,)), throw("", 11))
    assert [each.dn for each in roll_of(fight.game, "").outcome.results] == [8 + 2, 15 + 4]
