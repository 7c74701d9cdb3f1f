"""All the actions and blows in progress: which they are, and what time or a departure does."""

from collections.abc import Collection
from typing import NamedTuple

from stormtable.game.core.state import Acting, Game
from stormtable.game.events.damage import BlowDropped
from stormtable.game.events.rolls import RollClosed
from stormtable.game.systems import actors
from stormtable.game.systems.action import MOB, NOBODY
from stormtable.game.systems.d20 import blows as d20_blows
from stormtable.game.systems.d20 import effects as d20_effects
from stormtable.game.systems.d20 import reports as d20_reports
from stormtable.game.systems.d20 import rolling as d20_rolling
from stormtable.game.systems.d20.action import Aim
from stormtable.game.systems.pool import effects as pool_effects
from stormtable.game.systems.pool import hits
from stormtable.game.systems.pool.setup import performer


class OpenAction(NamedTuple):
    actor: str
    name: str
    for_what: str


def d20_actions(game: Game) -> list[OpenAction]:
    """The d20 actions that still have a die to roll or a hit to deal."""
    found = []
    for actor, action in game.actions.items():
        roll = action.roll
        if (roll and roll.is_open) or (action.acted and actors.members(game, actor)):
            what = "a blow to deal" if roll and roll.is_finished else "a die to roll"
            what = "a result to apply" if roll and roll.has_care_to_give else what
            found.append(OpenAction(actor, actors.name_of(game, actor), what))
    return found


def pools(game: Game) -> list[OpenAction]:
    found = []
    for actor, action in game.pools.items():
        roll, name = action.roll, actors.name_of(game, performer(game, actor))
        if (roll and not roll.is_finished) or (action.acted and actors.members(game, actor)):
            found.append(OpenAction(actor, name, "dice to roll"))
        elif not (action.answer or action.mob) and hits.has_hit_to_deal(game, actor):
            found.append(OpenAction(actor, name, "a blow to deal"))
    return found


def close_finished_rolls(game: Game) -> Game:
    """Ends every roll that has nothing more to come, and applies any successful first aid."""
    for actor, action in game.actions.items():
        if action.roll and action.roll.has_care_to_give:
            game = d20_effects.finish(d20_blows.land_hits(game, action.roll), actor, action.roll)
        elif action.roll and not action.roll.is_open:
            game = d20_effects.finish(game, actor, action.roll)
    if any(action.last for action in game.actions.values()):
        game = game._replace(
            actions={a: each._replace(last=None) for a, each in game.actions.items()}
        )
    for actor, held in game.pools.items():
        if not (held.answer or held.mob or held.acted or hits.is_open(game, actor)):
            game = pool_effects.end(game, actor)
    return _deselect_missing_actor(game)


def abandon(game: Game, whose: Collection[str]) -> Game:
    """Drops these characters' actions and blows, for a reset that gives back all they paid."""
    mobs = {MOB + game.characters[who].group for who in whose if who in game.characters}
    for who in [who for who in whose if who in game.characters]:
        game = remove_character(game, who)
    for mob in mobs & game.pools.keys():
        game = pool_effects.discard(game, mob)
    actions = {actor: each for actor, each in game.actions.items() if actor not in mobs}
    return _deselect_missing_actor(game._replace(actions=actions))


def remove_character(game: Game, who: str) -> Game:
    """Removes a character from the actions and blows in progress, before they leave.

    Their unfinished roll is refunded. Other characters' rolls stay, without that target.
    """
    acting = game.acting
    game = _pools_without(_actions_without(game, who), who)
    owners = [blow.owner for blow in game.blows if not blow.is_blank]
    if who in owners + [blow.owner for blow in game.pool_blows if not blow.is_blank]:
        game = game.record(BlowDropped("departure"), who)
    game = game._replace(
        blows=tuple(blow for blow in game.blows if blow.owner != who),
        pool_blows=tuple(blow for blow in game.pool_blows if blow.owner != who),
        acting=Acting(*(NOBODY if actor == who else actor for actor in acting)),
    )
    return _deselect_missing_actor(game)


def _actions_without(game: Game, who: str) -> Game:
    actions = {}
    for actor, action in game.actions.items():
        roll = action.roll
        if roll and roll.who == who:
            game = game if roll.is_finished else d20_rolling.take_back(game, roll)
            action = action._replace(next=roll.plan, roll=None)
        elif roll and who in (*roll.plan.targets, *roll.targets, *roll.comrades):
            targets = tuple(each for each in roll.plan.targets if each != who)
            also = tuple(each for each in roll.plan.also if each.target != who)
            plan = roll.plan._replace(targets=targets, also=also)
            aims = tuple(aim for aim in roll.aims if aim.target != who)
            aims = aims if aims and not aims[0].skill else (Aim(), *aims)
            roll = roll._replace(comrades=tuple(each for each in roll.comrades if each != who))
            if roll.is_at_stake:
                game = game.record(
                    RollClosed(d20_reports.attempted(game, roll), "target left"), roll.who
                )
            action = action._replace(roll=roll._replace(plan=plan, aims=aims))
        if actor != who:
            gone = action.last and who in (*action.last.plan.targets, *action.last.targets)
            actions[actor] = action._replace(last=None) if gone else action
    return game._replace(actions=actions)


def _pools_without(game: Game, who: str) -> Game:
    for actor in [key for key in game.pools if performer(game, key) == who]:
        game = pool_effects.discard(game, actor) if actor in game.pools else game
    for actor in list(game.pools):
        action = game.pools.get(actor)
        roll = action and action.roll
        if action and roll and roll.who == who:  # A mob's member, in mid-roll.
            game = pool_effects.with_roll(pool_effects.take_back(game, roll), actor, None)
        elif action and roll and who in roll.plan.targets:
            plan = roll.plan._replace(targets=tuple(t for t in roll.plan.targets if t != who))
            game = pool_effects.with_roll(game, actor, roll._replace(plan=plan))
    return game


def _deselect_missing_actor(game: Game) -> Game:
    """Clears the pool form's selected actor, if that actor is gone."""
    actor = game.acting.pool
    if actor in game.pools or actor in game.characters or actors.is_mob(actor):
        return game
    return game._replace(acting=game.acting._replace(pool=NOBODY))


def actor_if_standing(game: Game, actor: str) -> str:
    """The actor, or `NOBODY` if it is a mob with no member standing."""
    return NOBODY if actors.is_mob(actor) and not actors.members(game, actor) else actor
