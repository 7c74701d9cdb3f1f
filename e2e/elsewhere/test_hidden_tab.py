"""A player whose tab is really hidden. Playwright keeps its pages visible, so this one has a
Chromium of its own, with a window, in which another tab is in front."""

import json
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import expect
from websockets.sync.client import connect

from e2e import brokers
from e2e.chromium import LOOPBACK_ONLY, launch_options
from e2e.sharing import links_of, start_sharing, with_scarabs_turn

_FLAGS = [
    *LOOPBACK_ONLY,
    "--no-sandbox",
    "--no-first-run",
    "--disable-gpu",
    "--remote-debugging-port=0",
    # Chrome waits five minutes before it slows a hidden page's timers to once a minute.
    "--enable-features=IntensiveWakeUpThrottling:grace_period_seconds/1",
]
_COUNT_TICKS = "window.ticks = 0; setInterval(() => ticks++, 100)"


def eventually(look, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return found


class Window:
    def __init__(self, socket, link):
        self._socket, self._session = socket, None
        tab = self._ask("Target.createTarget", url=link)["targetId"]
        self._session = self._ask("Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]

    def _ask(self, method, **params):
        session = {"sessionId": self._session} if self._session else {}
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params} | session))
        while "id" not in (answer := json.loads(self._socket.recv(60))):
            pass
        return answer.get("result", {})

    def value_of(self, expression):
        return self._ask("Runtime.evaluate", expression=expression).get("result", {}).get("value")

    def shows(self, text):
        return self.value_of(f"document.body.textContent.includes({json.dumps(text)})")

    def has_stopped_ticking(self):
        before = self.value_of("ticks")
        time.sleep(5)
        return self.value_of("ticks") == before

    def open_another_tab(self):
        self._ask("Target.createTarget", url="about:blank")


@contextmanager
def window(program, profile, link):
    command = [program, *_FLAGS, f"--user-data-dir={profile}", "about:blank"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        try:
            note = profile / "DevToolsActivePort"
            port, path = eventually(lambda: note.exists() and note.read_text().split())
            with connect(f"ws://127.0.0.1:{port}{path}", proxy=None) as socket:
                yield Window(socket, link)
        finally:
            browser.terminate()


def test_a_hidden_tab_stays_at_the_table_and_is_asked_to_counter(arrive, browser_type, tmp_path):
    program = launch_options().get("executable_path") or browser_type.executable_path
    with brokers.embedded() as broker:
        gm = start_sharing(arrive, broker)
        with window(program, tmp_path, links_of(gm)[0]) as juno:
            eventually(lambda: juno.shows("Trooper 6"))
            juno.value_of(_COUNT_TICKS)
            juno.open_another_tab()
            eventually(lambda: juno.value_of("document.hidden"))
            # A page that has made a sound, or was still loading, is spared for up to five minutes.
            eventually(juno.has_stopped_ticking, seconds=400)
            ticks = juno.value_of("ticks")
            for _ in range(30):
                time.sleep(1)
                assert gm.page.locator("[data-presence=present]").count() == 1
            assert juno.value_of("ticks") - ticks <= 1, "Its own timers were not slowed"

            with_scarabs_turn(gm).tap("Juno").throw(2)
            gm.tap("Spend a Possibility")
            expect(gm.page.get_by_text("Juno Harrow may counter")).to_be_visible()
            eventually(lambda: juno.shows("Counter it?"), seconds=4)
            assert juno.value_of("document.hidden")
