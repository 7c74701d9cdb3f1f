"""Who acts now, and on whom: the rows that a fight's screen picks out."""

from typing import NamedTuple

from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.systems import actors
from stormtable.game.systems.d20.setup import action_of, plan_of, roll_of
from stormtable.game.systems.pool.round import order
from stormtable.game.systems.pool.round.declaring import intent_of
from stormtable.rules.errors import Refusal


class Spotlight(NamedTuple):
    acting: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    stage: str = ""
    """Of a Torglike round."""


def of(game: Game) -> Spotlight:
    return _d20(game) if game.table.system == "d20" else _pool(game)


def _d20(game: Game) -> Spotlight:
    actor = turns.whose_turn(game)
    if not actor:
        return Spotlight()
    action, plan = action_of(game, actor), plan_of(game, actor)
    try:
        roll = roll_of(game, actor)
    except Refusal:
        roll = None
    acting = roll.rollers if roll else (turns.members_of(game, actor)[0].id,)
    if plan.defence or plan.purpose or (roll and roll.reconnects):
        return Spotlight(acting)
    is_spread = action.acted or plan.targets != action.next.targets
    if actors.is_mob(actor) and roll and is_spread:
        return Spotlight(acting, roll.targets)  # Of the member whose die is next.
    return Spotlight(acting, (*plan.targets, *(each.target for each in plan.also)))


def _pool(game: Game) -> Spotlight:
    now = order.turn(game)
    if blows := order.waiting_blows(game):
        return Spotlight((blows[0].owner,), (), now.stage if now else "")
    if now is None:
        return Spotlight()
    if now.stage == "declare":
        acting = tuple(each.id for each in order.declarers(game, now.actor))
        return Spotlight(acting, intent_of(game, now.actor).targets, now.stage)
    if now.stage == "roll":
        targets = order.declaration_of(game, now.actor).intent.targets
        return Spotlight((now.actor,), targets, now.stage)
    return Spotlight((now.actor,), (order.attempts(game)[0].target,), now.stage)
