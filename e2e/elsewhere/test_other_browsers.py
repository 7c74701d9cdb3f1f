"""The hosted page and the single file start, answer, save and share in Firefox and WebKit."""

import shutil
import time
from pathlib import Path

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from e2e import brokers
from e2e.hosting import StaticHost
from stormtable.site.server import SiteHandler


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    log = tmp_path_factory.mktemp("firefox") / "gecko.log"
    driver = Marionette(bin=shutil.which("firefox-esr"), headless=True, gecko_log=str(log))
    driver.start_session()
    yield driver, driver.navigate
    driver.quit(in_app=False)
    driver.cleanup()


@pytest.fixture(scope="module")
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    driver = webdriver.WebKitGTK(options=options, service=Service(shutil.which("WebKitWebDriver")))
    yield driver, driver.get
    driver.quit()


class NoRedirectHandler(SiteHandler):
    def do_GET(self):
        if self.path == "/storm":
            self.path += "/"
        super().do_GET()


_TOTAL = "document.querySelector('html[data-ready] output[name=total]')?.dataset.value"
_BALANCE = "document.querySelector('html[data-ready] output[name=possibilities]')?.textContent"
# Firefox's driver keeps the page's globals behind `wrappedJSObject`. A read waits for the writes.
_STORED = "(window.wrappedJSObject ?? window).stormtable.store.heads().then(arguments[0])"
_BUTTON = """document.documentElement.hasAttribute('data-ready') &&
  [...document.querySelectorAll('button')].find(
    (button) => button.offsetParent && button.textContent.trim().startsWith('{}'))"""
_VISIBLE = "[...document.querySelectorAll('{}')].find((each) => each.offsetParent)"
_PAST_A_DOUBLE_TAP_S = 0.45


def wait_for(driver, expression):
    for _ in range(600):
        if found := driver.execute_script(f"return {expression}"):
            return found
        time.sleep(0.2)
    raise AssertionError(driver.execute_script("return document.body.innerText"))


def tap(driver, *labels):
    for label in labels:
        time.sleep(_PAST_A_DOUBLE_TAP_S)
        wait_for(driver, _BUTTON.format(label)).click()


@pytest.mark.parametrize("copy", ["hosted", "single file"])
@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_it_saves_and_then_answers_offline(request, engine, copy, site):
    driver, visit = request.getfixturevalue(engine)

    def reopen(fragment):
        visit("about:blank")
        visit(address + fragment)

    with StaticHost(site.parent, NoRedirectHandler) as host:
        address = host.url + "storm" if copy == "hosted" else (site / "stormtable.html").as_uri()
        reopen("#table")
        tap(driver, "Add example party")
        assert wait_for(driver, _BALANCE) == "10"
        status = "document.getElementById('offline').textContent"
        wait_for(driver, f"/^(Ready to work|This copy works) offline/.test({status})")
        driver.execute_async_script(_STORED)
        address = driver.execute_script("return location.href").partition("#")[0]
    reopen("#table")
    assert wait_for(driver, _BALANCE) == "10"
    reopen("#roll?value=14&dice=17")
    assert wait_for(driver, _TOTAL) == "18"


@pytest.mark.parametrize(("one", "other"), [("firefox", "webkit"), ("webkit", "firefox")])
def test_a_fight_in_one_has_a_seat_in_the_other(request, one, other):
    (gm, gm_visits), (juno, juno_visits) = map(request.getfixturevalue, (one, other))
    with brokers.embedded() as broker:
        gm_visits(broker.page)
        tap(gm, "Try a fight", "Trooper", "17", "Deal the blow")
        gm.execute_script("location.hash = '#live'")
        tap(gm, "Start sharing")
        juno_visits(wait_for(gm, "document.querySelector('output[name=seat]')?.dataset.value"))
        gm.execute_script("location.hash = '#fight'")
        tap(juno, "Doctor Scarab")
        wait_for(juno, "document.querySelector('#seat-pad [data-arg=\"3\"]')").click()
        tap(juno, "Spend a Possibility")
        tap(gm, "Counter it")
        wait_for(juno, "document.querySelector('#seat-answer').textContent.includes('countered')")
        assert wait_for(juno, _BALANCE) == wait_for(gm, _BALANCE) == "9"
        for visit in (gm_visits, juno_visits):
            visit("about:blank")


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_hero_is_made_and_plays_a_scene_with_dealt_cards(request, engine, site):
    driver, visit = request.getfixturevalue(engine)

    def go(fragment):
        driver.execute_script(f"location.hash = '{fragment}'")

    with StaticHost(site) as host:
        visit(host.url + "#build")
        tap(driver, "Masked daredevil")
        wait_for(driver, _VISIBLE.format("input[name=name]")).send_keys("The Gull")
        tap(driver, "Add to my table")
        assert wait_for(driver, _BALANCE) == "10"
        go("#adventure")
        tap(driver, "Add the sample adventure", "Start", "Notice what is wrong", "Roll for")
        wait_for(driver, _VISIBLE.format(".results .score"))
        go("#cards")
        wait_for(
            driver, "document.querySelectorAll('[data-view=cards] .playing-card').length === 4"
        )
        visit("about:blank")
