"""Reading the call for a roll that is open. Every menu asks this, so it imports no moves."""

from stormtable.game.campaign.call_state import Call
from stormtable.game.core.state import Game
from stormtable.rules.errors import Illegal


def call_of(game: Game) -> Call:
    if game.call is None:
        raise Illegal("No roll has been called for.")
    return game.call


def is_answering(game: Game, who: str) -> bool:
    """Whether the hero's action belongs to a call just now."""
    call = game.call
    return bool(call and not call.is_secret and who in call.answers and call.answers[who].is_open)


def outside_the_fight(game: Game) -> Game:
    """The game without its fight. A called roll is made in this, so that it uses up no turn."""
    return game._replace(fight=None, combatants={}) if game.fight else game


def is_judged_in_secret(game: Game, who: str) -> bool:
    """Whether the hero is answering a call with a hidden DN. Their roll does not know that DN."""
    return is_answering(game, who) and not call_of(game).is_dn_shown
