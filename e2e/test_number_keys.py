"""Signs and commas, on a number pad that has none."""

from playwright.sync_api import expect


def type_with_keys(user, name, *parts):
    user.wait_past_a_double_tap().field(name).tap()
    for part in parts:
        if part.isdigit():
            user.page.keyboard.type(part)
        else:
            user.button(part, exact=True).tap()
    expect(user.field(name)).to_be_focused()


def test_a_sum_and_a_list_of_faces_are_typed_with_digits_and_taps(user):
    user.go("#roll?dn=10")
    expect(user.button("Minus", exact=True)).to_be_hidden()
    type_with_keys(user, "value", "12", "Plus", "5", "Minus", "2")
    expect(user.button("Comma")).to_be_hidden()
    type_with_keys(user, "die", "10", "Comma", "5")
    user.page.keyboard.press("Enter")
    assert (user.outputs["die-total"], user.outputs["total"]) == ("15", "17")
    user.go("#buyoff?shock=1").wait_past_a_double_tap().field("shock").tap()
    expect(user.page.locator("#number-keys")).to_be_hidden()
