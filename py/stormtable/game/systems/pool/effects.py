"""What a pool's roll does as it stands, to the sheet and to its answers, and how it ends."""

from stormtable.game.characters import reality
from stormtable.game.core.state import Game
from stormtable.game.events.rolls import Correction, HitNotDealt, RollClosed
from stormtable.game.systems import actors, spending
from stormtable.game.systems.action import about
from stormtable.game.systems.pool import hits, reports, threats
from stormtable.game.systems.pool.action import Action, Opposition, Plan, Roll
from stormtable.game.systems.pool.setup import (
    action_of,
    performer,
    plan_after,
    plan_of,
    prepare,
    put,
    store,
)


def apply_roll(game: Game, actor: str, roll: Roll, corrected: Correction = "") -> Game:
    """Logs where the roll stands, and lets it take effect."""
    action = action_of(game, actor)
    passes_on = actors.is_mob(actor) and roll.is_finished
    if passes_on:
        action = action._replace(next=roll.plan)
        own = actors.target_for_turn(roll.plan.targets, len(action.acted))
        roll = roll._replace(plan=roll.plan._replace(targets=own))
    roll = threats.aimed(game, roll)
    reading = roll.reading
    game = game.record(
        reports.rolled(game, roll)._replace(corrected=corrected), roll.who, about=about(roll)
    )
    disconnects, succeeds = bool(reading.disconnected), bool(reading.successes)
    game, costs = reality.connection_after(game, roll, disconnects, succeeds)
    roll = roll._replace(costs=costs)
    return _next_in_mob(game, actor, action, roll) if passes_on else with_roll(game, actor, roll)


def _next_in_mob(game: Game, mob: str, action: Action, roll: Roll) -> Game:
    """The member's roll stays on the table, to be defended against and dealt."""
    before = store(game, hits.member_key(roll.who), Action(roll=roll, mob=mob))
    game, acted = actors.skip_members_who_cannot_act(
        before, mob, (*action.acted, roll.who), lambda who: prepare(before, who, action.next)
    )
    plan = action.next if acted else plan_after(game, mob, roll._replace(plan=action.next))
    return put(game, mob, action._replace(next=plan, roll=None, acted=acted))


def with_roll(game: Game, actor: str, roll: Roll | None) -> Game:
    """Stores the roll, and judges any defence or race against it again."""
    roll = roll and threats.aimed(game, roll)
    game = put(game, actor, action_of(game, actor)._replace(roll=roll))
    for key in hits.parts_of(game, actor):
        part = game.pools[key]
        if part.answer is None:
            continue
        if roll and part.answer.who not in ("", *roll.targets) and roll.targets:
            game = discard(game, key)
            continue
        plan = plan_against(game, part.answer, plan_of(game, key))
        rejudged = part.roll and part.roll._replace(plan=plan)
        game = store(game, key, part._replace(next=plan, roll=rejudged))
    return game


def plan_against(game: Game, answer: Opposition, plan: Plan) -> Plan:
    """The plan, with the other side's sets as they count against whoever answers."""
    theirs = action_of(game, answer.to).roll
    if theirs is None:
        return plan._replace(against=())
    aimed = [hit for hit in hits.hits_of(game, answer.to) if hit.target == answer.who]
    if plan.contest == "defend" and aimed:
        hit = aimed[0]
        sets, actions = hit.sets, hit.actions
        plan = plan._replace(threats=(hit.threat.height,))
    else:
        sets, actions = (hits.counting_sets(theirs) if (plan.contest == "race") else ()), 1
    faces = tuple(each.height for each in sets for _ in range(each.width))
    least = theirs.plan.difficulty
    return plan._replace(against=faces, their_actions=actions, their_difficulty=least)


def take_back(game: Game, roll: Roll) -> Game:
    """Cancels the roll, and gives back all that it paid and used up."""
    game, _ = spending.restore_conditions(game, roll)
    cleared = RollClosed(reports.attempted(game, roll), "cleared")
    return spending.refund(game.record(cleared, roll.who, about=about(roll)), roll)


def _close(game: Game, actor: str) -> Game:
    """Discards the roll's answers and a mob's members' rolls, and refunds an unfinished roll."""
    for key in hits.parts_of(game, actor):
        game = discard(game, key)
    roll = action_of(game, actor).roll
    return take_back(game, roll) if roll and not roll.is_finished else game


def discard(game: Game, key: str) -> Game:
    game = _close(game, key)
    return game._replace(pools={other: each for other, each in game.pools.items() if other != key})


def end(game: Game, actor: str) -> Game:
    """Ends the action, ready for the next. A hit that was not dealt is given up, and logged."""
    waiting = [hit for hit in hits.hits_of(game, actor) if hit.target and hit.landing]
    if missed := tuple(dict.fromkeys(game.mention(hit.target) for hit in waiting)):
        game = game.record(HitNotDealt(actors.mention(game, performer(game, actor)), missed))
    action = action_of(game, actor)
    plan = plan_after(game, actor, action.roll) if action.roll else action.next
    fresh = action._replace(next=plan, roll=None, dealt=(), acted=())
    return store(_close(game, actor), actor, fresh)
