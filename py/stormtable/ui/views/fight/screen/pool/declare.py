"""A Torglike declaration in the bottom sheet, and the panel behind its "More"."""

from stormtable.game import actors
from stormtable.game.commands import GameMove
from stormtable.game.fight import turns
from stormtable.game.fight.offers import Use, live
from stormtable.game.fight.pool import offers, order
from stormtable.game.fight.pool.declaring import Declare, GoTo, PassTheRest, plan_for
from stormtable.game.fight.pool.state import Intent
from stormtable.game.pool.action import Plan, Roll
from stormtable.game.pool.hits import weapon_of
from stormtable.game.pool.setup import prepare
from stormtable.game.state import Game
from stormtable.rules.errors import Refusal
from stormtable.rules.pool.roll import MOST_SETS
from stormtable.rules.words import counted, listed, sentence
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen


def if_live(game: Game, label: str, move: GameMove, style: str = "", key: str = "") -> Node:
    return bool(live(game, [move])) and c.step(label, move, style, key=key)


def defences(game: Game, targets: list[str]) -> Node:
    """One at a time, since a second would push the sheet over a phone's last row."""
    moves = offers.defences(game, targets)[:1]
    return [c.step(f"{game.name_of(move.actor)} defends", move, key="d") for move in moves]


def _use(game: Game, actor: str, intent: Intent, use: Use) -> Node:
    sheet = order.declarers(game, actor)[0]
    weapon = weapon_of(game, Roll(Plan(*use), game.table.rulings, sheet.id))
    return c.step(
        sentence(use.tool or use.skill),
        offers.choosing(game, actor, use),
        note=f"{sheet.value(use.skill)}d, {weapon}",
        on=use == intent[:2],
    )


def _still_to_declare(game: Game, actor: str) -> list[str]:
    others = (turns.actor_for(game, game.characters[who]) for who in order.to_declare(game))
    return [each for each in dict.fromkeys(others) if each != actor]


def _finishing(game: Game, actor: str, intent: Intent) -> Node:
    """For a mob, and for targets that were chosen from the keyboard."""
    if not intent.targets:
        return None
    if not actors.is_mob(actor):
        missing = intent.actions - len(intent.targets)
        intent = intent._replace(targets=intent.targets + intent.targets[-1:] * missing)
    return if_live(game, "Declare it", Declare(actor, intent), "primary")


def paint(screen: Screen, game: Game, actor: str) -> Node:
    intent, sheet = offers.intent_of(game, actor), order.declarers(game, actor)[0]
    name, names = actors.name_of(game, actor), listed(map(game.name_of, intent.targets))
    ranging = offers.next_range(game, actor)
    try:
        count, refusal = prepare(game, sheet.id, plan_for(intent)).setup.dice_count or 0, ""
    except Refusal as error:
        count, refusal = 0, error.sentence
    missing = intent.actions - len(intent.targets)
    ask = "Tap targets" if actors.is_mob(actor) or missing > 1 else "Tap a target"
    screen.put("announcement", f"{name} declares. {ask}.")
    own, uses = Use(intent.skill, intent.tool), offers.uses_of(game, actor)
    side = turns.side_of(game, actor)
    rivals = [each for each in _still_to_declare(game, actor) if turns.side_of(game, each) != side]
    attacked = [who for who in offers.under_attack(game) if who != actor]
    finishing = _finishing(game, actor, intent)
    more_attacks = intent.actions % MOST_SETS + 1
    return [
        h.div(class_="turn-head")[
            h.p[h.b[name], names and f" › {names}"],
            not refusal and h.span(class_="needs")[not names and f"{ask}, ", f"{count}d"],
        ],
        refusal and w.warning(refusal),
        h.div(class_="turn-choices")[
            h.div(class_="scroller", role="group", aria_label="How to attack")[
                (_use(game, actor, intent, use) for use in [own] * (own not in uses) + uses),
                ranging
                and c.step(
                    f"{sentence(offers.range_of(game, actor))} range",
                    ranging,
                    note=f"to {ranging.range}",
                ),
                c.step(
                    "Also defend",
                    Declare(actor, intent._replace(defends=not intent.defends), False),
                    note="a die fewer",
                    key="a",
                    on=intent.defends,
                ),
                c.step(
                    counted(intent.actions, "attack"),
                    Declare(actor, intent._replace(actions=more_attacks, targets=()), False),
                    note="add one" if more_attacks > 1 else "back to 1",
                    key="+",
                ),
            ],
            c.opens("More", "more", key="o"),
        ],
        h.div(class_="choices", role="group", aria_label="What else to declare")[
            finishing,
            if_live(game, "Only defend", offers.defence(game, actor), key="f"),
            c.step(
                "Do nothing",
                Declare(actor, intent._replace(actions=0, targets=(), defends=False)),
                key="e",
            ),
            not finishing
            and [
                c.step(
                    f"{sentence(turns.side_of(game, each))} next", GoTo("declare", each), key="w"
                )
                for each in rivals[:1]
            ],
            defences(game, attacked),
            # Beside targets that are chosen and not declared, it would seem to roll for them.
            not finishing and if_live(game, "Roll now", GoTo("roll"), "primary", key="r"),
        ],
    ]


def more(game: Game, actor: str) -> Node:
    sheet = order.declarers(game, actor)[0]
    return c.panel(
        actors.name_of(game, actor),
        c.group(
            "Something else, against nobody",
            (
                c.step(sentence(move.intent.skill), move, note=f"{sheet.value(move.intent.skill)}d")
                for move in offers.other_deeds(game, actor)
            ),
        ),
        c.group(
            "Who declares next",
            (
                c.step(actors.name_of(game, each), GoTo("declare", each))
                for each in _still_to_declare(game, actor)
            ),
        ),
        c.group(
            "Otherwise",
            if_live(game, "The rest do nothing", PassTheRest()),
            if_live(game, "Resolve now", GoTo("resolve")),
            (c.opens(f"About {each.name}", f"who:{each.id}") for each in turns.behind(game, actor)),
        ),
    )
