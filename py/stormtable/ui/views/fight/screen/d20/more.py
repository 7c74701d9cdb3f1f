"""The panel behind a d20 turn's "More": cards, combat options, further actions, overruling."""

from stormtable.game import actors, spending
from stormtable.game.character import Character, Tool
from stormtable.game.d20 import rolling
from stormtable.game.d20.action import Plan
from stormtable.game.d20.setup import action_of, plan_of
from stormtable.game.fight import cards, offers, turn_taking, turns
from stormtable.game.state import Game
from stormtable.rules.d20 import options
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node

_DEFENCES = ("dodge", "melee weapons", "unarmed combat", "maneuver", "willpower")


def _cards(game: Game, actor: str) -> Node:
    buttons = []
    for move in offers.card_plays(game, actor):
        if isinstance(move, cards.PlayOnRoll):
            whose = f"{game.name_of(move.who)}: " * (move.who != actor)
            buttons.append(c.step(move.card, move, note=whose + cards.WHAT_THEY_DO[move.card]))
        else:
            buttons.append(c.step("Haste", move, note="one more action"))
    return c.group("Play a card", buttons)


def _counters(game: Game, actor: str) -> Node:
    roll = action_of(game, actor).roll
    side = turns.side_of(game, actor)
    rivals = (
        [each for each in spending.counterers(game, roll) if turns.side_of(game, each.id) != side]
        if roll
        else []
    )
    moves = offers.live(game, (rolling.CounterDie(actor, each.id) for each in rivals))
    title = "Spend, and be countered by" if roll and roll.dice.possibility is None else "Counter it"
    return c.group(title, (c.step(game.name_of(m.by), m) for m in moves))


def _reach(name: str, tool: Tool | None) -> str:
    if not (tool and tool.ranges and name in ("medium", "long")):
        return ""
    starts = tool.ranges.short if name == "medium" else tool.ranges.medium
    return f"{starts + 1} to {getattr(tool.ranges, name)} m: "


def _options(game: Game, actor: str, plan: Plan, sheet: Character) -> Node:
    def option(name: str) -> Node:
        attack, damage = options.edge_of((name,), game.table.options)
        move = offers.planning(actor, Plan(options=options.toggled(plan.options, name)), "options")
        note = f"{_reach(name, sheet.tool(plan.tool))}{attack:+}, {damage:+}"
        return c.step(options.OPTIONS[name].title, move, note=note, on=name in plan.options)

    return c.group("Options: to hit, and damage", map(option, options.OPTIONS), style="grid wide")


def _modifier(actor: str, plan: Plan) -> Node:
    def by(step: int) -> Node:
        move = offers.planning(actor, Plan(modifier=plan.modifier + step), "modifier")
        return w.carrying(move)(data_repeats="freely")[f"{step:+}"]

    return c.group(
        f"Cover, or any modifier: {plan.modifier:+}", map(by, (-3, -1, 1, 3)), style="grid"
    )


def _defences(actor: str, plan: Plan) -> Node:
    def defence(skill: str) -> Node:
        move = offers.planning(actor, Plan(against=skill), "against")
        return c.step(sentence(skill) or "The usual", move, on=skill == plan.against)

    return c.group("The target defends with", map(defence, ("", *_DEFENCES)))


def _side_actions(game: Game, actor: str, plan: Plan) -> Node:
    def without(at: int) -> Node:
        skill, tool, target, _ = plan.also[at]
        move = offers.planning(actor, Plan(also=plan.also[:at] + plan.also[at + 1 :]), "also")
        return c.step(f"Drop: {tool or skill}", move, note=target and f"at {game.name_of(target)}")

    uses = ((str(at), use.tool or use.skill) for at, use in enumerate(offers.uses_of(game, actor)))
    targets = ((each.id, each.name) for each in offers.opponents(game, actor))
    return c.group(
        "Another action on the same dice",
        h.label["With", h.select(name="also-use")[w.options(tuple(uses))]],
        h.label["At", h.select(name="also-target")[w.options(tuple(targets))]],
        c.does("Add it", "also"),
        map(without, range(len(plan.also))),
    )


def panel(game: Game, actor: str) -> Node:
    plan, sheet = plan_of(game, actor), turns.behind(game, actor)[0]
    is_alone = not actors.is_mob(actor)
    involved = [*(each.id for each in turns.behind(game, actor)), *plan.targets]
    aim = offers.live(game, [turn_taking.TakeAim(actor)] * (not action_of(game, actor).roll))
    return c.panel(
        actors.name_of(game, actor),
        _cards(game, actor),
        _counters(game, actor),
        _options(game, actor, plan, sheet),
        _modifier(actor, plan),
        is_alone
        and not plan.purpose
        and bool(offers.opponents(game, actor))
        and _side_actions(game, actor, plan),
        _defences(actor, plan),
        c.group(
            "Otherwise",
            (c.step("Take aim", move, note="this round's action") for move in aim),
            c.does("Any skill or number", "by-hand", note="on the Roll form"),
            (c.opens(f"About {game.name_of(who)}", f"who:{who}") for who in involved),
        ),
    )
