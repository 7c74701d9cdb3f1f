"""The Torglike set that resolves next, in the bottom sheet."""

from stormtable.game.fight.offers import live
from stormtable.game.fight.pool import order, resolving
from stormtable.game.fight.pool.declaring import GoTo
from stormtable.game.fight.pool.order import Attempt
from stormtable.game.state import Game
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.screen.pool.declare import defences, if_live

_MOST_TO_COME = 4


def _outcome(game: Game, attempt: Attempt) -> tuple[str, str]:
    """The tone of what happens, and how that comes about."""
    if not attempt.is_attack:
        return "good", order.declaration_of(game, attempt.who).intent.skill
    if not order.is_fighting(game, attempt.target):
        return "quiet", "Tap another, or go on."
    if not resolving.lands(game, attempt):
        return "quiet", f"Below {attempt.threat}" if attempt.is_too_low else ""
    armour = game.characters[attempt.target].armour
    weapon = resolving.blow_of(game, attempt).strike.weapon
    return "good", f"{weapon}{f', less armour {armour}' * bool(armour)}"


def paint(screen: Screen, game: Game, dice: Node) -> Node:
    attempt, later = order.attempts(game)[0], order.sets_to_come(game)
    who, target = attempt.who, attempt.target
    said, (tone, working) = resolving.in_words(game, attempt), _outcome(game, attempt)
    screen.put("announcement", f"{game.name_of(who)}: {said}.")
    move, keeping = resolving.Resolve(who), resolving.KeepForDefence(who)
    if resolving.lands(game, attempt):
        blow = resolving.blow_of(game, attempt).blow
        step = c.step(f"Deal {blow}", move, "primary", f"to {game.name_of(target)}")
    else:
        step = c.step("Go on", move, "primary")
    to_come = ", ".join(f"{each} of {game.name_of(who)}" for each, who in later[:_MOST_TO_COME])
    return [
        h.div(class_="turn-head")[
            h.p[h.b[game.name_of(who)], target and f" › {game.name_of(target)}"],
            bool(later) and h.span(class_="needs")[f"{len(later)} more to come"],
        ],
        w.headline(said, tone),
        dice,
        working and h.p(class_="working")[working],
        w.buttons(
            step,
            bool(live(game, [keeping])) and c.step("Keep it to defend", keeping, key="f"),
            not attempt.is_too_low and defences(game, [target]),
            style="steps",
        ),
        h.div(class_="choices")[
            if_live(game, "Back to the dice", GoTo("roll"), key="r"),
            if_live(game, "Back to declaring", GoTo("declare"), key="w"),
        ],
        to_come and h.p(class_="working")[f"Then {to_come}"],
    ]
