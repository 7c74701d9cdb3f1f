"""Players bring their own heroes by one link, which by itself shows nothing of the table."""

import base64
import json
import subprocess
import zlib

import pytest

from stormtable.game.campaign.world import SetRuling, SetSystem
from stormtable.game.characters.sheet import SetText
from stormtable.game.core.commands import Undo
from stormtable.live import key_exchange, messages, reception
from stormtable.live.invitation import Greeting, Knock
from stormtable.live.seats import topic
from stormtable.rules.errors import Refusal
from tests.cases import FIXTURES
from tests.live.support import RELAY, Evening, Tab

BLOCK = "Kira Vane\nDEX 11, STR 9, TOU 9, PER 10, MIN 9, CHA 9, SPI 9\nSkills: dodge +2, reality +1"


def invited(gm):
    return Tab(gm.evening, gm.open("#live").outputs["invitation"]).soon(1)


def build(guest, name="Kira Vane"):
    guest.open("#build").push(next(each for each in guest.buttons if each.do == "template"))
    return guest.type(name=name).tap("Send to the gamemaster").soon(1)


def claim(guest, name):
    return guest.type(claim=name).tap("Ask for it").soon(1)


def waiting(gm):
    return gm.settled().app.shared.switchboard.reception.requests


def names(gm):
    return [each.name for each in gm.game.party]


@pytest.mark.parametrize("system", ["d20", "pool"])
def test_a_hero_is_built_on_a_phone_and_accepted_with_one_tap(system):
    gm = Tab(Evening(), "#live").make(SetSystem(system)).tap("Start sharing").soon()
    guests = [build(invited(gm), name) for name in ("Kira Vane", "Oren Pike")]
    assert names(gm) == []
    gm.settled().tap("Accept: Oren").tap("Accept: Kira").soon(2)
    assert names(gm) == ["Oren Pike", "Kira Vane"] and not waiting(gm)
    assert [[*guest.game.characters] for guest in guests] == [[gm.id("Kira")], [gm.id("Oren")]]
    keys = {guest.player.link.key for guest in guests}
    assert len(keys) == 2 and not any(key in gm.outputs["invitation"] for key in keys)
    kira = guests[0].reloaded("#sheet").soon().play("Spend one")
    assert gm.sheet("Kira").possibilities == 9 and gm.app.journal.is_balanced()
    assert kira.app.storage.journal.game.characters == {}


def test_during_a_fight_one_tap_brings_a_newcomer_into_it(gm):
    guest = build(invited(gm))
    gm.open("#fight").tap("Accept into the fight").soon(2)
    assert gm.game.combatants[gm.id("Kira")].side == "heroes"
    assert guest.player.view.seat.hero == gm.id("Kira")


def test_a_pasted_hero_joins(gm):
    guest = invited(gm).open("#import").type(text=BLOCK).tap("Send to the gamemaster").soon(1)
    gm.settled().tap("Accept: Kira").soon(2)
    assert gm.sheet("Kira").is_hero and guest.sheet("Kira").value("dodge") == 13


def test_a_build_link_can_be_brought_to_the_table(gm):
    link = "https://example.org/#build?name=Kira&scores=11,9,9,10,9,9,9&skills=dodge:3"
    guest = invited(gm).open("#import").type(text=link).tap("Open it")
    guest.tap("Send to the gamemaster").soon(1)
    assert gm.settled().tap("Accept: Kira").sheet("Kira").value("dodge") == 14


def test_a_hero_of_the_other_system_is_turned_away_with_the_reason(gm):
    text = (FIXTURES / "characters/torglike.txt").read_text("utf-8")
    guest = invited(gm).open("#import").type(text=text).tap("Send").soon(1)
    assert not waiting(gm) and "Torglike" in guest.alert


@pytest.mark.parametrize("typed", ["Juno Harrow", "juno", "Juno Harow", "whoever is free"])
def test_a_hero_of_the_gamemasters_is_claimed_by_name(gm, typed):
    guest = claim(invited(gm), typed)
    offers = [each for each in gm.settled().buttons if each.name.startswith("Accept")]
    assert len(offers) == (4 if typed == "whoever is free" else 1)
    gm.tap("Accept as Juno").soon(2)
    assert guest.app.seat.hero == gm.id("Juno") and len(names(gm)) == 4


def test_the_builder_uses_the_tables_budget(gm):
    gm.make(SetRuling("attribute-points", "70"))
    guest = invited(gm).open("#build")
    guest.push(next(each for each in guest.buttons if each.do == "template"))
    assert guest.outputs["points-left"] == "4"


def test_the_invitation_alone_shows_nothing_of_the_table_or_of_another_guest(gm):
    gm.make(SetRuling("stymie", "any"))
    onlooker, key = invited(gm), gm.app.shared.switchboard.reception.key
    kira = build(invited(gm))
    gm.settled().tap("Accept: Kira").soon(2)
    readable = [data for name, data in gm.evening.sent if name.startswith(topic(key, "seat")[:-4])]
    bodies = [json.loads(zlib.decompress(data))[1] for data in readable]
    told = json.dumps(bodies) + onlooker.settled().markup + str(onlooker.browser.kept)
    for secret in (*names(gm), "Scarab", gm.game.table.id, "stymie", kira.player.link.key):
        assert secret not in told
    inner = [text for body in bodies for text in body.get("verdicts", {}).values()]
    unseal = onlooker.host.network.unseal
    assert inner and not any(unseal("invitation", key, base64.b64decode(each)) for each in inner)
    assert onlooker.app.seat is None


def test_a_guest_cannot_pose_as_the_table(gm):
    link, key = gm.open("#live").outputs["invitation"], gm.app.shared.switchboard.reception.key
    gm.close()
    guest = Tab(gm.evening, link).soon()
    false = Greeting(key_exchange.public_key("ab" * 32), "d20")
    gm.evening.publish(topic(key, "seat"), key, messages.pack("1", false))
    assert guest.soon(9).app.newcomer.greeting is None and guest.alert


def test_what_only_the_gamemaster_sets_is_cleared_from_a_guests_sheet(gm):
    guest, villain = invited(gm), gm.sheet("Scarab")
    guest.app.newcomer.ask(villain._replace(name="<b>Kira", gm_notes="x", is_benched=True))
    assert "<b>Kira" not in gm.soon(1).markup
    kira = gm.tap("Accept: <b>Kira").sheet("Kira")
    assert (kira.kind, kira.gm_notes, kira.is_benched) == ("hero", "", False)
    assert gm.sheet("Scarab") == villain and kira.id != villain.id


def test_a_declined_hero_can_be_changed_and_sent_again(gm):
    guest = build(invited(gm))
    gm.settled().tap("Decline: Kira").soon(1)
    assert guest.settled().alert and guest.app.seat is None and not waiting(gm)
    guest.open("#build").type(name="Kira Two").tap("Send to the gamemaster").soon(1)
    gm.settled().tap("Accept: Kira Two").soon(2)
    assert guest.app.seat.hero == gm.id("Kira Two")


def test_the_gamemaster_accepts_only_the_hero_that_they_saw(gm):
    guest = build(invited(gm))
    seen = gm.settled().button("Accept: Kira")
    guest.tap("Take it back").soon(1)
    assert not waiting(gm)
    guest.open("#build").type(name="Someone else").tap("Send to the gamemaster").soon(1)
    assert gm.push(seen).alert and len(names(gm)) == 4


def test_a_request_outlasts_reloads_and_losses_and_makes_one_hero(gm):
    guest = build(invited(gm))
    gm.evening.faults = 0.3
    gm, guest = gm.reloaded("#live"), guest.reloaded()
    gm.soon(30).tap("Accept: Kira")
    guest.close()
    gm = gm.soon().reloaded("#live")
    guest = Tab(gm.evening, gm.outputs["invitation"], guest.browser).soon(40)
    assert guest.app.seat.hero == gm.id("Kira") and len(names(gm)) == 5 and not waiting(gm)


def test_repeated_knocks_bring_back_no_request_and_win_no_new_key(gm):
    build(invited(gm), "Declined")
    gm.settled().tap("Decline")
    kira = build(invited(gm))
    gm.settled().tap("Accept: Kira").soon(2)
    recorded = list(gm.evening.relays[RELAY].carried)
    gm = gm.reloaded("#live").soon()
    for name, packet in recorded:
        gm.evening.carry(name, packet)
    assert not waiting(gm.soon(2))
    gm.tap("Withdraw: Kira").tap("Withdraw it").evening.sent.clear()
    gm = gm.soon().reloaded("#live").soon()
    for name, packet in recorded:
        gm.evening.carry(name, packet)
    gm.soon(10)
    verdicts = [zlib.decompress(data) for name, data in gm.evening.sent if name == "invitation"]
    assert verdicts and not any(b"accepted" in each for each in verdicts)
    assert kira.player.trouble


def test_undoing_an_acceptance_closes_the_seat(gm):
    kira = build(invited(gm))
    gm.settled().tap("Accept: Kira").soon(2).make(Undo())
    assert kira.soon().player.view is None


def test_a_withdrawn_invitation_is_dead_and_the_seats_live_on(gm, juno):
    guest = invited(gm)
    gm.tap("Withdraw: The invitation").tap("Withdraw it")
    assert claim(guest, "Ibis").soon(9).alert and not waiting(gm)
    assert not juno.player.trouble and invited(gm).app.newcomer.greeting


def test_a_name_that_is_taken_is_pointed_out_before_the_tap(gm):
    gm.make(SetText(gm.id("Juno"), "name", "Kira Vane"))
    build(invited(gm))
    assert "Kira Vane 2" in gm.settled().text


def test_junk_and_crowds_are_turned_away(gm, monkeypatch):
    monkeypatch.setattr(reception, "MOST_WAITING", 2)
    key, good = gm.app.shared.switchboard.reception.key, key_exchange.public_key("ab" * 32)
    for knock in (Knock("x"), Knock("0" * 512), Knock(good, "é"), Knock(good, "AAAA")):
        gm.evening.publish(topic(key, "table"), key, messages.pack("1", knock))
    guests = [claim(invited(gm), "Juno") for _ in range(3)]
    assert len(waiting(gm)) == 2 and [bool(each.alert) for each in guests] == [False, False, True]


def test_the_key_exchange_agrees_with_nodes():
    script = """const ours = require("crypto").getDiffieHellman("modp14");
    const key = ours.generateKeys("hex"), shared = ours.computeSecret(process.argv[1], "hex");
    const hash = require("crypto").createHash("sha256").update("stormtable newcomer");
    console.log(key.padStart(512, "0"), hash.update(shared).digest("hex"))"""
    secret = "5a" * 32
    command = ["node", "-e", script, key_exchange.public_key(secret)]
    theirs, shared = subprocess.check_output(command, text=True).split()
    assert key_exchange.shared_key(secret, theirs) == shared
    for weak in (0, 1, key_exchange.PRIME - 1, key_exchange.PRIME):
        with pytest.raises(Refusal):
            key_exchange.shared_key(secret, f"{weak:0512x}")
