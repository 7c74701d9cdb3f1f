"""Time to ready against a stock PyScript page and an empty Pyodide, and a first visit's size."""

import gzip
import json
import re
import shutil
import tempfile
from operator import truediv
from pathlib import Path
from statistics import median, quantiles

from bench.common import RUNS, newcomer, time_to_ready
from builder.site import ROOT
from e2e.hosting import StaticHost
from stormtable.site.publish import write_site

_WORK = "cold, main thread's CPU time"
_GOALS = (
    ("roll", "cold", "stock", 0.5),
    ("front page", "cold", "stock", 0.5),
    ("roll", "cold", "empty", 1.35),
    ("front page", "cold", "empty", 1.35),
    ("roll", "warm", "stock", 0.45),
    ("mid-fight", "warm", "empty", 1.8),
    ("roll", _WORK, "stock", "none"),
    ("roll", _WORK, "empty", "none"),
)
_PAGES = {
    "stock": "stock/",
    "roll": "ours/#roll?cant=3&value=14&dn=18&dice=15",
    "empty": "empty/",
    "front page": "ours/",
}
_HELLO = """<!doctype html><title>Hello</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script>
<body><script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import display, document
display("Hello")
document.documentElement.setAttribute("data-ready", "")
</script>"""
_EMPTY = """<!doctype html><title>Empty</title><link rel="icon" href="data:,">
<script type="module">
import createPyodideModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ createPyodideModule, indexURL: ".", lockFileContents: LOCK });
pyodide.runPython("import js; js.document.documentElement.setAttribute('data-ready', '')");
</script>"""


def _write_stock(folder):
    shutil.copytree(ROOT / "node_modules/@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(ROOT / "node_modules/pyodide", folder / "pyodide")
    (folder / "index.html").write_text(_HELLO)


def _write_empty(folder, ours):
    """Pyodide on our own runtime files, with neither PyScript nor our code."""
    pyodide = ROOT / "node_modules/pyodide"
    shutil.copytree(next(ours.glob("runtime-*")), folder)
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        shutil.copy(pyodide / name, folder)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (folder / "index.html").write_text(_EMPTY.replace("LOCK", json.dumps(lock)))


def _gzipped(folder, paths):
    files = (folder / re.sub("/$", "/index.html", path)[1:] for path in paths)
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def _cpu_ms(user):
    """Unlike the clock, this hardly changes with what else the machine is doing."""
    metrics = user.devtools.send("Performance.getMetrics")["metrics"]
    return 1000 * next(each["value"] for each in metrics if each["name"] == "ThreadTime")


def _mid_fight(user, url):
    user.tap("Try a fight").tap("Doctor Scarab").throw(15).wait_until_stored()
    return time_to_ready(user, url + "#fight")


def run(launch):
    with tempfile.TemporaryDirectory() as name, StaticHost(Path(name)) as host:
        write_site(host.folder / "ours")
        _write_stock(host.folder / "stock")
        _write_empty(host.folder / "empty", host.folder / "ours")
        times, sent = {}, {}
        for _ in range(RUNS):
            for page, path in _PAGES.items():
                with newcomer(launch) as user:
                    host.sent, url = [], host.url + path
                    user.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
                    times.setdefault((page, "cold"), []).append(time_to_ready(user, url))
                    times.setdefault((page, _WORK), []).append(_cpu_ms(user))
                    if path.startswith("ours"):
                        user.sees("Ready to work offline")
                    sent[page] = list(host.sent)
                    user.page.wait_for_timeout(1000)
                    times.setdefault((page, "warm"), []).append(time_to_ready(user, url))
                    if page == "front page":
                        times.setdefault(("mid-fight", "warm"), []).append(_mid_fight(user, url))
        for page, start, other, goal in _GOALS:
            ours, theirs = times[page, start], times[other, start]
            # Each load is held against its neighbour, since a shared machine's speed drifts.
            low, ratio, high = quantiles(map(truediv, ours, theirs))
            print(
                f"{page}, {start}: {ratio:.2f} of {other} (goal {goal}), "
                f"quartiles {low:.2f} to {high:.2f}; "
                f"medians {median(ours):.0f} ms and {median(theirs):.0f} ms"
            )
        ours, stock = (_gzipped(host.folder, sent[page]) for page in ("roll", "stock"))
        print(f"first visit, gzip: {ours:.2f} MB (goal 5.9), stock {stock:.2f} MB")
        print(f"files fetched twice: {len(sent['roll']) - len(set(sent['roll']))}")
        single = (host.folder / "ours/stormtable.html").stat().st_size / 1e6
        print(f"single file: {single:.2f} MB (goal 8.2)")
