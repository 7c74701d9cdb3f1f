"""Moves of a pool's roll: the Possibility before it, its dice, and its end."""

from collections.abc import Sequence
from typing import NamedTuple

from stormtable.game.core import ledger
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import PossibilityCardPlayed
from stormtable.game.events.rolls import RollClosed
from stormtable.game.systems import actors, spending
from stormtable.game.systems.action import about
from stormtable.game.systems.pool import hits, reports
from stormtable.game.systems.pool.action import Roll
from stormtable.game.systems.pool.effects import apply_roll, discard, end, take_back, with_roll
from stormtable.game.systems.pool.setup import (
    action_of,
    check_present,
    next_roll,
    prepare,
    put,
    root_of,
    select_actor,
)
from stormtable.rules.errors import Illegal
from stormtable.rules.pool import roll as rules
from stormtable.rules.pool.sets import Set


def roll_for_dice(game: Game, actor: str) -> Roll:
    """The roll that the next die goes to.

    Refuses to start a new one if that would lose something.
    """
    check_present(game, actor)
    action = action_of(game, actor)
    roll = action.roll
    if roll and not roll.dice.begun:  # Only paid for, so it goes by the sheet as it is now.
        fresh = prepare(game, roll.who, roll.plan, roll.rulings)
        return fresh._replace(dice=roll.dice, costs=roll.costs, id=roll.id)
    if roll and not roll.is_finished:
        return roll
    if roll or (actors.is_mob(actor) and not action.acted):
        if hits.has_hit_to_deal(game, actor):
            raise Illegal("Before you roll again, deal the blow or end the action.")
        if hits.is_at_stake(game, actor):
            raise Illegal("This roll stands. End the action to roll again.")
    return next_roll(game, actor)


def _begin_or_continue(game: Game, actor: str, supply: Supply) -> tuple[Game, Roll]:
    """The roll for the next die or spend. What is left of the last one is cleared away."""
    roll, action = roll_for_dice(game, actor), action_of(game, actor)
    if roll.id:
        return game, roll
    if actors.is_mob(actor) and (not action.acted or roll.who in action.acted):
        game = end(game, actor)
    elif not actors.is_mob(actor):
        game = put(game, actor, action._replace(dealt=()))
    return game, roll._replace(id=supply.new_id())


def _begin(game: Game, actor: str, roll: Roll) -> tuple[Game, Roll]:
    if roll.dice.begun:
        return game, roll
    game, costs = spending.use_up_conditions(game, roll)
    game = put(
        game, actor, action_of(game, actor)._replace(retargets=True, places=roll.plan.targets)
    )
    return game, roll._replace(costs=costs)


def _with_faces(game: Game, actor: str, roll: Roll, faces: Sequence[int]) -> Game:
    game, roll = _begin(game, actor, roll)
    for face in faces:
        roll = roll._replace(dice=rules.with_face(roll.setup, roll.dice, face))
    return apply_roll(game, actor, roll)


class ThrowPool(NamedTuple):
    """Real dice: the pool's, and then the TORG die. With no size given, they are the whole pool."""

    actor: str
    faces: tuple[int, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        game, roll = _begin_or_continue(game, self.actor, supply)
        is_whole_pool = roll.setup.size is None and not roll.dice.sets_only
        if not self.faces or (is_whole_pool and len(self.faces) == 1):
            raise Illegal("say how many dice there are, or type all their faces at once.", "size")
        if is_whole_pool:
            roll = roll._replace(size=min(len(self.faces), rules.MOST_DICE) + roll.plan.actions - 1)
        return _with_faces(game, self.actor, roll, self.faces)


class ThrowSets(NamedTuple):
    """A real pool as its sets alone, if it has any. The TORG die follows where it matters."""

    actor: str
    sets: tuple[Set, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        game, roll = _begin_or_continue(game, self.actor, supply)
        dice = rules.with_sets(roll.setup, roll.dice, self.sets)
        game, roll = _begin(game, self.actor, roll)
        return apply_roll(game, self.actor, roll._replace(dice=dice))


def _rest_of_the_pool(dice: rules.Dice, count: int, supply: Supply) -> list[int]:
    """Rolls the missing dice. If only the sets were entered, the new faces leave them unchanged."""
    faces: list[int] = []
    for _ in range(count - len(dice.faces)):
        possible = rules.possible_faces(dice._replace(faces=(*dice.faces, *faces)))
        if not possible:
            raise Illegal("so many dice must hold another set. Clear them, and enter it.", "dice")
        faces.append(possible[supply.roll(len(possible)) - 1])
    return faces


class RollPool(NamedTuple):
    """The app rolls every die that is needed, for each of a mob in turn."""

    actor: str

    def apply(self, game: Game, supply: Supply) -> Game:
        while True:
            game, roll = _begin_or_continue(game, self.actor, supply)
            count, dice = roll.setup.dice_count, roll.dice
            if roll.reading.waiting == "torg":
                count = len(dice.faces)
            if count is None:
                raise Illegal("say how many dice to roll.", "size")
            faces = _rest_of_the_pool(dice, count, supply)
            faces += [supply.roll(rules.TORG_SIDES)] if dice.torg is None else []
            game = _with_faces(game, self.actor, roll, faces)
            if not action_of(game, self.actor).acted:
                return game


def _on_d6s(game: Game, actor: str, supply: Supply) -> tuple[Game, Roll]:
    """The roll with its Possibility, which is still to be paid for."""
    if actors.is_mob(actor):
        raise Illegal("A group acts without Possibilities. Choose one of them to spend.")
    held = action_of(game, actor).roll
    dice = rules.with_possibility(held.dice if held else rules.Dice())
    game, roll = _begin_or_continue(game, actor, supply)
    if roll.who and not roll.setup.size:
        raise Illegal("Choose a skill or a stat first, so that there is a pool to spend on.")
    return game, roll._replace(dice=dice)


class SpendOnPool(NamedTuple):
    actor: str

    def apply(self, game: Game, supply: Supply) -> Game:
        game, roll = _on_d6s(game, self.actor, supply)
        game, costs = spending.pay(game, roll, "d6s")
        return with_roll(game, self.actor, roll._replace(costs=costs))


class PlayPoolCard(NamedTuple):
    """A card that acts as the pool's Possibility."""

    actor: str

    def apply(self, game: Game, supply: Supply) -> Game:
        game, roll = _on_d6s(game, self.actor, supply)
        played = ledger.play_cards(
            game, roll.who, 1, PossibilityCardPlayed("d6s"), roll.rulings, about(roll)
        )
        costs = spending.with_card_played(roll.costs, game, played, roll.who)
        dice = roll.dice._replace(by_card=True)
        return with_roll(played, self.actor, roll._replace(dice=dice, costs=costs))


class CounterPool(NamedTuple):
    """Counters the pool's Possibility. One that was not spent yet is charged too."""

    actor: str
    by: str

    def apply(self, game: Game, supply: Supply) -> Game:
        if action_of(game, self.actor).roll is None:
            game = SpendOnPool(self.actor).apply(game, supply)
        roll = _current_roll(game, self.actor)
        dice = rules.with_counter(roll.dice)
        rules.read(roll.setup, dice)
        game, costs = spending.pay_counter(
            game, roll, self.by, "card" if dice.by_card else "Possibility"
        )
        return with_roll(game, self.actor, roll._replace(dice=dice, costs=costs))


def _current_roll(game: Game, actor: str) -> Roll:
    roll = action_of(game, actor).roll
    if roll is None:
        raise Illegal("There is no pool on the table.")
    return roll


class ClearPool(NamedTuple):
    """Clears the dice but keeps what was paid. If there are no dice yet, it refunds the payment."""

    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        roll, action = _current_roll(game, self.actor), action_of(game, self.actor)
        if action.dealt or action.mob:
            raise Illegal("This roll has been played. Undo it, or end the action.")
        game = put(game, self.actor, action._replace(next=roll.plan))
        if not (roll.dice.begun and roll.dice.possibility):
            return with_roll(take_back(game, roll), self.actor, None)
        game, costs = spending.restore_conditions(game, roll)
        cleared = RollClosed(reports.attempted(game, roll), "cleared but paid")
        paid = prepare(game, roll.who, roll.plan, roll.rulings)._replace(
            dice=roll.dice._replace(faces=(), torg=None, sets_only=False), costs=costs, id=roll.id
        )
        return with_roll(game.record(cleared, roll.who, about=about(roll)), self.actor, paid)


class EndPool(NamedTuple):
    """Ends the action with the roll as it is. An unfinished defence or race is withdrawn."""

    actor: str

    def apply(self, game: Game, _: Supply) -> Game:
        action, root = action_of(game, self.actor), root_of(game, self.actor)
        roll = action.roll
        if action.answer:
            if roll and roll.is_finished and roll.plan.contest == "defend":
                raise Illegal("This defence is rolled. It ends with the attack.")
            return select_actor(discard(_log_kept_roll(game, roll), self.actor), root)
        if action.mob or not (roll or action.acted or hits.parts_of(game, self.actor)):
            raise Illegal("There is no pool on the table.")
        if roll and not roll.is_finished:
            raise Illegal("Finish the roll first, or clear it.")
        if not hits.has_hit_to_deal(game, self.actor):
            game = _log_kept_roll(game, roll)
        parts = hits.parts_of(game, self.actor)
        for key in (*parts, *(each for part in parts for each in hits.parts_of(game, part))):
            game = _log_kept_roll(game, game.pools[key].roll)
        return select_actor(end(game, self.actor), root)


def _log_kept_roll(game: Game, roll: Roll | None) -> Game:
    """Logs that a finished roll was kept, if a Possibility was paid for it."""
    if not (roll and roll.is_finished and roll.dice.possibility):
        return game
    return game.record(
        RollClosed(reports.attempted(game, roll), "kept and paid"), roll.who, about=about(roll)
    )
