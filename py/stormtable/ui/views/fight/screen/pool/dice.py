"""A declared pool in the bottom sheet: what can be spent before it, and a pad for its sets."""

from stormtable.formats.fields import Draft
from stormtable.game.fight.offers import live
from stormtable.game.fight.pool import offers, order, rolling
from stormtable.game.fight.pool.declaring import GoTo
from stormtable.game.pool.action import Roll
from stormtable.game.pool.advice import spend_advice
from stormtable.game.pool.rolling import ClearPool
from stormtable.game.state import Game
from stormtable.rules.errors import Refusal
from stormtable.rules.pool.roll import MOST_DICE, TORG_SIDES
from stormtable.rules.pool.sets import Set, find_sets
from stormtable.rules.words import listed
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import pool_steps, set_pad
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.screen.pool.declare import defences, if_live


def _spends(game: Game, who: str, roll: Roll) -> Node:
    advice = spend_advice(game, roll)
    style = "spend" if advice.is_advised else ""
    spend, card = rolling.PayForD6s(who), rolling.PayForD6s(who, "card")
    return [
        bool(live(game, [spend])) and c.step("Spend for d6s", spend, style, advice.note, "p"),
        (
            c.step(f"{game.name_of(move.by)} counters", move, "spend", key="c" * (at == 0))
            for at, move in enumerate(offers.counters(game, who))
        ),
        game.characters[who].is_hero
        and bool(live(game, [card]))
        and c.step("A card for d6s", card, note=not advice.is_advised and advice.note),
    ]


def _pad(game: Game, who: str, roll: Roll, draft: Draft) -> Node:
    def entering(label: str, sets: tuple[Set, ...], style: str = "", key: str = "") -> Node:
        return c.step(label, rolling.EnterSets(who, sets), style, key=key)

    move = offers.app_rolls(game, who)
    app_rolls = c.step("Roll", move, "primary", len(move.who) > 1 and f"for {len(move.who)}", "r")
    count = roll.setup.dice_count or MOST_DICE
    return set_pad.pad(count, roll.dice.sides, roll.setup.actions, draft, entering, app_rolls)


def paint(screen: Screen, game: Game, who: str, draft: Draft) -> Node:
    intent, name = order.declaration_of(game, who).intent, game.name_of(who)
    targets = [each for each in dict.fromkeys(intent.targets) if each]
    doing = f" › {listed(map(game.name_of, targets))}" if targets else f": {intent.skill}"
    title = h.p[h.b[name], doing if intent.actions else " defends"]
    giving_up = c.step("Do not roll", rolling.GiveUpRoll(who), key="e")
    try:
        roll = rolling.roll_of(game, who)
    except Refusal as refusal:
        changing = if_live(game, "Declare again", GoTo("declare", who), "primary")
        screen.put("announcement", f"{name} to roll. {refusal.sentence}")
        return [title, w.warning(refusal.sentence), w.buttons(changing, giving_up)]
    dice, waits_for_torg = roll.dice, roll.reading.waiting == "torg"
    count = roll.setup.dice_count or MOST_DICE
    needs = f"Roll {count}d{dice.sides}{', countered' * dice.countered}"
    if heights := sorted({each.height for each in roll.setup.threats_in_force if each.height}):
        needs += f", Threat {listed(heights)}"
    if dice.begun:
        needs = "The TORG die" if waits_for_torg else f"{count - len(dice.faces)} more of the dice"
    so_far = f" Rolled {listed(dice.faces)}." if dice.faces and not dice.sets_only else ""
    screen.put("announcement", f"{name} to roll.{so_far} {needs}.")
    screen.flag("takes-d20" if waits_for_torg else "takes-pool")
    head = h.div(class_="turn-head")[title, h.span(class_="needs")[needs]]
    if dice.begun:
        return [
            head,
            h.div(class_="verdict")[
                w.headline(listed(find_sets(dice.faces)) or "No set", "waiting"),
                h.p(class_="dice")[
                    w.die("?", TORG_SIDES if waits_for_torg else dice.sides, "next")
                ],
                c.step("Clear", ClearPool(who), "quiet", key="Backspace"),
            ],
            not waits_for_torg
            and h.div(class_="pad")[
                pool_steps.pad(dice.sides, repeats=True),
                c.does("Roll", "roll", style="primary", key="r"),
            ],
        ]
    everyone = rolling.RollDeclared(tuple(order.to_roll(game)))
    return [
        head,
        h.div(class_="scroller turn-choices", role="group", aria_label="Before the dice")[
            _spends(game, who, roll),
            defences(game, targets),
            len(everyone.who) > 1 and if_live(game, "Roll for everyone", everyone, key="a"),
            if_live(game, "Resolve now", GoTo("resolve"), key="g"),
            if_live(game, "Declare again", GoTo("declare", who)),
            giving_up,
        ],
        _pad(game, who, roll, draft),
    ]
