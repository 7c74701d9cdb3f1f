"""HTML from Python, escaped by default: `p(class_="hint")["Text", b["more"]]`.

The notation is htpy's, and the tests hold the output to htpy's. This renders at once and checks
less, since htpy's way was a large part of the time of a tap.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias


class Markup(str):
    """HTML that is safe as it stands. What `str`'s methods make of it is text again."""

    __slots__ = ()


Node: TypeAlias = "Element | str | int | Iterable[Node] | None"
"""None, True and False show nothing."""
Attribute: TypeAlias = str | int | None
"""None and False leave it out, and True gives it no value."""


def escape(value: object) -> str:
    if type(value) is Markup:
        return value
    text = str(value).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&#34;").replace("'", "&#39;")


def _render(node: Node) -> str:
    if isinstance(node, str):
        return escape(node)
    if node is None or isinstance(node, bool):
        return ""
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Element):
        return node.start + node.end
    return "".join([child if type(child) is Markup else _render(child) for child in node])


def html(node: Node) -> Markup:
    return Markup(_render(node))


class Element:
    __slots__ = ("end", "start")

    def __init__(self, start: str, end: str = "") -> None:
        self.start, self.end = start, end

    def __call__(self, **attributes: Attribute) -> "Element":
        return _with_attributes(self, **attributes)

    def __getitem__(self, children: Node) -> Markup:
        return Markup(f"{self.start}{_render(children)}{self.end}")


@lru_cache(maxsize=512, typed=True)
def _with_attributes(element: Element, /, **attributes: Attribute) -> Element:
    start = element.start[:-1]
    for name, value in attributes.items():
        if value is not None and value is not False:
            start += " " + name.rstrip("_").replace("_", "-")
            start += "" if value is True else f'="{escape(str(value))}"'
    return Element(start + ">", element.end)


def _paired(names: str) -> list[Element]:
    return [Element(f"<{name}>", f"</{name}>") for name in names.split()]


a, b, bdi, p, s, small, span, strong, time = _paired("a b bdi p s small span strong time")
article, div, h2, h3, header, li, ol, pre, section, ul = _paired(
    "article div h2 h3 header li ol pre section ul"
)
button, details, fieldset, label, legend = _paired("button details fieldset label legend")
optgroup, option, select, summary, textarea = _paired("optgroup option select summary textarea")
blockquote, h4 = _paired("blockquote h4")
input = Element("<input>")
