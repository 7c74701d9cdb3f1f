"""Landing d20 blows and interaction results. A blow that may be bought off waits in the queue."""

from typing import NamedTuple

from stormtable.game.characters.character import ONE_ACTION_CONDITIONS
from stormtable.game.core.limits import MOST_DAMAGE
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.damage import BlowFaced, BlowTaken, InteractionSuffered
from stormtable.game.systems import blows as queue
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.d20.action import BuyOffPlan, Roll, RulesInForce, WaitingBlow
from stormtable.rules.d20.damage import FATIGUE_SHOCK, Blow, take
from stormtable.rules.d20.recovery import after_blow
from stormtable.rules.d20.results import DAMAGE_TABLES, ResultTable, blow_for, interaction_for
from stormtable.rules.errors import Illegal


def hurt(game: Game, who: str, blow: Blow, is_fatigue: bool = False, about: str = "") -> Game:
    if not who:
        return game.record(BlowTaken(blow, None, None, is_fatigue=is_fatigue), about=about)
    character = game.character(who)
    health = take(character.health, blow)
    health = health._replace(
        shock=min(health.shock, MOST_DAMAGE), wounds=min(health.wounds, MOST_DAMAGE)
    )
    mending = after_blow(character.health, health, blow, character.mending)
    character = character._replace(health=health, mending=mending)
    taken = BlowTaken(blow, None, character.injuries, game.characters[who].standing, is_fatigue)
    return game.with_character(character).record(taken, who, about=about)


def _strike(game: Game, who: str, blow: Blow, in_force: RulesInForce) -> Game:
    """An ord takes a blow at once. For anyone else it waits, since they may buy it off."""
    if blow == Blow() or (who and game.character(who).kind == "ord"):
        return hurt(game, who, blow)
    new = WaitingBlow(queue.free_number(game.blows), who, BuyOffPlan(blow), in_force)
    held = (each for each in (*game.blows, new) if not each.is_blank)
    # Numbers that were only typed into the calculator go behind the blows of the fight.
    ordered = sorted(held, key=lambda each: not each.is_owed)
    return game._replace(blows=tuple(ordered)).record(BlowFaced(blow), who)


def apply_interaction(game: Game, who: str, effect: str, attacker: str = "") -> Game:
    """Applies an interaction result. A setback, a break and a player's call are only logged."""
    for part in effect.split("/"):
        affected = attacker if part == "up" and effect != "up" else who
        if part == "fatigued":
            game = hurt(game, affected, Blow(FATIGUE_SHOCK), is_fatigue=True)
        elif part not in ONE_ACTION_CONDITIONS:
            game = game.record(InteractionSuffered(part), affected)
        elif affected:
            game = game.with_character(game.character(affected).with_condition(part))
            game = game.record(InteractionSuffered(part), affected)
    return game


def land_hits(game: Game, roll: Roll) -> Game:
    for hit in roll.hits:
        target = hit.aim.target
        if hit.aim.care:
            care = recovery.give_aid if hit.aim.care == "first aid" else recovery.heal_a_wound
            game = care(game, target)
        elif target and hit.effect:
            game = apply_interaction(game, target, hit.effect, roll.who)
        elif target and hit.blow:
            game = _strike(game, target, hit.blow, RulesInForce(roll.base.cant, roll.rulings))
    return game


class ApplyResult(NamedTuple):
    """A line of the result tables, for a hit that was worked out by hand."""

    who: str
    table: ResultTable
    points: int

    def apply(self, game: Game, _: Supply) -> Game:
        rulings = game.table.rulings
        if self.who and game.character(self.who).system != "d20":
            raise Illegal("The result charts are for Action Cant characters.")
        if self.points < 0:
            raise Illegal("Below 0 points nothing happens.")
        if self.table not in DAMAGE_TABLES:
            who = game.character(self.who).id
            return apply_interaction(game, who, interaction_for(self.table, self.points, rulings))
        if self.table == "ord" and not self.who:
            raise Illegal("An ord has no Possibilities, and takes all of it.")
        number, blow = queue.free_number(game.blows), blow_for(self.table, self.points, rulings)
        game = _strike(game, self.who, blow, RulesInForce(game.cant, rulings))
        in_front = sorted(game.blows, key=lambda each: each.number != number)
        return game._replace(blows=tuple(in_front))
