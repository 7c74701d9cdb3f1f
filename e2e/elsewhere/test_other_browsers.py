"""The hosted page and the single file start, roll and save in Firefox and WebKit."""

import shutil
import time
from pathlib import Path

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from e2e.user import IS_IN_REACH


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


_SEES_ROLL = f"return ({IS_IN_REACH})(document.getElementById('roll-go'))"


def wait_for(driver, expression):
    for _ in range(600):
        if found := driver.execute_script(f"return {expression}"):
            return found
        time.sleep(0.2)
    raise AssertionError(driver.execute_script("return document.body.innerText"))


@pytest.mark.parametrize("copy", ["hosted", "single file"])
@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_roll(request, engine, copy, url, site):
    driver, visit = request.getfixturevalue(engine)
    address = url if copy == "hosted" else (site / "stormtable.html").as_uri()
    total = "document.querySelector('html[data-ready] output[name=total]')?.dataset.value"
    visit(address)
    wait_for(driver, "document.documentElement.hasAttribute('data-ready')")
    driver.find_element("css selector", "[data-view=roll] [name=value]").send_keys("14")
    for view in ("table", "roll"):
        driver.find_element("css selector", f".tabs [href='#{view}']").click()
        wait_for(driver, f"document.querySelector('[data-view={view}][data-on]') && true")
        assert driver.execute_script(_SEES_ROLL) == (view == "roll")
    driver.find_element("css selector", "#roll-go").click()
    rolled = wait_for(driver, total)
    bonus = driver.execute_script(
        "return document.querySelector('output[name=bonus]').dataset.value"
    )
    assert int(rolled) == 14 + int(bonus)
    time.sleep(1)
    visit("about:blank")
    visit(address)
    assert wait_for(driver, total) == rolled
