"""A touch makes one move, and only if the browser takes it for a tap."""

import time

import pytest
from playwright.sync_api import expect

SPEND = "Spend a Possibility"
_NOW = "() => (performance.timeOrigin + performance.now()) / 1000"


class Hand:
    """Its events carry their own times, so that a slow machine changes nothing."""

    def __init__(self, user):
        self.user = user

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
            self.send("Move", at + seconds / 2, {**point, "y": point["y"] - slip})
        time.sleep(seconds)
        self.send("End", at + seconds)
        return at


@pytest.fixture
def hand(rolled):
    return Hand(rolled.wait_past_a_double_tap())


def test_a_tap_spends_once(hand):
    hand.touch(SPEND)
    assert hand.user.stored_spends() == 1


def test_scrolling_from_a_button_spends_nothing(hand):
    hand.touch(SPEND, slip=80)
    assert hand.user.stored_spends() == 0


@pytest.mark.parametrize(("gap", "rolls"), [(0.3, 1), (0.5, 2)])
def test_a_double_tap_rolls_once(party, gap, rolls):
    party.tap("Roll: Juno").wait_until_stored().wait_past_a_double_tap()
    hand, entries = Hand(party), party.page.locator("#log-entries li")
    at = hand.touch("Roll")
    party.wait_until_stored().wait_past_a_double_tap()
    hand.touch("Roll", at=at + gap)
    party.go("#log")
    expect(entries.filter(has_text="fire combat")).to_have_count(rolls)
