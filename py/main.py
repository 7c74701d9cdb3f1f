"""Starts the page. PyScript runs this file once it has fetched `stormtable.zip`."""

import gc
import os
import sys

gc.disable()  # Until the page is ready: starting makes little garbage.
sys.path.insert(0, os.path.abspath("stormtable.zip"))

from stormtable.ui.browser.events import start

start()
