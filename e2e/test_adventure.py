"""An adventure in a real browser: from a pasted file to a call for a roll on a player's phone."""

import pytest

from e2e import brokers
from e2e.sharing import links_of, sit, start_sharing
from e2e.tour import the_sample_adventure
from tests.game.campaign.support import ADVENTURE

_PAGE_SCROLLS = "document.documentElement.scrollHeight > innerHeight"


def test_on_a_laptop_no_screen_of_a_scene_has_to_be_scrolled(laptop):
    user = laptop
    walk = the_sample_adventure(user)
    next(walk)
    user.scrolls.clear()
    assert [state for state in walk if user.page.evaluate(_PAGE_SCROLLS)] == []
    assert user.scrolls == []


@pytest.fixture
def broker():
    with brokers.embedded() as broker:
        yield broker


def test_a_called_roll_goes_to_the_phone_and_its_result_comes_back(arrive, broker):
    gm = start_sharing(arrive, broker)
    juno = sit(arrive, links_of(gm)[0])
    gm.go("#import").type(text=ADVENTURE).tap("Import the adventure").tap("Start: The toll house")
    gm.tap("Show to the players")
    juno.sees("A lamp burns in the window.")
    with gm.within(taps=2):
        gm.tap("Find 12").tap("Roll for the rest")
    juno.sees("Roll find").throw(15)
    gm.page.locator(".results li", has_text="Juno Harrow").get_by_text("Good success").wait_for()
    assert "toll house" not in juno.page.content()
