"""Turns the page's events into calls on the current view, and the result into a `Screen`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, cast

from stormtable.formats import links
from stormtable.game.state import Game
from stormtable.rules.errors import Refusal, quoted
from stormtable.rules.words import listed
from stormtable.ui import markup as h
from stormtable.ui.app import App
from stormtable.ui.calculator import Calculator
from stormtable.ui.frame import Frame
from stormtable.ui.host import Host
from stormtable.ui.markup import html
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

if TYPE_CHECKING:
    from stormtable.ui.views.bring_in import ImportView

VIEWS = (
    *("roll", "pool", "result", "buyoff", "pool-buyoff", "zone", "improve", "odds"),
    *("table", "sheet", "log", "settings", "cosms", "tables", "import", "export"),
    *("send", "share", "print", "more"),
)
"""Each is the `VIEW` of the module of that name in `views`, imported when first needed."""
_FOLLOWERS = ("roll", "pool", "buyoff")
"""The views whose forms show something in progress, even while another view is open."""


class Shell:
    def __init__(self, host: Host, repaint: Callable[[], None]) -> None:
        self.app = App(host, self._follow, self.open, repaint)
        self.frame = Frame(self.app)
        self._views: dict[str, View] = {}
        self._unknown_fields: tuple[str, ...] = ()
        self._link_error: Refusal | None = None
        self.view = self.view_named("roll")

    def view_named(self, name: str) -> View:
        if name not in self._views:
            module = {"import": "bring_in"}.get(name, name.replace("-", "_"))
            self._views[name] = import_module(f"stormtable.ui.views.{module}").VIEW(self.app)
        return self._views[name]

    def warm_up(self) -> None:
        """Loads the views that the first move would otherwise have to wait for."""
        for name in _FOLLOWERS:
            self.view_named(name)

    def _follow(self, before: Game | None) -> None:
        """`before` is None when another table has been opened: its drafts came with it."""
        if before is not None:
            scratch, self.app.scratch = self.app.scratch, None
            for name in dict.fromkeys((*_FOLLOWERS, self.view.name)):
                self.view_named(name).follow(before)
            self.app.scratch = scratch

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.app.say("")
            self.app.refusal = refusal

    def open(self, fragment: str) -> None:
        app = self.app
        app.refusal, app.scratch, self._link_error, self._unknown_fields = None, None, None, ()
        try:
            link = links.parse(fragment)
            link = link._replace(form=link.form or self.frame.dice_view)
            if link.form not in VIEWS:
                raise links.unknown_form(link.form)
        except Refusal as refusal:
            link, self._link_error = links.Link("more"), refusal
        app.link, self.view = link, self.view_named(link.form)
        if link.pairs and isinstance(self.view, Calculator):
            app.scratch, self._unknown_fields, repeated = links.fill(link, self.view.link_fields)
            self._link_error = links.repetition(repeated[0]) if repeated else None
        else:
            names = dict(link.pairs)
            self._unknown_fields = tuple(n for n in names if n not in self.view.parameters)
        with self._guarded():
            self.view.enter()

    def follow_link(self, fragment: str) -> None:
        """The user has gone elsewhere, and so is done with the last message."""
        self.app.say("")
        self.open(fragment)

    def type(self, name: str, text: str, finished: bool = True, view: str = "") -> None:
        self.app.refusal = None
        if not finished:
            self.app.say("")
        if self._link_error and self._link_error.field == name:
            self._link_error = None
        with self._guarded():
            (self.view_named(view) if view else self.view).typed(name, text, finished)

    def press(self, command: str, argument: str = "") -> None:
        method = f"do_{command.replace('-', '_')}"
        self.app.refusal = None
        self.app.say("")
        # A button of the view that was just left can still be tapped, and then does nothing.
        if handler := getattr(self.view, method, None) or getattr(self.frame, method, None):
            if hasattr(self.view, method) and command == "clear":
                self._link_error = None
            with self._guarded():
                handler(argument)

    def receive(self, file_name: str, size: int, data: bytes) -> None:
        """A file that was chosen, or dropped on any view."""
        self.app.go("#import")
        cast("ImportView", self.view).receive(file_name, size, data)

    def bare_screen(self) -> Screen:
        """The frame alone, for when the view itself has failed."""
        screen = Screen(self.view.name, self.view.title)
        self.frame.paint(screen)
        return screen

    def screen(self) -> Screen:
        view = self.view
        screen = Screen(view.name, view.title)
        view.controls(screen)
        try:
            if self._link_error:
                raise self._link_error
            if isinstance(view, Calculator):
                view.check()
            answer: str = html(view.answer(screen))
        except Refusal as refusal:
            screen.invalid = refusal.field
            answer = html(h.p(class_="alert", role="alert")[str(refusal)])
        for name in view.outputs if isinstance(view, Calculator) else ():
            if f'<output name="{name}"' not in answer:
                answer += f'<output name="{name}" hidden></output>'
        screen.regions = {f"{view.name}-answer": answer, **screen.regions}
        if self._unknown_fields:
            names = listed(map(quoted, self._unknown_fields[:10]))
            screen.put("link-notice", h.p[f"Ignored, since this form has no such field: {names}."])
        self.frame.paint(screen)
        return screen
