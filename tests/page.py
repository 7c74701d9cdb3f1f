"""What a screen shows: its buttons, from index.html or from Python, and its elements by class."""

from functools import lru_cache
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from builder.page import assembled

PAGE = assembled(Path(__file__).parent.parent)
_VOID = {"input", "meta", "link", "img", "wbr"}


class Button(NamedTuple):
    name: str
    move: str
    do: str
    argument: str
    is_live: bool
    choice: str
    """Its id in the menu, if it is drawn from one."""


class _Shown(NamedTuple):
    """The flags that an element and its ancestors need to be on, and off."""

    when: frozenset = frozenset()
    unless: frozenset = frozenset()

    def under(self, flags):
        return self.when <= flags and not self.unless & flags


class _Reader(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.buttons, self.regions = [], {}
        self._open, self._submits, self._button = [_Shown()], "", None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        attributes, outer = dict(attributes), self._open[-1]
        when, unless = ({attributes.get(f"data-{key}")} - {None} for key in _Shown._fields)
        shown = _Shown(outer.when | when, outer.unless | unless)
        if "id" in attributes:
            self.regions[attributes["id"]] = shown
        if tag == "form":
            self._submits = attributes.get("data-submit", "")
        if tag == "button":
            attributes.setdefault("data-do", "" if "type" in attributes else self._submits)
            self._button = (shown, attributes, [])
        if tag not in _VOID:
            self._open.append(shown)

    def handle_data(self, data):
        if self._button:
            self._button[2].append(data)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self._open.pop()
        if tag == "button":
            _, attributes, _ = self._button
            if attributes["data-do"] or "data-move" in attributes:
                self.buttons.append(self._button)
            self._button = None


_read = lru_cache(maxsize=2000)(_Reader)
REGIONS = _read(PAGE).regions


def _button(attributes, texts, flags):
    needs = attributes.get("data-enabled")
    return Button(
        attributes.get("aria-label") or " ".join("".join(texts).split()),
        attributes.get("data-move", ""),
        attributes["data-do"],
        attributes.get("data-arg", ""),
        needs in flags if needs else attributes.get("aria-disabled") != "true",
        attributes.get("data-choice", ""),
    )


def buttons_on(screen):
    drawn = (
        button
        for name, markup in screen.regions.items()
        if REGIONS.get(name, _Shown()).under(screen.flags)
        for button in _read(str(markup)).buttons
    )
    written = (each for each in _read(PAGE).buttons if each[0].under(screen.flags))
    return [_button(attributes, texts, screen.flags) for _, attributes, texts in (*drawn, *written)]


def every_written_button():
    """Each with the view that it is in, if any."""
    for shown, attributes, texts in _read(PAGE).buttons:
        view = next((f.removeprefix("view-") for f in shown.when if f.startswith("view-")), "")
        yield view, _button(attributes, texts, set())


class _Elements(HTMLParser):
    """Collects each element's classes, with the pieces of text inside it."""

    def __init__(self, markup):
        super().__init__()
        self.found, self._open = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        if tag not in _VOID:
            self._open.append([])
            self.found.append((set(dict(attributes).get("class", "").split()), self._open[-1]))

    def handle_startendtag(self, tag, attributes):
        pass

    def handle_data(self, data):
        for pieces in self._open:
            pieces.append(data)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self._open.pop()


def texts_by_class(markup, classes):
    """The text of each element that has all of these classes."""
    wanted = set(classes.split())
    found = (pieces for has, pieces in _Elements(markup).found if wanted <= has)
    return [" ".join(" ".join(pieces).split()) for pieces in found]
