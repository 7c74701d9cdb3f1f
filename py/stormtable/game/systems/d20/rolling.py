"""Moves of a d20 roll: its dice, what is spent on it, and its end."""

from typing import NamedTuple

from stormtable.game.core import ledger
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import PossibilityCardPlayed
from stormtable.game.events.fight import MobHeldBack
from stormtable.game.events.parts import Mention
from stormtable.game.events.rolls import DamageBoosted, HitNotDealt, RollClosed
from stormtable.game.fight import turns
from stormtable.game.systems import actors, spending
from stormtable.game.systems.action import about
from stormtable.game.systems.d20 import after_roll, blows, reports
from stormtable.game.systems.d20.action import Roll
from stormtable.game.systems.d20.effects import (
    apply_roll,
    end_mob_attack,
    finish,
    take_back_effects,
    with_roll,
)
from stormtable.game.systems.d20.setup import action_of, next_roll, put
from stormtable.rules.d20 import dice as d20
from stormtable.rules.errors import Illegal


def _current_roll(game: Game, actor: str) -> Roll:
    roll = action_of(game, actor).roll
    if roll is None:
        raise Illegal("There is no roll on the table.")
    return roll


def roll_for_dice(game: Game, actor: str) -> Roll:
    """The roll that the next die goes to.

    Refuses to start a new one if that would lose something.
    """
    actors.check_present(game, actor, "d20")
    roll = action_of(game, actor).roll
    if roll and not roll.is_finished:
        return roll
    if roll and roll.has_hit_to_deal:
        if roll.has_care_to_give:
            raise Illegal("Before you roll again, apply the result or choose not to.")
        raise Illegal("Before you roll again, deal the blow or end without damage.")
    if roll and roll.is_paid:
        raise Illegal("This roll was paid for. End the action to roll again.")
    if roll and roll.counts_when_ended:
        raise Illegal("This roll counts once the action is ended.")
    return next_roll(game, actor)


def _begin_or_continue(game: Game, actor: str, supply: Supply) -> tuple[Game, Roll]:
    """The roll that the next die goes to. If it is a new one, this also uses up the action."""
    roll = roll_for_dice(game, actor)
    if roll.dice.first:
        return game, roll
    action = action_of(game, actor)
    if action.roll:
        game = after_roll.apply_to_fight(game, action.roll)
        roll = next_roll(game, actor)
    game, costs = spending.use_up_conditions(turns.keep_turn(game, actor), roll)
    game = turns.count_action(game, roll.comrades)
    if roll.who in action.acted:
        game, action = end_mob_attack(game, actor), action._replace(acted=(), tally=())
    game = put(game, actor, action._replace(last=None, retargets=True, places=roll.plan.targets))
    if game.fight and game.fight.last_miss and not action.acted:
        game = turns.with_fight(game, last_miss="")
    return game, roll._replace(costs=costs, id=supply.new_id())


class ThrowD20(NamedTuple):
    """Real dice, in the order in which the action asks for them."""

    actor: str
    faces: tuple[int, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        faces = list(self.faces)
        while faces:
            game, roll = _begin_or_continue(game, self.actor, supply)
            while faces and not (actors.is_mob(self.actor) and roll.is_finished):
                dice = d20.with_face(roll.base.dice_rules, roll.dice, faces.pop(0))
                roll = roll._replace(dice=dice)
            game = apply_roll(game, self.actor, roll)
            if faces and not action_of(game, self.actor).acted:
                raise Illegal("a face too many: everyone has rolled.", "dice")
        return game


class RollD20(NamedTuple):
    """The app rolls every die that is needed, for each of a mob in turn."""

    actor: str

    def apply(self, game: Game, supply: Supply) -> Game:
        while True:
            game, roll = _begin_or_continue(game, self.actor, supply)
            while not roll.is_finished:
                face = supply.roll(d20.SIDES)
                roll = roll._replace(dice=d20.with_face(roll.base.dice_rules, roll.dice, face))
            game = apply_roll(game, self.actor, roll)
            if not action_of(game, self.actor).acted:
                return game


def _after_buying_a_die(game: Game, actor: str, roll: Roll) -> Game:
    return apply_roll(game, actor, roll) if roll.reading.swallowed else with_roll(game, actor, roll)


class SpendOnDie(NamedTuple):
    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        roll = _current_roll(game, self.actor)
        dice = d20.with_possibility(roll.base.dice_rules, roll.dice)
        game, costs = spending.pay(game, roll, "die")
        return _after_buying_a_die(game, self.actor, roll._replace(dice=dice, costs=costs))


class PlayCard(NamedTuple):
    """A card that acts as a Possibility."""

    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        roll = _current_roll(game, self.actor)
        dice = d20.with_card(roll.base.dice_rules, roll.dice)
        played = ledger.play_cards(
            game, roll.who, 1, PossibilityCardPlayed("die"), roll.rulings, about(roll)
        )
        costs = spending.with_card_played(roll.costs, game, played, roll.who)
        return _after_buying_a_die(played, self.actor, roll._replace(dice=dice, costs=costs))


class CounterDie(NamedTuple):
    """Counters the card just played, or else the Possibility, which is charged if unspent."""

    actor: str
    by: str

    def apply(self, game: Game, supply: Supply) -> Game:
        roll = _current_roll(game, self.actor)
        if roll.has_card_to_counter:
            game, costs = spending.pay_counter(game, roll, self.by, "card")
            dice = roll.dice._replace(cards=roll.dice.cards[:-1])
            return with_roll(game, self.actor, roll._replace(dice=dice, costs=costs))
        if roll.dice.possibility is None:
            game = SpendOnDie(self.actor).apply(game, supply)
        roll = _current_roll(game, self.actor)
        dice = d20.with_counter(roll.base.dice_rules, roll.dice)
        game, costs = spending.pay_counter(game, roll, self.by)
        # The roll may have been corrected while it waited for the die that is now countered.
        return apply_roll(game, self.actor, roll._replace(dice=dice, costs=costs))


class Boost(NamedTuple):
    """A card's bonus, or any other modifier, after the dice."""

    actor: str
    amount: int
    to_damage: bool = False

    def apply(self, game: Game, _: Supply) -> Game:
        roll, amount = _current_roll(game, self.actor), self.amount
        if self.to_damage:
            roll = roll._replace(damage_boost=roll.damage_boost + amount)
            game = game.record(DamageBoosted(amount), roll.who, about=about(roll))
            return with_roll(game, self.actor, roll)
        roll = roll._replace(boost=roll.boost + amount)
        return apply_roll(game, self.actor, roll, boost=amount)


class Deal(NamedTuple):
    """Lands the roll's hits on their targets, which ends the action."""

    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        roll = _current_roll(game, self.actor)
        if not roll.has_hit_to_deal:
            raise Illegal("This roll has no hit to deal.")
        return _end(blows.land_hits(game, roll), self.actor, roll)


def _end(game: Game, actor: str, roll: Roll) -> Game:
    game = finish(game, actor, roll)
    return put(game, actor, action_of(game, actor))


def take_back(game: Game, roll: Roll) -> Game:
    game, roll = take_back_effects(game, roll)
    cleared = RollClosed(reports.attempted(game, roll), "cleared")
    game = turns.count_action(game, roll.comrades, -1)
    if roll.has_glory:
        game = spending.count_glory(game, -1)
    return spending.refund(game.record(cleared, roll.who, about=about(roll)), roll)


class ClearDice(NamedTuple):
    """Cancels the roll, and gives back all that it paid and used up."""

    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        roll, action = _current_roll(game, self.actor), action_of(game, self.actor)
        return put(take_back(game, roll), self.actor, action._replace(next=roll.plan, roll=None))


class EndAction(NamedTuple):
    """Ends the action with the roll as it is. A hit that was not dealt is given up, and logged."""

    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        action = action_of(game, self.actor)
        if action.acted and not action.roll:
            game = game.record(MobHeldBack(actors.mention(game, self.actor)))
            resting = [
                each.id for each in actors.members_still_to_act(game, self.actor, action.acted)
            ]
            game = turns.release_turn(turns.act_without_dice(game, resting), self.actor)
            game = end_mob_attack(game, self.actor)
            return put(game, self.actor, action_of(game, self.actor))
        roll = _current_roll(game, self.actor)
        if not roll.is_finished:
            raise Illegal("Finish the roll first, or clear it.")
        return end_as_it_stands(game, self.actor, roll)


def end_as_it_stands(game: Game, actor: str, roll: Roll) -> Game:
    if missed := tuple(game.mention(hit.aim.target) for hit in roll.hits if hit.can_be_dealt):
        game = game.record(HitNotDealt(Mention(), missed), roll.who, about=about(roll))
    elif roll.is_at_stake:
        kept = RollClosed(
            reports.attempted(game, roll), "kept and paid" if roll.is_paid else "kept"
        )
        game = game.record(kept, roll.who, about=about(roll))
    return _end(game, actor, roll)
