"""A state of the page on a small phone, on a desktop, in the dark and at 200% text."""

from pathlib import Path

from builder.site import ROOT
from e2e.user import DESKTOP, PHONE

_SCRIPTS = (ROOT / "node_modules/axe-core/axe.min.js", Path(__file__).with_name("checks.js"))
_WCAG = "violations(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'])"
COLOUR = "violations(['color-contrast', 'link-in-text-block'])"
"""The only rules that the dark scheme could break."""
_SMALL_PHONE = {"width": 320, "height": 640}
_AFTER_LAYOUT = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def add_checks(user):
    user.page.emulate_media(color_scheme="light", reduced_motion="reduce")
    for script in _SCRIPTS if user.page.evaluate("!window.checks") else ():
        user.page.evaluate(script.read_text("utf-8"))
    return user


def show(user, viewport, text_px=16):
    user.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text_px}})
    user.page.set_viewport_size(viewport)
    user.page.evaluate(_AFTER_LAYOUT)
    size = user.page.evaluate("getComputedStyle(document.documentElement).fontSize")
    assert float(size.removesuffix("px")) >= text_px  # The screen that watches is larger.


def run(user, *checks):
    return [fault for check in checks for fault in user.page.evaluate(f"checks.{check}")]


def in_light_and_dark(user, check):
    found = run(user, check)
    user.page.emulate_media(color_scheme="dark")
    found += [f"dark: {fault}" for fault in run(user, COLOUR)]
    user.page.emulate_media(color_scheme="light")
    return found


def faults(user):
    """With every panel open, which shows all that the closed ones do."""
    show(user, _SMALL_PHONE)
    found = {"320 px, closed": run(user, "coveredByAMessage()", "smallTargets()", "sideways()")}
    user.page.evaluate("checks.openPanels(true)")
    found["320 px"] = run(user, "smallTargets()", "sideways()") + in_light_and_dark(user, _WCAG)
    show(user, DESKTOP["viewport"])
    found["desktop"] = run(user, "coveredByAMessage()", _WCAG)
    show(user, PHONE["viewport"], text_px=32)
    found["200%"] = run(user, "coveredByAMessage()", "sideways()", "brokenWords()")
    user.page.evaluate("checks.openPanels(false)")
    show(user, PHONE["viewport"])
    return [f"{screen}: {fault}" for screen in found for fault in found[screen]]
