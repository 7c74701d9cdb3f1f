"""What free public relays ask of us: a slow pace, small packets, rare retries, and no trust."""

import base64
import random
from itertools import pairwise

import pytest

from stormtable.formats.saves.codec import move_to_json
from stormtable.game.characters.roster import CopyCharacter
from stormtable.game.characters.sheet import SetText
from stormtable.game.core import ledger
from stormtable.game.fight import lifecycle
from stormtable.live import messages, packets
from stormtable.live.messages import Order
from stormtable.live.player_view import Views
from stormtable.live.seats import topic
from tests.live.support import RELAY, Evening, Tab, shared_fight

pytestmark = pytest.mark.slow

THREE = [f"wss://{name}.example.org/mqtt" for name in ("first", "second", "third")]


def full_table(relays=(RELAY,), seed=0):
    """The gamemaster, six heroes' seats, and one that watches."""
    gm = shared_fight(seed=seed, relays=" ".join(relays))
    gm.make(CopyCharacter(gm.id("Juno")), CopyCharacter(gm.id("Ibis")), ledger.Award(400))
    gm.make(*(lifecycle.Join(each.id, "heroes") for each in gm.game.party[4:]))
    seats = [Tab(gm.evening, link) for link in gm.links.values()]
    return gm.soon(4), seats


def spend(seat):
    seat.player.send(Order(move=move_to_json(ledger.SpendByHand(seat.app.seat.hero))), "Spend")


def balance(tab, name="Juno Harrow"):
    return next(c.possibilities for c in tab.game.characters.values() if c.name == name)


def most_in(seconds, moments):
    return max(sum(start <= each < start + seconds for each in moments) for start in moments)


def assert_keeps_the_limits(tab):
    sent = tab.host.network.packets
    for address in {address for _, address, _ in sent}:
        assert most_in(5, [at for at, to, _ in sent if to == address]) <= 20
    assert max(size for _, _, size in sent) <= 60_000


def test_a_thousand_orders_count_once_over_a_dead_a_lossy_and_a_slow_relay():
    gm, seats = full_table(THREE)
    evening, players = gm.evening, seats[:6]
    evening.set_relay(False, THREE[0])
    evening.relays[THREE[1]].loss, evening.relays[THREE[2]].lag = 0.2, 0.8
    before = {each.id: each.possibilities for each in gm.game.party}
    left = dict.fromkeys(players, 167)
    while any(left.values()) or any(seat.player.waiting for seat in players):
        for seat in players:
            if left[seat] and not seat.player.waiting:
                left[seat] -= 1
                spend(seat)
        evening.wait(0.05)
        assert not any(tab.line.trouble for tab in (gm, *seats))
        assert not any(seat.player.trouble for seat in seats)
        assert evening.now < 200
    gm.soon(3)
    wanted = {hero: had - 167 for hero, had in before.items()}
    assert {each.id: each.possibilities for each in gm.game.party} == wanted
    for seat in seats:
        shown = {each.id: each.possibilities for each in seat.player.view.board.figures}
        assert {hero: shown[hero] for hero in wanted} == wanted
    for tab in (gm, *seats):
        assert_keeps_the_limits(tab)


def test_bad_relays_do_not_slow_a_healthy_one():
    """On the test's own clock, which counts only the relays' delays and the line's waits."""

    def delay(relays):
        gm, seats = full_table(relays)
        gm.evening.set_relay(False, THREE[0])
        gm.evening.relays[THREE[1]].loss, gm.evening.relays[THREE[2]].lag = 0.2, 0.8
        gm.evening.relays[RELAY].lag = gm.evening.relays[THREE[1]].lag = 0.05
        total = 0
        for _ in range(12):
            gm.evening.wait(1.7)
            began, seen = gm.evening.now, [seat.player.view for seat in seats]
            spend(seats[0])
            while any(seat.player.view is old for seat, old in zip(seats, seen, strict=True)):
                gm.evening.wait(0.002)
            total += gm.evening.now - began
        return total

    assert delay([*THREE, RELAY]) <= 1.2 * delay([RELAY])


def test_one_move_at_a_quiet_table_travels_in_packets_that_mosquitto_passes_at_once():
    gm, seats = full_table()
    sent = gm.soon(2).host.network.packets
    sent.clear()
    gm.app.send(ledger.Award(1))
    gm.evening.wait(0.1)
    sizes = [size for _, _, size in sent]
    assert sum(sizes) > 4096 > max(sizes)
    assert all(seat.player.view.lines == seats[0].player.view.lines for seat in seats)


def test_trouble_is_shown_only_when_every_relay_is_down():
    gm = shared_fight(relays=" ".join(THREE))
    juno = gm.seat("Juno").open("#sheet")
    for at, address in enumerate(THREE[:2]):
        gm.evening.set_relay(False, address)
        assert balance(juno.soon(20).tap("Spend one").soon()) == 9 - at
        assert (gm.settled().alert, juno.alert) == ("", "")
    gm.evening.set_relay(False, THREE[2])
    assert gm.soon().alert and juno.soon().alert
    gm.evening.set_relay(True, THREE[0])
    assert (gm.soon(40).alert, juno.soon().alert) == ("", "")


def noise(luck, size):
    return base64.b64encode(luck.randbytes(size)).decode()


@pytest.mark.parametrize("loss", [0, 0.2])
def test_a_large_view_arrives_in_parts_while_the_others_play_on(gm, monkeypatch, loss):
    for_seat, large, bulk = Views.for_seat, gm.id("Juno"), noise(random.Random(1), 500_000)

    def padded(views, hero):
        return for_seat(views, hero) | ({"seat-padding": bulk} if hero == large else {})

    ibis, before = gm.seat("Ibis").open("#sheet"), balance(gm, "The Brass Ibis")
    monkeypatch.setattr(Views, "for_seat", padded)
    gm.make(ledger.Award(1, large))
    gm.evening.relays[RELAY].loss = loss
    juno = Tab(gm.evening, gm.links["Juno Harrow"])
    gm.evening.wait(1)
    spend(ibis)
    gm.evening.wait(6 if loss else 1)
    assert balance(ibis, "The Brass Ibis") == before - 1
    for _ in range(60):
        gm.evening.wait(1)
        assert not juno.player.trouble
    assert balance(juno) == 11
    assert_keeps_the_limits(gm)
    if not loss:  # So it was sent once.
        assert sum(size for _, _, size in gm.host.network.packets) < 600_000


def test_a_view_past_the_limit_is_reported_on_both_sides(gm, juno, monkeypatch):
    monkeypatch.setattr(messages, "LARGEST_REPLY", 30_000)
    gm.make(SetText(gm.id("Juno"), "notes", "n" * 9_000)).soon(3)
    assert list(gm.app.shared.switchboard.faults) == [gm.id("Juno")]
    assert "error" in juno.settled().alert


def test_parts_are_put_together_in_any_order_and_across_repeats():
    luck = random.Random(3)
    message = luck.randbytes(4 * packets.LARGEST_PACKET)
    parts, assembler = packets.parts_of(message), packets.Assembler(len(message))
    luck.shuffle(parts)
    assert [assembler.add(each) for each in (*parts[1:], *parts[2:])] == [None] * 7
    assert assembler.add(parts[0]) == message
    assert [packets.Assembler(60_000).add(each) for each in parts] == [None] * 5


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("fault", ["down", "wrong password", "drops each connection"])
def test_reconnecting_backs_off(fault, seed):
    evening = Evening(seed)
    evening.relays[RELAY].is_up = fault != "down"
    evening.relays[RELAY].password = "other" if fault == "wrong password" else None
    gm = Tab(evening, "#live").tap("Start sharing")
    for _ in range(615):
        evening.wait(1)
        gm.app.retry_relays() if evening.now < 15 else None
        if fault == "drops each connection":
            evening.set_relay(False)
            evening.set_relay(True)
    tries = gm.host.network.tries
    assert 4 <= sum(at <= 15 for at in tries) <= 6
    assert 17 <= sum(at > 15 for at in tries) <= 23
    assert len({round(b - a, 1) for a, b in pairwise(tries[6:])}) > 5


def test_a_relay_that_has_been_steady_is_retried_quickly(gm, juno):
    for _ in range(8):
        gm.evening.set_relay(False)
        gm.evening.set_relay(True)
        assert gm.soon(1.5).line.is_up
        gm.soon(31)


def test_a_handshake_that_takes_eight_seconds_connects_with_no_alarm(gm):
    gm.evening.relays[RELAY].handshake = 8
    juno = Tab(gm.evening, gm.links["Juno Harrow"])
    for _ in range(18):
        assert not juno.soon(0.5).alert
    assert balance(juno) == 10 and len(juno.host.network.tries) == 1


def test_each_refusal_has_its_own_message():
    def told(address=RELAY, **fault):
        evening = Evening()
        vars(evening.relays[RELAY]).update(fault)
        return Tab(evening, "#live").type(relay=address).tap("Start sharing").soon(12).alert

    down, password = told(is_up=False), told(password="other")
    topics, malformed = told(refuses_topics=True), told("wss://relay.example.org:99999")
    assert len({"", down, password, topics, malformed}) == 5
    assert told(passes_nothing=True) == topics
    assert told() == ""


@pytest.mark.parametrize(
    "address",
    ["relay.example.org", "mqtt://a", "https://a", "wss://", "wss://a:0", "wss://a:b", "wss://u@a"],
)
def test_a_malformed_address_is_refused_before_anything_is_called(address):
    gm = Tab(Evening(), "#live").type(relay=f"{RELAY} {address}").tap("Start sharing").soon()
    assert gm.app.refusal.field == "relay" and gm.host.network.tries == []


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_a_hundred_repeats_a_second_shut_out_no_order(gm, juno, is_reloaded):
    evening, calls = gm.evening, topic(juno.player.link.key, "table")
    juno.open("#sheet").tap("Spend one").soon(600)
    recorded = [packet for name, packet in evening.relays[RELAY].carried if name == calls]
    if is_reloaded:  # So it remembers none of them.
        gm = gm.reloaded().soon()
    for at in range(1000):
        evening.after(at / 100, lambda at=at: evening.carry(calls, recorded[at % len(recorded)]))
    for left in (8, 7, 6, 5):
        assert balance(juno.soon(1).tap("Spend one").soon(0.5)) == balance(gm) == left
    assert_keeps_the_limits(gm)


def test_a_spoilt_copy_that_arrives_first_does_not_hide_the_real_one():
    gm = shared_fight()
    juno, relay = gm.seat("Juno").soon(1), gm.evening.relays[RELAY]
    relay.lag = 0.2
    spend(juno)
    name, packet = relay.carried[-1]
    relay.lag = 0
    gm.evening.carry(name, packet[:-1] + bytes([packet[-1] ^ 1]))
    assert balance(gm.soon(0.3)) == 9


def test_nothing_is_called_before_the_tap_and_one_tap_uses_every_public_relay():
    gm = Tab(Evening(), "#live", relay_address="", public_relays=" ".join(THREE)).soon(5)
    assert gm.host.network.tries == []
    tv = gm.tap("Play over the internet").soon().seat("Watching")
    assert [each.address for each in tv.line.connections if each.is_up] == THREE
    assert tv.player.view
    assert gm.open("#live").tap("Stop sharing").screen.values["relay"] == ""


def test_a_site_with_a_relay_of_its_own_offers_no_public_one():
    assert not Tab(Evening(), "#live", public_relays=THREE[0]).offers("Play over the internet")
