"""The Roll form: a scene on a phone with its taps counted, and one by keyboard."""

from playwright.sync_api import expect

from e2e.user import DESKTOP


def test_a_nile_fight_that_drifts_into_a_storm(user):
    user.follow("Mixed zones").type(first="Nile").tap("Move the table here").sees(
        "the first action is now free"
    )
    user.follow("Party").tap("Add example party").open_panel("Add foes")
    user.type(name="Thug", how_many=3, skill=10, toughness=9, damage=14).tap("Add foes")

    user.tap("Roll: The Brass Ibis").aim_at("Thug 1", "Thug 2")
    with user.within(1):
        user.throw(17)
    assert user.outputs["dns"] == "10,10"  # At Cant 4, both actions are free.
    with user.within(1):
        user.tap("Deal 2 blows")
    with user.within(3):
        user.aim_at("Thug 3").throw(18).tap("Deal the blow")
    user.sees("Thug 3: takes 2 wounds, a knockout and 6 shock; now unconscious")

    user.type(who="Juno").aim_at("Doctor Scarab").throw(4).sees("Failure")
    with user.within(2):
        user.tap("Spend a Possibility").tap("Counter it")
    user.sees("Doctor Scarab: counters")

    user.type(who="Every Thug").aim_at("Tall Rain").throw(3, 5, 2, 4, 19)
    with user.within(1):
        user.tap("Buy it off")
    user.sees("Tall Rain: takes a knockdown")

    with user.within(3):
        user.follow("Heroic").type(second="Nippon").tap("Move the table here")
    user.sees("Cant 4 → 3").follow("Roll", exact=True)
    with user.within(1):
        user.tap("Cant 2")

    user.type(who="Tall Rain").aim_at("Doctor Scarab").throw(10, 10, 8).tap(
        "Spend a Possibility"
    ).throw(20, 5)
    user.sees("Glory!").tap("Deal the blow")
    assert user.outputs["packets"] == "2"
    user.tap("Buy it off")
    with user.within(1):
        user.tap("Undo")
    user.follow("A blow is waiting to be taken").tap("Take all of it").sees("now dead")
    with user.within(3):
        user.follow("Party").type(amount=3).tap("Award", exact=True)
    user.has_balances(12, 13, 13, 11, 5, *[0] * 6)


def test_a_fight_by_keyboard_with_party_action_and_log_in_view(arrive, url):
    user = arrive(**DESKTOP, has_touch=False).visit(url + "#roll")
    page, keys = user.page, user.page.keyboard

    def tab_to(target, key="Tab"):
        for _ in range(90):
            keys.press(key)
            if target.evaluate("(target) => target === document.activeElement"):
                return
        raise AssertionError("The keyboard never gets there")

    def press(name, key="Tab"):
        tab_to(user.button(name).first, key)
        page.wait_for_timeout(450)
        keys.press("Enter")
        assert page.evaluate("document.activeElement !== document.body")

    def throw(faces):
        tab_to(user.field("die"))
        keys.type(faces)
        page.wait_for_timeout(450)
        keys.press("Enter")

    press("Add example party")
    tab_to(user.field("who"))
    keys.type("Juno")
    tab_to(page.get_by_role("checkbox", name="Doctor Scarab"))
    keys.press("Space")
    throw("4")
    press("Spend a Possibility", "Shift+Tab")
    press("Counter it")
    press("End the action")
    throw("20,6")
    expect(page.locator("#announcement")).to_contain_text("Superior success")
    for part in ("#side-party", "#roll-answer", "#side-log"):
        expect(page.locator(part)).to_be_in_viewport()
    press("Deal the blow", "Shift+Tab")
    press("Buy it off")
    user.go("#table").has_balances(9, 10, 10, 10, 4, 0, 0, 0)


def test_the_apps_dice_take_one_tap_and_come_from_the_systems_source(arrive, url):
    user = arrive().visit(url + "#roll")
    user.page.evaluate("() => { crypto.getRandomValues = (bytes) => bytes.fill(0); }")
    with user.within(1):
        user.tap("Roll", exact=True)
    assert user.outputs["die-total"] == "1"
