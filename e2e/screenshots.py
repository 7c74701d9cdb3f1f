"""`python -m e2e.screenshots` makes the docs' pictures; with a folder, one of every state."""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from e2e import brokers
from e2e.chromium import launch_options
from e2e.hosting import StaticHost
from e2e.sharing import invitation_of, links_of, sit, start_sharing
from e2e.tour import tour
from e2e.user import LAPTOP, PHONE, User
from stormtable.site.publish import built_site

SCREENS = {"phone": PHONE, "desktop": LAPTOP}
IN_THE_DOCS = {
    ("phone", "light"): {"build", "empty-start", "fight-blow", "pool-fight-roll", "roll"},
    ("phone", "dark"): {"sheet"},
    ("desktop", "light"): {"adventure", "cards", "import-questions", "scene-call"},
    ("desktop", "dark"): {"fight", "scene-fight"},
}
_GRANT_WAKE_LOCK = "navigator.wakeLock.request = async () => ({ release() {} })"
"""A browser with no screen refuses it, and the page would say so."""


def shoot(user, path):
    user.page.wait_for_selector("[data-pressed]", state="detached")
    user.page.screenshot(path=path)


def a_shared_table(browser, folder):
    def arrive(**options):
        context = browser.new_context(**PHONE | options, reduced_motion="reduce")
        context.add_init_script(_GRANT_WAKE_LOCK)
        return User(context)

    with brokers.embedded() as broker:
        gm = start_sharing(arrive, broker)
        link, *_, watching = links_of(gm)
        juno, tv = sit(arrive, link), sit(arrive, watching, **LAPTOP, color_scheme="dark")
        gm.go("#fight").tap("Trooper 2").throw(16).tap("Deal the blow")
        shoot(juno.tap("Doctor Scarab").throw(4).sees("Failure"), folder / "phone-light-seat.png")
        shoot(tv.sees("4, bonus"), folder / "desktop-dark-watching.png")
        guest = arrive().visit(invitation_of(gm))
        shoot(guest.sees("You are invited"), folder / "phone-light-invitation.png")
        guest.follow("Make a hero").tap_on(guest.page.locator("[data-do=template]").first)
        guest.type(name="Kira Vane").tap("Send to the gamemaster")
        shoot(gm.sees("asks to join"), folder / "desktop-light-sharing.png")


def main(everything):
    folder = Path(everything or "docs/images")
    with sync_playwright() as playwright, StaticHost(built_site()) as host:
        browser = playwright.chromium.launch(**launch_options())
        for (screen, scheme), wanted in IN_THE_DOCS.items():
            context = browser.new_context(
                **SCREENS[screen], color_scheme=scheme, reduced_motion="reduce"
            )
            user = User(context).visit(host.url)
            for state in tour(user):
                if everything or state in wanted:
                    shoot(user, folder / f"{screen}-{scheme}-{state}.png")
            context.close()
        a_shared_table(browser, folder)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else None)
