"""Tap to answer on screen with the CPU slowed four times, at a small and at a large table."""

from contextlib import ExitStack
from statistics import median

from bench.common import campaign, exchange, newcomer, p95, sit_down, time_to_ready
from bench.finger import Finger
from e2e.hosting import StaticHost
from stormtable.site.publish import built_site

SIZES = ((10, 2_000), (100, 20_000))
EXCHANGES = 40


def run(launch):
    with StaticHost(built_site()) as host, ExitStack() as browsers:
        empty = (
            browsers.enter_context(newcomer(launch)).visit(host.url).sees("Ready to work offline")
        )
        users = [
            sit_down(browsers.enter_context(newcomer(launch)), host.url, campaign(*size))
            for size in SIZES
        ]
        loads = [[time_to_ready(user, host.url) for user in (empty, *users)] for _ in range(5)]
        none, small, large = map(median, zip(*loads, strict=True))
        print(f"ready: no table {none:.0f} ms, small {small:.0f} ms, large {large:.0f} ms")
        print(f"loading, large / small: {(large - none) / (small - none):.1f} (goal 10)")

        samples, fingers = [{}, {}], [Finger(user) for user in users]
        for number in range(EXCHANGES):
            for finger, kinds in zip(fingers, samples, strict=True):
                for kind, time in finger.play(exchange(number)):
                    kinds.setdefault(kind, []).append(time)
                    kinds.setdefault("all", []).append(time)
        print("95th percentile (median), goals: under 100 ms, and large / small at most 1.5")
        for kind in sorted(samples[0]):
            small, large = (kinds[kind] for kinds in samples)
            print(
                f"{kind:9} small {p95(small):3.0f} ({median(small):3.0f}) ms, "
                f"large {p95(large):3.0f} ({median(large):3.0f}) ms, "
                f"ratio {p95(large) / p95(small):.2f}"
            )
