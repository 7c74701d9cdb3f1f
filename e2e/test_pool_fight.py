"""The Torglike fight on a phone and from a keyboard."""

from playwright.sync_api import expect

TAP_GOAL = 8


def trying_a_fight(user):
    user.go("#fight").tap("Try a Torglike fight")
    expect(user.row("The Brass Ibis")).to_have_attribute("aria-current", "true")
    user.taps, user.scrolls = 0, []
    return user


def test_an_attack_a_defence_and_a_buy_off_with_real_dice(user):
    """It is not Juno's turn, so one of the taps goes on choosing her."""
    trying_a_fight(user).tap_on(user.row("Juno Harrow")).tap_on(user.row("Doctor Scarab"))
    user.tap("Let Doctor Scarab defend").tap("Roll now").tap("3x8").tap("2x5")
    user.tap("Deal 3 shock, 1 killing").tap("Buy it off")
    expect(user.row("Doctor Scarab").get_by_role("img", name="3 of 4 shock")).to_be_visible()
    expect(user.row("Doctor Scarab").get_by_role("img", name="0 killing")).to_be_visible()
    assert user.taps <= TAP_GOAL
    assert user.scrolls == []
    expect(user.row("Juno Harrow")).to_have_attribute("data-acted", "")
    expect(user.row("Doctor Scarab").locator("output")).to_have_text("5")


def test_a_round_from_the_keyboard(laptop):
    user = trying_a_fight(laptop)
    for keys, then in (
        (["ArrowDown"], "Declare it"),
        (["Enter"], "declares martial arts at Doctor Scarab"),
        (["d"], "declares a defence"),
        (["r"], "Roll 7d10"),
        ([*"3x8 2x5", "Enter"], "Roll 5d10"),
        (["0", "Enter"], "Hits with 3x8"),
        (["Enter"], "Buy it off"),
        (["t"], "takes 3 shock"),
        (["n"], "Round 2"),
    ):
        user.wait_past_a_double_tap()
        for key in keys:
            user.page.keyboard.press(key)
        user.sees(then)
