"""A blow's buy-off in words and figures, for both systems."""

from stormtable.calculators import buyoff as d20_calculator
from stormtable.calculators import pool_buyoff as pool_calculator
from stormtable.calculators.calculator import Outputs
from stormtable.game.characters.character import Character
from stormtable.game.systems.blows import NEW
from stormtable.game.systems.d20 import buyoff as d20
from stormtable.game.systems.pool import buyoff as pool
from stormtable.menus.blows import Ways
from stormtable.menus.d20 import blow as d20_menu
from stormtable.menus.pool import blow as pool_menu
from stormtable.rules.pool.damage import what_a_point_buys
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choices import move_button
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.wording.pool_roll import damage_working

_D20_FIGURES = {
    "shock": "Shock",
    "wounds": "Wounds",
    "k": "Has a K",
    "conscious": "Conscious",
    "knockdown": "Knocked down",
}
_POOL_FIGURES = {"shock": "Shock", "killing": "Killing"}


def _figures(
    screen: Screen, outputs: Outputs, when: str, labels: dict[str, str], shows_packets: bool = False
) -> Node:
    """At the table, only those that differ from an unhurt character's."""
    names = {label: f"{when}-{name}" for name, label in labels.items()}
    usual = [
        label
        for label, name in names.items()
        if outputs.get(name) in (("yes",) if label == "Conscious" else ("0", "no"))
    ]
    return w.facts(
        ("Packets", w.named(outputs, "packets") if when == "after" else None),
        *((label, w.named(outputs, name)) for label, name in names.items()),
        unsaid=w.at_the_table(screen, *usual, "" if shows_packets else "Packets"),
    )


def _buttons(ways: Ways, owner: Character | None) -> Node:
    advised, *rest = ways.usual(owner)
    return w.buttons(move_button(advised, "whole"), map(move_button, rest))


def _others(ways: Ways, owner: Character | None) -> Node:
    rows = [move_button(each, "whole") for each in ways.others(owner)]
    return [h.h2["Other choices"], w.buttons(rows)] if rows else None


def _headline(screen: Screen, ways: Ways, is_live: bool) -> str:
    """At a table the headline is the advice, since each button shows its own outcome.

    A link asks what a buy-off would leave, so it gets that answer even if spending is not advised.
    """
    if not ways.spending:
        words = f"{sentence(ways.after_all)}, with nothing bought off"
    elif is_live:
        words = "Advised: buy it off" if ways.is_worth_spending else "Advised: take all of it"
    else:
        words = f"{sentence(ways.spending[0].then)}, if bought off"
    screen.put("announcement", words)
    return words


def _advice(advice: str, restriction: str, ways: Ways | None, owner: Character | None) -> Node:
    """`ways` are the buttons to offer, which a link's blow does not have."""
    return [
        advice and w.hint(advice),
        restriction and w.warning(restriction),
        ways and _buttons(ways, owner),
        bool(ways and ways.spending and not ways.is_worth_spending) and h.h2["If it is bought off"],
    ]


def d20_answer(
    screen: Screen, to_take: d20.BlowToTake, owner: Character | None, number: int | None = None
) -> Node:
    """A link's blow has no number in the queue, and its advice has no button."""
    ways, is_live = d20_menu.ways_to_take(to_take, number or NEW), number is not None
    buy_off, by_hand = to_take.buy_off, to_take.plan.by_hand
    outputs = d20_calculator.outputs(to_take)
    figures = _figures(screen, outputs, "after", _D20_FIGURES, bool(ways and ways.spending))
    if ways is None:
        ask = "A packet is 3 shock, or 1 wound, or the whole knockout."
        return [w.headline("What is the blow?", "quiet"), w.hint(ask), figures]
    after = buy_off.after(to_take.advised if is_live else to_take.best)
    tone = "bad" if not after.conscious(buy_off.toughness) else "" if after.wounds else "good"
    if ways.is_worth_spending:
        advice = f"It is best to buy off {buy_off.removed(to_take.best)}."
    elif not ways.spending:
        advice = ""
    elif buy_off.after(to_take.best).dead:
        advice = "No buy-off would keep them alive, so none is advised."
    else:
        advice = (
            f"Spending would buy off {buy_off.removed(to_take.best)}, "
            "but it would prevent no wound and no knockout."
        )
    chosen: Node = None
    if any(by_hand):
        taking, note = d20.TakeBlow(number or NEW, by_hand), to_take.price(by_hand).in_words(owner)
        chosen = [
            h.h2[f"With your choice: {buy_off.after(by_hand).describe(buy_off.toughness)}"],
            _figures(screen, outputs, "chosen", _D20_FIGURES),
            is_live and w.buttons(w.move_button("Buy it off", taking, "primary whole", note)),
        ]
    return [
        w.headline(_headline(screen, ways, is_live), tone),
        _advice(advice, to_take.restriction, ways if is_live else None, owner),
        figures,
        chosen,
        _others(ways, owner),
        buy_off.blow.knockdown and w.ruled_by(buy_off.rulings, "knockdown-packet"),
    ]


def pool_answer(
    screen: Screen, to_take: pool.PoolBlowToTake, owner: Character | None, number: int | None = None
) -> Node:
    ways, is_live = pool_menu.ways_to_take(to_take, number or NEW), number is not None
    buy_off, outputs = to_take.buy_off, pool_calculator.outputs(to_take)
    figures = _figures(screen, outputs, "after", _POOL_FIGURES)
    width = to_take.plan.strike.width
    working = (
        width
        and h.p(class_="working")[
            f"{damage_working(to_take.plan.strike)}. The blow is {buy_off.blow}."
        ]
    )
    if ways is None and width:
        return [w.headline("No damage", "good"), working, figures]
    if ways is None and to_take.plan.strike.is_given:
        return [w.headline("How wide is the set?", "quiet"), w.hint("Give the width that hits.")]
    if ways is None:
        ask = f"A Possibility removes {what_a_point_buys(to_take.rulings)} from this blow."
        return [w.headline("What is the blow?", "quiet"), w.hint(ask), figures]
    advice = ""
    if ways.spending and not ways.is_worth_spending:
        advice = "Spending would prevent no killing damage and no knockout."
        if buy_off.capacity is None:
            advice = "Spend only if the shock would knock out. Give Body + armour to find out."
    elif len(ways.spending) > 1:
        advice = (
            "The advice is to stay in action first, then conscious, then to take the least killing."
        )
    return [
        w.headline(_headline(screen, ways, is_live)),
        working,
        _advice(advice, to_take.restriction, ways if is_live else None, owner),
        figures,
        "chosen-shock" in outputs
        and [h.h2["Your choice"], _figures(screen, outputs, "chosen", _POOL_FIGURES)],
        _others(ways, owner),
        all(buy_off.blow) and w.ruled_by(buy_off.rulings, "pool-buyoff"),
    ]
