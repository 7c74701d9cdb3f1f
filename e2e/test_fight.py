"""The d20 fight screen with real dice that do not roll again: its taps, its keys and its fit."""

import pytest
from playwright.sync_api import expect

from e2e.user import IS_IN_REACH


def trying(user):
    """With real cards, because a dealt one would make each run a different fight."""
    user.tap("Try a fight").page.wait_for_selector("[data-combatant]")
    user.go("#settings").type(real_cards=True)
    user.go("#fight").page.wait_for_selector("[data-combatant]")
    return user


def attack(user, target, face):
    return user.tap_on(user.row(target)).throw(face).tap("Deal")


def is_up(user, name):
    expect(user.page.locator("[data-combatant][aria-current]")).to_have_attribute(
        "data-combatant", name
    )


def test_a_first_round_on_a_phone_is_within_its_taps(user):
    trying(user)
    with user.within(30):
        with user.within(3):
            is_up(user, "The Brass Ibis")
            attack(user, "Trooper 1", 5)
        expect(user.row("The Brass Ibis")).to_have_attribute("data-acted", "")
        with user.within(4):
            attack(user, "Doctor Scarab", 15).tap("Buy it off")
        attack(user, "Doctor Scarab", 9).tap("Take all of it")
        attack(user, "Trooper 3", 5)
        is_up(user, "Doctor Scarab")
        user.tap_on(user.row("Juno Harrow")).throw(3).tap("Next", exact=True)
        with user.within(11):
            user.throw(19, 19, 19, 19, 2, 3).sees("4 of 6 hit")
            for _ in range(4):
                user.tap("Buy it off")
        with user.within(3):
            user.tap("Up", exact=True).tap("Next round: foes first")
    user.sees("Round 2").sees("heroes: up").has_balances(9, 9, 9, 9, 5).reload()
    is_up(user, "Doctor Scarab")


@pytest.mark.own_browser
def test_six_troopers_with_the_apps_dice_and_four_buy_offs_take_five_taps(user):
    trying(user).tap("Next round").tap("Next round: foes first").tap("End turn", exact=True)
    user.page.evaluate("""() => {
      const dice = [18, 18, 18, 18, 1, 2];
      const real = crypto.getRandomValues.bind(crypto);
      crypto.getRandomValues = (bytes) =>
        bytes.length === 1 && dice.length ? bytes.fill(dice.shift() << 3) : real(bytes);
    }""")
    with user.within(5):
        user.tap("Roll", exact=True).sees("4 of 6 hit")
        for _ in range(4):
            user.tap("Buy it off")
    is_up(user, "The Brass Ibis")


def test_a_round_is_played_from_the_keyboard(laptop):
    def keys(*names):
        for name in names:
            laptop.wait_past_a_double_tap().page.keyboard.press(name)

    trying(laptop)
    keys("?")
    laptop.sees("Next target")
    keys("Escape", "ArrowDown", "ArrowDown", "1", "7", "Enter", "Enter")
    laptop.sees("Trooper 1: takes")
    keys("ArrowDown", "3", "Enter", "p", "c", "u", "1", "9", "Enter", "Enter", "p")
    keys("w", "e", "e", "e", *"2,2,2,2,2,2", "Enter")
    laptop.sees("none of 6 hit").has_balances(9, 10, 10, 10, 5)
    keys("f")
    laptop.sees("Round 2")
    is_up(laptop, "Doctor Scarab")


def test_eleven_combatants_fit_a_laptop_as_a_mob_and_as_rows(laptop):
    def fits():
        everyone = laptop.page.locator("[data-combatant]")
        assert [each.evaluate(IS_IN_REACH) for each in everyone.all()] == [True] * 11
        assert laptop.page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    trying(laptop)
    fits()
    laptop.tap("Next round")
    fits()
    laptop.tap("Close")
    for who in laptop.page.locator(".member").evaluate_all(
        "(all) => all.map((m) => m.dataset.arg)"
    ):
        laptop.page.locator('[name="group"]').evaluate(
            "(f) => f.closest('details')?.toggleAttribute('open', true)"
        )
        laptop.go(f"#edit?who={who}").type(group="")
    expect(laptop.go("#fight").page.locator(".fighter")).to_have_count(11)
    fits()


@pytest.mark.own_browser
def test_the_setting_keeps_the_screen_awake(user):
    user.page.evaluate("""() => {
      window.locks = 0;
      navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
    }""")
    user.go("#settings").type(awake=True).go("#fight").page.wait_for_function("() => locks === 1")
    user.go("#settings").type(awake=False).page.wait_for_function("() => locks === 0")
