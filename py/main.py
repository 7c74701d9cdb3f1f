"""Starts the page. The build puts this in its one PyScript tag."""

import gc
from zipfile import ZipFile

from pyscript import window
from sitecustomize import modules

gc.disable()  # A start makes next to no garbage. The page turns this on again when it is ready.
try:
    with ZipFile("/stormtable.zip") as download:  # From static/boot/interpreter.js.
        modules.add(download.read("modules.zst"))
    from stormtable.ui.browser.events import start

    start()
except Exception as error:
    window.stormtable.fail(f"its code did not load ({type(error).__name__}).")
    raise
