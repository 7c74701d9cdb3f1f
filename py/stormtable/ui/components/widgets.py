"""Pieces of HTML that several views use."""

from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from stormtable.calculators.calculator import Outputs
from stormtable.formats.saves.codec import move_to_json
from stormtable.game.core.commands import GameMove, Move
from stormtable.game.core.state import Game
from stormtable.game.core.trial import reason_against
from stormtable.rules.chances import chance
from stormtable.rules.d20.dice import Thrown
from stormtable.rules.rulings import Rulings
from stormtable.ui import markup as h
from stormtable.ui.components.bidi import isolated
from stormtable.ui.markup import Element, Markup, Node, escape, html
from stormtable.ui.screen import Screen


def out(name: str, value: object, text: object = None) -> Markup:
    """A named answer. Screen readers hear the one announcement, and not each of these."""
    shown = escape(value if text is None else text)
    return Markup(
        f'<output name="{name}" data-value="{escape(value)}" aria-live="off">{shown}</output>'
    )


def named(outputs: Outputs, name: str, text: object = None) -> Markup | None:
    """One of a calculator's answers, if it has that one."""
    return out(name, outputs[name], text) if name in outputs else None


def breakable(text: str, after: str) -> Markup:
    """Where large text must break a word, it does so after this sign: `dodge/escape`, `10,000`."""
    return Markup(escape(text).replace(after, f"{after}<wbr>"))


def named_chance(outputs: Outputs, name: str) -> Markup | None:
    return out(name, outputs[name], chance(Fraction(outputs[name]))) if name in outputs else None


def named_list(outputs: Outputs, name: str) -> Markup | None:
    return named(outputs, name, outputs.get(name, "").replace(",", ", "))


@lru_cache(maxsize=256, typed=True)
def _fact(label: str, figure: object, hidden: bool) -> str:
    return (
        f"<div{' hidden' if hidden else ''}><dt>{escape(label)}</dt><dd>{escape(figure)}</dd></div>"
    )


def facts(*pairs: tuple[str, object], unsaid: Collection[str] = ()) -> Markup:
    """A row of small labelled figures. One whose figure is None is left out.

    Those whose labels are `unsaid` are not shown, but keep their named outputs in the page.
    """
    given = [(label, figure, label in unsaid) for label, figure in pairs if figure is not None]
    is_empty = all(hidden for _, _, hidden in given)
    cells = "".join(_fact(*each) for each in given)
    return Markup(f'<dl class="facts"{" hidden" if is_empty else ""}>{cells}</dl>')


def at_the_table(screen: Screen, *labels: str) -> tuple[str, ...]:
    """For `unsaid`: a scratch calculator shows every named output."""
    return () if "scratch" in screen.flags else labels


def headline(text: Node, tone: str = "") -> Node:
    return h.p(class_=f"headline {tone}")[text]


def hint(text: Node) -> Node:
    return h.p(class_="hint")[text]


def warning(text: Node) -> Node:
    return h.p(class_="warning")[text]


def labelled(element: Element, label: Node, style: str, note: Node) -> Node:
    return (element(class_=style) if style else element)[label, note and (" ", h.small[note])]


def button(
    label: Node, do: Callable[[str], None], arg: object = None, style: str = "", note: Node = None
) -> Node:
    """A button that calls a `do_` method of the view."""
    action = do.__name__.removeprefix("do_").replace("_", "-")
    element = h.button(type="button", data_do=action, data_arg=None if arg is None else str(arg))
    return labelled(element, label, style, note)


def carrying(move: Move) -> Element:
    return h.button(type="button", data_move=move_to_json(move))


def move_button(label: Node, move: Move, style: str = "", note: Node = None) -> Node:
    return labelled(carrying(move), label, style, note)


def checked_button(
    game: Game, label: Node, move: GameMove, style: str = "", note: Node = None
) -> Node:
    """If the move is not legal, the button is disabled and says why."""
    if reason := reason_against(game, move):
        return labelled(carrying(move)(aria_disabled="true"), label, "", reason)
    return labelled(carrying(move), label, style, note)


def buttons(*children: Node, style: str = "") -> Node:
    return h.div(class_=f"buttons {style}")[children]


@lru_cache(maxsize=512)
def die(face: int | str, sides: int = 20, style: str = "") -> Markup:
    return html(h.span(class_=f"die d{sides} {style}")[face])


def thrown(d20: Thrown) -> Markup:
    return die(
        d20.face, 20, f"{d20.source} {d20.fate} {'raised' if d20.counts != d20.face else ''}"
    )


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
    rows = [h.li[isolated(item) if type(item) is str else item] for item in items]
    return h.ul(class_="bullets")[rows] if rows else None


def notice(text: str, role: str, *actions: Node) -> Node:
    return h.div(class_=f"notice {role}")[h.p(role=role)[isolated(text)], buttons(*actions)]
