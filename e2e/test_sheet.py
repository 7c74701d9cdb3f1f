"""What only a browser can show of a sheet: a picture that is shrunk, and the fit on a phone."""

import pytest
from playwright.sync_api import expect

from builder.site import ROOT

LARGE = ROOT / "static/icons/icon-512.png"
AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
_VIOLATIONS = """async () => (await axe.run(".sheet")).violations
  .map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`)"""


def test_a_chosen_picture_is_shrunk_kept_and_drawn(party):
    party.go("#sheet").tap("Edit", exact=True).open_panel("Emblem or picture")
    chooser = party.page.get_by_label("Or a picture of your own")
    chooser.set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": b"no image"})
    party.is_alerted("PNG, JPEG or WebP")
    chooser.set_input_files(LARGE)
    party.sees("picture changed").tap("Done").reload()
    picture = party.page.locator("#sheet-portrait img")
    expect(picture).to_have_js_property("naturalWidth", 128)
    assert len(picture.get_attribute("src")) < 8000


def test_a_weapon_and_every_skill_are_a_tap_away_on_a_phone(party):
    for name in ("Service pistol", "Reality"):
        party.go("#sheet")
        with party.within(taps=2):
            party.tap(name).throw(15)
        assert party.outputs["bonus"] == "2"


@pytest.mark.parametrize("system", ["Action Cant", "Torglike"])
def test_a_full_sheet_passes_axe_at_320_px_and_fits_large_text(arrive, url, system):
    user = arrive(viewport={"width": 320, "height": 640}, reduced_motion="reduce")
    user.visit(url + "#settings").type(system=system).go("#table").tap("Add example party")
    user.follow("Wrenna").tap("Count cards").tap("Refill").tap("Edit", exact=True)
    user.type(shock=2, bubble=95, disconnected=True, notes="A song.", gm_notes="A spy.")
    user.tap("Done").tap("Roll a skill unskilled").open_panel("Let time pass")
    user.open_panel("Note Possibilities").page.evaluate(AXE)
    for scheme in ("light", "dark"):
        user.page.emulate_media(color_scheme=scheme)
        assert user.page.evaluate(_VIOLATIONS) == []
    user.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    user.page.wait_for_function(
        "() => getComputedStyle(document.documentElement).fontSize === '32px'"
    )
    assert user.page.evaluate("document.documentElement.scrollWidth") == 320
