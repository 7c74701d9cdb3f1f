"""What only a browser can show of a sheet: a picture that is shrunk, and the fit on a phone."""

import pytest
from playwright.sync_api import expect

from builder.site import ROOT

LARGE = ROOT / "static/icons/icon-512.png"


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


@pytest.mark.parametrize("real_cards", [False, True])
def test_every_skill_is_a_tap_away_on_a_phone(party, real_cards):
    party.go("#settings").type(real_cards=real_cards)
    for name in ("Service pistol", "Reality"):
        party.go("#sheet")
        with party.within(taps=2):
            party.tap(name).throw(15)
        assert party.outputs["bonus"] == "2"
