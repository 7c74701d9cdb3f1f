"""Takes the characters who have left the table out of the plans and declarations of others."""

from stormtable.game.core.state import Game
from stormtable.game.fight.state import Combatant
from stormtable.game.systems.action import MOB
from stormtable.game.systems.d20 import action as d20
from stormtable.game.systems.pool import action as pool
from stormtable.game.systems.pool.round.state import NO_TARGET


def _remaining(game: Game, ids: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(who for who in ids if not who or who in game.characters or who.startswith(MOB))


def _without_departed_targets(game: Game, combatant: Combatant) -> Combatant:
    """Blanks the departed targets of a declared attack.

    The attack keeps its set, which can be redirected to someone else.
    """
    if combatant.declared is None:
        return combatant

    def blanked(targets: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(who if who in game.characters else NO_TARGET for who in targets)

    old, intent, held = combatant.declared, combatant.declared.intent, combatant.declared.held
    targets = blanked(intent.targets) if old.is_made else _remaining(game, intent.targets)
    new = old._replace(
        intent=intent._replace(targets=targets),
        held=held and held._replace(targets=blanked(held.targets)),
    )
    if new == old:
        return combatant
    return combatant._replace(declared=new._replace(has_lost_a_target=old.is_made))


def _places(game: Game, places: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(who if who in game.characters else "" for who in places)


def _pool_action(game: Game, action: pool.Action) -> pool.Action:
    plan = action.next._replace(targets=_remaining(game, action.next.targets))
    changed = action._replace(next=plan, places=_places(game, action.places))
    return action if changed == action else changed


def _d20_action(game: Game, action: d20.Action) -> d20.Action:
    also = tuple(each for each in action.next.also if _remaining(game, (each.target,)))
    plan = action.next._replace(targets=_remaining(game, action.next.targets), also=also)
    changed = action._replace(next=plan, places=_places(game, action.places))
    return action if changed == action else changed


def without_the_departed(game: Game) -> Game:
    fight, call = game.fight, game.call
    answers = {w: each for w, each in call.answers.items() if w in game.characters} if call else {}
    return game._replace(
        call=call._replace(answers=answers) if call and answers else None,
        unasked={who: each for who, each in game.unasked.items() if who in game.characters},
        fight=fight and fight._replace(turns=_remaining(game, fight.turns)),
        combatants={
            who: _without_departed_targets(game, combatant)
            for who, combatant in game.combatants.items()
        },
        pools={actor: _pool_action(game, each) for actor, each in game.pools.items()},
        actions={actor: _d20_action(game, each) for actor, each in game.actions.items()},
    )
