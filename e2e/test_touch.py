"""A plain tap is answered as the finger lifts. A doubtful touch is left to the browser."""

import time

import pytest
from playwright.sync_api import expect

SPEND = "Spend a Possibility"
_NOTE_ANSWERS = """() => {
  window.answered = [];
  addEventListener("touchend", (event) => event.defaultPrevented && answered.push("lift"));
  addEventListener("click", () => answered.push("click"));
}"""
_NOW = "() => (performance.timeOrigin + performance.now()) / 1000"
_SCROLL = """() => new Promise((resolve) => {
  const now = (event) => resolve((performance.timeOrigin + event.timeStamp) / 1000);
  addEventListener("scroll", now, { once: true });
  scrollBy(0, 5);
})"""


class Hand:
    """Its events carry their own times, so that a slow machine changes nothing."""

    def __init__(self, user):
        self.user = user
        user.page.evaluate(_NOTE_ANSWERS)

    def middle_of(self, name):
        box = self.user.button(name).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def send(self, kind, at, *points):
        self.user.touch(kind, *points, timestamp=at)

    def touch(self, name, *, at=None, seconds=0.05, slip=0):
        point = self.middle_of(name)
        at = at or self.user.page.evaluate(_NOW)
        self.send("Start", at, point)
        if slip:
            self.send("Move", at + seconds / 2, {**point, "x": point["x"] + slip})
        time.sleep(seconds)
        self.send("End", at + seconds)
        return at

    @property
    def answered(self):
        return self.user.wait_a_moment().page.evaluate("answered")


@pytest.fixture
def hand(rolled):
    return Hand(rolled.wait_past_a_double_tap())


def test_a_plain_tap_spends_once_and_makes_no_click(hand):
    hand.touch(SPEND)
    assert (hand.answered, hand.user.stored_spends()) == (["lift"], 1)


@pytest.mark.parametrize("doubt", [{"seconds": 0.35}, {"slip": 9}])
def test_a_slow_or_slipping_tap_spends_once_by_its_click(hand, doubt):
    hand.touch(SPEND, **doubt)
    assert (hand.answered, hand.user.stored_spends()) == (["click"], 1)


def test_a_touch_that_may_be_stopping_a_scroll_is_left_to_the_browser(hand):
    hand.touch(SPEND, at=hand.user.page.evaluate(_SCROLL) + 0.01)
    assert hand.answered == ["click"]


def test_a_second_finger_spends_nothing(hand):
    first, now = {**hand.middle_of(SPEND), "id": 1}, hand.user.page.evaluate(_NOW)
    hand.send("Start", now, {"x": 5, "y": 200, "id": 0})
    hand.send("Start", now + 0.01, {"x": 5, "y": 200, "id": 0}, first)
    hand.send("End", now + 0.05)
    assert (hand.answered, hand.user.stored_spends()) == ([], 0)


def test_a_tap_that_ends_some_typing_takes_the_focus_from_the_field(hand):
    hand.user.field("dn").focus()
    hand.user.wait_past_a_double_tap().wait_a_moment().wait_a_moment()
    hand.touch(SPEND)
    expect(hand.user.field("dn")).not_to_be_focused()
    assert (hand.answered, hand.user.stored_spends()) == (["click"], 1)


def test_a_button_that_is_no_move_gets_its_click(hand):
    hand.user.go("#export").wait_past_a_double_tap()
    with hand.user.page.expect_download():
        hand.touch("Download a backup")
    assert "lift" not in hand.answered


@pytest.mark.parametrize(("gap", "rolls"), [(0.3, 1), (0.5, 2)])
def test_a_double_tap_rolls_once(party, gap, rolls):
    party.tap("Act: Juno").wait_until_stored().wait_past_a_double_tap()
    hand, entries = Hand(party), party.page.locator("#log-entries li")
    at = hand.touch("Roll")
    party.wait_until_stored().wait_past_a_double_tap()
    hand.touch("Roll", at=at + gap)
    party.go("#log")
    expect(entries.filter(has_text="fire combat")).to_have_count(rolls)
