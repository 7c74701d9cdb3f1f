"""What 2,000 more actions leave behind."""

from bench.common import FAIL_IF_REFUSED, campaign, exchange, newcomer, sit_down
from e2e.hosting import StaticHost
from stormtable.site.publish import built_site

# Each click is at another place than the last, or the page would take them for double taps.
_TAP = """async ([at, selector]) => {
  const place = { bubbles: true, detail: 1, clientX: 1 + 40 * at };
  document.querySelector(selector).dispatchEvent(new PointerEvent("click", place));
  for (const _ of [1, 2, 3]) await stormtable.store.heads();
}"""
# The benchmark reaches Python as PyScript does, by asking our main module for it.
_CATCH_PYTHON = """addEventListener("py:ready", async () => {
  const main = document.querySelector("link[href$='/main.js']").href;
  window.python = await (await import(main)).loadPyodide();
}, true)"""
_IN_PYTHON = """python.runPython(`
import gc, json
gc.collect()
objects = gc.get_objects()
json.dumps({
    "Python objects, not log entries": sum(type(o).__name__ != "Entry" for o in objects),
    "new log entries": sum(type(o).__name__ == "Entry" for o in objects),
})`, { globals: python.toPy({}) })"""


def _measure(user, session):
    for _ in range(3):
        user.page.wait_for_timeout(300)
        session.send("HeapProfiler.collectGarbage")
    counters = session.send("Memory.getDOMCounters")
    return {
        "JavaScript heap, kB": session.send("Runtime.getHeapUsage")["usedSize"] // 1000,
        "WebAssembly memory, kB": user.page.evaluate("python._module.HEAPU8.length") // 1000,
        "JavaScript objects held by Python": user.page.evaluate(
            "python._module._hiwire_num_refs()"
        ),
        "DOM nodes": counters["nodes"],
        "listeners": counters["jsEventListeners"],
        **user.page.evaluate(f"JSON.parse({_IN_PYTHON})"),
    }


def run(launch):
    with StaticHost(built_site()) as host, newcomer(launch) as user:
        user.page.add_init_script(_CATCH_PYTHON)
        sit_down(user, host.url, campaign(10, 2_000))
        session, readings = user.devtools, []
        for actions in (1_000, 2_000):  # The first run fills the caches.
            for number in range(actions // len(exchange(0))):
                for at, (_, selector) in enumerate(exchange(number)):
                    user.page.evaluate(_TAP, [at, selector])
                    user.page.evaluate(FAIL_IF_REFUSED)
            readings.append(_measure(user, session))
        for name, before in readings[0].items():
            print(f"{name:34} {before:8} -> {readings[1][name]:8}")
