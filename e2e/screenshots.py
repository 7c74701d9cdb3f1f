"""`python -m e2e.screenshots` makes the docs' pictures; with a folder, one of every state."""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from e2e.chromium import launch_options
from e2e.hosting import StaticHost
from e2e.tour import tour
from e2e.user import LAPTOP, PHONE, User
from stormtable.site.publish import built_site

SCREENS = {"phone": PHONE, "desktop": LAPTOP}
IN_THE_DOCS = {
    ("phone", "light"): {"fight", "roll", "buyoff", "scratch-pool", "zone"},
    ("phone", "dark"): {"attack", "table"},
    ("desktop", "light"): {"empty-odds"},
    ("desktop", "dark"): {"fight"},
}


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
                    user.page.wait_for_selector("[data-pressed]", state="detached")
                    user.page.screenshot(path=folder / f"{screen}-{scheme}-{state}.png")
            context.close()


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else None)
