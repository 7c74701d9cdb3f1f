"""The dice of a declaration. They are an ordinary pool's, whose sets are then held for later."""

from typing import Literal, NamedTuple

from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.rolls import RollGivenUp
from stormtable.game.fight import turns
from stormtable.game.systems.pool import effects, rolling
from stormtable.game.systems.pool.action import Plan, Roll
from stormtable.game.systems.pool.round import order, task_steps
from stormtable.game.systems.pool.round.declaring import plan_for
from stormtable.game.systems.pool.round.holding import with_held
from stormtable.game.systems.pool.round.state import HeldSets
from stormtable.game.systems.pool.setup import action_of, least_height, store
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.sets import Set
from stormtable.rules.pool.threat import assign_sets


def _ready(game: Game, who: str) -> Game:
    """Sets up the combatant's pool from their declaration, and gives them the turn."""
    order.check_pool_fight(game)
    turns.combatant(game, who)
    if not order.must_roll(game, who):
        raise Illegal(f"{game.name_of(who)} has nothing declared to roll for.")
    game = turns.with_fight(game, stage="roll", turns=(who,))
    intent, roll = order.declaration_of(game, who).intent, action_of(game, who).roll
    for_the_tool = least_height(game.characters[who], intent.tool)
    difficulty = max(for_the_tool, task_steps.least_height(game, who, intent))
    plan = plan_for(intent)._replace(difficulty=difficulty)
    if roll and not roll.is_finished:  # A Possibility that was spent on the Roll form counts.
        return game if roll.dice.begun else effects.with_roll(game, who, roll._replace(plan=plan))
    game = effects.end(game, who) if roll else game
    return store(game, who, action_of(game, who)._replace(next=plan))


def roll_of(game: Game, who: str) -> Roll:
    """The roll that the combatant's next die goes to."""
    return rolling.roll_for_dice(_ready(game, who), who)


def _assign_sets(game: Game, who: str, sets: tuple[Set, ...]) -> HeldSets:
    """Gives the widest sets that can hit to the actions. The others defend, or are spares."""
    intent = order.declaration_of(game, who).intent
    assigned = assign_sets(sets, [order.threat_to(game, who, each) for each in intent.targets])
    pairs = list(zip(assigned, intent.targets, strict=True))
    target_of = {each: target for each, target in pairs if each}
    hitting = tuple(each for each in sets if each in target_of)
    others = tuple(each for each in sets if each not in target_of)
    targets = (*(target_of[each] for each in hitting), *(t for each, t in pairs if not each))
    return (
        HeldSets(hitting, targets, others)
        if intent.defends
        else HeldSets(hitting + others, targets)
    )


def _store_sets(game: Game, who: str, held: HeldSets) -> Game:
    """Stores the rolled sets, passes the turn on, and keeps the weapon for the next round."""
    intent = order.declaration_of(game, who).intent
    game = store(game, who, action_of(game, who)._replace(next=Plan(intent.skill, intent.tool)))
    return turns.release_turn(with_held(game, who, held), who)


def _hold_sets(game: Game, who: str) -> Game:
    """Moves a finished roll's sets into the round, so that the Roll form cannot also deal them."""
    action = action_of(game, who)
    roll = action.roll
    if roll is None or not roll.is_finished:
        return game
    # A set below the Threat is held too: the target, or their cover, may change before it lands.
    rolled = () if roll.reconnects or roll.reading.disconnected else roll.reading.sets or ()
    sets = tuple(each for each in rolled if each.height >= roll.plan.difficulty)
    game = effects.end(store(game, who, action._replace(dealt=roll.targets)), who)
    return _store_sets(game, who, _assign_sets(game, who, sets))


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
        game = rolling.ThrowSets(self.who, self.sets).apply(_ready(game, self.who), supply)
        return _hold_sets(game, self.who)


class EnterFaces(NamedTuple):
    """The whole pool, or the TORG die after its sets."""

    who: str
    faces: tuple[int, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        game = rolling.ThrowPool(self.who, self.faces).apply(_ready(game, self.who), supply)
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
        game = turns.update_combatant(game, self.who, acted=1)
        return _store_sets(game, self.who, HeldSets()).record(RollGivenUp(), self.who)
