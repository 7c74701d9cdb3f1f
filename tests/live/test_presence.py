"""Who is at the table: hidden tabs, absent friends, and a move to another computer."""

import pytest

from stormtable.game.core import ledger
from stormtable.game.core.commands import GAMEMASTER
from stormtable.game.fight.lifecycle import EndFight
from stormtable.game.systems.d20.blows import ApplyResult
from stormtable.game.systems.d20.turn_taking import TakeTurn
from tests.live.support import RELAY, Tab
from tests.live.test_play import scarab_shoots


def attendance(gm, name):
    return gm.app.shared.attendance[gm.id(name)]


def balance(tab, name="Juno"):
    return tab.sheet(name).possibilities


def lend(gm, name, to):
    gm.open("#live").router.type(f"lent:{gm.id(name)}", to and gm.id(to))
    return gm.open("#fight").soon()


@pytest.mark.parametrize("hidden", ["player", "gamemaster"])
def test_a_page_whose_timers_run_once_a_minute_stays_at_the_table(gm, juno, hidden):
    (juno if hidden == "player" else gm).host.timer_period = 60
    for _ in range(150):
        gm.evening.wait(1)
        assert gm.app.shared.switchboard.present == [gm.id("Juno")]
        assert not juno.player.trouble
    gm.app.send(ledger.Award(1))
    gm.evening.wait(0.3)
    assert balance(juno) == 11


def test_a_hidden_player_is_asked_to_counter(gm, juno):
    juno.host.timer_period = 60
    scarab_shoots(gm.soon(95), "Juno", 3).tap("Spend a Possibility")
    assert juno.soon().player.view.seat.prompt.stage == "counter"


def test_the_gamemaster_sees_who_is_present_away_and_waited_for(gm, juno):
    ibis = gm.seat("Ibis")
    ibis.close()
    gm.soon(9)
    presence = [attendance(gm, name).presence for name in ("Juno", "Ibis", "Wrenna")]
    assert presence == ["present", "away", "not joined"]
    gm.make(TakeTurn(gm.id("Juno")))
    assert [attendance(gm, name).is_waited_for for name in ("Juno", "Ibis")] == [True, False]
    line = gm.screen.regions["fight-sharing"]
    assert "Juno" in line and "Ibis" in line and "Wrenna" not in line
    juno.play("Doctor Scarab").throw(3).choose("spend")
    assert attendance(gm, "Juno").waits_for == (GAMEMASTER,)
    gm.play("Counter it").make(TakeTurn(gm.id("Ibis")))
    assert attendance(gm, "Ibis").is_waited_for and not attendance(gm, "Juno").waits_for


def test_a_seat_plays_an_absent_friends_hero_until_it_is_taken_back(gm, juno):
    ibis, before = gm.id("Ibis"), balance(gm, "Ibis")
    lend(gm, "Ibis", to="Juno")
    assert attendance(gm, "Ibis")[:2] == ("present", gm.id("Juno"))
    juno.soon().tap("The Brass Ibis").play("Trooper 1").throw(3).play("Undo").throw(4).soon()
    assert gm.game.actions[ibis].roll and gm.id("Juno") not in gm.game.actions
    juno.open("#sheet").choose("spend-one")
    assert (balance(gm, "Ibis"), balance(gm)) == (before - 1, 10)
    assert balance(juno.tap("Juno Harrow").choose("spend-one")) == 9
    juno.tap("The Brass Ibis")
    lend(gm, "Ibis", to="")
    assert list(juno.soon().game.characters) == [gm.id("Juno")]


def test_a_seat_cannot_act_for_a_hero_that_was_taken_back(gm, juno):
    lend(gm, "Ibis", to="Juno")
    juno.soon().tap("The Brass Ibis").open("#sheet")
    game = gm.game
    gm.app.shared.lend(gm.id("Ibis"), "")
    juno.tap("Spend one").soon()
    assert gm.game == game and gm.app.shared.sharing.seats[gm.id("Juno")].receipts[-1].refusal


def test_a_lent_hero_is_asked_to_counter_at_the_seat_that_plays_them(gm, juno):
    lend(gm, "Ibis", to="Juno")
    scarab_shoots(gm, "Juno", 3).tap("Spend a Possibility").soon()
    assert [view.seat.prompt.stage for view in juno.player.views] == ["counter", "counter"]


def test_a_player_who_asks_is_nudged_once_for_a_turn_and_once_for_a_blow(gm, juno):
    ibis = gm.seat("Ibis")
    gm.make(TakeTurn(gm.id("Ibis")))
    juno = juno.open("#more").tap("Vibrate").reloaded("#fight").soon()
    gm.make(TakeTurn(gm.id("Juno")))
    juno.play("Doctor Scarab").throw(3).soon()
    assert juno.host.nudges == [(True, False)]
    gm.make(ApplyResult(gm.id("Juno"), "stormer", 18))
    assert (len(juno.host.nudges), ibis.host.nudges) == (2, [])


def test_a_phone_keeps_its_screen_awake_in_a_fight_only(gm, juno):
    assert "awake" in juno.soon().screen.flags
    gm.make(EndFight())
    assert "awake" not in juno.soon().screen.flags


@pytest.mark.parametrize("name", ["Juno Harrow", "Watching"])
def test_a_seat_in_the_gamemasters_browser_does_not_answer_as_the_table(gm, name):
    tab = Tab(gm.evening, gm.links[name], gm.browser).soon()
    gm.make(ledger.Award(1))
    assert tab.soon().player.view and tab.app.shared.line is None
    tab = tab.reloaded().soon()
    assert len(gm.evening.sockets) == 2
    gm.close()
    assert tab.soon(10).player.trouble
    assert tab.open("#more").tap("Leave the table").soon().app.shared.line.is_up


def backup_of(gm, with_seats):
    gm.open("#tables").type(seats="yes" if with_seats else "no").tap("Download a backup")
    return gm.host.downloads.popitem()[1]


def restored(evening, text):
    laptop = Tab(evening, "#import").receive(text.encode()).soon()
    return laptop.tap("Restore this backup").soon().open("#live")


def test_a_backup_holds_the_keys_only_while_that_is_ticked(gm, juno):
    assert juno.player.link.key in backup_of(gm, with_seats=True)
    gm.open("#fight").open("#tables").tap("Download a backup")
    assert juno.player.link.key not in gm.host.downloads.popitem()[1]


def test_the_seats_move_to_another_computer_and_back(gm, juno):
    juno.open("#sheet").choose("spend-one")
    text = backup_of(gm, with_seats=True)
    juno.choose("spend-one", "spend-one")  # The backup has neither of these, nor their receipts.
    recorded = list(gm.evening.relays[RELAY].carried)
    laptop = restored(gm.evening, text)
    assert laptop.host.network.tries == []
    laptop.tap("Start sharing").soon(6)
    assert balance(juno) == 9
    assert gm.soon().app.shared.line is None and gm.alert
    for name, packet in recorded:
        gm.evening.carry(name, packet)
    assert balance(juno.soon(5).choose("spend-one")) == balance(laptop) == 8
    gm.open("#live").tap("Start sharing").soon(6)
    assert balance(juno) == 7 and laptop.app.shared.line is None


def test_a_move_that_waited_during_the_move_counts_once(gm, juno):
    text = backup_of(gm, with_seats=True)
    juno.open("#sheet").choose("spend-one")
    gm.close()
    juno.tap("Spend one").soon(10)
    laptop = restored(gm.evening, text).tap("Start sharing").soon(10)
    assert balance(juno) == balance(laptop) == 9 and not juno.player.waiting


def test_a_backups_seats_revive_no_withdrawn_link(gm, juno):
    text = backup_of(gm, with_seats=True)
    gm.open("#live").tap("Withdraw: Juno").tap("Withdraw it")
    gm.receive(text.encode()).soon().tap("Restore this backup").soon(5).make(ledger.Award(1))
    assert (balance(gm), balance(juno.soon(5))) == (11, 10)


def test_damaged_seats_in_a_backup_are_dropped_and_the_table_opens(gm, juno):
    text = backup_of(gm, with_seats=True).replace(juno.player.link.key, "not a key")
    assert restored(gm.evening, text).tap("Start sharing").seat("Juno").player.view
