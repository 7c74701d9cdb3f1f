"""What only a browser shows of the campaign's screens: their length, the keyboard, and paper."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader


def test_forty_one_characters_make_a_short_page(party):
    party.open_panel("Add foes").type(name="Ninja", how_many=33, skill=9, toughness=9, damage=9)
    party.tap("Add foes").open_panel("Add foes").sees("37 foes at the table")
    assert party.page.evaluate("document.documentElement.scrollHeight") < 2.5 * 640
    party.open_panel("37 foes").follow("Ninja 33")
    expect(party.page.locator('[data-view="sheet"]')).to_contain_text("Ninja 33")


def test_an_award_is_changed_and_given_by_keyboard_alone(party):
    keys = party.page.keyboard
    party.wait_past_a_double_tap().button("End act").press("Enter")
    party.page.get_by_label("For every hero").focus()
    keys.press("ControlOrMeta+A")
    keys.type("10")
    keys.press("Tab")
    keys.press("Tab")
    keys.type("2")
    party.wait_past_a_double_tap().button("Give the award").press("Enter")
    party.sees("Act 2, scene 1").has_balances(22, 20, 20, 20, 6, 0, 0, 0)


def test_the_reference_prints_without_the_page_around_it(party):
    party.go("#reference").sees("Bonus chart")
    pages = PdfReader(io.BytesIO(party.page.pdf(format="A4"))).pages
    text = " ".join(page.extract_text() for page in pages)
    assert len(pages) <= 4
    assert [word for word in ("Bonus chart", "Reconnection", "Undo", "Search") if word in text] == [
        "Bonus chart",
        "Reconnection",
    ]
