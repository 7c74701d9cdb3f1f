"""Characters as items of a list: a card with all that can be done, or a short row."""

from collections.abc import Callable
from functools import lru_cache

from stormtable.game import hands, healing, ledger, offers, reality
from stormtable.game.character import KIND_NAMES, Character
from stormtable.game.d20.buyoff import PlanBuyOff
from stormtable.game.d20.planning import ChooseActor
from stormtable.game.offers import Offer
from stormtable.game.pool.buyoff import PlanPoolBuyOff
from stormtable.game.pool.planning import ChoosePoolActor
from stormtable.game.state import Clock, Game, Table
from stormtable.rules.cosms import Cosm
from stormtable.rules.reality import ROUND_SECONDS
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.markup import Markup, Node, html
from stormtable.ui.screen import Screen

_LABELS: dict[type, str] = {
    ChooseActor: "Act",
    ChoosePoolActor: "Act",
    PlanBuyOff: "Take a blow",
    PlanPoolBuyOff: "Take a blow",
    ledger.CounterElsewhere: "Counter",
    reality.RaiseBubble: "Bubble",
    healing.Heal: "Heal",
}
_CACHED = 1024
"""Twice as many as a table can hold."""


def sheet_address(who: str) -> str:
    return f"#sheet?who={who}"


def _bubble(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"bubble {minutes}:{rest:02}, {counted(seconds // ROUND_SECONDS, 'round')}"


def _marks(character: Character) -> Node:
    marks: list[tuple[str, str]]
    marks = [(each, "good" if each == "up" else "bad") for each in character.conditions]
    if character.state != "unhurt":
        marks.insert(0, (character.state, "bad"))
    marks += [(f"active {s or 'defence'} +{n}", "good") for s, n in character.guards.items()]
    marks += [(_bubble(character.bubble), "good")] * bool(character.bubble)
    tags = [(h.span(class_=f"tag {tone}")[text], " ") for text, tone in marks]
    return h.span(class_="tags")[tags] if tags else None


@lru_cache(maxsize=_CACHED)
def row(character: Character) -> Markup:
    """A line of the side panel."""
    points = None if character.kind == "ord" else h.b(class_="points")[character.possibilities]
    return h.a(
        href=sheet_address(character.id),
        class_="row" if character.standing else "row fallen",
        data_accent=accent(character.cosm),
    )[h.span[character.name, " ", _marks(character)], " ", points]


def _button(
    offer: Offer | None, text: str, label: str, sheet: Character, repeats: str = ""
) -> Node:
    """A press on one that is barred is answered with the reason."""
    if offer is None:
        return None
    return w.carrying(offer.move)(
        aria_label=f"{label}: {sheet.name}",
        aria_disabled=(offer.barred and "true") or None,
        title=offer.barred or None,
        data_repeats=repeats or None,
    )[text]


def _hand(game: Game, character: Character) -> Node:
    listed = offers.for_hand(game, character)
    if not listed:
        return None
    *counts, refill = listed
    hand, limit = character.hand, hands.limit_for(game, character)
    over = hand.counting - limit
    kinds = (
        h.div(class_="stepper")[
            _button(fewer, "−", f"One {kind} card fewer", character, "freely"),
            h.span[h.b[cards], " ", h.small[kind]],
            _button(more, "+", f"One {kind} card more", character, "freely"),
        ]
        for kind, cards, fewer, more in zip(
            hand._fields, hand, counts[::2], counts[1::2], strict=True
        )
    )
    return h.details(class_="hand")[
        h.summary[
            f"Hand: {hand.counting} of {limit}",
            over > 0 and h.span(class_="tag bad")[f"discard {over}"],
        ],
        h.div[kinds, not refill.barred and w.move_button(f"Refill: draw {-over}", refill.move)],
    ]


def _card(game: Game, character: Character) -> Markup:
    offered = {type(each.move): each for each in offers.for_character(game, character)}
    cut_off = "disconnected" in character.conditions
    labels = {k: "Reconnect" if cut_off and text == "Act" else text for k, text in _LABELS.items()}
    about = " · ".join(filter(None, (KIND_NAMES[character.kind], character.cosm)))
    style = "card" if character.standing else "card fallen"
    return h.article(class_=style, data_accent=accent(character.cosm))[
        h.header[
            h.h3[h.a(href=sheet_address(character.id))[character.name, " ", h.small[about]]],
            h.div(class_="balance")[
                _button(offered.get(ledger.SpendByHand), "−", "Spend one Possibility", character),
                h.span[w.out("possibilities", character.possibilities), " ", h.small["Poss."]],
                _button(offered.get(ledger.Award), "+", "Award one Possibility", character),
            ],
        ],
        _marks(character),
        _hand(game, character),
        h.div(class_="quick")[
            (_button(offered.get(kind), text, text, character) for kind, text in labels.items())
        ],
    ]


@lru_cache(maxsize=2)
def _cards_at(table: Table, cosms: tuple[Cosm, ...]) -> Callable[[Character], Markup]:
    @lru_cache(maxsize=_CACHED)
    def card(character: Character) -> Markup:
        return _card(Game(table, cosms, {character.id: character}), character)

    return card


def cards_at(game: Game) -> Callable[[Character], Markup]:
    """A card depends on its sheet and the table's settings, and on nothing else in the game."""
    return _cards_at(game.table._replace(clock=Clock()), game.cosms)


@lru_cache(maxsize=4)
def _slots(region: str, are_heroes: tuple[bool, ...]) -> tuple[Markup, list[str]]:
    ids = [f"{region}-{at}" for at in range(len(are_heroes))]
    heroes_first = sorted(range(len(ids)), key=lambda at: not are_heroes[at])
    return html(h.li(id=ids[at]) for at in heroes_first), ids


def paint_list(
    screen: Screen, region: str, game: Game, item: Callable[[Character], Markup]
) -> None:
    """Each character is a region of its own, so that a move repaints only who changed."""
    sheets = game.characters.values()
    screen.regions[region], ids = _slots(region, tuple([each.kind == "hero" for each in sheets]))
    screen.regions.update(zip(ids, map(item, sheets), strict=True))
