"""Tap to answer on screen with the CPU slowed four times, at a small and at a large table."""

from contextlib import ExitStack
from statistics import median

from bench.common import campaign, exchange, newcomer, p95, sit_down, time_to_ready
from bench.finger import READING_S, Finger
from e2e.hosting import StaticHost
from stormtable.site.publish import built_site

SMALL, LARGE = (10, 2_000), (100, 20_000)
EXCHANGES = 40
FLICK_MS, FLICKED_EXCHANGES = 20, 10
_NOTE_FIRST_READ = """{
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...parts) {
    window.firstRead ??= performance.now();
    IDBDatabase.prototype.transaction = transaction;
    return transaction.apply(this, parts);
  };
}"""


def _by_kind(taps):
    kinds = {"all": [time for _, time in taps]}
    for kind, time in taps:
        kinds.setdefault(kind, []).append(time)
    return kinds


def _figures(times):
    return f"{p95(times):3.0f} ({median(times):3.0f}) ms"


def _print_conditions(*fingers):
    gauge = fingers[0].gauge
    print(f"the machine meanwhile: a fixed sum took {_figures(gauge)}, at best {min(gauge):.0f} ms")
    print("ms of taps timed by the second clock:", [ms for it in fingers for ms in it.unreported])


def _loading(users, url):
    def load(user):
        return time_to_ready(user, url) - user.page.evaluate("firstRead")

    for user in users:
        user.page.add_init_script(_NOTE_FIRST_READ)
    loads = [list(map(load, users)) for _ in range(7)]
    none, small, large = map(median, zip(*loads, strict=True))
    print(
        f"first read to ready: no table {none:.0f} ms, small {small:.0f} ms, large {large:.0f} ms"
    )
    print(f"loading, large / small: {(large - none) / (small - none):.1f} (goal 10)")


def _action_cant(users):
    samples, fingers = [[], []], [Finger(user) for user in users]
    for number in range(EXCHANGES):
        for finger, taps in zip(fingers, samples, strict=True):
            taps += finger.play(exchange(number))
    print("95th percentile (median), goals: under 100 ms, and large / small at most 1.5")
    small, large = map(_by_kind, samples)
    for kind in small:
        ratio = p95(large[kind]) / p95(small[kind])
        print(f"{kind:9} small {_figures(small[kind])}, large {_figures(large[kind])}, {ratio:.2f}")
    _print_conditions(*fingers)
    flicks = [
        tap for n in range(FLICKED_EXCHANGES) for tap in fingers[0].play(exchange(n), FLICK_MS)
    ]
    print(f"all, small, with a touch of {FLICK_MS} ms: {_figures(_by_kind(flicks)['all'])}")


def _torglike(user):
    finger, taps, undo = Finger(user), [], ("undo", "[data-do=undo]")
    for _ in range(EXCHANGES):
        user.go("#pool").page.wait_for_timeout(1000 * READING_S)
        spend = ("spend", "[data-view=pool] [data-do=spend]")
        taps += finger.play([spend, ("roll", "#pool-go"), undo, undo])
        user.go("#pool-buyoff").type(who="Juno", shock=5, killing=1)
        user.page.wait_for_timeout(1000 * READING_S)
        taps += finger.play([("buy-off", "[data-view=pool-buyoff] [data-do=take]"), undo])
    for kind, times in _by_kind(taps).items():
        print(f"Torglike, {kind:9} small {_figures(times)}")
    _print_conditions(finger)


def run(launch):
    with StaticHost(built_site()) as host:
        with ExitStack() as browsers:
            empty, *users = (browsers.enter_context(newcomer(launch)) for _ in range(3))
            empty.visit(host.url).sees("Ready to work offline")
            for user, size in zip(users, (SMALL, LARGE), strict=True):
                sit_down(user, host.url, campaign(*size))
            _loading([empty, *users], host.url)
            _action_cant(users)
        with newcomer(launch) as user:
            sit_down(user, host.url, campaign(*SMALL, "pool")).wait_until_stored()
            time_to_ready(user, host.url)
            _torglike(user)
