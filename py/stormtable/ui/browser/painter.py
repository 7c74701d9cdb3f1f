"""Makes the page show a `Screen`, touching only what differs from the last one."""

from collections import defaultdict
from typing import Any

from pyscript import document, window

from stormtable.ui.screen import Screen

_MARGIN_PX = 4
_CONTROLS = ":is(input, select, textarea)"


def text_of(control: Any) -> str:
    """A control's state as a draft holds it."""
    if control.type != "checkbox":
        return str(control.value)
    if not control.hasAttribute("value"):
        return "yes" if control.checked else "no"
    ticked = control.closest("[data-view]").querySelectorAll(f'[name="{control.name}"]:checked')
    return ",".join(each.value for each in ticked)


def _show(control: Any, text: str) -> None:
    if control.type != "checkbox":
        if control.value != text:
            control.value = text
    elif control.hasAttribute("value"):
        control.checked = control.value in text.split(",")
    else:
        control.checked = text == "yes"


class Painter:
    def __init__(self) -> None:
        self._last = Screen("", "")
        self._last.flags = {each.dataset.when for each in document.querySelectorAll("[data-on]")}
        self._section: Any = None
        self._regions: dict[str, str] = {}
        self._choices: set[str] = set()
        """Regions that list choices. They can be long, so they stay when their view is left."""
        self._values: dict[str, dict[str, str]] = defaultdict(dict)
        """Each view's fields, as the page has them."""
        self._morph = window.stormtable.morph

    def saw(self, view: str, name: str, text: str) -> None:
        """The user has changed a control, so the page is no longer as it was painted."""
        self._values[view][name] = text

    def paint(self, screen: Screen) -> None:
        last, focused = self._last, document.activeElement
        moved = screen.view != last.view
        if moved:
            self._mark_invalid(last.invalid, False)
            last.placeholders, last.invalid = {}, ""
            self._enter(screen.view)
        self._paint_flags(screen.flags, last.flags)
        self._paint_regions(screen, last)
        self._paint_fields(screen, last)
        if screen.title != last.title:
            document.title = f"{screen.title} · Stormtable"
        if screen.accent != last.accent:
            document.documentElement.dataset.accent = screen.accent
        self._last = screen
        if moved and last.view:
            window.scrollTo(0, 0)
            landing = self._controls(screen.lands_on) or [self._section.querySelector("h1")]
            landing[0].focus()
        elif focused != document.body and not (focused.isConnected and _is_shown(focused)):
            self._answer().focus()

    def _answer(self) -> Any:
        return self._section.querySelector(".answer:not(:empty)") or self._section.querySelector(
            "h1"
        )

    def reveal_answer(self, with_counter: bool) -> None:
        """Scrolls no further than is needed to have the answer between the bar and the tray."""
        tray = self._section.querySelector(".tray")
        if not tray:
            return
        answer = self._answer().getBoundingClientRect()
        top = max(0, document.querySelector(".top").getBoundingClientRect().bottom)
        room_above = answer.top - top - _MARGIN_PX
        counter = with_counter and self._section.querySelector(".counter[data-on]")
        bottom = counter.getBoundingClientRect().bottom if counter else answer.bottom
        hidden_below = bottom - tray.getBoundingClientRect().top + _MARGIN_PX
        if room_above < 0 or hidden_below > 0:
            window.scrollBy(0, min(room_above, max(0, hidden_below)))

    def _enter(self, view: str) -> None:
        self._section = document.querySelector(f'[data-view="{view}"]')
        for tab in document.querySelectorAll("[data-for]"):
            if view in tab.getAttribute("data-for").split():
                tab.setAttribute("aria-current", "page")
            else:
                tab.removeAttribute("aria-current")

    def _paint_flags(self, flags: set[str], last: set[str]) -> None:
        for flag in flags ^ last:
            on = flag in flags
            for element in document.querySelectorAll(f'[data-when="{flag}"]'):
                element.toggleAttribute("data-on", on)
            for element in document.querySelectorAll(f'[data-unless="{flag}"]'):
                element.toggleAttribute("data-off", on)
            for element in document.querySelectorAll(f'[data-enabled="{flag}"]'):
                element.setAttribute("aria-disabled", "false" if on else "true")

    def _paint_regions(self, screen: Screen, last: Screen) -> None:
        for name in last.regions.keys() - screen.regions.keys() - self._choices:
            del self._regions[name]
            if element := document.getElementById(name):
                element.replaceChildren()
        outer = "\0"
        for name, html in screen.regions.items():
            before = self._regions.get(name)
            if html == before and not name.startswith(outer):
                continue
            element, self._regions[name] = document.getElementById(name), html
            if before is None and element.matches("select, datalist, .chips"):
                self._choices.add(name)
            if before and html and element.tagName not in ("SELECT", "DATALIST"):
                self._morph(element, str(html))
            else:
                element.innerHTML = str(html)
                element.setAttribute("data-painted", "")
            if not name.startswith(outer):
                outer = name + "-"
            # The region `roll-who` holds the choices of the field `who`, which must be set anew.
            self._values[screen.view].pop(name.removeprefix(screen.view + "-"), None)

    def _controls(self, name: str) -> list[Any]:
        if not name.replace("-", "").isalnum():
            return []
        return list(self._section.querySelectorAll(f'{_CONTROLS}[name="{name}"]'))

    def _paint_fields(self, screen: Screen, last: Screen) -> None:
        known = self._values[screen.view]
        for name, text in screen.values.items():
            if known.get(name) != text:
                known[name] = text
                for control in self._controls(name):
                    _show(control, text)
        for name in screen.placeholders.keys() | last.placeholders.keys():
            text = screen.placeholders.get(name, "")
            if text != last.placeholders.get(name):
                for control in self._controls(name):
                    if control.placeholder != text:
                        control.placeholder = text
        if screen.invalid != last.invalid:
            self._mark_invalid(last.invalid, False)
            self._mark_invalid(screen.invalid, True)

    def _mark_invalid(self, name: str, invalid: bool) -> None:
        for control in self._controls(name):
            control.setAttribute("aria-invalid", "true" if invalid else "false")
            if invalid and (panel := control.closest("details")):
                panel.open = True


def _is_shown(element: Any) -> bool:
    return not element.closest("[data-off], [data-when]:not([data-on])")
