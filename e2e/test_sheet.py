"""What only a browser can show of a sheet: a picture that is shrunk, and the fit on a phone."""

from playwright.sync_api import expect

from builder.site import ROOT
from e2e.user import IS_IN_REACH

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


def test_a_dealt_hand_and_the_weapon_are_in_reach_on_a_phone(party):
    cards = party.go("#sheet").page.locator("[data-view=sheet] [data-do=select-card]")
    assert [card.evaluate(IS_IN_REACH) for card in cards.all()] == [True] * 4
    with party.within(taps=2):
        party.tap("Service pistol").throw(15)


def test_with_real_cards_every_skill_is_a_tap_away_on_a_phone(party):
    party.go("#settings").type(real_cards=True)
    for name in ("Service pistol", "Reality"):
        party.go("#sheet")
        with party.within(taps=2):
            party.tap(name).throw(15)
        assert party.outputs["bonus"] == "2"
