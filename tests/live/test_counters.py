"""The moment for a counter: it is there when someone could use it, and short when they do not."""

import pytest

from stormtable.game.characters.sheet import SetCount
from stormtable.game.events.characters import Countered
from stormtable.game.events.rolls import D20Rolled
from tests.live.support import shared_fight
from tests.live.test_play import scarab_shoots


@pytest.fixture
def spent(juno):
    """Juno has missed, has spent, and has at once entered her next die."""
    return juno.play("Doctor Scarab").throw(3).choose("spend").throw(15).soon()


def has_fallen(gm):
    return any([die.face for die in roll.dice] == [3, 15] for roll in gm.events(D20Rolled))


def test_the_die_waits_five_seconds_for_a_gamemaster_who_says_nothing(gm, spent):
    assert spent.prompt.is_paused and spent.elements("headline waiting")
    assert not has_fallen(gm.soon(4))
    assert has_fallen(gm.soon(2))


def test_it_falls_at_once_when_the_gamemaster_lets_it_go(gm, spent):
    assert has_fallen(gm.play("Do not counter"))


def test_a_counter_comes_before_the_die_that_was_entered(gm, spent):
    gm.play("Counter it")
    assert "Doctor Scarab" in spent.soon().alert and not spent.player.waiting
    assert [gm.sheet(name).possibilities for name in ("Juno", "Scarab")] == [9, 5]
    assert [die.face for roll in gm.events(D20Rolled) for die in roll.dice if die.face != 3] == []


def test_hold_on_stops_the_clock(gm, spent):
    assert not has_fallen(gm.play("Let me think").soon(60))
    assert has_fallen(gm.play("Do not counter"))


def test_nothing_waits_for_one_who_has_asked_not_to_be_asked(gm, spent):
    assert has_fallen(gm.play("Do not ask"))
    ibis = gm.seat("Ibis").play("Trooper 1").throw(3).choose("spend").throw(15)
    assert has_fallen(gm.soon()) and not ibis.soon().alert


def test_nothing_waits_when_no_foe_can_pay(gm, juno):
    gm.make(SetCount(gm.id("Scarab"), "possibilities", 0))
    juno.play("Doctor Scarab").throw(3).choose("spend").throw(15)
    assert has_fallen(gm.soon())


def test_a_villains_die_waits_for_the_players_who_are_there(gm, juno):
    ibis = gm.seat("Ibis")
    scarab_shoots(gm, "Juno", 3).tap("Spend a Possibility").throw(15)
    (notice,) = gm.elements("notice status")
    assert "Juno Harrow" in notice and "The Brass Ibis" in notice and gm.app.shared.sharing.held
    juno.choose("let-go")
    assert not has_fallen(gm)
    ibis.choose("let-go")
    assert has_fallen(gm)


def test_a_player_counters_and_the_held_die_is_dropped(gm, juno):
    scarab_shoots(gm, "Juno", 3).tap("Spend a Possibility").throw(15)
    juno.play("Counter it").soon(10)
    assert [gm.sheet(name).possibilities for name in ("Juno", "Scarab")] == [9, 5]
    assert not has_fallen(gm) and not gm.app.shared.sharing.held


def test_two_players_who_counter_at_once_pay_only_one(gm, juno):
    ibis = gm.seat("Ibis")
    scarab_shoots(gm, "Juno", 3).tap("Spend a Possibility").soon()
    for seat in (juno.settled(), ibis.settled()):
        seat.tap("Counter it")
    assert sorted(bool(seat.soon().alert) for seat in (juno, ibis)) == [False, True]
    assert gm.sheet("Juno").possibilities + gm.sheet("Ibis").possibilities == 19


def test_the_gamemaster_can_go_on_past_a_player_who_holds(gm, juno):
    scarab_shoots(gm, "Juno", 3).tap("Spend a Possibility").throw(15)
    juno.choose("hold-on").soon(30)
    assert has_fallen(gm.play("Do not wait"))


def test_with_no_player_there_nothing_waits(gm):
    assert has_fallen(scarab_shoots(gm, "Juno", 3).tap("Spend a Possibility").throw(15))


def test_in_torglike_a_counter_turns_the_d6s_back_before_they_fall():
    gm = shared_fight("pool")
    juno = gm.seat("Juno").play("Doctor Scarab")
    gm.play("Options", "The rest do nothing")
    juno.play("Spend a Possibility to roll d6s", "Roll")
    gm.play("Counter it")
    assert (juno.soon().prompt.pad.dice, juno.prompt.pad.sides) == (7, 10)
    assert gm.events(Countered)
    assert not any(entry.dice for entry in gm.app.journal.log)
