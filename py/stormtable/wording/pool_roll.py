"""A pool in the few words that its form and its menu both use."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.core.state import Game
from stormtable.game.systems.pool import hits, reports
from stormtable.game.systems.pool.action import Roll
from stormtable.game.systems.pool.round import declaring
from stormtable.game.systems.pool.round.state import Intent
from stormtable.wording.events import rolls


def verdict(roll: Roll) -> str:
    setup, reading = roll.setup, roll.reading
    if reading.disconnected:
        return "Disconnected: failure"
    if roll.reconnects:
        return "Reconnected" if reading.successes else "Failure: still disconnected"
    if setup.against and setup.contest == "defend":
        return "The attack is stopped" if reading.successes else "The attack gets through"
    if setup.actions > 1:
        return f"{reading.successes} of {setup.actions} actions succeed"
    counting = hits.counting_sets(roll)
    if setup.against and setup.contest == "attack" and counting:
        return "The attack gets through" if reading.successes else "The attack is stopped"
    return f"Success: {counting[0]}" if reading.successes else "Failure"


def title(game: Game, roll: Roll) -> str:
    return rolls.title(reports.attempted(game, roll), Reader(game))


def result(game: Game, roll: Roll) -> str:
    return rolls.pool_result(reports.rolled(game, roll), Reader(game))


def declaration(game: Game, intent: Intent) -> str:
    return rolls.declaration(declaring.as_an_event(game, intent), Reader(game))
