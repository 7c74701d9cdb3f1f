"""Moves that hurt: landing blows and interaction results, and buying blows off."""

from typing import NamedTuple

from stormtable.game import ledger
from stormtable.game.character import ONE_ACTION_CONDITIONS
from stormtable.game.limits import MOST_DAMAGE
from stormtable.game.play import Action, PendingBlow
from stormtable.game.state import Game
from stormtable.rules.d20 import buyoff
from stormtable.rules.d20.damage import FATIGUE_SHOCK, Blow, take
from stormtable.rules.errors import Illegal
from stormtable.rules.pool import damage as pool
from stormtable.rules.rulings import Rulings


class Payment(NamedTuple):
    """What is spent on one blow. That `own` is no number is the limit of one per blow."""

    own: bool = False
    cards: int = 0

    @property
    def spent(self) -> int:
        return self.own + self.cards


def _pay(game: Game, who: str, payment: Payment, blow: str, rulings: Rulings) -> Game:
    if payment.own:
        game = ledger.spend(game, who, 1, f"spends a Possibility against {blow}", rulings)
    if payment.cards:
        game = ledger.play_cards(game, who, payment.cards, f"against {blow}", rulings)
    return game


def _hurt(game: Game, who: str, blow: Blow, verb: str = "takes") -> Game:
    if not who:
        return game.say(f"Someone {verb} {blow}")
    character = game.character(who)
    health = take(character.health, blow)
    health = health._replace(
        shock=min(health.shock, MOST_DAMAGE), wounds=min(health.wounds, MOST_DAMAGE)
    )
    character = character._replace(health=health)
    return game.with_character(character).say(f"{verb} {blow}; now {character.state}", who)


def strike(game: Game, pending: PendingBlow) -> Game:
    """An ord takes a blow at once. For anyone else it waits, since they may buy it off."""
    if pending.blow == Blow() or (pending.who and game.character(pending.who).kind == "ord"):
        return _hurt(game, pending.who, pending.blow)
    game = game.with_play(game.play._replace(blows=(*game.play.blows, pending)))
    return game.say(f"{'faces' if pending.who else 'A blow of'} {pending.blow}", pending.who)


def afflict(game: Game, who: str, effect: str, attacker: str = "") -> Game:
    """An interaction result. A setback, a break and a player's call are only logged."""
    for part in effect.split("/"):
        affected = attacker if part == "up" and effect != "up" else who
        if part == "fatigued":
            game = _hurt(game, affected, Blow(FATIGUE_SHOCK), "is fatigued, for")
        elif part not in ONE_ACTION_CONDITIONS:
            game = game.say(f"suffers a {part}", affected)
        elif affected:
            game = game.with_character(game.character(affected).with_condition(part))
            game = game.say(f"is {part} for the next action", affected)
    return game


def land_hits(game: Game, action: Action) -> Game:
    rolled = action.outcome
    for hit in action.hits(rolled) if rolled else ():
        target = hit.aim.target
        if target and hit.effect:
            game = afflict(game, target, hit.effect, action.actor)
        elif target and hit.blow:
            game = strike(
                game, PendingBlow(target, hit.blow, action.base.cant, action.base.rulings)
            )
    return game


def take_blow(
    game: Game, who: str, question: buyoff.BuyOff, payment: Payment, choice: buyoff.Choice
) -> Game:
    """Pays, and takes what is left of the blow. This settles the first blow that waits."""
    if payment.spent and not any(choice):
        raise Illegal("Nothing of this blow would be bought off, so there is nothing to pay for.")
    left = question.left(question.checked(choice if payment.spent else buyoff.Choice()))
    waiting = game.play.blows
    if waiting and (waiting[0].blow != question.blow or waiting[0].who not in ("", who)):
        game = game.say(f"The blow of {waiting[0].blow} is changed by hand.")
    game = game.with_play(game.play._replace(blows=waiting[1:]))
    return _hurt(_pay(game, who, payment, str(question.blow), question.rulings), who, left)


def drop_blow(game: Game) -> Game:
    if not game.play.blows:
        raise Illegal("No blow is waiting.")
    dropped, *rest = game.play.blows
    game = game.with_play(game.play._replace(blows=tuple(rest)))
    return game.say(f"the blow of {dropped.blow} is dropped by hand", dropped.who)


def take_pool_blow(
    game: Game, who: str, blow: pool.Damage, payment: Payment, on_killing: int
) -> Game:
    left = pool.BuyOff(blow, payment.spent, game.table.rulings).left(on_killing)
    if payment.spent and left == blow:
        raise Illegal("Nothing of this blow would be bought off, so there is nothing to pay for.")
    game = _pay(game, who, payment, str(blow), game.table.rulings)
    if not who:
        return game.say(f"Someone takes {left}")
    character = game.character(who)
    taken = pool.Damage(*(min(part, MOST_DAMAGE) for part in character.damage.plus(left)))
    character = character._replace(damage=taken)
    return game.with_character(character).say(f"takes {left}; now {character.state}", who)
