"""Pieces of HTML that several views use."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from stormtable.rules.errors import Refusal
from stormtable.rules.rulings import Rulings
from stormtable.ui import markup as h
from stormtable.ui.chance import chance
from stormtable.ui.markup import Markup, Node, escape, html


def out(name: str, value: object, text: object = None) -> Markup:
    """A named answer. Screen readers hear the one announcement, and not each of these."""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    shown = escape(value if text is None else text)
    return Markup(
        f'<output name="{name}" data-value="{escape(value)}" aria-live="off">{shown}</output>'
    )


def chance_out(name: str, odds: Fraction) -> Markup:
    return out(name, odds, chance(odds))


def commas(items: Iterable[object]) -> str:
    return ",".join(map(str, items))


@lru_cache(maxsize=256, typed=True)
def _fact(label: str, figure: object) -> str:
    return f"<div><dt>{escape(label)}</dt><dd>{escape(figure)}</dd></div>"


def facts(*pairs: tuple[str, object]) -> Markup:
    """A row of small labelled figures. One whose figure is None is left out."""
    cells = (_fact(label, figure) for label, figure in pairs if figure is not None)
    return Markup(f'<dl class="facts">{"".join(cells)}</dl>')


def headline(text: Node, tone: str = "") -> Node:
    return h.p(class_=f"headline {tone}")[text]


def hint(text: Node) -> Node:
    return h.p(class_="hint")[text]


def warning(text: Node) -> Node:
    return h.p(class_="warning")[text]


def button(label: Node, do: str, arg: object = None, style: str = "", note: Node = None) -> Node:
    value = None if arg is None else str(arg)
    return h.button(type="button", class_=style or None, data_do=do, data_arg=value)[
        label, note and (" ", h.small[note])
    ]


def why_not(attempt: Callable[[], object]) -> str:
    """The reason for which a move would be refused, found by trying it. Moves change nothing."""
    try:
        attempt()
    except Refusal as refusal:
        return refusal.cause[:1].upper() + refusal.cause[1:]
    return ""


def step(label: Node, do: str, reason: str, note: Node = None, style: str = "") -> Node:
    """A next step with its odds or price, or with the reason why it is not allowed."""
    if not reason:
        return button(label, do, style=style, note=note)
    return h.button(type="button", data_do=do, aria_disabled="true")[label, " ", h.small[reason]]


def buttons(*children: Node, style: str = "") -> Node:
    return h.div(class_=f"buttons {style}")[children]


@lru_cache(maxsize=512)
def die(face: int | str, sides: int = 20, style: str = "") -> Markup:
    return html(h.span(class_=f"die d{sides} {style}")[face])


@lru_cache(maxsize=64)
def ruled_by(rulings: Rulings, *names: str) -> Markup:
    """Says which house rulings decided a result, and leads to them."""
    links = (h.a(href=f"#settings?ruling={name}")[rulings.describe(name)] for name in names)
    return html(h.p(class_="ruled")[h.span["House ruling"], links] if names else None)


@lru_cache(maxsize=64)
def options(pairs: tuple[tuple[str, str], ...]) -> Markup:
    return html(h.option(value=value)[label] for value, label in pairs)


def table(
    caption: str,
    head: Sequence[object],
    rows: Iterable[Sequence[object]],
    marked: int | None = None,
) -> Markup:
    """A table whose first column heads its rows."""
    top = "".join(f'<th scope="col">{escape(cell)}</th>' if cell else "<td></td>" for cell in head)
    body = "".join(
        ('<tr aria-current="true">' if at == marked else "<tr>")
        + f'<th scope="row">{escape(first)}</th>'
        + "".join([f"<td>{escape(cell)}</td>" for cell in cells])
        + "</tr>"
        for at, (first, *cells) in enumerate(rows)
    )
    title = escape(caption)
    return Markup(
        f'<div class="chart" tabindex="0" role="group" aria-label="{title}"><table>'
        f"<caption>{title}</caption><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def bullets(items: Iterable[Node]) -> Node:
    rows = [h.li[item] for item in items]
    return h.ul(class_="bullets")[rows] if rows else None
