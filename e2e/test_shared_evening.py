"""An evening with a gamemaster, three phones and a TV, in one room with no internet."""

import pytest
from playwright.sync_api import expect

from e2e import brokers
from e2e.accessibility import add_checks, faults
from e2e.sharing import links_of, sit, start_sharing
from e2e.user import LAPTOP


@pytest.fixture(scope="module")
def broker():
    with brokers.embedded() as broker:
        yield broker


def test_until_a_table_is_shared_nothing_of_that_is_fetched(arrive, broker):
    gm, sockets = arrive(), []
    gm.page.on("websocket", lambda socket: sockets.append(socket.url))
    fetched = []
    gm.page.context.on("request", lambda request: fetched.append(request.url))
    gm.visit(broker.page).tap("Try a fight").tap("Doctor Scarab").throw(3)
    gm.go("#more").sees("Ready to work offline").follow("Share the table").sees("Start sharing")
    assert [url for url in fetched if "relay" in url or broker.page not in url] == sockets == []
    with gm.page.expect_websocket():
        gm.tap("Start sharing")
    assert sockets == [f"ws://127.0.0.2:{broker.port}/mqtt"]


def test_an_evening(arrive, broker):
    gm = start_sharing(arrive, broker)
    links = links_of(gm.go("#settings").type(real_cards=True))
    # By a name, so that the page is no secure context, as on a real LAN.
    links = [link.replace("http://127.0.0.2", "http://table.lan") for link in links]
    juno, ibis, wrenna = (sit(arrive, link) for link in links[:3])
    tv = sit(arrive, links[-1], **LAPTOP)
    assert not juno.page.evaluate("isSecureContext")
    expect(gm.page.get_by_text("connected", exact=True)).to_have_count(4)
    gm.go("#fight")

    with ibis.within(taps=3):
        ibis.tap("Trooper 1").throw(17).tap("Deal the blow")
    tv.sees("Trooper 1: takes").sees("real dice")

    juno.tap("Doctor Scarab").throw(13).tap("Undo").throw(3)  # The die was a 3.
    juno.tap("Spend a Possibility").sees("It may be countered")
    gm.tap("Let me think")
    juno.throw(12).sees("Your dice fall in a moment").page.close()  # The battery is flat.
    wrenna.tap("End turn")
    gm.tap("Do not counter")
    juno = arrive(beside=juno).visit(links[0].partition("#")[0]).follow("Back to your seat")
    juno.sees("3 + 12 = 15").tap("Deal the blow")
    gm.tap("Buy it off")

    gm.tap("Next round").tap("foes first").tap("Wrenna").throw(2).tap("Spend a Possibility")
    with ibis.sees("Counter it?").within(taps=1):
        ibis.tap("Counter it")
    tv.sees("The Brass Ibis: counters Doctor Scarab's Possibility")
    gm.tap("Next", exact=True).tap("Wrenna").throw(19)
    with wrenna.sees("Buy it off").within(taps=1):
        wrenna.tap("Buy it off")

    tv.sees("Wrenna Thistledown: takes")
    gm.tap("Menu").tap("End fight").follow("End act").tap("Give the award")
    tv.has_balances(11, 11, 11, 12)
    juno.go("#sheet").tap("Improve").tap("dodge 2").tap("Buy dodge 3")
    tv.has_balances(8, 11, 11, 12)


def test_everyone_can_use_a_shared_table(arrive, broker):
    gm, found = start_sharing(arrive, broker), []
    link, *_, watching = links_of(gm)
    juno = sit(arrive, link)

    def look(state, user):
        found.extend(f"{state}, {fault}" for fault in faults(add_checks(user)))

    def press(*keys):
        for key in keys:
            juno.page.keyboard.press(key)

    look("seats", gm.tap("Withdraw: Tall Rain"))
    juno.button("Doctor Scarab").focus()
    press("Enter")
    look("a seat's dice", juno.sees("› Doctor Scarab"))
    juno.page.locator(".pad:visible").get_by_text("3", exact=True).focus()
    press("Enter")
    expect(juno.page.locator("#announcement")).to_contain_text("3, bonus -8")
    look("a seat's miss", juno)
    press("p")
    look("a counter", gm.go("#fight").tap("Let me think"))
    look("a seat's panel", juno.tap("Options", exact=True))
    look("watching", juno.go("#" + watching.partition("#")[2]).sees("Round 1"))
    assert not found, "\n".join(found)
