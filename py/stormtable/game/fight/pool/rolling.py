"""The dice of a declaration. They are an ordinary pool's, whose sets are then held for later."""

from typing import Literal, NamedTuple

from stormtable.game.fight import turns
from stormtable.game.fight.pool import order
from stormtable.game.fight.pool.declaring import plan_for
from stormtable.game.fight.pool.holding import with_held
from stormtable.game.fight.pool.state import Held, Intent
from stormtable.game.pool import effects, hits, rolling
from stormtable.game.pool.action import Plan, Roll
from stormtable.game.pool.setup import action_of, least_height, store
from stormtable.game.state import Game
from stormtable.game.supply import Supply
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.sets import Set


def _ready(game: Game, who: str) -> Game:
    """The combatant's pool is the declared one, and the turn is theirs."""
    order.check_pool_fight(game)
    turns.combatant(game, who)
    if not order.must_roll(game, who):
        raise Illegal(f"{game.name_of(who)} has nothing declared to roll for.")
    game = turns.with_fight(game, stage="roll", turns=(who,))
    plan, roll = plan_for(order.declaration_of(game, who).intent), action_of(game, who).roll
    plan = plan._replace(targets=tuple(each for each in plan.targets if each in game.characters))
    plan = plan._replace(difficulty=least_height(game.characters[who], plan.tool))
    if roll and not roll.is_finished:  # A Possibility that was spent on the Roll form counts.
        return game if roll.dice.begun else effects.with_roll(game, who, roll._replace(plan=plan))
    game = effects.end(game, who) if roll else game
    return store(game, who, action_of(game, who)._replace(next=plan))


def roll_of(game: Game, who: str) -> Roll:
    """The roll that the combatant's next die goes to."""
    return rolling.roll_for_dice(_ready(game, who), who)


def _shared_out(intent: Intent, sets: tuple[Set, ...]) -> Held:
    """The widest go to the actions, and the others to a defence."""
    kept = intent.actions if intent.defends else len(sets)
    return Held(sets[:kept], intent.targets, sets[kept:])


def _done(game: Game, who: str, held: Held) -> Game:
    """The declared weapon stays in hand for the next round."""
    intent = order.declaration_of(game, who).intent
    game = store(game, who, action_of(game, who)._replace(next=Plan(intent.skill, intent.tool)))
    return turns.release(with_held(game, who, held), who)


def _hold_sets(game: Game, who: str) -> Game:
    """A finished roll leaves the Roll form, so that it cannot be dealt there as well."""
    action, intent = action_of(game, who), order.declaration_of(game, who).intent
    roll = action.roll
    if roll is None or not roll.is_finished:
        return game
    sets = () if roll.reconnects else hits.counting_sets(roll)
    game = effects.end(store(game, who, action._replace(dealt=roll.targets)), who)
    return _done(game, who, _shared_out(intent, sets))


class PayForD6s(NamedTuple):
    who: str
    means: Literal["possibility", "card"] = "possibility"

    def apply(self, game: Game, supply: Supply) -> Game:
        paying = rolling.PlayPoolCard if self.means == "card" else rolling.SpendOnPool
        return paying(self.who).apply(_ready(game, self.who), supply)


class EnterSets(NamedTuple):
    who: str
    sets: tuple[Set, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        game = rolling.ThrowSets(*self).apply(_ready(game, self.who), supply)
        return _hold_sets(game, self.who)


class EnterFaces(NamedTuple):
    """The whole pool, or the TORG die after its sets."""

    who: str
    faces: tuple[int, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        game = rolling.ThrowPool(*self).apply(_ready(game, self.who), supply)
        return _hold_sets(game, self.who)


class RollDeclared(NamedTuple):
    """The app rolls for each of them."""

    who: tuple[str, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        for who in self.who:
            game = _hold_sets(rolling.RollPool(who).apply(_ready(game, who), supply), who)
        return game


class GiveUpRoll(NamedTuple):
    """The declared action is not taken. What was paid for it is given back."""

    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        game = effects.end(_ready(game, self.who), self.who)
        game = turns.mark(game, self.who, acted=1)
        return _done(game, self.who, Held()).say("does not roll", self.who)
