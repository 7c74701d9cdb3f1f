"""Opens the samples that `freeze.py` wrote."""

import json

from tests.cases import FIXTURES
from tests.live.support import Browser, Evening, Tab

FROZEN = FIXTURES / "frozen"
FIRST = FROZEN / "1"


def read(path):
    return json.loads(path.read_text("utf-8"))


def stored(system, folder=FIRST):
    """The gamemaster's tab, at a shared table in the middle of a fight."""
    browser, saved = Browser(), read(folder / f"{system}.storage.json")
    browser.store.head_texts, browser.store.records = saved["heads"], saved["records"]
    return Tab(Evening(), "#fight", browser).soon()


def links(system, folder=FIRST):
    return read(folder / f"{system}.links.json")
