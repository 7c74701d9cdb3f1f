"""How long a second tab takes to show another's move, with a short log and with a long one."""

from contextlib import ExitStack
from statistics import median

from bench.common import RUNS, campaign, choice, newcomer, sit_down
from e2e.hosting import StaticHost
from e2e.user import User
from stormtable.site.publish import built_site

SIZES = (600, 30_000)
_LISTEN = """() => {
  new BroadcastChannel("stormtable").onmessage = () => (window.heardAt = performance.now());
  const channel = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver(() => {
    if (window.heardAt) window.tookMs ??= performance.now() - window.heardAt;
  }).observe(document.querySelector("[data-view=table]"), channel);
}"""


def _catch_up(first, second, move):
    second.page.evaluate("window.heardAt = window.tookMs = undefined")
    first.page.locator(choice(move)).first.click()
    return second.wait_for("window.tookMs", seconds=60)


def run(launch):
    with StaticHost(built_site()) as host, ExitStack() as browsers:
        pairs = []
        for size in SIZES:
            first = browsers.enter_context(newcomer(launch))
            sit_down(first, host.url, campaign(10, size)).wait_until_stored().go("#table")
            second = User(first.page.context).visit(host.url + "#table")
            second.page.evaluate(_LISTEN)
            pairs.append((first, second))
        moves = ("spend-one", "award-one") * RUNS
        times = [[_catch_up(*pair, move) for pair in pairs] for move in moves]
        short, long = map(median, zip(*times, strict=True))
        print(f"catching up: {short:.0f} ms and {long:.0f} ms, {long / short:.2f} (goal 1.5)")
