"""The same questions in our code and in icepool, caches cold; and the odds view in the browser."""

import subprocess
import sys
import time
from statistics import median

from bench.common import newcomer
from e2e.hosting import StaticHost
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.odds import Odds
from stormtable.rules.d20.roll import Setup
from stormtable.rules.pool import roll as pool
from stormtable.rules.pool.odds import PoolOdds
from stormtable.site.publish import built_site
from tests import oracles

RUNS = 5
_TOTALS = (11, 17, 21, 36, 50, 60)
_POOLS = [(size, sides, low) for size in range(2, 11) for sides in (6, 10) for low in range(1, 7)]


def _ours_d20(bought, stymied):
    by_cant = (Odds(Setup(cant, stymied=stymied), Dice(cards=((),) * bought)) for cant in (2, 3))
    return [odds.of_die_total(total) for odds in by_cant for total in _TOTALS]


def _icepool_d20(bought, stymied):
    by_cant = (oracles.d20_totals(60, again, bought, stymied) for again in ((10,), (10, 20)))
    return [oracles.at_least(die, total) for die in by_cant for total in _TOTALS]


QUESTIONS = {
    "d20, unaided": (lambda: _ours_d20(0, False), lambda: _icepool_d20(0, False)),
    "d20, one bought die": (lambda: _ours_d20(1, False), lambda: _icepool_d20(1, False)),
    "d20, stymied, two bought dice": (lambda: _ours_d20(2, True), lambda: _icepool_d20(2, True)),
    "108 pools": (
        lambda: [
            PoolOdds(pool.Setup(difficulty=low), n, sides).of_sets() for n, sides, low in _POOLS
        ],
        lambda: [oracles.at_least(oracles.pool_width(*each), 2) for each in _POOLS],
    ),
}
_OPEN_THE_VIEW = """(fragment) => new Promise((resolve) => {
  const before = performance.now();
  const done = () => setTimeout(() => resolve(performance.now() - before));
  addEventListener("hashchange", () => requestAnimationFrame(done), { once: true });
  location.hash = fragment;
})"""


def _in_a_new_process(question, side):
    command = [sys.executable, "-m", "bench.odds", question, str(side)]
    seconds, answers = subprocess.check_output(command, text=True).split("\n", 1)
    return float(seconds), answers


def run(launch):
    for question in QUESTIONS:
        runs = [[_in_a_new_process(question, side) for side in (0, 1)] for _ in range(RUNS)]
        if runs[0][0][1] != runs[0][1][1]:
            sys.exit(f"The two disagree on: {question}")
        ours, theirs = (median(each[side][0] for each in runs) * 1000 for side in (0, 1))
        print(f"{question:30} {ours:6.2f} ms, icepool {theirs:7.2f} ms: {theirs / ours:.0f}x")
    with StaticHost(built_site()) as host, newcomer(launch) as user:
        first, again = [], []
        for _ in range(RUNS):
            user.page.goto("about:blank")
            user.visit(host.url + "#start").page.wait_for_timeout(1500)
            first.append(user.page.evaluate(_OPEN_THE_VIEW, "#odds"))
            again.append(user.page.evaluate(_OPEN_THE_VIEW, "#odds?value=15&difficulty=4"))
        print(f"odds view: first {median(first):.0f} ms, again {median(again):.0f} ms (goal 100)")


if __name__ == "__main__":
    started = time.perf_counter()
    found = QUESTIONS[sys.argv[1]][int(sys.argv[2])]()
    print(time.perf_counter() - started)
    print(found)
