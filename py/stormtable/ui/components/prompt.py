"""A menu as the fight screen and a seat draw it: the prompt, rows of choices, and the dice pad."""

from collections.abc import Callable
from functools import cache

from stormtable.formats.fields import Draft
from stormtable.menus.model import FOLDED_GROUPS, SHOWN_GROUPS, Choice, Group, Pad, Prompt
from stormtable.rules.pool.sets import Set
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import set_pad
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choices import button
from stormtable.ui.markup import Markup, Node, html
from stormtable.ui.screen import Screen

ChoicesIn = Callable[[Group], list[Choice]]

_TITLES: dict[Group, str] = {
    "before-dice": "Before the dice",
    "counter": "Counter",
    "deeds": "Tasks and first aid",
    "attack": "Attack with",
    "cards": "Cards",
    "buy-off": "Other ways to buy it off",
    "instead": "Instead",
    "corrections": "Corrections",
    "unskilled": "Unskilled",
    "named-cards": "Play a card",
    "spend-and-counter": "If an enemy cancels the Possibility",
    "options": "Combat options",
    "modifier": "Cover, or any modifier",
    "also": "Multi-action: add an action",
    "also-target": "The target of that action",
    "defence": "The target defends with",
    "other-skills": "Use a skill that attacks nobody",
    "order": "Who goes next",
    "other": "Other choices",
}
_ROW_TITLES: dict[Group, str] = {"attack": "With", "unskilled": "Unskilled", "instead": "Instead"}
_LAYOUTS: dict[Group, str] = {"options": "grid wide", "modifier": "grid"}


def announcement(prompt: Prompt) -> str:
    """What a screen reader says."""
    parts = (prompt.name + prompt.doing, prompt.headline, prompt.warning, prompt.aside)
    return "".join(f"{part.rstrip('.')}. " for part in parts if part).replace(" › ", " at ")


def _row(group: Group, choices: list[Choice]) -> Node:
    if not choices:
        return None
    row = h.div(class_=f"kind {group}", role="group", aria_label=_TITLES[group])
    return row(data_title=_ROW_TITLES.get(group))[map(button, choices)]


def body(
    prompt: Prompt,
    choices_in: ChoicesIn,
    dice: Node = None,
    *links: Node,
    has_options: bool = True,
    put_away: tuple[Group, ...] = (),
) -> Node:
    """`dice` are a pool's. `links` lead to other views, and go at the end of the choices.

    The groups that are `put_away` are left for the panel that `more` draws.
    """
    steps, faces = choices_in("steps"), [w.thrown(each) for each in prompt.dice]
    if faces and prompt.pad:
        faces.append(w.die("?", prompt.pad.sides, "next"))
    groups = (each for each in SHOWN_GROUPS if each not in ("steps", *put_away))
    rows = [_row(group, choices_in(group)) for group in groups]
    head = h.div(class_="turn-head")[
        h.p[h.b[prompt.name], prompt.doing], h.span(class_=f"needs at-{prompt.stage}")[prompt.aside]
    ]
    return [
        head if prompt.name or prompt.aside else None,
        prompt.headline
        and h.div(class_="verdict")[
            w.headline(prompt.headline, prompt.tone), h.p(class_="dice")[faces] if faces else None
        ],
        dice,
        prompt.warning and w.warning(prompt.warning),
        prompt.working and h.p(class_="working")[prompt.working],
        w.buttons(map(button, steps), style="steps") if steps else None,
        prompt.note and h.p(class_="tool-note")[prompt.note],
        h.div(class_="turn-choices")[
            rows, links, has_options and c.opens("Options", "more", "options", key="o")
        ],
    ]


def more(prompt: Prompt, choices_in: ChoicesIn, *links: Node, also: tuple[Group, ...] = ()) -> Node:
    """The panel that holds the folded groups, and `also` any that the screen has no room for."""
    groups = (
        c.group(_TITLES[group], map(button, choices_in(group)), style=_LAYOUTS.get(group, ""))
        for group in (*also, *FOLDED_GROUPS)
    )
    return c.panel(prompt.name or "Options", groups, links)


@cache
def _faces(sides: int, is_a_pool: bool) -> Markup:
    """While a pool is entered die by die, a face is often tapped twice in a row."""
    face = h.button(type="button", data_do="face", data_repeats="freely" if is_a_pool else "apart")
    return html(face(data_arg=number)[number] for number in range(1, sides + 1))


def _entering(label: str, sets: tuple[Set, ...], style: str = "", key: str = "") -> Node:
    return c.does(label, "sets", " ".join(map(str, sets)), style, key=key)


def paint_pad(screen: Screen, pad: Pad, choices_in: ChoicesIn, draft: Draft) -> None:
    roll = [button(each) for each in choices_in("dice")]
    screen.flag("takes-sets" if pad.kind == "sets" else "takes-faces")
    if pad.kind == "sets":
        node = set_pad.pad(pad.dice, pad.sides, pad.actions, draft, _entering, roll)
    else:
        group = h.div(class_="pad", role="group", aria_label=f"The face of a real d{pad.sides}")
        node = group[_faces(pad.sides, pad.dice > 1), roll]
    screen.put(f"{screen.view}-pad", node)
