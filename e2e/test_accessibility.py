"""Every state of the tour, on a small phone, on a desktop, in the dark and at 200% text."""

from pathlib import Path

import pytest

from builder.site import ROOT
from e2e.tour import WALKS, tour
from e2e.user import DESKTOP, PHONE, User
from stormtable.rules.cosms import COSMS
from stormtable.ui.components.charts import accent

_SCRIPTS = (ROOT / "node_modules/axe-core/axe.min.js", Path(__file__).with_name("checks.js"))
_WCAG = "violations(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'])"
_COLOUR = "violations(['color-contrast', 'link-in-text-block'])"
"""The only rules that the dark scheme could break."""
_SMALL_PHONE = {"width": 320, "height": 640}
_AFTER_LAYOUT = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def visitor(browser, url):
    """One for all walks, since a start costs more than most of them."""
    context = browser.new_context(**PHONE, color_scheme="light", reduced_motion="reduce")
    user = User(context).visit(url)
    for script in _SCRIPTS:
        user.page.evaluate(script.read_text("utf-8"))
    yield user
    context.close()
    assert user.errors == []


def show(user, viewport, text_px=16):
    user.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text_px}})
    user.page.set_viewport_size(viewport)
    user.page.evaluate(_AFTER_LAYOUT)
    size = user.page.evaluate("getComputedStyle(document.documentElement).fontSize")
    assert size == f"{text_px}px"


def run(user, *checks):
    return [fault for check in checks for fault in user.page.evaluate(f"checks.{check}")]


def in_light_and_dark(user, check):
    found = run(user, check)
    user.page.emulate_media(color_scheme="dark")
    found += [f"dark: {fault}" for fault in run(user, _COLOUR)]
    user.page.emulate_media(color_scheme="light")
    return found


def faults(user):
    """With every panel open, which shows all that the closed ones do."""
    show(user, _SMALL_PHONE)
    found = {"320 px, closed": run(user, "coveredByAMessage()", "smallTargets()", "sideways()")}
    user.page.evaluate("checks.openPanels(true)")
    found["320 px"] = run(user, "smallTargets()", "sideways()") + in_light_and_dark(user, _WCAG)
    show(user, DESKTOP["viewport"])
    found["desktop"] = run(user, "coveredByAMessage()") + in_light_and_dark(user, _WCAG)
    show(user, PHONE["viewport"], text_px=32)
    found["200%"] = run(user, "coveredByAMessage()", "sideways()", "brokenWords()")
    user.page.evaluate("checks.openPanels(false)")
    show(user, PHONE["viewport"])
    return [f"{screen}: {fault}" for screen in found for fault in found[screen]]


@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: walk.__name__)
def test_no_state_has_a_fault(visitor, walk):
    found = [f"{state}, {fault}" for state in tour(visitor, [walk]) for fault in faults(visitor)]
    assert not found, "\n".join(found)


def test_every_cosms_colours_have_contrast(visitor):
    home_made = {look.partition("-")[0]: look for look in map(accent, "ABCDE")}
    visitor.go("#roll?value=14&dn=12&dice=15")
    for look in (*(accent(cosm.name) for cosm in COSMS), *home_made.values()):
        visitor.page.evaluate("(look) => (document.documentElement.dataset.accent = look)", look)
        assert in_light_and_dark(visitor, _COLOUR) == [], look
    assert len(home_made) == 5


def test_typing_keeps_the_focus(visitor):
    visitor.go("#roll?dice=7").field("value").press_sequentially("12+5")
    typed = visitor.page.evaluate("document.activeElement.value")
    assert (typed, visitor.outputs["total"]) == ("12+5", "15")
    assert visitor.field("value").get_attribute("inputmode") == "numeric"
