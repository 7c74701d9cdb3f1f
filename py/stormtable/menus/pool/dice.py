"""The choices around a pool's dice, in a round or outside one: d6s, counters, and the pad."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from stormtable.game.core import secrecy
from stormtable.game.systems import actors, counters
from stormtable.game.systems.pool.action import Roll
from stormtable.game.systems.pool.advice import forecast, spend_advice
from stormtable.game.systems.pool.rolling import ClearPool, CounterPool
from stormtable.menus.common import counter_option, holds_a_possibility_card, possibility_card_name
from stormtable.menus.model import APP_ROLLS, Menu, Option, Pad, checked, legal, option
from stormtable.rules.chances import change
from stormtable.rules.pool.roll import MOST_DICE, TORG_SIDES, can_be_countered
from stormtable.rules.pool.sets import Set, find_sets
from stormtable.rules.words import counted, listed, sentence
from stormtable.wording.events.phrases import RISKS

if TYPE_CHECKING:
    from stormtable.game.core.commands import GameMove


class DiceMoves(NamedTuple):
    """The moves for a pool's dice. They differ in a round, where the sets are held for later."""

    spend: "GameMove"
    card: "GameMove"
    roll: "GameMove"
    for_faces: Callable[[tuple[int, ...]], "GameMove"]
    for_sets: Callable[[tuple[Set, ...]], "GameMove"]


def offer_pad(menu: Menu, roll: Roll, moves: DiceMoves, note: str = "") -> None:
    dice, count = roll.dice, roll.setup.dice_count or MOST_DICE
    if roll.reading.waiting == "torg":
        pad, needs = Pad("faces", TORG_SIDES), "Roll the TORG die, a d20"
    elif dice.begun:
        pad, needs = (
            Pad("faces", dice.sides, count),
            f"{counted(count - len(dice.faces), 'die')} to go",
        )
    else:
        pad, needs = Pad("sets", dice.sides, count, roll.setup.actions), _pool_in_words(menu, roll)
    if dice.begun:
        menu.say(headline=listed(find_sets(dice.faces)) or "No set", tone="waiting")
        if dice.faces and not dice.sets_only:
            menu.say(working=f"Rolled {listed(dice.faces)}")
    if not menu.prompt.working and (risk := RISKS[roll.setup.contradiction]):
        menu.say(working=f"{sentence(risk)}, on the TORG die")
    menu.say(stage="dice", pad=pad, aside=needs)
    app_rolls = option(APP_ROLLS, "Roll", moves.roll, note, prominence="primary", key="r")
    is_plainly_legal = roll.setup.size and not actors.is_mob(menu.actor)
    menu.add("dice", app_rolls if is_plainly_legal else checked(menu.game, app_rolls))
    menu.for_faces, menu.for_sets = moves.for_faces, moves.for_sets


def _pool_in_words(menu: Menu, roll: Roll) -> str:
    parts = [f"Roll {roll.setup.dice_count}d{roll.dice.sides}"]
    if roll.dice.countered:
        parts.append("(countered)")
    if roll.setup.difficulty > 1 and roll.who in menu.game.combatants and not menu.game.call:
        parts.append(f"at difficulty {roll.setup.difficulty}")
    heights = sorted({each.height for each in roll.setup.threats_in_force if each.height})
    is_shown = all(secrecy.is_shown(menu.game, who) for who in roll.targets)
    if heights and (menu.viewer.is_gamemaster or is_shown):
        parts.append(f"against Threat {listed(heights)}")
    return " ".join(parts)


def offer_spends(menu: Menu, roll: Roll, moves: DiceMoves) -> None:
    """Offers the ways to buy d6s, or to counter them, before the first die."""
    game, dice, is_gamemaster = menu.game, roll.dice, menu.viewer.is_gamemaster
    sheet = game.characters.get(roll.who)
    is_an_ord_in_a_fight = sheet and sheet.kind == "ord" and sheet.id in game.combatants
    if dice.begun or dice.countered or actors.is_mob(menu.actor) or is_an_ord_in_a_fight:
        return
    advice = spend_advice(game, roll, for_players=not is_gamemaster)
    if dice.possibility:
        if not advice.is_advised:
            menu.say(working=f"With d6s: {advice.note}.")
        if is_gamemaster:
            menu.include("counter", _counters(menu, roll))
        return
    note = f"{sheet.possibilities} left" if sheet else ""
    note = ". ".join(filter(None, (note, sentence(advice.note))))
    style = "spend" if advice.is_advised else ""
    spend = option(
        "spend", "Spend a Possibility to roll d6s", moves.spend, note, prominence=style, key="p"
    )
    spend = checked(game, spend)
    menu.add("before-dice", spend)
    if holds_a_possibility_card(game, roll.who):
        note = "" if advice.is_advised else sentence(advice.note)
        label = f"Play {possibility_card_name(game, roll.who) or 'a card'} to roll d6s"
        menu.add("cards", *legal(game, option("card", label, moves.card, note)))
    if is_gamemaster and not spend.choice.reason and roll.who not in game.combatants:
        menu.include("spend-and-counter", _counters(menu, roll))


def _counters(menu: Menu, roll: Roll) -> Iterator[Option]:
    if not can_be_countered(roll.setup, roll.dice):
        return
    game, odds = menu.game, forecast(roll)
    effect = change(odds.on_d6s.of_sets(), odds.on_d10s.of_sets()) if odds else ""
    for place, by in enumerate(counters.counterers(game, roll)):
        move = CounterPool(menu.actor, by)
        yield from legal(
            game, counter_option(game, move, effect, roll.dice.possibility, place == 0)
        )


def offer_clearing(menu: Menu, roll: Roll) -> None:
    """Offers to clear the dice.

    A player may only take back a payment, before any die or counter.
    """
    dice = roll.dice
    is_only_paid = dice.possibility and not dice.begun
    if menu.viewer.is_gamemaster or (is_only_paid and not dice.countered):
        paid = "card" if dice.by_card else "Possibility"
        label = f"Take the {paid} back" if is_only_paid else "Clear the dice"
        clear = option("clear", label, ClearPool(menu.actor), key="Backspace")
        menu.add("corrections", *legal(menu.game, clear))
