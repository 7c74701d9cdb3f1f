"""A pool in the few words that its form and its menu both use."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.core.state import Game
from stormtable.game.systems.pool import hits, reports
from stormtable.game.systems.pool.action import Roll
from stormtable.game.systems.pool.round import declaring, order
from stormtable.game.systems.pool.round.holding import held_by
from stormtable.game.systems.pool.round.state import Intent
from stormtable.rules.pool.sets import Set
from stormtable.rules.pool.weapons import PLAIN_WEAPON, Strike
from stormtable.rules.words import listed
from stormtable.wording.events import rolls

_WIDTHS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")


def spelt_out(dice: Set) -> str:
    """`2x8 (two 8s)`."""
    width = dict(enumerate(_WIDTHS, 2)).get(dice.width, dice.width)
    return f"{dice} ({width} {dice.height}s)"


def resolution(game: Game, attempt: order.Attempt) -> str:
    """What the set that is being resolved does."""
    dice = spelt_out(attempt.set)
    if not attempt.is_attack:
        return f"Succeeds with {dice}"
    if not order.is_fighting(game, attempt.target):
        return f"No target is left for {dice}"
    if attempt.is_too_low:
        return f"Misses with {dice}"
    if attempt.stopped_by:
        return f"A defence of {attempt.stopped_by} stops {attempt.set}"
    guards = held_by(game, attempt.target).guards
    return f"Hits with {dice}" + (f", past a defence of {guards[0]}" if guards else "")


def damage_working(strike: Strike) -> str:
    """How a set's width becomes damage. Armour is mentioned only if it stops something."""
    weapon = strike.weapon or PLAIN_WEAPON
    stopped = strike._replace(armour=0).damage.killing - strike.damage.killing
    text = f"The width is {strike.width}, and the attack does {weapon.in_words}"
    return f"{text}. Armour stops {stopped} killing" if stopped else text


def sets_rolled(roll: Roll) -> str:
    """In place of a verdict, for a roll that only the gamemaster can judge."""
    return f"Rolled {listed(map(spelt_out, hits.counting_sets(roll)))}"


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
    return f"Success: {spelt_out(counting[0])}" if reading.successes else "Failure"


def title(game: Game, roll: Roll) -> str:
    return rolls.title(reports.attempted(game, roll), Reader(game))


def result(game: Game, roll: Roll) -> str:
    return rolls.pool_result(reports.rolled(game, roll), Reader(game))


def declaration(game: Game, intent: Intent) -> str:
    return rolls.declaration(declaring.as_an_event(game, intent), Reader(game))
