"""The two sides: a row for each combatant, and one for each mob."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from stormtable.game import recovery
from stormtable.game.action import MOB
from stormtable.game.character import Character
from stormtable.game.d20.aiming import defence_value
from stormtable.game.fight import turns
from stormtable.game.fight.state import Combatant
from stormtable.game.state import Game
from stormtable.rules.d20.conflict import Side
from stormtable.rules.d20.damage import DEADLY_WOUNDS, WOUND_LEVELS
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.bidi import isolated_name
from stormtable.ui.components.charts import accent
from stormtable.ui.markup import Element, Markup, Node, html

_CACHED = 512
_KILLING_PIPS = 3


class Look(NamedTuple):
    """All that a combatant's row is drawn from."""

    sheet: Character
    part: Combatant
    has_acted: bool
    is_acting: bool
    is_target: bool
    counts_cards: bool


def _shock(sheet: Character) -> tuple[int, int]:
    """What is taken, and what knocks out."""
    if sheet.system == "d20":
        return sheet.health.shock, sheet.attributes["TOU"]
    return sheet.damage.shock, sheet.attributes["Body"] + sheet.armour


def _bar(sheet: Character) -> Markup:
    taken, most = _shock(sheet)
    filled = min(100, 100 * taken // max(1, most))
    return Markup(
        f'<svg class="shock" role="img" aria-label="{taken} of {most} shock">'
        f'<rect width="{filled}%" height="100%"/></svg>'
    )


def _pips(sheet: Character) -> Node:
    is_d20 = sheet.system == "d20"
    taken = sheet.health.wounds if is_d20 else sheet.damage.killing
    most = DEADLY_WOUNDS - 1 if is_d20 else _KILLING_PIPS
    words = WOUND_LEVELS[min(taken, DEADLY_WOUNDS)] if is_d20 else f"{taken} killing"
    pips = (h.span(class_="pip on" if at < taken else "pip") for at in range(most))
    return h.span(class_=f"pips level-{min(taken, most)}", role="img", aria_label=words)[pips]


def _declared(part: Combatant) -> list[str]:
    """In a Torglike round: that the dice are to come, and then the sets that are left."""
    if not (part.declared and part.declared.is_made):
        return []
    held = part.declared.held
    if held is None:
        return ["ready"]
    return [*map(str, held.sets * bool(held.targets)), *(f"{each} defends" for each in held.guards)]


def marks(sheet: Character, part: Combatant) -> list[tuple[str, str]]:
    """Each in a word or two, with its tone."""
    health = sheet.health
    if health.dead:
        return [("dead", "bad")]
    bad: dict[str, bool] = {
        "out": not sheet.standing,
        "bleeding": recovery.bleeds(sheet),
        "K": health.k,
        "down": health.knocked_down and sheet.standing,
        "exposed": part.is_exposed,
        **{str(each): each != "up" for each in sheet.conditions},
    }
    good = {
        "up": "up" in sheet.conditions,
        "aimed": part.has_aimed,
        "defending": bool(sheet.guards),
        "bubble": bool(sheet.bubble),
        "waits": bool(part.waits and not part.acted),
    }
    good |= dict.fromkeys(_declared(part) if sheet.standing else (), True)
    tones = ((bad, "bad"), (good, "good"))
    return [(name, tone) for held, tone in tones for name, on in held.items() if on]


def _figure(label: str, number: object) -> Node:
    return h.span(class_="figure")[h.small[label], " ", h.b[str(number)], " "]


def _defences(sheet: Character) -> Node:
    if sheet.system == "d20":
        return _figure("dodge", defence_value(sheet, "dodge")), _figure(
            "Tou", sheet.armoured_toughness
        )
    return _figure("dodge", f"{sheet.value('dodge/escape')}d"), _figure("arm", sheet.armour)


def _marked(element: Element, look: Look, style: str) -> Element:
    states = (style, "fallen" * (not look.sheet.standing), "target" * look.is_target)
    return element(
        class_=" ".join(filter(None, states)),
        data_combatant=look.sheet.name,
        data_side=look.part.side,
        data_acted=look.has_acted,
        aria_current="true" if look.is_acting else None,
    )


def _status(look: Look) -> Node:
    words = (", has acted" * look.has_acted, ", target" * look.is_target)
    return h.span(class_="sr")[words] if any(words) else None


def _tapped(who: str) -> Element:
    return h.button(type="button", data_do="row", data_arg=who)


@lru_cache(maxsize=_CACHED)
def _row(look: Look) -> Markup:
    sheet = look.sheet
    tags = ((h.span(class_=f"tag {tone}")[name], " ") for name, tone in marks(sheet, look.part))
    balance = (w.out("possibilities", sheet.possibilities), h.small[" Poss."])
    points = sheet.kind != "ord" and (
        h.span(class_="points", aria_hidden="true")[balance],
        h.span(class_="sr")[counted(sheet.possibilities, "Possibility")],
    )
    hand = look.counts_cards and (sheet.is_hero or any(sheet.hand))
    return _marked(h.li(data_accent=accent(sheet.cosm)), look, "fighter")[
        _tapped(sheet.id)[
            h.span(class_="name")[isolated_name(sheet.name), _status(look), " "],
            h.span(class_="harm")[_bar(sheet), _pips(sheet), tags],
            h.span(class_="figures")[
                hand and _figure("cards", sheet.hand.counting), _defences(sheet)
            ],
            points,
        ]
    ]


@lru_cache(maxsize=_CACHED)
def _member(look: Look, number: int) -> Markup:
    sheet = look.sheet
    label = sheet.name.removeprefix(sheet.group).strip()
    held = [name for name, _ in marks(sheet, look.part)]
    said = (
        sheet.state,
        *(name for name in held if name not in sheet.state),
        counted(sheet.possibilities, "Possibility") * (sheet.kind != "ord"),
        "has acted" * look.has_acted,
        "target" * look.is_target,
    )
    words = f"{sheet.name}: {', '.join(filter(None, said))}"
    return _marked(_tapped(sheet.id)(aria_label=words, title=words), look, "member")[
        h.b[label if label.isdigit() else number],
        h.small[held[0] if sheet.standing else "×"] if held else None,
        sheet.kind != "ord" and h.span(class_="left")[f"{sheet.possibilities}P"],
        _pips(sheet),
        _bar(sheet),
    ]


def _mob(looks: list[Look]) -> Markup:
    first = next((look.sheet for look in looks if look.sheet.standing), looks[0].sheet)
    standing = sum(look.sheet.standing for look in looks)
    return h.li(class_="mob" if standing else "mob fallen", data_accent=accent(first.cosm))[
        _tapped(MOB + first.group)(class_="all")[
            h.span(class_="name")[first.group, h.small[f" {standing} of {len(looks)} "]],
            h.span(class_="figures")[_defences(first)],
        ],
        (_member(look, number) for number, look in enumerate(looks, 1)),
    ]


def side(game: Game, which: Side, acting: Collection[str], targets: Collection[str]) -> Markup:
    rows: dict[str, list[Look]] = {}
    for sheet in turns.on_side(game, which):
        who, part = sheet.id, game.combatants[sheet.id]
        has_acted = bool(part.acted) and not turns.actions_left(game, who)
        look = Look(sheet, part, has_acted, who in acting, who in targets, game.table.track_hands)
        rows.setdefault(MOB + sheet.group if turns.is_in_a_mob(sheet) else who, []).append(look)
    return html(_mob(looks) if len(looks) > 1 else _row(looks[0]) for looks in rows.values())
