"""Hands screens to `static/paint.js`, each as its difference from the one on show."""

from pyscript import window

from stormtable.ui.screen import Screen


class Painter:
    def __init__(self) -> None:
        self._paint, self._prepare = window.stormtable.paint, window.stormtable.prepare
        self._shown = Screen("", "")
        self._prepared: tuple[Screen, str] | None = None

    def prepare(self, screen: Screen) -> None:
        """Does, out of sight, what can be done now for a screen that may come next."""
        self._prepared = screen, screen.since(self._shown)
        self._prepare(self._prepared[1])

    def show(self, screen: Screen, scroll: str = "") -> None:
        prepared, self._prepared = self._prepared, None
        changes = prepared[1] if prepared and prepared[0] is screen else screen.since(self._shown)
        self._paint(changes, scroll)
        self._shown = screen
