"""Touches the page as a finger does, and reads from the browser how long the answer took."""

import time

from bench.common import FAIL_IF_REFUSED

SLOWED = 4
READING_S = 0.35
# Event Timing runs from the finger's lifting to the frame on screen, in steps of 8 ms. The event to
# time is the one that the page answers: the touch's end, if the page takes that, and otherwise the
# click. It leaves out what takes under 16, so a second clock runs to the end of the frame's work.
_LISTEN = """() => {
  window.tap = {};
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (stores, mode, ...more) {
    tap.saved ||= mode === "readwrite";
    return transaction.call(this, stores, mode, ...more);
  };
  const answered = ({ type, timeStamp, defaultPrevented }) => {
    if (!defaultPrevented) return;
    tap.event = type;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (tap.clocked = performance.now() - timeStamp);
    requestAnimationFrame(() => port2.postMessage(0));
  };
  for (const type of ["touchend", "click"]) addEventListener(type, answered);
  const note = (list) => (tap.reported ??= list.getEntriesByName(tap.event)[0]?.duration);
  new PerformanceObserver(note).observe({ type: "event", durationThreshold: 16 });
}"""
_FIND = """(selector) => {
  const button = document.querySelector(selector);
  window.tap = {};
  button.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = button.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""
_ANSWER = """async () => {
  for (let wait = 0; wait < 100 && !(tap.reported && tap.saved); wait++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  if (!(tap.clocked && tap.saved)) throw new Error(`A tap made no move: ${JSON.stringify(tap)}`);
  return [tap.reported, tap.clocked];
}"""


def _gauge():
    """The ms that a fixed sum takes just now. On shared cores it varies, and taps vary with it."""
    start = time.perf_counter()
    sum(number * number for number in range(500_000))
    return 1000 * (time.perf_counter() - start)


class Finger:
    def __init__(self, user):
        self._page, self.gauge, self.unreported = user.page, [], []
        self._session, self._touch = user.devtools, user.touch
        self._page.evaluate(_LISTEN)

    def _tap(self, selector, resting_ms):
        point = self._page.evaluate(_FIND, selector)
        lifts = time.time() + resting_ms / 1000
        self._touch("Start", point)
        # That call waits for the page, and a finger does not: a late lift is dated back.
        if (left := lifts - time.time()) > 0:
            time.sleep(left)
            self._touch("End")
        else:
            self._touch("End", timestamp=lifts)
        time.sleep(READING_S)
        self._page.evaluate(FAIL_IF_REFUSED)
        reported, clocked = self._page.evaluate(_ANSWER)
        if not reported:
            self.unreported.append(round(clocked))
        return reported or clocked

    def play(self, taps, resting_ms=80):
        """Each tap's kind and ms. Slowing keeps a core busy, so it lasts no longer than this."""
        self._session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        times = [(kind, self._tap(selector, resting_ms)) for kind, selector in taps]
        self._session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        self.gauge.append(_gauge())
        return times
