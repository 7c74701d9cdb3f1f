"""The sample adventure, from an empty browser to the final award. `pytest -s` prints the taps."""

import pytest
from playwright.sync_api import expect

from e2e import brokers
from e2e.rounds import Table
from e2e.sharing import invitation_of, links_of
from e2e.user import LAPTOP

HEROES = ("Kira Vane", "Odo Marsh", "Pim")
STARTING_POSSIBILITIES, ADVENTURE_AWARD, DRAMA_AWARD = 10, 9, 3
SECRETS = {
    "Action Cant": ("Grey Lady", "cutting room", "Nine hundred seats", "signed the contract"),
    "Torglike": ("Harvester", "shiny house", "Moonrise"),
}


def start_a_campaign(gm, system, cards):
    gm.follow("Start a campaign").tap_on(gm.page.get_by_role("radio", name=system))
    return gm.type(name="The Long Storm", cards=cards).tap("Start the campaign").sees("is ready")


def make_a_hero(user, number):
    user.follow("Make a hero").tap_on(user.page.locator("[data-do=template]").nth(2 * number))
    return user.type(name=HEROES[number])


def start_the_first_scene(gm):
    gm.follow("Adventure").tap("Add the sample adventure").tap("Start: ")
    return gm.tap("Show to the players")


def call_the_prepared_roll(gm):
    return gm.tap_on(gm.page.locator('[data-choice="prepared:0"]'))


@pytest.mark.parametrize("system", SECRETS)
def test_with_a_laptop_three_phones_and_a_tv(arrive, system):
    with brokers.embedded() as broker:
        gm = start_a_campaign(arrive(**LAPTOP).visit(broker.page), system, "The page deals")
        invitation = invitation_of(gm.follow("Invite the players").tap("Start sharing"))
        phones = {name: arrive().visit(invitation) for name in HEROES}
        for number, (name, phone) in enumerate(phones.items()):
            make_a_hero(phone, number).tap("Send to the gamemaster")
            gm.tap(f"Accept: {name}")
            phone.sees("This page is now your seat").follow("Play")
        tv = arrive(**LAPTOP).visit(links_of(gm)[-1])
        table, (kira, odo, pim) = Table(gm, phones), phones.values()
        for user in (gm, kira, odo, pim):
            user.is_brisk = True

        def players_have_seen_no_secret():
            for user in (kira, odo, pim, tv):
                shown = user.page.content()
                assert [secret for secret in SECRETS[system] if secret in shown] == []

        call_the_prepared_roll(start_the_first_scene(gm))
        kira.sees("The gamemaster calls for").tap("Roll", exact=True)
        gm.sees("Kira Vane:").tap("Roll for the rest")
        odo.go("#sheet").tap("Spend one").has_balances(9).tap("Undo").has_balances(10)
        odo.follow("Play")
        call_the_prepared_roll(gm.tap("Next scene")).tap("Roll for the rest")
        players_have_seen_no_secret()

        gm.tap("Next scene").tap("Undo").tap("Next scene")
        for user in (pim.sees("Round 1").reload(), kira, odo):
            user.sees("Round 1")
        table.play_the_round()

        gm.tap("Next scene").reload()
        kira.page.goto("about:blank")  # The phone is away for a moment, and comes back.
        kira.page.go_back()
        for user in (kira.wait_until_ready(), odo, pim, tv):
            user.sees("rounds left")
        table.play_the_round()
        players_have_seen_no_secret()

        gm.tap("Next scene").tap("To the award").sees("The end of adventure 1")
        expected = [
            STARTING_POSSIBILITIES
            - table.bought_off[name]
            + ADVENTURE_AWARD
            + DRAMA_AWARD * phone.follow("Cards").button("Drama").count()
            for name, phone in phones.items()
        ]
        gm.tap("Give the award")
        tv.has_balances(*expected)
        for phone, balance in zip(phones.values(), expected, strict=True):
            phone.follow("Sheet").has_balances(balance)
        gm.reload().go("#table").has_balances(*expected)
        print(
            f"{system}: {gm.taps} taps on the laptop, {[p.taps for p in phones.values()]} on phones"
        )


def test_on_one_phone_with_real_dice_and_real_cards(arrive, url):
    user = start_a_campaign(arrive().visit(url), "Action Cant", "Our real cards")
    user.is_brisk = True
    for number in range(len(HEROES)):
        make_a_hero(user.go("#table"), number).tap("Add to my table")
    call_the_prepared_roll(start_the_first_scene(user.go("#table")))
    user.throw(7).tap("Undo").throw(17).sees("Success")
    table = Table(user, has_real_dice=True)
    user.tap("Next scene").tap("Next scene")
    table.enter_the_card("heroes first").play_the_round()
    user.reload().tap("Menu").tap("Next scene")
    table.enter_the_card("foes first").play_the_round()
    user.tap("Menu").tap("Next scene").tap("To the award").tap("Give the award")
    expect(user.page.locator("#refusal p")).to_have_count(0)
    expected = (STARTING_POSSIBILITIES - table.bought_off[n] + ADVENTURE_AWARD for n in HEROES)
    user.reload().go("#table").has_balances(*expected)
    print(f"One phone: {user.taps} taps, {len(user.scrolls)} of them after scrolling")
