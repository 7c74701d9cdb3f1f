"""Who is in the fight, who has acted, and whose turn it is.

The turn is worked out from what each combatant has done, instead of being stored as a position in a
list. So nobody is skipped or goes twice when someone joins, falls or leaves.
"""

from collections.abc import Iterable
from typing import Any

from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.fight.state import Combatant, Fight
from stormtable.game.systems.action import MOB
from stormtable.rules.d20.conflict import ConflictLine, Effect, Side, opposite
from stormtable.rules.errors import Illegal


def fight_of(game: Game) -> Fight:
    if game.fight is None:
        raise Illegal("No fight is on.")
    return game.fight


def with_fight(game: Game, **changes: Any) -> Game:
    return game._replace(fight=fight_of(game)._replace(**changes))


def combatant(game: Game, who: str) -> Combatant:
    if who not in game.combatants:
        raise Illegal(f"{game.character(who).name} is not in the fight.")
    return game.combatants[who]


def update_combatant(game: Game, who: str, **changes: Any) -> Game:
    """Changes a combatant. For anyone else it does nothing."""
    if who not in game.combatants:
        return game
    return game._replace(
        combatants=game.combatants | {who: game.combatants[who]._replace(**changes)}
    )


def conflict_line_of(game: Game) -> ConflictLine:
    return (game.fight and game.fight.line) or ConflictLine()


def effect_on(game: Game, who: str) -> Effect:
    return (
        conflict_line_of(game).on(game.combatants[who].side) if who in game.combatants else "none"
    )


def is_present(game: Game, who: str) -> bool:
    return who in game.combatants and game.combatants[who].presence == "present"


def on_side(game: Game, side: Side) -> list[Character]:
    """The characters of a side who are present, whether or not they are standing."""
    return [
        game.characters[who]
        for who, each in game.combatants.items()
        if each.side == side and each.presence == "present"
    ]


def members_of(game: Game, actor: str) -> list[Character]:
    """The combatant, or the members of the mob, who are present and stand."""
    if actor.startswith(MOB):
        sheets = (game.characters[who] for who in game.combatants)
        found = [each for each in sheets if each.group and MOB + each.group == actor]
    else:
        found = [game.characters[actor]] if actor in game.combatants else []
    return [each for each in found if is_present(game, each.id) and each.standing]


def side_of(game: Game, actor: str) -> Side | None:
    return next((game.combatants[each.id].side for each in members_of(game, actor)), None)


def actions_taken(game: Game, who: str) -> int:
    return game.combatants[who].acted if who in game.combatants else 0


def actions_left(game: Game, who: str) -> int:
    each = game.combatants[who]
    usual = 2 if effect_on(game, who) == "flurry" else 1
    return max(0, usual + each.hastened - each.acted)


def count_action(game: Game, who: Iterable[str], step: int = 1) -> Game:
    for each in who:
        game = update_combatant(game, each, acted=max(0, actions_taken(game, each) + step))
    return game


def act_without_dice(game: Game, who: Iterable[str]) -> Game:
    """Uses up an action without a roll. This also ends the conditions that last for one action."""
    for each in (each for each in who if each in game.combatants):
        game = count_action(game.with_character(game.characters[each].refreshed()), [each])
    return game


def is_in_a_mob(sheet: Character) -> bool:
    """Heroes never form a mob, even if they share a group's name."""
    return bool(sheet.group) and not sheet.is_hero


def mob_of(sheet: Character) -> str:
    """The actor for the character's whole mob, or `""` if they are in none."""
    return MOB + sheet.group if is_in_a_mob(sheet) else ""


def opponents(game: Game, actor: str) -> list[Character]:
    """Those of the other side who are present and stand."""
    side = side_of(game, actor)
    return [each for each in on_side(game, opposite(side)) if each.standing] if side else []


def actor_for(game: Game, sheet: Character) -> str:
    """Whom the character acts as: their mob if several of it stand, or else themselves."""
    mob = MOB + sheet.group
    return mob if is_in_a_mob(sheet) and len(members_of(game, mob)) > 1 else sheet.id


def still_to_act(game: Game) -> list[Character]:
    """In the usual order: side by side, every first action before a second, highest DEX first."""
    order = conflict_line_of(game).order

    def place(sheet: Character) -> tuple[int, ...]:
        each = game.combatants[sheet.id]
        return order.index(each.side), each.acted, each.waits, -sheet.attributes.get("DEX", 0)

    waiting = (who for who in game.combatants if is_present(game, who) and actions_left(game, who))
    return sorted((sheet for who in waiting if (sheet := game.characters[who]).standing), key=place)


def has_no_attackers_left(game: Game, mob: str) -> bool:
    """Whether a mob is in mid-attack, but its remaining members have fallen, left or acted."""
    action = game.actions.get(mob)
    if action is None or action.roll or not action.acted:
        return False
    most_actions = max(actions_taken(game, who) for who in action.acted)
    return all(actions_taken(game, each.id) >= most_actions for each in members_of(game, mob))


def whose_turn(game: Game) -> str:
    """The actor, or `""` once the round is played out. A roll that was left open comes first."""
    left_open = (
        actor
        for actor, action in game.actions.items()
        if action.acted or (action.roll and action.roll.is_open)
    )
    for actors in (reversed(fight_of(game).turns), left_open):
        for actor in actors:
            if members_of(game, actor) and not has_no_attackers_left(game, actor):
                return actor
    return next((actor_for(game, sheet) for sheet in still_to_act(game)), "")


def may_act(game: Game, who: str) -> bool:
    """Whether it is the character's turn, or their side's turn and they have an action left."""
    turn = whose_turn(game)
    is_our_side = bool(turn) and side_of(game, turn) == side_of(game, who)
    return turn == who or (is_our_side and actions_left(game, who) > 0)


def keep_turn(game: Game, actor: str) -> Game:
    """The turn stays with an actor who has begun, until their action ends."""
    if game.fight is None or actor in game.fight.turns[-1:] or not members_of(game, actor):
        return game
    return with_fight(game, turns=(actor,))


def release_turn(game: Game, actor: str) -> Game:
    if game.fight is None or actor not in game.fight.turns:
        return game
    return with_fight(game, turns=tuple(each for each in game.fight.turns if each != actor))
