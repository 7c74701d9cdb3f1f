"""`python -m bench [PART ...]` runs some of `PARTS`, or all. See docs/performance.md."""

import sys

from playwright.sync_api import sync_playwright

from bench import adventure, fight, live, memory, odds, start, tabs, taps
from e2e.chromium import launch_options
from e2e.user import PHONE

PARTS = {
    "start": start.run,
    "taps": taps.run,
    "tabs": tabs.run,
    "fight": fight.run,
    "adventure": adventure.run,
    "live": live.run,
    "memory": memory.run,
    "odds": odds.run,
}

with sync_playwright() as playwright:

    def launch(profile):
        """A browser with a disk cache, as people have, and the screen of a phone."""
        options = launch_options() | PHONE
        return playwright.chromium.launch_persistent_context(profile, **options)

    for name in sys.argv[1:] or PARTS:
        print(f"\n## {name}", flush=True)
        PARTS[name](launch)
