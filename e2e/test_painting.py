"""The page is updated in place, which must not show."""

import pytest
from playwright.sync_api import expect

from e2e.user import IS_IN_REACH, LAPTOP, PHONE

_FOCUS = f"""() => [
  document.activeElement.closest("[data-view]")?.dataset.view,
  ({IS_IN_REACH})(document.activeElement),
  document.activeElement.outerHTML.slice(0, 70),
]"""


def top_of(user, selector):
    return user.page.locator(selector).bounding_box()["y"]


def bottom_of(user, selector):
    box = user.page.locator(selector).bounding_box()
    return box["y"] + box["height"]


def test_views_that_were_left_take_no_room_and_no_focus(party):
    fresh = top_of(party.go("#log").reload(), '[data-view="log"]')
    for view in ("roll", "pool", "table", "more", "log"):
        party.go(f"#{view}")
    assert top_of(party, '[data-view="log"]') == fresh
    views = set()
    for _ in range(25):
        party.page.keyboard.press("Tab")
        views.add(party.page.evaluate(_FOCUS)[0])
    assert views == {"log", None}
    assert "Roll a d20" not in party.page.locator("main").aria_snapshot()


@pytest.mark.parametrize("screen", [PHONE, LAPTOP])
def test_the_tray_hides_neither_the_focus_nor_a_message(sit_down, screen):
    user = sit_down(screen).go("#table").tap("Add example party").tap("Roll: Juno")
    user.aim_at("Doctor Scarab").throw(15).open_panel("Options").go("#log").go("#roll")
    stops = []
    for _ in range(45):
        user.page.keyboard.press("Tab")
        stops.append(user.page.evaluate(_FOCUS))
    assert "What the words mean" in str(stops)
    assert [what for view, in_sight, what in stops if view and not in_sight] == []
    user.tap("Undo")
    tray = top_of(user, ".tray:visible")
    assert bottom_of(user, "#message p") <= bottom_of(user, ".top") < tray
    user.page.evaluate("scrollTo(0, 1e5)")
    assert bottom_of(user, ".terms:visible") <= tray


def test_lists_keep_their_choice_while_their_entries_change(party):
    party.tap("Roll: Wrenna").type(who="Juno").aim_at("Thug 1", "Thug 3")
    party.go("#table").follow("Thug 1").tap("Edit", exact=True).type(out=True).go("#roll")
    chips = party.page.get_by_role("group", name="Targets")
    expect(chips.locator("label:visible")).to_have_text(["Doctor Scarab", "Thug 2", "Thug 3"])
    expect(chips.locator("label:has(:checked)")).to_have_text(["Thug 3"])
    expect(party.field("who").locator(":checked")).to_have_text("Juno Harrow")
    expect(party.field("who")).to_contain_text("Thug 1 (out)")


def test_a_bad_field_is_marked_until_it_is_mended(user):
    user.go("#roll").type(value="x").go("#log").go("#roll")
    expect(user.field("value")).to_have_attribute("aria-invalid", "true")
    expect(user.type(value=3).page.locator('[aria-invalid="true"]')).to_have_count(0)


def test_the_address_follows_a_tap_unless_the_user_has_gone_on(party, url):
    party.tap("Roll: Juno")
    expect(party.page).to_have_url(url + "#roll")
    expect(party.page).to_have_title("Roll · Stormtable")
    act = party.go("#table").button("Roll: Wrenna")
    act.evaluate("(button) => { button.click(); location.hash = '#log'; }")
    expect(party.page).to_have_url(url + "#log")
    expect(party.page.locator('[data-view="log"]')).to_be_visible()
    party.go("#table").button("Roll: Juno").evaluate(
        "(button) => { button.click(); document.querySelector('[data-for^=table]').click(); }"
    )
    expect(party.sees("Scene 1").page).to_have_url(url + "#table")


def test_a_button_shows_that_it_is_pressed(user):
    button = user.go("#roll").button("7", exact=True)
    at_rest = button.screenshot()
    button.dispatch_event("pointerdown")
    assert button.screenshot() != at_rest
    button.dispatch_event("pointercancel")
    expect(user.page.locator("[data-pressed]")).to_have_count(0)
