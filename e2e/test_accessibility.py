"""Every state of the tour, on a small phone, on a desktop, in the dark and at 200% text."""

import pytest

from e2e.accessibility import COLOUR, add_checks, faults, in_light_and_dark, show
from e2e.tour import WALKS
from e2e.user import DESKTOP
from stormtable.rules.cosms import COSMS
from stormtable.ui.components.charts import accent


@pytest.fixture
def visitor(user):
    return add_checks(user)


@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: walk.__name__)
def test_no_state_has_a_fault(visitor, walk):
    found = [f"{state}, {fault}" for state in walk(visitor) for fault in faults(visitor)]
    assert not found, "\n".join(found)


def test_every_cosms_colours_have_contrast(visitor):
    home_made = {look.partition("-")[0]: look for look in map(accent, "ABCDE")}
    visitor.go("#roll?value=14&dn=12&dice=15")
    show(visitor, DESKTOP["viewport"])
    for look in (*(accent(cosm.name) for cosm in COSMS), *home_made.values()):
        visitor.page.evaluate("(look) => (document.documentElement.dataset.accent = look)", look)
        assert in_light_and_dark(visitor, COLOUR) == [], look
    assert len(home_made) == 5


def test_typing_keeps_the_focus(visitor):
    visitor.go("#roll?dice=7").field("value").press_sequentially("12+5")
    typed = visitor.page.evaluate("document.activeElement.value")
    assert (typed, visitor.outputs["total"]) == ("12+5", "15")
    assert visitor.field("value").get_attribute("inputmode") == "numeric"
