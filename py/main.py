"""Starts the page. PyScript runs this file once it has fetched `stormtable.zip`."""

import os
import sys

from pyscript import window

sys.path.insert(0, os.path.abspath("stormtable.zip"))

try:
    from stormtable.ui.browser.events import start

    start()
except Exception as error:
    window.stormtable.fail(f"its code did not load ({type(error).__name__}).", "Try a reload.")
    raise
