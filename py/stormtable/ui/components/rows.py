"""A side of a fight: a row for each combatant, and one for each mob."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from stormtable.game.fight.figures import CombatantFigure
from stormtable.game.systems.action import MOB
from stormtable.rules.d20.conflict import Side
from stormtable.rules.words import counted, listed
from stormtable.ui import markup as h
from stormtable.ui.components import playing_cards
from stormtable.ui.components import widgets as w
from stormtable.ui.components.bidi import isolated_name
from stormtable.ui.components.charts import accent
from stormtable.ui.components.harm import bar, pips
from stormtable.ui.components.portraits import likeness
from stormtable.ui.markup import Element, Markup, Node, html

_CACHED = 512


class Lit(NamedTuple):
    """Whose rows are picked out."""

    acting: Collection[str]
    targets: Collection[str]
    own: str = ""
    targets_of_others: Collection[str] = ()
    """At a seat, whom the one who acts is aiming at. `targets` are then the player's own."""
    with_cards: str = ""
    """The hero whose row has a button for the cards that they can use after their action."""


class _Look(NamedTuple):
    figure: CombatantFigure
    is_acting: bool
    is_target: bool
    is_own: bool
    is_target_of_another: bool
    can_be_tapped: bool
    offers_cards: bool


def _numbers(figure: CombatantFigure) -> Node:
    each = (h.span(class_="figure")[h.small[name], " ", h.b[n], " "] for name, n in figure.numbers)
    return h.span(class_="figures")[each]


def _marked(element: Element, look: _Look, style: str) -> Element:
    figure = look.figure
    states = {
        style: True,
        "fallen": not figure.is_standing,
        "target": look.is_target,
        "others-target": look.is_target_of_another,
        "own": look.is_own,
    }
    return element(
        class_=" ".join(name for name, is_on in states.items() if is_on),
        data_combatant=figure.name,
        data_side=figure.side,
        data_acted=figure.has_acted,
        aria_current="true" if look.is_acting else None,
    )


def _status(look: _Look) -> list[str]:
    states = {
        "has acted": look.figure.has_acted,
        "target": look.is_target,
        "under attack": look.is_target_of_another,
    }
    return [name for name, is_on in states.items() if is_on]


def _tapped(who: str, can_be_tapped: bool) -> Element:
    return h.button(type="button", data_do="row", data_arg=who) if can_be_tapped else h.div


@lru_cache(maxsize=_CACHED)
def _row(look: _Look) -> Markup:
    figure, status, balance = look.figure, _status(look), look.figure.possibilities
    tags = [(h.span(class_=f"tag {tone}")[name], " ") for name, tone in figure.marks]
    if names := listed(figure.declared_against):
        short = h.span(class_="short", aria_hidden="true")[
            ", ".join(map(_short_name, figure.declared_against))
        ]
        full = h.span(class_="full")[h.span(class_="sr")["against "], names]
        tags.append((h.span(class_="tag at")[short, full], " "))
    pool = [playing_cards.chip(card, figure.name) for card in figure.pool]
    points = balance is not None and (
        h.span(class_="points", aria_hidden="true")[
            w.out("possibilities", balance), h.small[" Poss."]
        ],
        h.span(class_="sr")[counted(balance, "Possibility")],
    )
    return _marked(h.li(data_accent=accent(figure.cosm)), look, "fighter")[
        _tapped(figure.id, look.can_be_tapped)[
            likeness(figure.emblem, figure.picture),
            h.span(class_="name")[
                isolated_name(figure.name),
                status and h.span(class_="sr")[(f", {each}" for each in status)],
                " ",
            ],
            h.span(class_="harm")[bar(figure.harm), pips(figure.harm), tags, pool],
            _numbers(figure),
            points,
        ],
        look.offers_cards and _cards_button(figure.name),
    ]


def _cards_button(name: str) -> Node:
    button = h.button(type="button", class_="add-card", data_do="panel", data_arg="cards")
    return button(aria_label=f"Card pool: {name}")["Card pool"]


def _short_name(name: str) -> str:
    """`Scarab` for Doctor Scarab, and `T3` for Trooper 3."""
    last = name.split()[-1]
    return _initials(name) if last.isdigit() else last


def _initials(name: str) -> str:
    """`JH` for Juno Harrow, since a mob's cell has room for no more."""
    return "".join(word if word.isdigit() else word[0] for word in name.split()[-2:])


@lru_cache(maxsize=_CACHED)
def _member(look: _Look, number: int) -> Markup:
    figure, harm, balance = look.figure, look.figure.harm, look.figure.possibilities
    label = figure.name.removeprefix(figure.mob).strip()
    marks = [name for name, _ in figure.marks]
    hurts = ([harm.pip_words] if harm.pips else []) + ([harm.shock_words] if harm.shock else [])
    against = listed(figure.declared_against)
    if against:
        hurts = [*(hurts or ["unhurt"]), f"against {against}"]
    paid = [] if balance is None else [counted(balance, "Possibility")]
    words = f"{figure.name}: {', '.join((*marks, *(hurts or ['unhurt']), *paid, *_status(look)))}"
    role = None if look.can_be_tapped else "img"
    element = _tapped(figure.id, look.can_be_tapped)(aria_label=words, title=words, role=role)
    return _marked(element, look, "member")[
        h.b[label if label.isdigit() else number],
        ((" ", h.small[each]) for each in marks) if figure.is_standing else h.small["×"],
        against and h.span(class_="at")[_initials(figure.declared_against[0])],
        balance is not None and h.span(class_="left")[f"{balance}P"],
        pips(harm),
        bar(harm),
    ]


def _mob(looks: list[_Look]) -> Markup:
    standing = [look.figure for look in looks if look.figure.is_standing]
    first = standing[0] if standing else looks[0].figure
    return h.li(class_="mob" if standing else "mob fallen", data_accent=accent(first.cosm))[
        _tapped(MOB + first.mob, any(look.can_be_tapped for look in looks))(class_="all")[
            h.span(class_="name")[first.mob, h.small[f" {len(standing)} of {len(looks)} "]],
            _numbers(first),
        ],
        (_member(look, number) for number, look in enumerate(looks, 1)),
    ]


def members_of(figures: Iterable[CombatantFigure], actor: str) -> list[CombatantFigure]:
    return [each for each in figures if each.mob and MOB + each.mob == actor]


def side(
    figures: Iterable[CombatantFigure],
    which: Side,
    lit: Lit,
    tappable: Collection[str] | None = None,
) -> Markup:
    """With no list of those who can be tapped, all can."""
    rows: dict[str, list[_Look]] = {}
    for figure in (each for each in figures if each.side == which):
        who, can_be_tapped = figure.id, tappable is None or figure.id in tappable
        look = _Look(
            figure,
            is_acting=who in lit.acting,
            is_target=who in lit.targets,
            is_own=who == lit.own,
            is_target_of_another=who in lit.targets_of_others,
            can_be_tapped=can_be_tapped,
            offers_cards=who == lit.with_cards,
        )
        rows.setdefault(MOB + figure.mob if figure.mob else who, []).append(look)
    return html(_mob(looks) if len(looks) > 1 else _row(looks[0]) for looks in rows.values())
