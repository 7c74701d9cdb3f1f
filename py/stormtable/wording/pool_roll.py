"""A pool in the few words that its form and its menu both use."""

from stormtable.game.systems.pool import hits
from stormtable.game.systems.pool.action import Roll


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
