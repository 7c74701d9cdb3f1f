"""Before Python is ready, when it never will be, and when it dies."""

import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from builder.site import ROOT
from e2e.hosting import FallbackHandler, StaticHost, is_cached, rolls
from e2e.user import User
from stormtable.site.server import SiteHandler

pytestmark = pytest.mark.own_browser
_CRASH = """async (code) => {
  const main = await import(document.querySelector("script[type=module]").src);
  const python = await main.loadPyodide();
  try {
    python.runPython(code);
  } catch {} // Whoever called Python may say nothing of it.
}"""
_RUN = """async (code) => {
  const main = await import(document.querySelector("script[type=module]").src);
  return (await main.loadPyodide()).runPython(code);
}"""
_LOADERS = """
import json, sys
json.dumps({name: type(getattr(m, "__loader__", None)).__name__ for name, m in sys.modules.items()})
"""


def test_the_form_is_there_first_and_keeps_what_is_typed(arrive, url):
    user, held = arrive(), []
    user.page.route("**/*.wasm", lambda route: held.append(route))
    user.page.goto(url + "#roll")
    user.type(value=14, dn=18)
    held[0].continue_()
    assert user.wait_until_ready().outputs["chance"] == "47/200"  # 17 to 20, or 10 and then 7 up.
    assert user.field("value").input_value() == "14"


@pytest.mark.parametrize(
    ("file", "answer", "cause"),
    [
        ("*.wasm", {"status": 404}, "the host did not send pyodide.asm.wasm (404)"),
        ("*.wasm", {"body": "<html>"}, "the host sent a wrong pyodide.asm.wasm"),
        ("main.js", {"status": 404}, "a script did not load"),
        ("stormtable.zip", {"body": "PK"}, "the host sent a wrong stormtable.zip"),
    ],
)
def test_a_runtime_that_cannot_load_is_explained(arrive, url, file, answer, cause):
    user = arrive()
    user.page.route(f"**/{file}", lambda route: route.fulfill(**answer))
    user.page.goto(url)
    assert "Traceback" not in " ".join(user.is_alerted(cause).alerts)
    user.errors.clear()


def test_a_browser_that_is_too_old_is_told_what_the_readme_asks_for(arrive, url):
    (browsers,) = re.findall(r"It needs (Chrome .*?)\. ", (ROOT / "README.md").read_text("utf-8"))
    user = arrive()
    script = {"body": "newer syntax", "content_type": "text/javascript"}
    user.page.route("**/main.js", lambda route: route.fulfill(**script))
    user.page.goto(url)
    user.is_alerted(browsers).errors.clear()
    assert "Firefox 121" in browsers  # The first with :has(), which the styles use.


@pytest.mark.parametrize("name", ["app-*/main.js", "app-*/*.zip"])
def test_a_first_visit_during_an_upload_starts_once_that_is_done(arrive, site, tmp_path, name):
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    os.utime(tmp_path / "index.html", (0, 0))  # The older a page, the longer a browser keeps it.
    next(tmp_path.glob(name)).unlink()
    with StaticHost(tmp_path, FallbackHandler) as host:
        user = arrive()
        user.page.goto(host.url)
        user.is_alerted("cannot start")
        shutil.copytree(site, tmp_path, dirs_exist_ok=True)
        with user.page.expect_navigation():
            user.tap("Reload")
        is_cached(user.wait_until_ready()).errors.clear()


def test_it_starts_on_a_host_that_does_not_know_webassembly(arrive, site):
    class Handler(SiteHandler):
        extensions_map = SiteHandler.extensions_map | {".wasm": "application/octet-stream"}

    with StaticHost(site, Handler) as host:
        is_cached(rolls(arrive(), host.url))


@pytest.mark.parametrize(
    "code",
    ["import os; os.abort()", "import json; json.loads('[' * 1_000_000)"],
    ids=["abort", "stack overflow"],
)
def test_pyodides_on_fatal_tells_of_a_crash_and_a_reload_has_the_table(arrive, url, code):
    user = arrive().visit(url + "#table").tap("Add example party").wait_until_stored()
    user.go("#roll?value=14&dice=17").page.evaluate(_CRASH, code)
    user.is_alerted("Stormtable has stopped")
    usable = user.page.locator(":is(a, button, input, select, textarea, output):visible")
    expect(usable).to_have_text(["Reload"])
    expect(usable).to_be_focused()
    with user.page.expect_navigation(url=url + "#roll"), user.page.expect_event("load"):
        user.tap("Reload")
    user.wait_until_ready().go("#table")
    expect(user.page.locator('output[name="possibilities"]').first).to_have_text("10")
    user.errors.clear()


def test_pyscript_runs_no_python_but_ours(user):
    code = "import js; js.ran = True"
    added = f'<script type="py">{code}</script><py-script>{code}</py-script>'
    user.page.evaluate("(html) => document.body.insertAdjacentHTML('beforeend', html)", added)
    user.go("#roll").type(value=added).page.wait_for_timeout(1500)
    assert user.page.evaluate("window.ran") is None


@pytest.mark.parametrize(
    "ban",
    [
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }",
        "Object.defineProperty(window, 'indexedDB', { value: undefined, configurable: true })",
    ],
    ids=["forbidden", "missing"],
)
def test_the_stand_in_for_pyscripts_database_lets_it_start_without_indexeddb(arrive, url, ban):
    user = arrive()
    user.page.add_init_script(ban)
    rolls(user, url)


def test_without_webassembly_suspending_chromiums_memory_sampler_spares_the_tab(whole_browser, url):
    user = User(whole_browser.new_context())
    user.page.goto(url + "NOTICES.txt")
    session = user.devtools
    session.send("Memory.startSampling", {"samplingInterval": 8192})
    assert user.visit(url + "#roll?value=14&dice=17").outputs["total"] == "18"
    assert session.send("Memory.getSamplingProfile")["profile"]["samples"]
    assert [error for error in user.errors if "404" not in error] == []  # The text file's icon.


def test_modules_are_imported_from_memory_and_pyscript_writes_no_sources(user):
    loaders = json.loads(user.page.evaluate(_RUN, _LOADERS))
    for name in ("asyncio", "pyodide.ffi", "pyscript", "stormtable.ui.router"):
        assert loaders[name] == "PackedModules"
    assert user.page.evaluate(_RUN, "import os; os.path.exists('pyscript/context.py')") is False


def test_pyodide_takes_our_compiled_webassembly_and_the_browser_gets_its_function_back(arrive, url):
    user, requests = arrive(), []
    user.page.on("request", lambda request: requests.append(request.url))
    user.page.add_init_script("window.original = WebAssembly.instantiateStreaming")
    rolls(user, url)
    assert len([each for each in requests if each.startswith("http") and ".wasm" in each]) == 1
    assert user.page.evaluate("WebAssembly.instantiateStreaming === original")


def test_the_garbage_collector_runs_once_the_page_is_ready(user):
    assert user.page.evaluate(_RUN, "import gc; gc.isenabled()") is True


def test_the_policy_is_in_force(user):
    script = "Object.assign(document.createElement('script'), { text: 'window.ran = 1' })"
    user.page.evaluate(f"document.body.append({script})")
    assert user.page.evaluate("window.ran") is None
    assert "Content Security Policy" in user.errors.pop()


def test_the_hosted_page_opened_from_disk_leads_to_the_single_file(arrive, site):
    user = arrive()
    user.page.goto((site / "index.html").as_uri())
    user.is_alerted("open the single file").errors.clear()
    user.follow("stormtable.html").wait_until_ready()


def test_a_copy_made_by_save_page_says_what_to_do(user, url, tmp_path):
    saved = tmp_path / "saved.html"
    saved.write_text(user.go("#roll").throw(7).page.content(), "utf-8")
    user.page.goto(saved.as_uri())
    user.is_alerted("open the single file")
    expect(user.page.get_by_role("alert").get_by_role("link")).to_have_attribute(
        "href", url + "stormtable.html"
    )
    assert user.page.locator("html[data-ready], output[data-value]").count() == 0
    user.errors.clear()
