"""Characters and log entries as items of a list."""

from collections.abc import Callable
from functools import lru_cache, partial

from stormtable.game import hands
from stormtable.game.character import KIND_NAMES, Character
from stormtable.game.state import Entry, Game
from stormtable.rules.cosms import COSMS
from stormtable.rules.reality import ROUND_SECONDS, is_home
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui.casting import Cast, cast_of
from stormtable.ui.markup import Markup, Node, html
from stormtable.ui.memo import SheetMemo
from stormtable.ui.screen import Screen
from stormtable.ui.widgets import button, out

_ACCENTS = {cosm.name: cosm.name.lower().replace(" ", "-") for cosm in COSMS}
Renderer = Callable[[Game, Character], Node]


def accent(cosm: str) -> str:
    return _ACCENTS.get(cosm, "other")


def sheet_address(character: Character) -> str:
    return f"#sheet?who={character.id}"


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


def row(game: Game, character: Character) -> Node:
    """A line of the side panel."""
    points = None if character.kind == "ord" else h.b(class_="points")[character.possibilities]
    return h.a(
        href=sheet_address(character),
        class_="row" if character.standing else "row fallen",
        data_accent=accent(character.cosm),
    )[h.span[character.name, " ", _marks(character)], " ", points]


def _labelled(text: str, do: str, character: Character, label: str = "") -> Node:
    name = f"{label or text}: {character.name}"
    return h.button(type="button", data_do=do, data_arg=character.id, aria_label=name)[text]


def _balance(character: Character) -> Node:
    is_ord = character.kind == "ord"
    return h.div(class_="balance")[
        not is_ord and _labelled("−", "minus-one", character, "Spend one Possibility"),
        h.span[out("possibilities", character.possibilities), " ", h.small["Poss."]],
        not is_ord and _labelled("+", "plus-one", character, "Award one Possibility"),
    ]


def _hand(game: Game, character: Character) -> Node:
    if not game.table.track_hands or character.kind == "ord":
        return None
    hand, limit = character.hand, hands.limit_for(game, character)
    over = hand.counting - limit
    kinds = (
        h.div(class_="stepper")[
            _labelled("−", f"drop-{kind}", character, f"One {kind} card fewer"),
            h.span[h.b[cards], " ", h.small[kind]],
            _labelled("+", f"draw-{kind}", character, f"One {kind} card more"),
        ]
        for kind, cards in hand._asdict().items()
    )
    return h.details(class_="hand")[
        h.summary[
            f"Hand: {hand.counting} of {limit}",
            over > 0 and h.span(class_="tag bad")[f"discard {over}"],
        ],
        h.div[kinds, over < 0 and button(f"Refill: draw {-over}", "refill", character.id)],
    ]


def card(game: Game, character: Character) -> Node:
    """A character in the table view, with all that can be done from there."""
    rated, up = character.kind != "ord", character.standing
    disconnected = "disconnected" in character.conditions
    foreign = not is_home(game.zone, character.cosm)
    actions = (
        up and not disconnected and _labelled("Act", "act", character),
        up and disconnected and _labelled("Reconnect", "reconnect", character),
        _labelled("Take a blow", "take-a-blow", character),
        up and rated and _labelled("Counter", "counter-elsewhere", character),
        up and rated and foreign and _labelled("Bubble", "bubble", character),
        any(character.health + character.damage) and _labelled("Heal", "heal", character),
    )
    about = " · ".join(filter(None, (KIND_NAMES[character.kind], character.cosm)))
    return h.article(class_="card" if up else "card fallen", data_accent=accent(character.cosm))[
        h.header[
            h.h3[h.a(href=sheet_address(character))[character.name, " ", h.small[about]]],
            _balance(character),
        ],
        _marks(character),
        _hand(game, character),
        h.div(class_="quick")[actions],
    ]


@lru_cache(maxsize=4)
def _slots(region: str, cast: tuple[bool, ...]) -> Markup:
    heroes_first = sorted(range(len(cast)), key=lambda at: not cast[at])
    return html(h.li(id=f"{region}-{at}") for at in heroes_first)


@lru_cache(maxsize=4)
def _sides(cast: Cast) -> tuple[bool, ...]:
    return tuple(member.is_hero for member in cast)


class Roster:
    """Paints each character as a region of its own, so that a move repaints only who changed."""

    def __init__(self) -> None:
        self._context: object = None
        self._memo = SheetMemo[Markup](lambda _: Markup())
        self._items: tuple[Markup, ...] = ()
        self._regions: dict[str, str] = {}

    def paint(self, screen: Screen, game: Game, region: str, render: Renderer) -> None:
        table = game.table
        context = (table.place, table.rulings, table.track_hands, game.cosms)
        if context != self._context:
            self._context, self._memo = context, SheetMemo(partial(_rendered, render, game))
        items = self._memo.of_all(game.characters)
        if items is not self._items:
            self._items = items
            self._regions = {f"{region}-{at}": item for at, item in enumerate(items)}
        screen.regions[region] = _slots(region, _sides(cast_of(game)))
        screen.regions.update(self._regions)


def _rendered(render: Renderer, game: Game, character: Character) -> Markup:
    return html(render(game, character))


@lru_cache(maxsize=256)
def log_line(number: int, entry: Entry, when: str = "") -> Markup:
    text = (entry.name and h.b[entry.name, ": "], entry.text)
    return html(
        h.li(id=f"entry-{number}")[
            when and h.time[when],
            h.s[text, h.span(class_="sr")[" (undone)"]] if entry.undone else h.span[text],
            h.b(class_="amount")[f"{entry.amount:+}"] if entry.amount else None,
        ]
    )
