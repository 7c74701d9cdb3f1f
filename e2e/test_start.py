"""Before Python is ready, and when it never will be."""

import pytest
from playwright.sync_api import expect


def test_the_form_is_there_first_and_keeps_what_is_typed(arrive, url):
    user, held = arrive(), []
    user.page.route("**/*.wasm", lambda route: held.append(route))
    user.page.goto(url)
    user.sees("Starting the rules").type(value=14, dn=18).open_panel("Options").type(stymied=True)
    held[0].continue_()
    assert user.wait_until_ready().outputs["chance"] == "1/5"
    assert user.field("value").input_value() == "14"


@pytest.mark.parametrize(
    ("file", "answer", "cause"),
    [
        ("*.wasm", {"status": 404}, "pyodide.asm.wasm did not load (404)"),
        ("*.wasm", {"body": "<html>"}, "the Python runtime did not load"),
        ("main.js", {"status": 404}, "a script did not load"),
        ("stormtable.zip.packed", {"body": "junk"}, "did not load (damaged)"),
    ],
)
def test_a_runtime_that_cannot_load_is_explained(arrive, url, file, answer, cause):
    user = arrive()
    user.page.route(f"**/{file}", lambda route: route.fulfill(**answer))
    user.page.goto(url)
    assert "Traceback" not in " ".join(user.is_alerted(cause).alerts)
    user.errors.clear()


def test_chromiums_memory_sampler_does_not_crash_the_tab(arrive, url):
    user = arrive()
    user.page.goto(url + "NOTICES.txt")
    session = user.devtools
    session.send("Memory.startSampling", {"samplingInterval": 8192})
    assert user.visit(url + "#roll?value=14&dice=17").outputs["total"] == "18"
    assert session.send("Memory.getSamplingProfile")["profile"]["samples"]
    user.errors[:] = [error for error in user.errors if "404" not in error]  # The text file's icon.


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
    saved.write_text(user.throw(7).page.content(), "utf-8")
    user.page.goto(saved.as_uri())
    user.is_alerted("open the single file")
    expect(user.page.get_by_role("alert").get_by_role("link")).to_have_attribute(
        "href", url + "stormtable.html"
    )
    assert user.page.locator("html[data-ready], output[data-value]").count() == 0
    user.errors.clear()
