"""The dice tray, the dice's motion, the cosms' looks, and refusals as the page words them."""

import pytest
from playwright.sync_api import expect

from e2e.user import LAPTOP, PHONE
from stormtable.rules.cosms import COSMS
from stormtable.ui.components.charts import accent
from stormtable.ui.router import SCRATCHES

_COUNT_MOTIONS = """() => {
  window.motions = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) { motions++; return animate.apply(this, how); };
}"""
_LOOK = """(look) => {
  document.documentElement.dataset.accent = look;
  const skyline = getComputedStyle(document.querySelector(".bar"), "::after");
  return [skyline.maskImage, skyline.backgroundColor];
}"""
_MISTYPE_EACH_NUMBER = """() => {
  const view = document.querySelector("[data-view][data-on]");
  for (const panel of view.querySelectorAll("details")) panel.open = true;
  const type = (field, value) => {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return [...view.querySelectorAll("label > [inputmode]")]
    .filter((field) => field.checkVisibility())
    .map((field) => {
      const was = field.value;
      type(field, "lots");
      const alert = view.querySelector("[role=alert]")?.innerText;
      type(field, was);
      return [field.labels[0].innerText.trim(), alert];
    });
}"""


@pytest.mark.parametrize(("screen", "share"), [(PHONE, 1 / 4), (LAPTOP, 1 / 7)])
def test_the_tray_is_small_and_smaller_while_it_takes_no_die(sit_down, screen, share):
    user = sit_down(screen).go("#table").tap("Add example party").tap("Roll: Juno")
    tray = user.page.locator(".tray:visible")
    assert tray.bounding_box()["height"] < screen["viewport"]["height"] * share
    user.aim_at("Thug 1").throw(15)
    assert tray.bounding_box()["height"] < 60


@pytest.mark.own_browser
def test_a_repeated_face_lands_again_and_is_told_again_unless_motion_is_reduced(user):
    page, told = user.go("#roll").page, []
    page.evaluate(_COUNT_MOTIONS)
    for _ in range(2):
        told.append(user.throw(7).page.locator("#announcement").text_content())
    assert (told[0] != told[1], told[0].strip() == told[1].strip()) == (True, True)
    user.type(value=12).go("#pool?size=4").tap("Roll", exact=True)
    assert page.evaluate("motions") == 3
    page.emulate_media(reduced_motion="reduce")
    assert user.go("#roll").throw(7).page.evaluate("motions") == 3


def test_each_cosm_has_a_skyline_and_a_colour_of_its_own(user):
    names = (*(cosm.name for cosm in COSMS), "The Drowned Marches")
    skylines, colours = zip(*(user.page.evaluate(_LOOK, accent(n)) for n in names), strict=True)
    assert len(set(skylines)) == len(set(colours)) == len(names)


def test_a_refusal_names_a_field_by_its_label_and_a_hidden_one_not_at_all(user):
    said = [pair for view in SCRATCHES for pair in mistyped(user, view)]
    assert len(said) > 40
    assert [(label, alert) for label, alert in said if not alert.startswith(f"{label}: ")] == []
    user.go("#zone").type(first="Nippon").tap("Move the table here")
    user.go("#roll").type(die="20,4").tap("Enter")
    assert user.alerts == ["A face too many: a 20 does not roll again at Cant 2."]
    expect(user.field("die")).to_have_attribute("aria-invalid", "true")
    expect(user.field("modifier")).to_have_count(0)  # Options has stayed shut.


def mistyped(user, view):
    pairs = user.go(f"#{view}").page.evaluate(_MISTYPE_EACH_NUMBER)
    user.close_panels()
    return pairs
