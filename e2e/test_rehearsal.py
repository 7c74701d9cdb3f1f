"""A move is played ahead while its button is held. Only a whole tap may make it."""

import pytest
from playwright.sync_api import expect

from e2e.user import DESKTOP

SPEND = "Spend a Possibility"
_NOTE_TURNS = """() => {
  window.turned = [];
  const note = ({ target }) => target.matches(".die") && turned.push(target.textContent);
  addEventListener("animationstart", note);
}"""


def hold(user, button):
    user.wait_past_a_double_tap()
    button.hover()
    user.page.mouse.down()
    expect(user.page.locator("[data-offstage]")).to_have_count(1)


def all_that_shows(user):
    body = user.page.locator("body")
    return body.inner_text(), body.aria_snapshot(), user.page.locator("main").bounding_box()


@pytest.mark.parametrize("screen", [{}, DESKTOP])
def test_a_held_button_shows_nothing_and_its_release_spends_once(arrive, url, screen):
    user = arrive(**screen).visit(url + "#table").tap("Add example party").tap("Act: Juno")
    button = user.throw(15).wait_until_stored().button(SPEND)
    button.hover()
    before = all_that_shows(user)
    hold(user, button)
    assert all_that_shows(user) == before
    user.page.mouse.up()
    expect(user.page.locator("[data-offstage]")).to_have_count(0)
    assert user.stored_spends() == 1


def test_sliding_off_a_button_spends_nothing(rolled):
    hold(rolled, rolled.button(SPEND))
    rolled.page.mouse.move(2, 300)
    rolled.page.mouse.up()
    expect(rolled.page.locator("[data-offstage]")).to_have_count(0)
    assert rolled.throw(3).outputs["die-total"] == "3"
    assert rolled.stored_spends() == 0


def test_scrolling_from_a_button_spends_nothing(rolled):
    box = rolled.button(SPEND).bounding_box()
    start = {"x": box["x"] + 20, "y": box["y"] + 20}
    rolled.touch("Start", start)
    expect(rolled.page.locator("[data-offstage]")).to_have_count(1)
    moved = {**start, "y": start["y"] - 80}
    rolled.touch("Move", moved).touch("End")
    expect(rolled.page.locator("[data-offstage]")).to_have_count(0)
    assert rolled.stored_spends() == 0


def test_another_tab_moves_while_a_button_is_held(rolled, arrive, url):
    other = arrive(beside=rolled).visit(url + "#roll")
    hold(rolled, rolled.button("3", exact=True))
    other.tap(SPEND)
    expect(rolled.page.locator("[data-offstage]")).to_have_count(0)
    rolled.page.mouse.up()
    assert rolled.outputs["die-total"] == "25"  # A Possibility's die counts as at least 10.
    assert rolled.stored_spends() == 1


def test_a_touch_and_a_key_give_the_same_page(arrive, url):
    pages = []
    for press in (lambda button: button.tap(), lambda button: button.press("Enter")):
        user = arrive().visit(url + "#table").tap("Add example party").tap("Act: Juno")
        user.aim_at("Doctor Scarab")
        pages.append([])
        for name in ("19", SPEND, "12", "Deal", "Buy it off", "Undo"):
            user.wait_past_a_double_tap().wait_until_stored()
            press(user.button(name, exact=name.isdigit()).first)
            pages[-1].append(all_that_shows(user))
    assert pages[0] == pages[1]


def test_a_touch_leaves_the_focus_and_the_scroll_alone(rolled):
    rolled.open_panel("What the words mean").page.locator("#roll-answer").focus()
    rolled.page.evaluate("scrollTo(0, 1e5)")
    rolled.wait_past_a_double_tap().button("Undo").tap()
    expect(rolled.sees("Undone").page.locator("#roll-answer")).to_be_focused()
    expect(rolled.page.locator("#roll-answer")).not_to_be_in_viewport()


def test_only_a_new_die_turns(party):
    party.tap("Act: Juno").page.evaluate(_NOTE_TURNS)
    party.throw(15).tap(SPEND).wait_past_a_double_tap().type(dn=3).wait_past_a_double_tap()
    assert party.wait_a_moment().page.evaluate("turned") == ["15", "?"]
