"""Clicks as a mouse does, and clocks each click up to the end of the frame that answers it."""

import time
from statistics import median

from bench.common import FAIL_IF_REFUSED, RUNS

SLOWED = 4
BARE = "#bare"
"""A button whose script changes one word: the least that any click can cost."""
_READING_S = 0.45
_LISTEN = """() => {
  const bare = Object.assign(document.createElement("button"), { id: "bare", type: "button" });
  Object.assign(bare.style, { position: "fixed", top: 0, left: 0, zIndex: 9 });
  bare.onclick = () => (bare.textContent = bare.textContent === "Tick" ? "Tock" : "Tick");
  document.body.append(bare);
  window.click = {};
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (stores, mode, ...more) {
    click.saved ||= mode === "readwrite";
    return transaction.call(this, stores, mode, ...more);
  };
  // Queued before the page's own listeners run, so the frame is the first that can answer.
  addEventListener("click", ({ timeStamp }) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (click.ms = performance.now() - timeStamp);
    requestAnimationFrame(() => port2.postMessage(0));
  }, true);
}"""
_FIND = """(selector) => {
  const button = document.querySelector(selector);
  window.click = {};
  button.scrollIntoView({ block: "center" });
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
_ANSWER = """async (isMove) => {
  const isDone = () => click.ms && (click.saved || !isMove);
  for (let wait = 0; wait < 100 && !isDone(); wait++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  if (!isDone()) throw new Error(`A click made no move: ${JSON.stringify(click)}`);
  return click.ms;
}"""


class Mouse:
    def __init__(self, user):
        self._page, self._session = user.page, user.devtools
        self._page.evaluate(_LISTEN)

    def _click(self, selector):
        self._page.mouse.move(*self._page.evaluate(_FIND, selector))
        time.sleep(0.05)
        self._page.mouse.down()
        time.sleep(0.08)
        self._page.mouse.up()
        time.sleep(_READING_S)
        self._page.evaluate(FAIL_IF_REFUSED)
        return self._page.evaluate(_ANSWER, selector != BARE)

    def play(self, clicks):
        """Each click's kind and ms. Slowing keeps a core busy, so it lasts no longer than this."""
        self._session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        times = [(kind, self._click(where)) for kind, where in (("bare", BARE), *clicks)]
        self._session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        return times


def _medians(clicks):
    kinds = {}
    for kind, ms in clicks:
        kinds.setdefault(kind, []).append(ms)
    moves = [ms for kind, ms in clicks if kind != "bare"]
    return {"all moves": median(moves)} | {kind: median(times) for kind, times in kinds.items()}


def compare(title, mice, clicks_of, growth=1.5, goal=5):
    """The tables take turns, so that a drift in the machine's speed falls on both."""
    samples = [[] for _ in mice]
    for number in range(RUNS):
        for mouse, clicks in zip(mice, samples, strict=True):
            clicks += mouse.play(clicks_of(number))
    small, large = map(_medians, samples)
    print(f"{title}. Goals: at most {goal} bare clicks, and large / small at most {growth}")
    for kind, ms in small.items():
        bare, size = ms / small["bare"], large[kind] / ms
        print(f"  {kind:10} {ms:4.0f} ms, {bare:.1f} bare clicks, large / small {size:.2f}")
