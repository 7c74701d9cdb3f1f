"""No double tap does two things, whatever comes to lie under the finger."""

import pytest
from playwright.sync_api import expect


def middle_of(button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def by_finger(user, button):
    """The touches carry their own times, so that a slow machine changes nothing."""
    x, y = middle_of(button)
    now = user.page.evaluate("(performance.timeOrigin + performance.now()) / 1000")
    for at in (now, now + 0.2):
        user.touch("Start", {"x": x, "y": y}, timestamp=at).touch("End", timestamp=at + 0.04)
        user.wait_until_stored()


def by_mouse(user, button):
    user.page.mouse.dblclick(*middle_of(button))


@pytest.fixture(params=[by_finger, by_mouse])
def twice(request):
    def twice(user, name, exact=False):
        request.param(user.wait_past_a_double_tap(), user.button(name, exact).first)
        return user.wait_until_stored()

    return twice


def lines(user, text):
    return user.go("#log").page.locator("#log-entries li", has_text=text).count()


def test_in_play(party, twice):
    twice(party, "Spend one Possibility: Juno").has_balances(9, 10, 10, 10, 6, 0, 0, 0)
    assert lines(twice(party.tap("Roll: Wrenna"), "6", exact=True), "conjuration") == 1
    assert lines(twice(party.go("#roll"), "Spend a Possibility"), "on a die") == 1
    twice(party, "Undo").go("#table").has_balances(9, 10, 10, 10, 6, 0, 0, 0)
    assert lines(party, "(undone)") == 1


@pytest.mark.own_browser
def test_among_the_tables(party, twice):
    for name in ("Second", "Third"):
        party.go("#tables").type(name=name).tap("Start it").sees(f"{name} is open")
    twice(party.go("#tables"), "Delete").sees("Kept copies")
    expect(party.button("Bring back")).to_have_count(1)
    twice(party, "Erase", exact=True).sees("Erase it for good?")


def test_a_pools_face_counts_each_time(user, twice):
    user.go("#pool").type(size=3).throw(5)
    assert twice(user, "5", exact=True).outputs["sets"] == "3x5"
