"""What a seat cannot do, and what is dropped."""

import json
import random
import zlib

import pytest

from stormtable.formats.saves.codec import move_to_json
from stormtable.game.characters.sheet import SetCount
from stormtable.game.core import ledger
from stormtable.game.core.commands import Redo, Undo
from stormtable.game.systems.d20.rolling import ThrowD20
from stormtable.game.systems.d20.turn_taking import PassSide
from stormtable.game.systems.readying import ReadyRoll
from stormtable.live import messages
from stormtable.live.messages import Order, SeatCall
from stormtable.live.seats import topic
from tests.live.support import RELAY, Tab
from tests.support import numbers_in


def insisted(seat, move):
    """Sent as a page would send it that had lost its own checks."""
    seat.player.send(Order(move=move_to_json(move)), "It")
    return seat.soon().alert


def spend_of(gm, serial=1):
    order = Order(f"o{serial}", serial, move=move_to_json(ledger.SpendByHand(gm.id("Juno"))))
    return messages.pack(
        "1", SeatCall("device", serial, era=gm.app.shared.sharing.era, order=order)
    )


def test_a_seat_cannot_act_for_another_award_itself_or_undo_another(gm, juno):
    own, other = gm.id("Juno"), gm.id("Ibis")
    game = gm.make(ledger.Award(1, other)).game
    assert "own hero" in insisted(juno, ledger.SpendByHand(other))
    assert "own last move" in insisted(juno, Undo())
    for move in (
        ledger.Award(5, own),
        SetCount(own, "possibilities", 99),
        ThrowD20(other, (1,)),
        Redo(),
    ):
        assert "gamemaster" in insisted(juno, move)
    assert "watches" in insisted(gm.seat("Watching"), ledger.SpendByHand(own))
    assert gm.game == game


def test_a_seat_cannot_take_the_foes_turn_or_roll_twice(gm, juno):
    juno.play("Doctor Scarab").throw(3).soon()
    rolled = gm.game
    juno.player.send(Order(about=juno.player.view.seat.prompt.about, faces=(19,)), "It")
    assert juno.soon().alert and gm.game == rolled
    gm.make(PassSide("heroes"))
    assert "not your turn" in insisted(juno, ReadyRoll(gm.id("Juno"), "find"))


def test_a_spend_and_an_award_at_one_instant_both_count(gm, juno):
    juno.app.send(ledger.SpendByHand(gm.id("Juno")))
    gm.make(ledger.Award(3, gm.id("Juno")))
    assert gm.sheet("Juno").possibilities == juno.sheet("Juno").possibilities == 12


@pytest.mark.parametrize("lag", [0, 0.005, 0.01, 0.02, 0.03, 0.05])
def test_they_do_so_with_two_of_the_gamemasters_tabs(gm, juno, lag):
    second = Tab(gm.evening, "#table", gm.browser).soon()
    juno.app.send(ledger.SpendByHand(gm.id("Juno")))
    gm.evening.wait(lag)
    second.make(ledger.Award(3, gm.id("Juno"))).soon(5)
    assert [tab.sheet("Juno").possibilities for tab in (gm, second, juno)] == [12, 12, 12]


def test_of_two_spends_of_a_last_possibility_one_is_refused_with_the_reason(gm, juno):
    gm.make(SetCount(gm.id("Juno"), "possibilities", 1))
    phones = (juno.open("#sheet"), gm.seat("Juno").open("#sheet"))
    for phone in phones:
        phone.tap("Spend one")
    alerts = sorted(phone.soon(1).alert for phone in phones)
    assert [numbers_in(each) for each in alerts] == [[], [0, 1]]  # She has 0, and it takes 1.


def test_a_withdrawn_seat_gets_nothing_more_and_does_nothing_more(gm, juno):
    old = topic(juno.player.link.key, "seat")
    gm.open("#live").tap("Withdraw: Juno").tap("Withdraw it")
    gm.evening.sent.clear()
    juno.tap("Doctor Scarab")
    gm.make(ledger.Award(1)).soon(10)
    assert old not in dict(gm.evening.sent)
    assert gm.id("Juno") not in gm.game.actions
    assert "withdrawn" in juno.settled().alert
    assert gm.seat("Juno").sheet("Juno").possibilities == 11


def test_a_replayed_order_counts_once_even_after_an_undo_and_a_reload(gm, juno):
    juno.forge(spend_of(gm))
    assert gm.soon().sheet("Juno").possibilities == 9
    gm = gm.make(Undo()).reloaded().soon()
    juno.forge(spend_of(gm))
    assert gm.soon().sheet("Juno").possibilities == 10


def test_replayed_replies_neither_turn_the_table_back_nor_pass_for_the_gamemaster(gm, juno):
    gm.make(ledger.Award(1)).make(ledger.Award(1))
    old, key = list(gm.evening.sent), juno.player.link.key
    gm.close()
    for _ in range(10):
        for name, data in old:
            gm.evening.publish(name, key, data)
        juno.soon(1)
    assert juno.sheet("Juno").possibilities == 12
    assert "closed" in juno.alert


def test_what_is_garbled_too_large_or_under_a_wrong_key_is_dropped(gm, juno):
    good, game = spend_of(gm), gm.game
    padded = json.loads(zlib.decompress(good))
    padded[1]["device"] = "n" * messages.LARGEST_CALL
    texts = (
        b"{}",
        b"[]",
        b'["1",{"device":1}]',
        b'["1",[]]',
        b"[" * 3000,
        b"\xff",
        json.dumps(padded).encode(),
    )
    for data in (b"", b"junk", good[:-3], *map(zlib.compress, texts), zlib.compress(bytes(10**6))):
        juno.forge(data)
        gm.evening.publish(topic(juno.player.link.key, "seat"), juno.player.link.key, data)
    juno.forge(good, key="0" * 64)
    assert gm.soon(1).game == game
    assert juno.play("Doctor Scarab").can_choose("roll")


def test_a_flood_is_cut_to_twenty_orders_a_second_and_the_others_play_on(gm, juno):
    ibis = gm.make(ledger.Award(400)).seat("Ibis").soon(1)
    for serial in range(1, 300):
        juno.forge(spend_of(gm, serial))
    assert ibis.play("Trooper 1").can_choose("roll")
    assert gm.sheet("Juno").possibilities == 410 - 20


def test_any_order_at_all_is_answered_or_dropped(gm, juno):
    luck = random.Random(4)
    for _ in range(300):
        prompt = juno.player.view.seat.prompt
        order = Order(
            about=luck.choice((prompt.about, prompt.about, "")),
            choice=luck.choice([*(each.id for each in juno.player.view.choices), "", "nonsense"]),
            faces=luck.choice(((), (), (0,), (21,), (-1,), (5,), (10, 20, 3), (1,) * 200)),
            sets=luck.choice((None, None, None, ())),
            move=luck.choice(("", "", "", "{", '{"Undo":{}}', '{"Improve":{}}', "null")),
        )
        juno.player.send(order, "It")
        assert not juno.soon(7).player.waiting
    assert gm.app.journal.is_balanced()


def test_another_version_is_told_to_update(gm):
    assert messages.OTHER_VERSION in gm.seat("Juno", version="0").alert
    assert gm.soon(1).app.shared.attendance[gm.id("Juno")].presence == "other version"
    assert "version" in gm.open("#live").text


def test_each_side_says_within_ten_seconds_that_the_other_is_away(gm, juno):
    gm.evening.set_relay(False)
    juno.soon().tap("Doctor Scarab")
    gm.make(ledger.Award(1))
    assert RELAY in gm.alert
    assert "Doctor Scarab" in juno.soon().alert and len(juno.player.waiting) == 1
    gm.evening.set_relay(True)
    assert juno.soon(5).can_choose("roll") and not juno.alert and not gm.soon().alert
    assert juno.sheet("Juno").possibilities == 11
    gm.close()
    assert "closed" in juno.throw(3).soon(9).alert
    juno, gm = juno.reloaded("#fight"), Tab(gm.evening, "#live", gm.browser)
    assert juno.soon(2).player.view.seat.prompt.stage == "result"
    juno.close()
    assert gm.soon(9).app.shared.attendance[gm.id("Juno")].presence == "away"


def test_a_gamemaster_who_opens_another_table_is_told_that_the_players_wait(gm, juno):
    gm.open("#tables").press("new-table").soon()
    assert gm.alert and "back-to-players" in gm.commands
    assert juno.open("#sheet").tap("Spend one").soon(9).player.waiting
    gm.tap("Back to that table")
    assert juno.soon(5).sheet("Juno").possibilities == gm.sheet("Juno").possibilities == 9
    assert not gm.soon().alert
    assert not gm.press("try-a-fight").soon().tap("Close").alert


def test_a_table_whose_players_have_gone_home_is_left_without_a_word(gm, juno):
    juno.close()
    assert not gm.soon(9).open("#tables").press("new-table").soon().alert


def test_nothing_is_answered_until_it_is_saved(gm, juno):
    gm.store.failure = "QuotaExceededError"
    juno.open("#sheet").tap("Spend one").soon(20)
    assert juno.player.waiting and juno.sheet("Juno").possibilities == 10
    gm.store.failure = None
    assert juno.soon(40).sheet("Juno").possibilities == gm.sheet("Juno").possibilities == 9


def test_no_backup_holds_a_key(gm, juno):
    (backup,) = gm.press("backup").host.downloads.values()
    assert juno.player.link.key not in backup
