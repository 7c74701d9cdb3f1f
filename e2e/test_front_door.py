"""The first visit, later visits, and the way to the calculators."""

import pytest
from playwright.sync_api import expect

from e2e.user import LAPTOP, PHONE
from stormtable.ui.router import VIEWS

FOUR = {
    "d20": ["#roll", "#buyoff", "#zone", "#improve"],
    "pool": ["#pool", "#pool-buyoff", "#zone", "#improve"],
}
_LINKS_IN_REACH = """() => [...document.querySelectorAll("a[href^='#']")]
  .filter((link) => {
    const { x, y, width, height } = link.getBoundingClientRect();
    return link.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  })
  .map((link) => link.hash)"""


def before_python(user, address):
    """Gives what lets Python start."""
    held = []
    user.page.route("**/*.wasm", lambda route: held.append(route))
    user.page.goto(address)

    def start():
        held[0].continue_()
        return user.wait_until_ready()

    return start


def test_a_first_visit_fits_a_phone_before_python_and_no_tap_is_lost(arrive, url):
    user = arrive()
    start = before_python(user, url)
    door = user.page.locator('[data-view="start"]')
    for words in ("Stormtable", "whole evening", "Action Cant One", "Torglike Dice", "Try a fight"):
        expect(door.get_by_text(words).first).to_be_in_viewport(ratio=1)
    assert set(FOUR["d20"]) <= set(user.page.evaluate(_LINKS_IN_REACH))
    with user.within(2):
        user.tap_on(user.page.get_by_role("radio", name="Torglike")).tap("Try a fight")
    assert set(FOUR["pool"]) <= set(user.sees("as soon as").page.evaluate(_LINKS_IN_REACH))
    start().sees("The Brass Ibis").sees("Declare")


def test_an_early_choice_carries_through_and_a_later_visit_opens_where_the_user_was(arrive, url):
    user = arrive()
    start = before_python(user, url)
    user.tap_on(user.page.get_by_role("radio", name="Torglike")).follow("Mixed zones")
    start().follow("Roll", exact=True)
    expect(user.page).to_have_url(url + "#pool")
    user.follow("Party").follow("Log").go("#roll?value=14").wait_until_stored()
    later = arrive(beside=user)
    later.page.goto(url)
    expect(later.page.locator('[data-view="log"]')).to_be_visible()
    later.wait_until_ready().sees("The table plays Torglike")


@pytest.mark.parametrize(("system", "screen"), [("d20", PHONE), ("pool", PHONE), ("d20", LAPTOP)])
def test_each_of_the_four_calculators_is_two_taps_from_anywhere(sit_down, system, screen):
    user = sit_down(screen).go(FOUR[system][0])
    user.go("#start").tap("Try a fight").page.wait_for_selector("[data-combatant]")
    reach = {f"#{view}": set(user.go(f"#{view}").page.evaluate(_LINKS_IN_REACH)) for view in VIEWS}
    for view, first in reach.items():
        second = {link for step in first for link in reach.get(step, ())}
        assert set(FOUR[system]) <= first | second, view
