"""A player's tap on its way to five other seats, against the same tap at an unshared table."""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench.common import RUNS, UNDO, newcomer
from e2e import brokers
from e2e.sharing import links_of, sit, start_sharing, with_six_heroes
from e2e.spy import Spy

_SETTLE_S = 0.7
# Both moments are on the wall clock, which all the browsers share.
_LISTEN = """() => {
  const now = () => performance.timeOrigin + performance.now();
  window.moments = {};
  const tapped = ({ timeStamp }) => (moments.tapped = performance.timeOrigin + timeStamp);
  addEventListener("click", tapped, true);
  new MutationObserver(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (moments.shown ??= now());
    requestAnimationFrame(() => port2.postMessage(0));
  }).observe(document.querySelector("#announcement"), { childList: true });
}"""


def _delays(tapper, watchers, face):
    """For each watcher, the ms from a tap on a die's face to the frame that shows the roll."""
    for user in (tapper, *watchers):
        user.page.evaluate("moments = {}")
    tapper.page.locator(f'.pad:visible [data-arg="{face}"]').click()
    time.sleep(_SETTLE_S)
    tapped = tapper.page.evaluate("moments.tapped")
    delays = [user.wait_for("moments.shown") - tapped for user in watchers]
    tapper.page.locator(UNDO).click()
    time.sleep(_SETTLE_S)
    return delays


def _measure(launch, name, broker):
    with ExitStack() as stack:

        def arrive(**_):
            return stack.enter_context(newcomer(launch))

        gm, alone = with_six_heroes(start_sharing(arrive, broker)), arrive().visit(broker.page)
        player, *others = (sit(arrive, link) for link in links_of(gm)[:6])
        link = links_of(gm)[1]
        gm.go("#fight")
        alone.tap("Try a fight").row("Doctor Scarab").wait_for()
        for user in (alone, player):
            user.tap("Doctor Scarab")
        for user in (alone, player, *others):
            user.page.evaluate(_LISTEN)
        local, remote = [], []
        for number in range(RUNS):
            local += _delays(alone, [alone], 2 + number % 4)
            remote.append(sorted(_delays(player, others, 2 + number % 4)))
        first, middle, last = (
            median(run[at] for run in remote) / median(local) for at in (0, 2, 4)
        )
        with Spy(broker) as spy:
            _delays(player, others, 3)
        print(
            f"  {name}: a local tap takes {median(local):.0f} ms. In local taps, to the first of "
            f"five others {first:.1f}, the middle one {middle:.1f}, the last {last:.1f}. "
            f"The roll is {max(map(len, spy.sealed(link, 'seat')))} bytes to a seat."
        )


def run(launch):
    print("A player's tap to the other seats. Goal: at most 3 local taps")
    for name in ("embedded", "mosquitto"):
        with (
            tempfile.TemporaryDirectory() as folder,
            getattr(brokers, name)(Path(folder)) as broker,
        ):
            _measure(launch, name, broker)
