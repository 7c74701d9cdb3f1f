"""A pool's menu as the Pool form draws it, and a pool's dice."""

from collections.abc import Iterable, Sequence
from functools import cache

from stormtable.game.systems.pool.action import Roll
from stormtable.menus.model import APP_ROLLS, Menu
from stormtable.rules.pool.roll import PLAIN_SIDES, TORG_SIDES, Dice, Setup
from stormtable.rules.pool.sets import Set, find_sets
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choices import move_button
from stormtable.ui.markup import Markup, Node, html
from stormtable.ui.screen import Screen
from stormtable.wording.events import Line


@cache
def pad(sides: int, live: bool = True, repeats: bool = False) -> Markup:
    """While a pool is being entered, a face is often tapped twice in a row."""
    face = h.button(
        type="button",
        data_do="face",
        aria_disabled=None if live else "true",
        data_repeats="freely" if repeats else "apart",
    )
    return html(face(data_arg=str(number))[number] for number in range(1, sides + 1))


def paint_idle_tray(screen: Screen) -> None:
    """For while there is no answer."""
    screen.regions |= {"pool-go": "Roll", "pool-clear": "Clear the dice"}
    screen.regions["pool-pad"] = pad(PLAIN_SIDES, live=False)


def paint_tray(screen: Screen, menu: Menu, roll: Roll) -> None:
    dice, waiting = roll.dice, roll.reading.waiting
    rolling, clearing = menu.find(APP_ROLLS, "dice"), menu.find("clear", "corrections")
    reason = rolling.choice.reason if rolling else menu.prompt.warning
    sides = {"torg": TORG_SIDES, "dice": dice.sides, None: PLAIN_SIDES}[waiting]
    screen.regions["pool-pad"] = pad(sides, not reason, waiting == "dice" and dice.begun)
    screen.flag("takes-dice", not reason)
    screen.flag("can-clear", clearing)
    if reason:
        screen.put("pool-go", h.small[reason])
    elif waiting and dice.thrown:
        screen.put("pool-go", "Roll the rest")
    if clearing:
        screen.put("pool-clear", clearing.choice.label)


def before_the_dice(menu: Menu) -> Node:
    spends, caution = menu.options("before-dice", "cards"), menu.prompt.working
    return [caution and w.warning(caution), w.buttons(map(move_button, spends)) if spends else None]


def after_the_dice(menu: Menu) -> Node:
    return w.buttons(map(move_button, menu.options("steps")))


def faces(dice: Dice, sets: Sequence[Set], setup: Setup | None = None, *more: Node) -> Node:
    """Sets stand together, and the loose dice after them."""
    heights = [each.height for each in sets]
    groups = (
        h.span(class_="set low" if setup and not setup.counts(each) else "set")[
            [w.die(each.height, dice.sides)] * dice.faces.count(each.height)
        ]
        for each in sets
    )
    loose = (w.die(face, dice.sides, "loose") for face in dice.faces if face not in heights)
    torg = (
        dice.torg
        and h.span(class_="torg-die")[
            h.small["TORG die"], " ", w.die(dice.torg, TORG_SIDES, "torg")
        ]
    )
    return h.p(class_="dice")[groups, loose, torg, more]


def fallen(lines: Iterable[Line], who: str) -> Node:
    """The dice of their last pool, unless only its sets were entered. The newest line is first."""
    throws = (each for each in lines if each.dice and each.who == who and not each.undone)
    dice = next((each.pool for each in throws), None)
    return dice and faces(dice, find_sets(dice.faces))
