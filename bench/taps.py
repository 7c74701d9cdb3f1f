"""A move against a bare click, with the CPU slowed four times, at a small and a large table."""

from contextlib import ExitStack
from statistics import median

from bench.clicks import Mouse, compare
from bench.common import RUNS, UNDO, campaign, choice, exchange, newcomer, sit_down, time_to_ready
from e2e.hosting import StaticHost
from stormtable.site.publish import built_site

SMALL, LARGE = (10, 2_000), (100, 20_000)
_NOTE_FIRST_READ = """{
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...parts) {
    window.firstRead ??= performance.now();
    IDBDatabase.prototype.transaction = transaction;
    return transaction.apply(this, parts);
  };
}"""


def _loading(users, url):
    def load(user):
        return time_to_ready(user, url) - user.page.evaluate("firstRead")

    for user in users:
        user.page.add_init_script(_NOTE_FIRST_READ)
    loads = [list(map(load, users)) for _ in range(RUNS // 2)]
    none, small, large = map(median, zip(*loads, strict=True))
    print(
        f"first read to ready: no table {none:.0f} ms, small {small:.0f} ms, large {large:.0f} ms"
    )
    print(f"loading, large / small: {(large - none) / (small - none):.1f} (goal 10)")


def _at_the_table(_):
    return [("spend", choice("spend-one")), ("award", choice("award-one"))]


def _torglike(_):
    return [("spend", choice("spend")), ("roll", "#pool-go"), *[("undo", UNDO)] * 2]


def run(launch):
    with StaticHost(built_site()) as host:
        for system in ("d20", "pool"):
            with ExitStack() as browsers:
                users = [browsers.enter_context(newcomer(launch)) for _ in (SMALL, LARGE)]
                for user, size in zip(users, (SMALL, LARGE), strict=True):
                    sit_down(user, host.url, campaign(*size, system)).wait_until_stored()
                if system == "pool":
                    compare("Torglike", list(map(Mouse, users)), _torglike)
                    continue
                empty = browsers.enter_context(newcomer(launch))
                empty.visit(host.url).sees("Ready to work offline")
                _loading([empty, *users], host.url)
                mice = list(map(Mouse, users))
                compare("Action Cant", mice, exchange)
                for user in users:
                    user.go("#table")
                compare("The party's cards", mice, _at_the_table)
