"""Hands screens to `static/page/paint.js`, each as its difference from the one on show."""

from pyscript import window

from stormtable.ui.screen import Screen


class Painter:
    def __init__(self) -> None:
        self._paint = window.stormtable.paint
        self._shown = Screen("", "")

    def show(self, screen: Screen) -> None:
        self._paint(screen.since(self._shown))
        self._shown = screen
