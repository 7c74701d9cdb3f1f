"""Play over the internet, in Chromium, with stand-ins on loopback for the public relays."""

import subprocess
import time

import pytest
from playwright.sync_api import Error, expect

from e2e import brokers
from e2e.elsewhere.test_brokers import SPEND, balances_on
from e2e.public_relay import PublicRelay
from e2e.sharing import links_of, sit, start_sharing, with_six_heroes

_SLOW_MS = 120_000


def test_a_tests_browser_resolves_no_name_but_those_that_it_is_given(arrive, url):
    """Chromium would take any name under `.localhost` for loopback."""
    user = arrive()
    assert user.page.goto(url.replace("127.0.0.1", "localhost") + "NOTICES.txt").ok
    with pytest.raises(Error, match="NAME_NOT_RESOLVED"):
        user.page.goto(url.replace("127.0.0.1", "relay.localhost") + "NOTICES.txt")
    user.errors.clear()


def test_a_thousand_orders_count_once_over_a_dead_a_lossy_and_a_slow_relay(arrive, tmp_path):
    with brokers.public_relays(tmp_path, {"is_down": True}, {"loss": 0.2}, {"lag": 0.8}) as site:
        gm, each = with_six_heroes(start_sharing(arrive, site)), 167
        gm.go("#table").type(amount=400).tap("Award", exact=True).go("#fight")
        before = list(map(int, balances_on(gm).all_inner_texts()))
        *seats, tv = (sit(arrive, link) for link in links_of(gm))
        gm.go("#fight")
        for seat in seats:
            seat.go("#sheet").page.evaluate(f"void ({SPEND})({each})")
        for seat in seats:
            seat.wait_for(f"spent === {each}", seconds=600)
        for device in (gm, tv):
            wanted = [str(balance - each) for balance in before]
            expect(balances_on(device)).to_have_text(wanted, timeout=_SLOW_MS)
            assert device.alerts == []
        for relay in site.relays[1:]:
            assert relay.most_in(5) <= 20 and relay.largest <= 60_000


def test_nothing_is_called_before_the_tap_and_then_ever_more_rarely(arrive, tmp_path):
    with brokers.public_relays(tmp_path, {"is_down": True}, {"is_down": True}) as site:
        gm = arrive().visit(site.page + "#live").sees("EMQX")
        assert "MQTT" not in gm.page.inner_text("main")
        assert [relay.tries for relay in site.relays] == [[], []]
        gm.tap("Play over the internet").is_alerted("relays cannot be reached")
        time.sleep(16)
        for relay in site.relays:
            assert 3 <= sum(at - relay.tries[0] <= 15 for at in relay.tries) <= 6


def test_a_handshake_of_eight_seconds_connects(arrive, tmp_path):
    with brokers.public_relays(tmp_path, {"handshake": 8}) as site:
        gm = start_sharing(arrive, site).sees("Connecting")
        gm.page.get_by_text("Keep this page open").wait_for(timeout=_SLOW_MS)
        assert len(site.relays[0].tries) == 1


def test_a_refused_subscription_is_named(arrive, tmp_path):
    with brokers.public_relays(tmp_path, {}) as site:
        site.relays[0].refuses_topics = True
        start_sharing(arrive, site).is_alerted("refuses this table's topics")


def test_an_access_list_that_forbids_the_topics_is_named(arrive, tmp_path):
    with brokers.mosquitto(tmp_path, acl="user table\ntopic readwrite other/#\n") as broker:
        start_sharing(arrive, broker).is_alerted("refuses this table's topics")


def test_the_manuals_recipe_works_on_a_new_mosquitto(arrive, tmp_path):
    with (
        brokers.by_the_recipe(is_new=True) as broker,
        PublicRelay(broker.port) as bridge,
        brokers.hosted(tmp_path, [bridge.address]) as broker.page,
    ):
        version = subprocess.run([broker.command[0], "-h"], capture_output=True, check=False)
        assert b"version 2.0.20" in version.stdout
        gm = start_sharing(arrive, broker)
        sit(arrive, links_of(gm)[0]).tap("Doctor Scarab").throw(3)
        gm.go("#fight").sees("Failure")
