"""A Torglike pool as the events that the log keeps of it."""

from stormtable.game.campaign.open_call import is_judged_in_secret
from stormtable.game.core.state import Game
from stormtable.game.events.parts import Attempted
from stormtable.game.events.rolls import PoolRolled
from stormtable.game.systems import actors
from stormtable.game.systems.pool.action import Roll
from stormtable.rules.pool.roll import their_counting_sets


def attempted(game: Game, roll: Roll) -> Attempted:
    return Attempted((actors.deed(game, roll.plan, roll.targets, roll.reconnects),))


def rolled(game: Game, roll: Roll) -> PoolRolled:
    setup, reading = roll.setup, roll.reading
    high_enough = [each for each in reading.sets or () if each.height >= setup.difficulty]
    is_contested = bool(setup.against) and setup.contest != "none"
    return PoolRolled(
        attempted(game, roll),
        roll.dice,
        reading.sets,
        reading.successes,
        setup.actions,
        0 if is_judged_in_secret(game, roll.who) else setup.difficulty,
        is_below_threat=bool(high_enough) and not any(map(setup.counts, high_enough)),
        against=tuple(their_counting_sets(setup)) if is_contested else None,
        disconnects=bool(reading.disconnected),
        is_by_hand=bool(roll.who and roll.plan.skill and roll.plan.size),
    )
