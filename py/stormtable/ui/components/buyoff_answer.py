"""A blow's buy-off in words and figures, for both systems."""

from collections.abc import Sequence

from stormtable.calculators import buyoff as d20_calculator
from stormtable.calculators import pool_buyoff as pool_calculator
from stormtable.calculators.calculator import Outputs
from stormtable.game.character import Character
from stormtable.game.d20 import buyoff as d20
from stormtable.game.pool import buyoff as pool
from stormtable.rules.d20.buyoff import Choice
from stormtable.rules.pool.damage import Damage, what_a_point_buys
from stormtable.rules.pool.weapons import PLAIN_WEAPON
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen

_MOST_CHOICES_LISTED = 12
_D20_FIGURES = {
    "shock": "Shock",
    "wounds": "Wounds",
    "k": "K held",
    "conscious": "Awake",
    "knockdown": "Down",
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
        if outputs.get(name) in (("yes",) if label == "Awake" else ("0", "no"))
    ]
    return w.facts(
        ("Packets", w.named(outputs, "packets") if when == "after" else None),
        *((label, w.named(outputs, name)) for label, name in names.items()),
        unsaid=w.at_the_table(screen, *usual, "" if shows_packets else "Packets"),
    )


def _others(rows: Sequence[Node]) -> Node:
    return [h.h2["Other choices"], w.buttons(rows[:_MOST_CHOICES_LISTED])] if rows else None


def d20_answer(
    screen: Screen, case: d20.Case, owner: Character | None, ways: list[d20.TakeBlow], live: bool
) -> Node:
    """`ways` are the game's offers. Where they are not `live`, the advice has no button."""
    question, outputs, by_hand = case.question, d20_calculator.outputs(case), case.plan.by_hand
    figures = _figures(screen, outputs, "after", _D20_FIGURES, shows_packets=len(ways) > 1)
    if not ways:
        ask = "A packet is 3 shock, or 1 wound, or the whole knockout."
        return [w.headline("What is the blow?", "quiet"), w.hint(ask), figures]

    def state(choice: Choice) -> str:
        return question.after(choice).describe(question.toughness)

    def take(way: d20.TakeBlow, style: str = "primary whole") -> Node:
        if not any(way.choice):
            return w.move_button(
                "Take all of it", way, style, f"Spend nothing: {state(way.choice)}"
            )
        note = f"{case.price(way.choice).in_words(owner)}; take {question.left(way.choice)}"
        return w.move_button("Buy it off", way, style, note)

    advised, *others = ways
    best = advised._replace(choice=case.best)
    shown = advised.choice if live else best.choice  # A link says that the point is spent.
    words = f"{owner.name}: {state(shown)}" if owner else sentence(state(shown))
    screen.put("announcement", f"Advised. {words}")
    after = question.after(shown)
    tone = "bad" if not after.conscious(question.toughness) else "" if after.wounds else "good"
    if any(advised.choice):
        advice = f"Advised: buy off {question.removed(advised.choice)}."
    elif not any(best.choice):
        advice = ""
    elif question.after(best.choice).dead:
        advice = "No buy-off would keep them alive, so none is advised."
    else:
        advice = (
            f"Spending would buy off {question.removed(best.choice)}. That is not advised, "
            "since it saves no wound and does not keep them conscious."
        )
    second = best if advised != best else advised._replace(choice=Choice())
    rows = [
        w.move_button(
            f"Buy off {question.removed(way.choice)}",
            way,
            "whole",
            f"{case.price(way.choice).in_words(owner)}. Leaves: {state(way.choice)}",
        )
        for way in others[: _MOST_CHOICES_LISTED + 1]
        if any(way.choice) and way != best
    ]
    return [
        w.headline(words, tone),
        advice and w.hint(advice),
        case.ban and w.warning(case.ban),
        live and w.buttons(take(advised), second != advised and take(second, "")),
        live and advised != best and h.h2["If they spend"],
        figures,
        any(by_hand)
        and [
            h.h2[f"Your choice: {state(by_hand)}"],
            _figures(screen, outputs, "chosen", _D20_FIGURES),
            live and w.buttons(take(advised._replace(choice=by_hand))),
        ],
        _others(rows),
        w.ruled_by(question.rulings, *["knockdown-packet"] * question.blow.knockdown),
    ]


def pool_answer(
    screen: Screen,
    case: pool.Case,
    owner: Character | None,
    ways: list[pool.TakePoolBlow],
    live: bool,
) -> Node:
    question, outputs = case.question, pool_calculator.outputs(case)
    figures = _figures(screen, outputs, "after", _POOL_FIGURES)
    width, weapon, armour = case.plan.strike
    formula = f"{weapon or PLAIN_WEAPON} at width {width}{f', less armour {armour}' * bool(armour)}"
    working = width and h.p(class_="working")[f"{formula}: {question.blow}."]
    if not ways and width:
        return [w.headline("No damage", "good"), working, figures]
    if not ways and case.plan.strike.is_given:
        return [w.headline("How wide is the set?", "quiet"), w.hint("Give the width that hits.")]
    if not ways:
        ask = f"A Possibility removes {what_a_point_buys(case.rulings)} from this blow."
        return [w.headline("What is the blow?", "quiet"), w.hint(ask), figures]

    def left(way: pool.TakePoolBlow) -> Damage:
        return question.blow if way.on_killing is None else question.left(way.on_killing)

    def state(way: pool.TakePoolBlow) -> str:
        if owner:
            return f"{owner.name}: {pool.hurt(owner, left(way)).state}"
        after = question.after(way.on_killing)
        if after.puts_out:
            return f"Out of action, {after}"
        return f"Unconscious, {after}" if after.knocks_out(question.capacity) else f"Leaves {after}"

    def take(way: pool.TakePoolBlow, style: str = "primary whole", label: str = "") -> Node:
        if way.on_killing is None:
            return w.move_button("Take all of it", way, style, f"Spend nothing. {state(way)}")
        note = f"{case.price(way.on_killing).in_words(owner)}; take {left(way)}"
        return w.move_button(label or "Buy it off", way, style, note)

    paid = [way for way in ways if way.on_killing is not None]
    # A scratch calculator answers what the spend would leave, whether or not it is worth it.
    advised = ways[0] if live or not paid else paid[0]
    screen.put("announcement", f"Advised. {state(advised)}")
    why = ""
    if paid and not question.is_worth_spending:
        why = "Advised: spend nothing, as it saves no killing damage and prevents no knockout."
        if question.capacity is None:
            why = "Spend only if the shock would knock out. Give Body + armour to find out."
    elif len(paid) > 1:
        why = "Advised: stay in action, then stay conscious, then take the least killing damage."
    return [
        w.headline(state(advised)),
        working,
        why and w.hint(why),
        case.ban and w.warning(case.ban),
        # The figures are those of the best buy-off, and would contradict advice to spend nothing.
        h.div(hidden=True)[figures] if paid and advised != paid[0] else figures,
        live and w.buttons(take(advised), (take(way, "") for way in ways[1:2])),
        "chosen-shock" in outputs
        and [h.h2["Your choice"], _figures(screen, outputs, "chosen", _POOL_FIGURES)],
        _others([take(way, "whole", f"Take {left(way)}") for way in paid[1:]]),
        w.ruled_by(question.rulings, *["pool-buyoff"] * all(question.blow)),
    ]
