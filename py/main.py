"""Starts the page. The build puts this in its one PyScript tag."""

import sys

from pyscript import window

sys.path.insert(0, "/stormtable.zip")  # From static/boot/interpreter.js.

try:
    from stormtable.ui.browser.events import start

    start()
except Exception as error:
    window.stormtable.fail(f"its code did not load ({type(error).__name__}).")
    raise
