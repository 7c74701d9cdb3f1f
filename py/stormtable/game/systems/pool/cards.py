"""Dealt cards on a Torglike pool, its hits and its blows."""

from typing import NamedTuple

from stormtable.game.cards import hands, holdings
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.fight import turns
from stormtable.game.systems import blows as queue
from stormtable.game.systems import spending
from stormtable.game.systems.pool import effects, hits, rolling
from stormtable.game.systems.pool.action import Roll
from stormtable.game.systems.pool.round import order, resolving
from stormtable.game.systems.pool.round import rolling as declared_rolling
from stormtable.game.systems.pool.setup import action_of, store
from stormtable.rules.deck import VALUE_CARDS
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.roll import MOST_DICE

DIE_CARDS = (*VALUE_CARDS, "Action", "Supporter")


def _check_cards_count(game: Game, who: str) -> None:
    holdings.check_dealt(game, who)
    if game.table.rulings.of("pool-card") == "none":
        raise Illegal("At this table that card does nothing to a Torglike roll.")


def pool_to_come(game: Game, who: str) -> Roll:
    if who in game.combatants:
        return declared_rolling.roll_of(game, who)
    return rolling.roll_for_dice(game, who)


class AddDie(NamedTuple):
    who: str
    card: str
    roller: str

    def apply(self, game: Game, _: Supply) -> Game:
        who, card, roller = self.who, self.card, self.roller
        _check_cards_count(game, who)
        holdings.check_dealt(game, roller)
        roll = pool_to_come(game, roller)
        skill = game.character(roller).skill(roll.plan.skill)
        if card not in DIE_CARDS or roll.dice.begun or skill is None or roll.plan.size:
            raise Illegal(
                f"{card} is played before the dice, on a roll that uses a character’s sheet."
            )
        if (who == roller) == (card == "Supporter"):
            raise Illegal("Supporter is played on a friend’s roll, and the others on your own.")
        if card in VALUE_CARDS and skill.attribute not in VALUE_CARDS[card]:
            raise Illegal(f"{card} does not help a roll of {skill.attribute}.")
        if (roll.setup.dice_count or 0) >= MOST_DICE:
            raise Illegal(f"A roll has {MOST_DICE} dice at most.")
        extra = holdings.of(game, roller).extra_dice + 1
        game = holdings.update(hands.play(game, who, card), roller, extra_dice=extra)
        if action_of(game, roller).roll and roll.id:  # It was paid for, and so holds its size.
            action = action_of(game, roller)
            game = store(game, roller, action._replace(roll=pool_to_come(game, roller)))
        return game


class WidenHit(NamedTuple):
    """Coup de Grace."""

    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        who = self.who
        _check_cards_count(game, who)
        attempts = order.attempts(game) if game.fight else []
        lands = any(each.who == who and resolving.lands(game, each) for each in attempts)
        if not (lands or hits.has_hit_to_deal(game, who)):
            raise Illegal("Coup de Grace needs a hit that is still to be dealt.")
        extra = holdings.of(game, who).extra_width + 1
        return holdings.update(hands.play(game, who, "Coup de Grace"), who, extra_width=extra)


def _has_failed_in_the_round(game: Game, who: str) -> bool:
    declared = order.declaration_of(game, who)
    held, actions = declared.held, declared.intent.actions
    if held is None or not actions or len(held.targets) < actions:
        return False
    return all(each.is_too_low for each in order.attempts(game) if each.who == who)


class RollAgain(NamedTuple):
    """Second Chance. What was spent on the first roll stays spent."""

    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        who, action = self.who, action_of(game, self.who)
        holdings.check_dealt(game, who)
        roll = action.roll
        if roll and roll.is_finished and not (roll.reading.successes or roll.reading.disconnected):
            game, _costs = spending.restore_conditions(hands.play(game, who, "Second Chance"), roll)
            return effects.with_roll(store(game, who, action._replace(next=roll.plan)), who, None)
        is_disconnected = "disconnected" in game.characters[who].conditions
        if who not in game.combatants or is_disconnected or not _has_failed_in_the_round(game, who):
            raise Illegal("Second Chance is for an action that has failed.")
        declared = order.declaration_of(game, who)._replace(held=None)
        game = hands.play(game, who, "Second Chance")
        return turns.with_fight(
            turns.update_combatant(game, who, declared=declared, acted=0), stage="roll", turns=()
        )


class FoilPoolBlow(NamedTuple):
    """Opponent Fails, against a blow that has been dealt and not yet taken."""

    number: int

    def apply(self, game: Game, _: Supply) -> Game:
        waiting = queue.find(game.pool_blows, self.number)
        holdings.check_dealt(game, waiting.owner)
        game = hands.play(game, waiting.owner, "Opponent Fails")
        game, blows = queue.drop(game, game.pool_blows, self.number, "card")
        return game._replace(pool_blows=blows)


class ActAgain(NamedTuple):
    """Haste. The hero declares and rolls once more in this round."""

    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        holdings.check_dealt(game, self.who)
        combatant = turns.combatant(game, self.who)
        if not combatant.acted or order.is_acting(game, self.who):
            raise Illegal("In Torglike, Haste is played once your action has been resolved.")
        game = hands.play(game, self.who, "Haste")
        return turns.update_combatant(game, self.who, declared=None, acted=0)
