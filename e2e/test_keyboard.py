"""The screens by keyboard alone. After every key the focus is on show, with a ring around it."""

from playwright.sync_api import expect

from e2e.user import LAPTOP

_FAULT = """() => {
  const at = document.activeElement;
  if (at === document.body) return "the focus is lost";
  const ringed = [at, at.closest("label"), at.matches("h1") && at.closest("[data-view]")].find(
    (each) => each && each.offsetWidth > 2 && getComputedStyle(each).outlineStyle !== "none",
  );
  if (!ringed) return `no ring on ${at.outerHTML.slice(0, 80)}`;
  const { top, bottom } = ringed.getBoundingClientRect();
  return bottom > 0 && top < innerHeight ? "" : `out of view: ${at.outerHTML.slice(0, 80)}`;
}"""
_WAY_TO = """(target) => {
  const at = document.activeElement;
  if (at === target) return "";
  const isAhead = at.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  return isAhead ? "Tab" : "Shift+Tab";
}"""
_MOST_TABS = 80


class Keyboard:
    def __init__(self, user):
        self.user, self.page = user, user.page

    def key(self, key):
        self.page.keyboard.press(key)
        assert self.page.evaluate(_FAULT) == "", f"after {key} at {self.page.url}"
        return self

    def reach(self, target):
        element = target.first.element_handle()
        for _ in range(_MOST_TABS):
            if not (key := element.evaluate(_WAY_TO)):
                return self
            self.key(key)
        raise AssertionError(f"Tab does not reach {target}")

    def press(self, *names):
        for name in names:
            self.reach(self.user.button(name)).key("Enter")
        return self

    def follow(self, name, view):
        self.reach(self.page.get_by_role("link", name=name)).page.keyboard.press("Enter")
        return self.is_at(view)

    def is_at(self, view):
        expect(self.page.locator(f'[data-view="{view}"]:focus-within')).to_be_visible()
        assert self.page.evaluate(_FAULT) == ""
        return self

    def type(self, field, text):
        self.reach(self.user.field(field)).page.keyboard.type(text)
        return self


def test_a_fight_and_the_campaign_around_it(arrive, url):
    user = arrive(**LAPTOP).visit(url)
    keys = Keyboard(user).press("Try a fight").is_at("fight")
    keys.press("Trooper 1").type("die", "15").key("Enter").press("Deal the blow", "Menu")
    keys.press("End fight").follow("End act", "table").press("Give the award")
    user.has_balances(12, 12, 12, 12)
    keys.follow("Juno Harrow", "sheet").press("Spend one", "Edit").is_at("edit")
    keys.type("notes", "Owes a favour").press("Done").is_at("sheet")
    user.sees("Owes a favour")
    keys.follow("Log", "log").type("search", "spends")
    expect(user.page.locator("#log-entries li", has_text="Juno Harrow")).to_have_count(1)
    keys.follow("Party", "table").follow("Bestiary", "bestiary").press(
        "Make a scene", "Close", "Delete"
    )
    keys.follow("More", "more").follow("Cosms", "cosms").press("Add a cosm")
    keys.follow("Reference", "reference").type("search", "first aid")
    keys.follow("Calculators", "calculators").follow("Value chart", "value").type("measure", "15")
    assert user.outputs["value"] == "6"
    keys.follow("Play", "fight").press("Try a Torglike fight")
    user.sees("All declare")
    keys.press("Doctor Scarab", "Roll now", "3x8", "Deal 3 shock")
    user.wait_past_a_double_tap()
    keys.press("Take all of it")
    expect(user.row("Doctor Scarab").get_by_role("img", name="3 of 4 shock")).to_be_visible()


def test_a_click_on_redo_leaves_the_field_that_is_being_typed_in(laptop):
    user = laptop.go("#roll").throw(15).tap("Undo")
    user.field("dn").press_sequentially("12")
    user.tap("Redo")
    assert (user.outputs["die-total"], user.alerts) == ("15", [])
    expect(user.field("dn")).to_be_focused()
