"""The parts of a sheet that show how a character stands, and what they can do about it."""

from stormtable.game.cards import hands
from stormtable.game.characters.character import KIND_NAMES, Character
from stormtable.game.core.state import Game
from stormtable.game.fight.figures import harm_of, shock_of
from stormtable.game.systems import readying
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.d20 import setup as d20_setup
from stormtable.game.systems.system import system_named
from stormtable.menus.model import Menu
from stormtable.rules.reality import BUBBLE_SECONDS, ROUND_SECONDS
from stormtable.rules.words import counted, sentence
from stormtable.ui import markup as h
from stormtable.ui.components import harm as pictures
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choices import bare_button, move_button
from stormtable.ui.components.threat_line import threat_line
from stormtable.ui.markup import Markup, Node
from stormtable.wording import counted_cards, d20_roll

_IN_A_ROW = ("reconnect", "spend-one", "bubble", "counter-elsewhere", "take-a-blow", "recover")
"""The other choices of the sheet have fields of their own."""
_MOST_CARDS_DRAWN = 12


def about(sheet: Character) -> str:
    return " · ".join(filter(None, (KIND_NAMES[sheet.kind], sheet.cosm, sheet.group)))


def balance(sheet: Character) -> Node:
    if sheet.kind == "ord":
        return None
    word = "Possibility" if sheet.possibilities == 1 else "Possibilities"
    return w.out("possibilities", sheet.possibilities), " ", h.small[word]


def _marks(sheet: Character) -> list[tuple[str, str]]:
    """Each in a word or two, with its tone."""
    health = sheet.health
    if health.dead:
        return []
    is_down = not sheet.with_condition("out", False).standing
    bad = {
        "out of action" if sheet.damage.puts_out else "unconscious": is_down,
        "bleeding": recovery.bleeds(sheet),
        "has a K: an O would knock out": health.k,
        "knocked down": health.knocked_down,
    }
    return [
        *((name, "bad") for name, on in bad.items() if on),
        *((each, "good" if each == "up" else "bad") for each in sheet.conditions),
        *((f"active {s or 'defence'} +{n}", "good") for s, n in sheet.guards.items()),
    ]


def _gauge(label: Node, picture: Node, style: str = "") -> Node:
    return h.p(class_=f"gauge {style}")[h.span[label], " ", picture]


def _bubble(seconds: int) -> Node:
    minutes, rest = divmod(seconds, 60)
    left = (
        f"Reality bubble: {minutes}:{rest:02} left, or {counted(seconds // ROUND_SECONDS, 'round')}"
    )
    width = min(100, 100 * seconds // BUBBLE_SECONDS)
    bar = f'<svg class="shock" aria-hidden="true"><rect width="{width}%" height="100%"/></svg>'
    return _gauge(left, Markup(bar), "bubble")


def harm(game: Game, sheet: Character) -> Node:
    """With the numbers that a gamemaster asks for."""
    hurt, (taken, most) = harm_of(sheet), shock_of(sheet)
    figures = system_named(sheet.system).numbers_at_a_glance(sheet)
    if game.table.counts_hands and sheet.kind != "ord":
        figures["Cards"] = sum(sheet.hand)
    tags = [(h.span(class_=f"tag {tone}")[name], " ") for name, tone in _marks(sheet)]
    return [
        _gauge(f"Shock {taken} of {most}", pictures.bar(hurt), "wide"),
        _gauge(sentence(hurt.pip_words), pictures.pips(hurt)),
        (
            h.p(class_="figure")[h.span[label], " ", h.b[number]]
            for label, number in figures.items()
        ),
        threat_line(game, sheet),
        bool(sheet.bubble) and _bubble(sheet.bubble),
        bool(tags) and h.p(class_="tags")[tags],
    ]


def _last_roll(game: Game, sheet: Character) -> str:
    """A d20 roll that is still on the table, with a power's effect total."""
    roll = d20_setup.action_of(game, sheet.id).roll
    rolled = roll and roll.outcome
    if not (roll and rolled):
        return ""
    story, works = d20_roll.summary(game, roll), rolled.results[0].succeeded is not False
    if works and sheet.power(roll.plan.tool) and roll.damage_value is not None:
        story += f"; effect total {roll.damage_value + roll.damage_modifier + rolled.bonus}"
    return story


def waiting(game: Game, sheet: Character) -> Node:
    """The blows that wait for the character, and their roll."""
    system, story = system_named(sheet.system), _last_roll(game, sheet)
    back = system.choose_actor(sheet.id)
    found = [
        w.move_button("A blow is waiting", system.face_blow(b.number), "blow", str(b.plan.blow))
        for b in game.owed_blows
        if b.owner == sheet.id
    ]
    if readying.has_open_roll(game, sheet):
        found.append(w.move_button("Finish the roll", back, "primary", story or None))
    elif story:
        found.append(w.move_button("Last roll", back, "last-roll", story))
    return found


def moves(menu: Menu) -> Node:
    found = filter(None, (menu.find(id, "sheet") for id in _IN_A_ROW))
    return [
        bare_button(each)(class_="primary" if each.choice.id == "reconnect" else None)[
            each.choice.label
        ]
        for each in found
    ]


def hand(menu: Menu, sheet: Character) -> Node:
    if sheet.kind == "ord":
        return None
    limit = hands.limit_for(menu.game, sheet)
    if not menu.options("hand"):
        return [h.h2["Hand"], h.p[f"Up to {counted(limit, 'card')} here."]]
    held, room, refill = sheet.hand, limit - sheet.hand.counting, menu.find("refill", "hand")
    kinds = ["ordinary"] * held.ordinary + ["possibility"] * held.possibility
    kinds += ["room"] * room + ["special"] * held.special

    def stepper(id: str, sign: str) -> Node:
        each = menu.find(id, "hand")
        return each and bare_button(each)(aria_label=each.choice.label, data_repeats="freely")[sign]

    steppers = (
        h.div(class_="counted")[
            h.span[h.b[getattr(held, kind)], " ", h.small[name]],
            stepper(f"fewer:{kind}", "−"),
            stepper(f"more:{kind}", "+"),
        ]
        for kind, name in counted_cards.KIND_NAMES.items()
    )
    return [
        h.h2[f"Hand: {held.counting} of {limit}"],
        h.p(class_="fan")[
            (h.span(class_=f"held {kind}") for kind in kinds[:_MOST_CARDS_DRAWN]),
            room < 0 and h.span(class_="tag bad")[f"discard {-room}"],
            refill and move_button(refill),
        ],
        h.div(class_="counts")[steppers],
        w.hint("Count Alertness and Connection as subplots. They are all outside the hand limit."),
    ]
