"""A d20 action's menu, as the Roll form draws it."""

from stormtable.game.systems.d20.action import Roll
from stormtable.game.systems.d20.chances import chance_now
from stormtable.game.systems.d20.setup import next_roll
from stormtable.menus.model import APP_ROLLS, Menu
from stormtable.rules.chances import chance
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choices import move_button
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen


def paint_tray(screen: Screen, menu: Menu, roll: Roll) -> None:
    rolling = menu.find(APP_ROLLS, "dice")
    reason = rolling.choice.reason if rolling else "This roll has had its dice."
    screen.flag("takes-dice", not reason)
    screen.flag("can-clear", menu.find("clear", "corrections"))
    if reason:
        screen.put("roll-go", h.small[reason])
    elif roll.dice.first and not roll.is_finished:
        screen.put("roll-go", "Roll it")
    elif len(roll.setup.tasks) == 1:
        fresh = next_roll(menu.game, menu.actor) if roll.dice.first else roll
        odds = chance_now(fresh, fresh.dice)
        note = None if odds is None else h.small(aria_hidden="true")[chance(odds)]
        screen.put("roll-go", ["Roll ", note])


def before_the_dice(menu: Menu) -> Node:
    """The form has fields of its own for the rest of what can be chosen now."""
    found = (menu.find("resume", "deeds"), menu.find("hold-back", "instead"))
    return w.buttons(map(move_button, filter(None, found)), style="aside")


def after_the_dice(menu: Menu, roll: Roll) -> Node:
    """A reason that holds for the Possibility and the card alike is given once."""
    steps, reasons = menu.options("steps"), {each.reason for each in menu.choices("steps")}
    cards = (
        c for c in menu.options("cards") if not c.choice.reason or c.choice.reason not in reasons
    )
    ending = (each for each in menu.options("corrections") if each.choice.id == "end")
    used = "This action has had its one Possibility."
    if roll.dice.possibility is None:
        used = "A Possibility comes before any card."
    has_spent = roll.dice.possibility is not None or roll.dice.cards
    buttons = w.buttons(
        (move_button(each, "whole" if each.choice.id == "deal" else "") for each in steps),
        _to_the_result_tables(menu, roll),
        map(move_button, cards),
        (move_button(each, "quiet") for each in ending),
        style="steps",
    )
    return [buttons, w.hint(used) if has_spent else None]


def _to_the_result_tables(menu: Menu, roll: Roll) -> list[Node]:
    """For the hits that lack a target or a number. These lead to another calculator."""
    links: list[Node] = []
    for at, hit in enumerate(roll.hits):
        target, effect = hit.aim.target, hit.effect or (str(hit.blow) if hit.blow else "")
        if not (hit.can_be_dealt or hit.aim.is_harmless) and (target or at == 0):
            label = f"Damage to {menu.game.name_of(target)}" if target else "Damage or effect"
            style = "whole" if hit.points is not None else "last"
            element = h.button(type="button", data_do="damage", data_arg=str(at))
            links.append(w.labelled(element, label, style, effect))
    return links
