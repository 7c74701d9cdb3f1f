"""Cards of the Drama Deck, drawn as cards, with what can be done with them."""

from collections.abc import Iterable

from stormtable.game.cards.state import Spot
from stormtable.menus.cards import HeldCard, HeroCards, is_urgent
from stormtable.menus.model import Choice
from stormtable.rules.deck import CARDS, effect_of
from stormtable.rules.skills import System
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Markup, Node

_ART = {
    "bonus": "M12 3 4 12h5v9h6v-9h5z",
    "possibility": "M14 2 5 14h6l-1 8 9-12h-6z",
    "twist": "M12 4a8 8 0 1 0 8 8h-3a5 5 0 1 1-5-5v3l5-4.5L12 1z",
    "party": "M8 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6m8 0a3 3 0 1 0 0 6 3 3 0 0 0 0-6M2 20c0-9 10-9 10-3"
    " 0-6 10-6 10 3z",
    "story": "M3 4h18v12H11l-5 5v-5H3z",
    "subplot": "M2 8c4-3 7-2 10 0 3-2 6-3 10 0 0 8-6 10-10 6-4 4-10 2-10-6m3 2.5 4 2.5 1-2zm14 0"
    "-5 .5 1 2z",
}
_ANOTHER_TRY = ("play:Second Chance", "play:Haste")
_TITLES: dict[Spot, str] = {"hand": "Hand", "pool": "Card pool", "table": "Laid down"}


def art(name: str) -> Markup:
    path = _ART[CARDS[name].kind]
    return Markup(
        f'<svg viewBox="0 0 24 24" aria-hidden="true"><path fill-rule="evenodd" d="{path}"/></svg>'
    )


def chip(name: str, holder: str) -> Node:
    """A card of a pool, small enough for a combatant's row."""
    if name not in CARDS:
        return None
    element = h.span(class_=f"pooled {CARDS[name].kind}", title=CARDS[name].effect)
    return element(data_card=name, data_holder=holder, data_in="pool")[art(name), h.span[name]], " "


def choice_button(hero: HeroCards, choice: Choice) -> Node:
    element = h.button(type="button", data_do="card-choice", data_arg=f"{hero.who}|{choice.id}")
    element = element(data_card_choice=choice.id, aria_disabled="true" if choice.reason else None)
    style = "" if choice.reason else choice.prominence
    return w.labelled(element, choice.label, style, choice.reason or choice.note)


def _key(hero: HeroCards, card: HeldCard) -> str:
    return f"{hero.who}|{card.spot}|{card.name}"


def _card(hero: HeroCards, card: HeldCard, system: System, selected: str) -> Node:
    """While a card may go to the pool, a tap takes it there. Otherwise a tap shows its choices."""
    pooling = hero.choice(f"pool:{card.name}") if card.spot == "hand" else None
    if pooling and not pooling.reason:
        face = h.button(type="button", data_do="card-choice", data_arg=f"{hero.who}|{pooling.id}")
        face = face(data_card_choice=pooling.id)
    elif hero.choices:
        is_selected = str(selected == _key(hero, card)).lower()
        face = h.button(type="button", data_do="select-card", data_arg=_key(hero, card))
        face = face(aria_expanded=is_selected)
    else:
        face = h.div
    return h.li(data_card=card.name, data_holder=hero.name, data_in=card.spot)[
        face(class_=f"playing-card {CARDS[card.name].kind}")[
            h.b[card.name],
            " ",
            art(card.name),
            h.small[effect_of(card.name, system)],
            card.status and h.span(class_="tag")[card.status],
        ]
    ]


def _buttons(hero: HeroCards, choices: Iterable[Choice]) -> Node:
    buttons = [choice_button(hero, each) for each in choices]
    return w.buttons(buttons, style="card-choices") if buttons else None


def spot(hero: HeroCards, where: Spot, system: System, selected: str, extra: Node = None) -> Node:
    """The cards in one spot, and under them the choices of the one that is selected."""
    cards = [each for each in hero.cards if each.spot == where and each.name in CARDS]
    if not cards:
        return None
    chosen = next((each for each in cards if _key(hero, each) == selected), None)
    choices = hero.choices_for(chosen.name) if chosen else []
    return [
        h.ul(class_="playing-cards", aria_label=f"{_TITLES[where]}: {hero.name}")[
            (_card(hero, each, system, selected) for each in cards)
        ],
        chosen and [_buttons(hero, choices), extra],
    ]


def everything(hero: HeroCards, system: System, selected: str, extra: Node = None) -> Node:
    """`extra` goes under the card that is selected."""
    parts: list[Node] = [hero.advice and h.p(class_="card-advice")[hero.advice]]
    for where, title in _TITLES.items():
        cards = spot(hero, where, system, selected, extra)
        if where == "hand":
            parts += [h.p(class_="cards-title")[f"Hand: {hero.in_hand} of {hero.limit}"], cards]
        elif cards:
            parts += [h.p(class_="cards-title")[title], cards]
    return [parts, _buttons(hero, (each for each in hero.choices if each.group == "deck"))]


def hand_in_a_fight(hero: HeroCards, system: System, selected: str) -> Node:
    """The pool is in the hero's row, and its cards are offered where they can help."""
    advice = hero.advice and h.p(class_="card-advice")[hero.advice]
    return [advice, spot(hero, "hand", system, selected)]


def _row(hero: HeroCards, title: str, choices: list[Choice]) -> Node:
    buttons = (choice_button(hero, each) for each in choices)
    row = h.div(class_="card-row", role="group", aria_label=title)
    return row[h.small[title], buttons] if choices else None


def _choices_after_an_action(hero: HeroCards) -> tuple[list[Choice], list[Choice]]:
    """The cards that can go to the pool, and those that give the hero another try."""
    enabled = [each for each in hero.choices if not each.reason]
    pooling = [
        each._replace(label=each.id.partition(":")[2], prominence="")
        for each in enabled
        if each.id.startswith("pool:")
    ]
    return pooling, [each for each in enabled if each.id in _ANOTHER_TRY]


def discarding(hero: HeroCards) -> Node:
    """On one line, the cards to choose from while the hand is over its limit."""
    extra = hero.in_hand - hero.limit
    discards = (each for each in hero.choices if extra > 0 and each.id.startswith("discard:"))
    named = [each._replace(label=each.id.partition(":")[2]) for each in discards]
    return _row(hero, f"{hero.name}: discard {counted(extra, 'card')}", named)


def after_an_action(hero: HeroCards) -> Node:
    """Those choices on one line."""
    pooling, again = _choices_after_an_action(hero)
    title = f"{hero.name}: add to the card pool" if pooling else hero.name
    return _row(hero, title, pooling + [each._replace(note="") for each in again])


def panel_after_an_action(hero: HeroCards, system: System) -> Node:
    """Those choices, with what each card does."""
    pooling, again = _choices_after_an_action(hero)
    if not (pooling or again):
        return None
    explained = (each._replace(note=effect_of(each.label, system)) for each in pooling)
    groups = {"Add one card to the card pool": explained, "Play now": again}
    return [
        c.group(title, (choice_button(hero, each) for each in choices), style="grid two")
        for title, choices in groups.items()
    ]


def waiting_choices(hero: HeroCards, titled: bool = False) -> Node:
    """Trades and subplots that wait for an answer."""
    waiting = list(filter(is_urgent, hero.choices))
    return _row(hero, hero.name, waiting) if titled else _buttons(hero, waiting)
