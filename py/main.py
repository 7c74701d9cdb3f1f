"""Starts the page. The build puts this in its one PyScript tag."""

import sys
from zipfile import ZipFile

from pyscript import window

try:
    with ZipFile("/download.zip") as download:  # From static/boot/interpreter.js.
        sys.path.insert(0, download.extract("stormtable.zip", "/"))
    from stormtable.ui.browser.events import start

    start()
except Exception as error:
    window.stormtable.fail(f"its code did not load ({type(error).__name__}).")
    raise
