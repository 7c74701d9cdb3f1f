"""What must hold at a shared table, in Chromium, against Mosquitto and the embedded broker."""

import json
import re
import zlib

import pytest
from playwright.sync_api import expect

from e2e import brokers
from e2e.sharing import links_of, sit, start_sharing, with_six_heroes
from e2e.spy import Spy
from e2e.user import LAPTOP

ORDERS = 1000
_SLOW_MS = 120_000
# Presses once the last press is answered, which the balance shows, and is past a double tap.
SPEND = """async (times) => {
  const balance = () => document.querySelector("#sheet-balance").textContent;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  for (window.spent = 0; spent < times; spent++) {
    const before = balance();
    document.querySelector(`#sheet-moves [data-move*="SpendByHand"]`).click();
    await pause(420);
    while (balance() === before) await pause(20);
  }
}"""
# The page is left as soon as the next move is stored, before Python hears that it is.
_RELOAD_ON_SAVING = """() => {
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (stores, mode, ...more) {
    const opened = transaction.call(this, stores, mode, ...more);
    if (mode === "readwrite") {
      opened.addEventListener("complete", (event) => {
        event.stopImmediatePropagation();
        location.reload();
      });
    }
    return opened;
  };
}"""


@pytest.fixture(params=["mosquitto", "embedded"])
def broker(request, tmp_path):
    with getattr(brokers, request.param)(tmp_path) as broker:
        yield broker


def balances_on(user):
    return user.page.locator("[data-side=heroes] output[name=possibilities]:visible")


def test_a_thousand_orders_from_six_seats_count_once_each(arrive, broker):
    gm, each = with_six_heroes(start_sharing(arrive, broker)), -(-ORDERS // 6)
    gm.go("#table").type(amount=400).tap("Award", exact=True).go("#fight")
    before = list(map(int, balances_on(gm).all_inner_texts()))
    seats = [sit(arrive, link).go("#sheet") for link in links_of(gm)[:6]]
    gm.go("#fight").page.on("dialog", lambda dialog: dialog.accept())
    for seat in seats:
        seat.page.evaluate(f"void ({SPEND})({each})")

    def reach(share):
        seats[0].wait_for(f"spent >= {int(share * each)}", seconds=240)

    reach(0.2)
    broker.stop()
    gm.is_alerted("cannot be reached")
    broker.start()
    for share in (0.4, 0.5):
        reach(share)
        with gm.page.expect_navigation(timeout=_SLOW_MS):
            gm.page.evaluate(_RELOAD_ON_SAVING)
        gm.wait_until_ready()
    reach(0.85)
    second = arrive(beside=gm).visit(broker.page + "#fight")
    for seat in seats:
        seat.wait_for(f"spent === {each}", seconds=240)
    wanted = [str(balance - each) for balance in before]
    for device in (gm, second, gm.reload()):
        expect(balances_on(device)).to_have_text(wanted, timeout=_SLOW_MS)
    for at, seat in enumerate(seats):
        own_first = [wanted[at], *wanted[:at], *wanted[at + 1 :]]
        expect(balances_on(seat.go("#fight"))).to_have_text(own_first, timeout=_SLOW_MS)


def test_the_relay_sees_ciphertext_a_seat_no_secret_and_junk_is_dropped(arrive, broker):
    gm = start_sharing(arrive, broker)
    link, *_, watching = links_of(gm)
    gm.go("#table").follow("Doctor Scarab").tap("Edit", exact=True)
    gm.type(possibilities=937, TOU=79, notes="xylem", gm_notes="xylitol")
    gm.go("#table").follow("Juno Harrow").tap("Edit", exact=True).type(name="<b>Juno</b>")
    gm.go("#fight").tap("Menu").page.get_by_role("button", name="Trooper 6", exact=True).click()
    gm.tap("Hide", exact=True)
    with Spy(broker) as spy:
        juno, tv = sit(arrive, link), sit(arrive, watching, **LAPTOP)
        juno.tap("Doctor Scarab").throw(3).tap("Spend a Possibility")
        gm.tap("Counter it")
        juno.tap("Next", exact=True).sees("9")
        tv.sees("counters <b>Juno</b>'s Possibility")
        texts = " ".join(spy.texts_to(link) + spy.texts_to(watching))
        assert "Doctor Scarab" in texts and "Trooper 5" in texts
        assert re.findall(r"xyl|Trooper 6|museum|\b(?:93[67]|79|81)\b", texts) == []
        assert not any(b"Scarab" in data or b"revision" in data for _, data in spy.heard)

        juno.go("#sheet").tap("Spend one")
        expect(balances_on(gm).first).to_have_text("8")
        version = gm.page.get_attribute("meta[name=stormtable-version]", "content")
        era = json.loads(spy.texts_to(link)[-1])[1]["era"]
        move = json.dumps({"Award": {"amount": 50}})
        for sealed in (*spy.sealed(link, "table"), b"", b"junk", bytes(20_000)):
            spy.send(link, sealed)
        for serial in range(1, 200):
            call = {
                "device": "forged",
                "number": serial,
                "era": era,
                "order": {"id": "x", "serial": serial, "move": move},
            }
            data = zlib.compress(json.dumps([version, call]).encode())
            spy.seal_and_send(link, data, key=bytes(32) if serial % 2 else None)
        spy.seal_and_send(link, b"not deflated")
        juno.tap("Spend one")
        expect(balances_on(tv).first).to_have_text("7", timeout=_SLOW_MS)

        gm.go("#live").tap("Withdraw: <b>Juno").tap("Withdraw it")
        juno.is_alerted("withdrawn")
        count = len(spy.sealed(link, "seat"))
        gm.go("#table").tap("Award", exact=True)
        expect(balances_on(tv).first).to_have_text("8")
        assert len(spy.sealed(link, "seat")) == count


def test_each_side_says_within_ten_seconds_that_the_other_is_away(arrive, broker):
    gm = start_sharing(arrive, broker)
    juno = sit(arrive, links_of(gm)[0])

    def says(user, text):
        expect(user.page.get_by_role("alert").filter(has_text=text)).to_be_visible(timeout=10_000)

    broker.freeze()  # No connection is closed, as when the Wi-Fi goes.
    says(gm, "cannot be reached")
    says(juno.tap("Doctor Scarab"), "Waiting to be sent: Doctor Scarab")
    gm.go("#table").tap("Award", exact=True)
    broker.thaw()
    expect(balances_on(juno).first).to_have_text("11", timeout=_SLOW_MS)
    juno.button("Roll", exact=True).wait_for()
    gm.wait_until_stored().page.goto("about:blank")
    says(juno, "gamemaster's page is closed")
    gm.visit(broker.page)
    juno.throw(3).sees("Failure")


def test_a_wrong_password_is_named(arrive, tmp_path):
    with brokers.mosquitto(tmp_path) as broker:
        broker.password = "another"
        start_sharing(arrive, broker).is_alerted("does not accept the user name and password")
