"""Binds the page's events to the router, and paints after each."""

import gc
from collections.abc import Callable
from importlib import import_module
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from stormtable.formats.saves import backup
from stormtable.rules.errors import Refusal
from stormtable.ui.browser.host import BrowserHost
from stormtable.ui.browser.painter import Painter
from stormtable.ui.router import Router

_SECONDS_BEFORE_LOADING_MOVES = 0.3
_WIDE = "(min-width: 62em)"
_LARGEST_READ = 60_000_000


def _text_of(control: Any) -> str:
    """A control's state as a draft holds it."""
    if control.type != "checkbox":
        return str(control.value)
    if not control.hasAttribute("value"):
        return "yes" if control.checked else "no"
    ticked = control.closest("[data-view]").querySelectorAll(f'[name="{control.name}"]:checked')
    return ",".join(each.value for each in ticked)


class Page:
    def __init__(self) -> None:
        self.host = BrowserHost(self._apologise)
        self.router = Router(self.host, self.paint)
        self._painter = Painter()
        self._is_ready = False

    def paint(self) -> None:
        if self._is_ready:
            self._painter.show(self.router.screen())

    def _apologise(self, error: BaseException) -> None:
        """A fault of ours. The user gets a sentence, and the console gets the rest."""
        import traceback

        window.console.error("".join(traceback.format_exception(error)))
        sorry = (
            f"Stormtable went wrong there ({type(error).__name__}). Your table is as it was saved."
        )
        window.stormtable.fail(sorry)
        self.router.app.refusal = Refusal(sorry)
        if self._is_ready:
            self._painter.show(self.router.bare_screen())

    def _listener(self, handle: Callable[..., bool | None]) -> Callable[..., None]:
        """A handler that returns False has left nothing to paint."""

        def listener(*parts: Any) -> None:
            try:
                if handle(*parts) is not False:
                    self.paint()
            except Exception as error:
                self._apologise(error)

        return listener

    def _on(self, kind: str, target: Any, handle: Callable[[Any], bool | None]) -> None:
        target.addEventListener(kind, create_proxy(self._listener(handle)))

    async def begin(self) -> None:
        app = self.router.app
        await app.storage.start()
        width = window.matchMedia(_WIDE)
        app.wide = width.matches
        self.router.open(window.location.hash)
        for control in document.querySelectorAll("[data-typed]"):
            control.removeAttribute("data-typed")
            self._take(control, finished=True)
        self._on("input", document, lambda event: self._take(event.target, finished=False))
        self._on("change", document, lambda event: self._take(event.target, finished=True))
        handlers = (self.router.press, self.router.press_move, self.router.follow_link)
        window.stormtable.onTaps(*(create_proxy(self._listener(each)) for each in handlers))
        self._on("hashchange", window, self._arrive)
        self._on("change", width, lambda event: setattr(app, "wide", event.matches))
        self._on("dragover", document, self._drag)
        self._on("drop", document, self._drag)
        self._on("beforeunload", window, self._leave)
        self._on("visibilitychange", document, self._catch_up)
        self._on("visibilitychange", document, lambda _: app.retry_relays())
        self._on("online", window, lambda _: app.retry_relays())
        window.stormtable.store.onChange(create_proxy(self._catch_up))
        self._is_ready = True
        self.paint()
        document.documentElement.setAttribute("data-ready", "")
        window.stormtable.whenReady()
        gc.freeze()  # What is loaded by now stays, so the collector need never walk it again.
        gc.enable()
        self._catch_up(None)
        self.host.call_later(_SECONDS_BEFORE_LOADING_MOVES, self._load_moves)

    def _load_moves(self) -> None:
        """A page is shown without most of the moves. This spares the first tap their import."""
        import_module("stormtable.formats.saves.converter")
        import_module("stormtable.game.core.moves")
        gc.freeze()

    def _arrive(self, _: Any) -> None:
        if document.activeElement.matches("input, textarea"):
            document.activeElement.blur()  # Its change belongs to the view that is being left.
        self.router.follow_link(window.location.hash)

    def _take(self, control: Any, finished: bool) -> bool:
        if control.type == "file":
            if finished and control.files.length:
                self._receive(control.files.item(0), control)
            return False
        if not finished and control.type in ("checkbox", "select-one"):
            return False  # Its change event follows at once.
        view = control.closest("[data-view]").dataset.view
        self.router.type(control.name, _text_of(control), finished, view)
        return True

    def _drag(self, event: Any) -> bool:
        carried = event.dataTransfer
        if "Files" in carried.types:
            event.preventDefault()
            if event.type == "drop":
                self._receive(carried.files.item(0))
        return False

    def _receive(self, file: Any, control: Any = None) -> None:
        """An image that is dropped on the editor is a picture, and any other file an import."""
        if control:
            is_picture = control.id == "edit-picture"
        else:
            is_picture = self.router.view.name == "edit" and file.type.startswith("image/")
        self.host.spawn((self._take_picture if is_picture else self._read)(file, control))

    async def _take_picture(self, file: Any, control: Any) -> None:
        from stormtable.ui.browser.pictures import shrunk  # Late, since few visits need it.

        link, picture = self.router.app.link, await shrunk(file)
        if self.router.app.link == link:  # Or it would go to another character.
            self.router.press("picture", picture)
        if control:
            control.value = ""
        self.paint()

    async def _read(self, file: Any, control: Any) -> None:
        data = (await file.slice(0, len(backup.START)).arrayBuffer()).to_bytes()
        if file.size < _LARGEST_READ or backup.is_as_written(data):
            data = (await file.arrayBuffer()).to_bytes()
        self.router.receive(file.name, file.size, data)
        if control:
            control.value = ""
        self.paint()

    def _leave(self, event: Any) -> bool:
        if self.router.app.storage.moves_at_risk:
            event.preventDefault()
        return False

    def _catch_up(self, _: Any) -> bool:
        self.host.spawn(self.router.app.storage.catch_up())
        return False


def start() -> None:
    page = Page()
    page.host.spawn(page.begin())
