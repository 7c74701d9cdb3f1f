"""Every worked case, through the page."""

from urllib.parse import urljoin

import pytest

from e2e.user import PHONE, User
from tests import cases


@pytest.fixture(scope="module")
def reader(browser, url):
    context = browser.new_context(**PHONE, permissions=["clipboard-read", "clipboard-write"])
    user = User(context).visit(url + "index.html#" + cases.CASES[0]["link"])
    yield user
    context.close()
    assert user.errors == []
    ours = (url, f"blob:{urljoin(url, '/')}")
    assert [request for request in user.requests if not request.startswith(ours)] == []


@pytest.mark.parametrize("case", cases.CASES, ids=lambda case: case["link"])
def test_case(reader, case):
    reader.go("#" + case["link"])
    cases.check(case, reader.outputs, reader.alerts)


def test_a_link_fills_the_form_and_can_be_played_on_and_copied(reader, url):
    reader.go("#roll?cant=2&value=12+2&dn=18&dice=10").sees("Scratch calculator")
    assert [reader.field(name).input_value() for name in ("cant", "value", "dn")] == [
        "2",
        "12+2",
        "18",
    ]
    reader.throw(4).tap("Spend a Possibility").tap("Copy link").sees("The link is copied")
    copied = reader.page.evaluate("navigator.clipboard.readText()")
    assert copied == url + "index.html#roll?cant=2&value=14&dn=18&dice=10,4&possibility="


def test_bad_input_is_marked_at_once_and_the_rest_stays(reader):
    reader.go("#buyoff?shock=4&wounds=1").field("wounds").press_sequentially("x")
    reader.is_alerted("Wounds")
    assert reader.field("wounds").get_attribute("aria-invalid") == "true"
    assert reader.field("shock").input_value() == "4"


def test_a_scratch_stores_nothing(reader):
    reader.go("#roll?value=14").tap("Roll", exact=True).wait_until_stored()
    assert reader.page.evaluate("stormtable.store.heads()") == '{"heads":{}}'
    assert reader.page.evaluate("stormtable.store.read('first')") == '{"head":null,"records":{}}'


def test_a_hero_sent_again_is_merged_and_the_one_dispute_is_asked_about(party, arrive):
    def link_from(user):
        return (
            user.go("#table")
            .follow("Juno Harrow")
            .tap("Send as a link")
            .field("link")
            .input_value()
        )

    phone = arrive().visit(link_from(party)).tap("Add to").tap("Spend one Possibility: Juno")
    phone.follow("Juno Harrow").tap("Edit", exact=True).type(DEX=12)
    party.go("#table").tap("Award one Possibility: Juno").follow("Juno Harrow").tap(
        "Edit", exact=True
    ).type(DEX=13)
    phone.go("#" + link_from(party).partition("#")[2]).sees("Possibilities 9 → 10")
    phone.type(**{"keep:attributes/DEX": "The link’s: 13"}).sees("DEX 12 → 13")
    phone.tap("Update").reload().has_balances(10)
