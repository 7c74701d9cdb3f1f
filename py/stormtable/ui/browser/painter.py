"""Hands screens to `static/paint.js`, each as its difference from the one on show."""

from pyscript import window

from stormtable.ui.screen import Screen


class Painter:
    def __init__(self) -> None:
        bridge = window.stormtable
        self._paint, self._prepare, self._forget = bridge.paint, bridge.prepare, bridge.forget
        self._shown = Screen("", "")
        self._prepared: Screen | None = None

    def prepare(self, screen: Screen) -> None:
        """Does, out of sight, what can be done now for a screen that may come next."""
        self._prepared = screen
        self._prepare(screen.since(self._shown))

    def forget(self) -> None:
        if self._prepared:
            self._prepared = None
            self._forget()

    def show(self, screen: Screen, scroll: str = "") -> None:
        self._paint("" if screen is self._prepared else screen.since(self._shown), scroll)
        self._shown, self._prepared = screen, None
