"""A player's tap on its way to the other seats: past bad relays, and against a local tap."""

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
_HELD_BACK_MS = 300
# A seat with a `lag` hears late, and so leaves the cores to the others, as another phone would.
_MAY_LAG = """WebSocket.prototype.addEventListener = function (kind, hear) {
  const late = (event) => (window.lag ? setTimeout(hear, window.lag, event) : hear(event));
  EventTarget.prototype.addEventListener.call(this, kind, kind === "message" ? late : hear);
}"""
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


def _delay_of_one(tapper, watchers, one, face):
    """The same for one watcher, while the rest are held back."""
    for user in watchers:
        user.page.evaluate(f"lag = {_HELD_BACK_MS * (user is not one)}")
    (delay,) = _delays(tapper, [one], face)
    for user in watchers:
        user.page.evaluate("lag = 0")
    return delay


def _measure(launch, name, broker):
    with ExitStack() as stack:

        def arrive(**_):
            user = stack.enter_context(newcomer(launch))
            user.page.add_init_script(_MAY_LAG)
            return user

        gm, alone = with_six_heroes(start_sharing(arrive, broker)), arrive().visit(broker.page)
        player, *others = (sit(arrive, link) for link in links_of(gm)[:6])
        link = links_of(gm)[1]
        gm.go("#fight")
        alone.tap("Try a fight").row("Doctor Scarab").wait_for()
        for user in (alone, player):
            user.tap("Doctor Scarab")
        for user in (alone, player, *others):
            user.page.evaluate(_LISTEN)
        local, together, apart = [], [], []
        for face in (2 + number % 4 for number in range(RUNS)):
            local += _delays(alone, [alone], face)
            together.append(sorted(_delays(player, others, face))[::2])
            apart.append([_delay_of_one(player, others, one, face) for one in others[::2]])
        with Spy(broker) as spy:
            _delays(player, others, 3)
        size = max(map(len, spy.sealed(link, "seat")))
        print(f"{name}: a local tap takes {median(local):.0f} ms; a roll is {size} bytes to a seat")
        for how, runs in (("all paint at once", together), ("one paints at a time", apart)):
            ratios = (f"{median(each) / median(local):.1f}" for each in zip(*runs, strict=True))
            print(f"  {how}, to the first, third and fifth other seat: {', '.join(ratios)}")


def _bad_relays(launch, folder):
    """Two tables, each with a gamemaster and two seats, take turns at the same tap."""
    bad = ({"is_down": True}, {"loss": 0.2}, {"lag": 0.8})
    with ExitStack() as stack:

        def arrive(**_):
            return stack.enter_context(newcomer(launch))

        tables = []
        for name, faults in (("alone", ({},)), ("among", (*bad, {}))):
            site = stack.enter_context(brokers.public_relays(folder / name, *faults))
            gm = start_sharing(arrive, site)
            player, other = (sit(arrive, link) for link in links_of(gm)[:2])
            gm.go("#fight")
            for user in (player.tap("Doctor Scarab"), other):
                user.page.evaluate(_LISTEN)
            tables.append((player, [other]))
        runs = [[_delays(*table, 2 + at % 4)[0] for table in tables] for at in range(RUNS)]
        alone, among = (median(each) for each in zip(*runs, strict=True))
        print(f"  {among / alone:.2f} ({among:.0f} ms against {alone:.0f} ms)")


def run(launch):
    print("A tap through a healthy relay beside a dead, a lossy and a slow one. Goal: 1.2 of alone")
    with tempfile.TemporaryDirectory() as folder:
        _bad_relays(launch, Path(folder))
    print("A player's tap to the other seats. Goal: at most 3 local taps")
    for name in ("embedded", "mosquitto"):
        with (
            tempfile.TemporaryDirectory() as folder,
            getattr(brokers, name)(Path(folder)) as broker,
        ):
            _measure(launch, name, broker)
