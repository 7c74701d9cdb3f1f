"""Characters as items of a list: a card with all that can be done, or a short row."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from stormtable.game.cards import hands
from stormtable.game.characters import roster
from stormtable.game.characters.character import KIND_NAMES, Character
from stormtable.game.core.state import Clock, Game, Story, Table
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.fight.figures import shock_of
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.system import system_named
from stormtable.game.systems.traits import TRAITS
from stormtable.menus.model import Menu
from stormtable.menus.sheet import sheet_menu
from stormtable.rules.cosms import Cosm
from stormtable.rules.reality import ROUND_SECONDS
from stormtable.rules.words import counted, sentence
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.choices import bare_button, move_button
from stormtable.ui.components.harm import shock_bar, wound_pips
from stormtable.ui.components.portraits import portrait
from stormtable.ui.components.threat_line import threat_line
from stormtable.ui.markup import Markup, Node, html
from stormtable.ui.screen import Screen
from stormtable.wording import counted_cards

_QUICK = ("act", "take-a-blow", "counter-elsewhere", "bubble", "heal")
_CACHED = 1024
"""Twice as many as a table can hold."""


def sheet_address(who: str) -> str:
    return f"#sheet?who={who}"


def _bubble(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return (
        f"reality bubble: {minutes}:{rest:02} left, or {counted(seconds // ROUND_SECONDS, 'round')}"
    )


def _damage(character: Character) -> Node:
    """As a picture. What a bar and pips cannot show is a mark with a name."""
    health = character.health
    if not any(health + character.damage):
        return None
    marks = (["K"] if health.k else []) + (
        ["knocked down"] if health.knocked_down and character.standing else []
    )
    if not character.standing and "out" not in character.conditions:
        marks = [character.state.partition(",")[0]]
    if recovery.bleeds(character):
        marks.append("bleeding")
    taken, most = shock_of(character)
    shock = bool(taken) and h.small(aria_hidden="true")[f"{taken}/{most}"]
    return [
        h.span(class_="hurt")[shock_bar(character), shock, wound_pips(character)],
        ((" ", h.span(class_="tag bad")[mark]) for mark in marks),
        " ",
    ]


def _marks(character: Character) -> Node:
    marks: list[tuple[str, str]]
    marks = [(each, "good" if each == "up" else "bad") for each in character.conditions]
    marks += [(f"active {s or 'defence'} +{n}", "good") for s, n in character.guards.items()]
    if character.bubble:
        marks.append((_bubble(character.bubble), "good"))
    tags = [(h.span(class_=f"tag {tone}")[text], " ") for text, tone in marks]
    damage = _damage(character)
    return h.span(class_="tags")[damage, tags] if damage or tags else None


def _row(character: Character, points: Node) -> Markup:
    return h.a(
        href=sheet_address(character.id),
        class_="row" if character.standing else "row fallen",
        data_accent=accent(character.cosm),
    )[portrait(character), h.span[character.name, " ", _marks(character)], " ", points]


@lru_cache(maxsize=_CACHED)
def row(character: Character) -> Markup:
    """A line of the side panel."""
    return _row(
        character, character.kind != "ord" and h.b(class_="points")[character.possibilities]
    )


def _balance(character: Character) -> Markup:
    """An ord's is not shown, but stays in the page as a named output."""
    return h.span(class_="points", hidden=character.kind == "ord")[
        w.out("possibilities", character.possibilities), " ", h.small["Poss."]
    ]


@lru_cache(maxsize=_CACHED)
def line(character: Character) -> Markup:
    """In place of a card, in a long list."""
    return _row(character, _balance(character))


@lru_cache(maxsize=_CACHED)
def benched_line(character: Character) -> Markup:
    back = w.carrying(roster.Bench(character.id, False))(aria_label=f"Bring back: {character.name}")
    return html([line(character), back["Bring back"]])


@lru_cache(maxsize=2)
def bench_buttons(names: tuple[tuple[str, str], ...]) -> Markup:
    """From ids and names."""
    return html(
        w.carrying(roster.Bench(who))(aria_label=f"Sit out: {name}")[name] for who, name in names
    )


def _button(menu: Menu, id: str, text: str = "", label: str = "", repeats: str = "") -> Node:
    """With the choice's own label, unless it is given a shorter text and a longer label."""
    each = menu.find(id, "sheet", "hand")
    if each is None:
        return None
    name = f"{label or each.choice.label}: {menu.game.name_of(menu.actor)}"
    return bare_button(each)(aria_label=name, data_repeats=repeats or None)[
        text or each.choice.label
    ]


def _hand(menu: Menu, character: Character) -> Node:
    if not menu.options("hand"):
        return None
    hand, limit = character.hand, hands.limit_for(menu.game, character)
    over, refill = hand.counting - limit, menu.find("refill", "hand")
    kinds = (
        h.div(class_="stepper")[
            _button(menu, f"fewer:{kind}", "−", repeats="freely"),
            h.span[h.b[getattr(hand, kind)], " ", h.small[name]],
            _button(menu, f"more:{kind}", "+", repeats="freely"),
        ]
        for kind, name in counted_cards.KIND_NAMES.items()
    )
    return h.details(class_="hand")[
        h.summary[
            f"Hand: {hand.counting} of {limit}",
            over > 0 and h.span(class_="tag bad")[f"discard {over}"],
        ],
        h.div[kinds, refill and move_button(refill)],
    ]


def _at_a_glance(game: Game, character: Character) -> Node:
    numbers: dict[str, object] = {**system_named(character.system).numbers_at_a_glance(character)}
    noticing = TRAITS[character.system].noticing_skill
    numbers[sentence(noticing)] = character.value(noticing)
    return [w.facts(*numbers.items()), threat_line(game, character)]


def _card(game: Game, character: Character, is_alone: bool) -> Markup:
    menu = sheet_menu(game, character.id, GAMEMASTER_VIEW)
    kind = "" if character.is_hero else KIND_NAMES[character.kind]
    about = " · ".join(filter(None, (kind, character.cosm)))
    gain = f"{'Gain' if is_alone else 'Award'} one Possibility"
    style = "card" if character.standing else "card fallen"
    return h.article(class_=style, data_accent=accent(character.cosm))[
        h.header[
            h.h3[
                h.a(href=sheet_address(character.id))[
                    portrait(character), h.span[character.name, " ", h.small[about]]
                ]
            ],
            h.div(class_="balance")[
                _button(menu, "spend-one", "−"),
                _balance(character),
                _button(menu, "award-one", "+", gain),
            ],
        ],
        _at_a_glance(game, character),
        _marks(character),
        _hand(menu, character),
        h.div(class_="quick")[(_button(menu, id) for id in _QUICK)],
    ]


@lru_cache(maxsize=2)
def _cards_at(
    table: Table, cosms: tuple[Cosm, ...], is_alone: bool
) -> Callable[[Character], Markup]:
    @lru_cache(maxsize=_CACHED)
    def card(character: Character) -> Markup:
        return _card(Game(table, cosms, {character.id: character}), character, is_alone)

    return card


def has_a_lone_hero(game: Game) -> bool:
    """As a player's own table has."""
    return len(game.characters) == 1 and bool(game.party)


def cards_at(game: Game) -> Callable[[Character], Markup]:
    """A card depends on its sheet and the table's settings, and on nothing else in the game."""
    settings = game.table._replace(clock=Clock(), story=Story())
    return _cards_at(settings, game.cosms, has_a_lone_hero(game))


@lru_cache(maxsize=8)
def _slots(region: str, count: int) -> tuple[Markup, list[str]]:
    ids = [f"{region}-{at}" for at in range(count)]
    return html(h.li(id=each) for each in ids), ids


def paint_some(
    screen: Screen, region: str, sheets: Sequence[Character], item: Callable[[Character], Markup]
) -> None:
    """Each character is a region of its own, so that a move repaints only who changed."""
    screen.regions[region], ids = _slots(region, len(sheets))
    screen.regions.update(zip(ids, map(item, sheets), strict=True))


def paint_list(
    screen: Screen, region: str, game: Game, item: Callable[[Character], Markup]
) -> None:
    """All but the benched, the heroes first."""
    paint_some(screen, region, sorted(game.in_play, key=lambda each: not each.is_hero), item)
