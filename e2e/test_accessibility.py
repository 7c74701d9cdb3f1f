"""WCAG 2.2 AA by axe, touch targets, and no sideways scrolling, in every state of the tour."""

import pytest

from builder.site import ROOT
from e2e.tour import tour
from e2e.user import DESKTOP
from stormtable.rules.cosms import COSMS

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
_VIOLATIONS = """async (only) => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const { violations } = await axe.run({ runOnly: only ?? tags, resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`);
}"""
_COLOUR = ["color-contrast", "link-in-text-block"]
"""The only rules that the dark scheme could break."""
_OPEN_PANELS = "(open) => document.querySelectorAll('details').forEach((it) => (it.open = open))"
_SMALL_TARGETS = """() => [...document
  .querySelectorAll("a, button, input, select, textarea, summary")]
  .map((control) => (control.type === "checkbox" ? control.closest("label") : control))
  .filter((target) => target.checkVisibility())
  .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
  .map((target) => `small: ${target.outerHTML.slice(0, 90)}`)"""
_OVERFLOW = "document.documentElement.scrollWidth > innerWidth ? ['scrolls sideways'] : []"


def findings(user, *checks, also_dark=False):
    found = []
    for state in tour(user):
        for panels_open in (False, True)[: 1 + bool(user.page.locator("details:visible").count())]:
            user.page.evaluate(_OPEN_PANELS, panels_open)
            found += [f"{state}: {each}" for check in checks for each in user.page.evaluate(check)]
        if also_dark:
            user.page.emulate_media(color_scheme="dark")
            found += [f"{state}, dark: {each}" for each in user.page.evaluate(_VIOLATIONS, _COLOUR)]
            user.page.emulate_media(color_scheme="light")
        user.page.evaluate(_OPEN_PANELS, False)
    return found


@pytest.mark.parametrize("screen", [{}, DESKTOP], ids=["phone", "desktop"])
def test_axe_finds_nothing(arrive, url, screen):
    user = arrive(color_scheme="light", reduced_motion="reduce", **screen).visit(url)
    user.page.evaluate(AXE)
    assert findings(user, _VIOLATIONS, also_dark=True) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_cosms_colours_have_contrast(arrive, url, scheme):
    user = arrive(color_scheme=scheme, reduced_motion="reduce").visit(url + "#zone")
    user.page.evaluate(AXE)
    for cosm in COSMS[1:]:
        user.type(first=cosm.name).tap("Move the table here").type(second="Core Earth")
        assert user.page.evaluate(_VIOLATIONS) == []
        user.type(second="No other")


def test_targets_and_width_at_320_px(arrive, url):
    user = arrive(viewport={"width": 320, "height": 640}).visit(url)
    assert findings(user, _SMALL_TARGETS, _OVERFLOW) == []


def test_width_at_200_percent_text(arrive, url):
    user = arrive()
    user.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    assert (
        user.visit(url).page.evaluate("getComputedStyle(document.documentElement).fontSize")
        == "32px"
    )
    assert findings(user, _OVERFLOW) == []


def test_typing_keeps_the_focus_and_reduced_motion_stills_the_dice(arrive, url):
    user = arrive(reduced_motion="reduce").visit(url + "#roll").throw(7)
    user.field("value").press_sequentially("12+5")
    assert (user.page.evaluate("document.activeElement.value"), user.outputs["total"]) == (
        "12+5",
        "15",
    )
    assert user.field("value").get_attribute("inputmode") == "numeric"
    assert (
        user.page.locator(".die:visible").evaluate("(die) => getComputedStyle(die).animationName")
        == "none"
    )
