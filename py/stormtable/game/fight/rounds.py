"""A round's card: its conflict line, and what that does to each side."""

from typing import NamedTuple

from stormtable.game.campaign import clock
from stormtable.game.cards import hands
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.damage import Recovered
from stormtable.game.events.fight import DramaticSet
from stormtable.game.events.story import RoundBegan
from stormtable.game.fight import turns
from stormtable.game.systems import actors, in_progress
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.d20.blows import apply_interaction
from stormtable.game.systems.d20.effects import end_mob_attack
from stormtable.game.systems.d20.rolling import take_back
from stormtable.game.systems.d20.setup import usual_plan, with_working_weapon
from stormtable.game.systems.pool.round import declaring, losses
from stormtable.rules.d20 import conflict
from stormtable.rules.d20.conflict import ConflictLine, Effect
from stormtable.rules.d20.recovery import revived
from stormtable.rules.errors import Illegal


def awaits_first_card(game: Game) -> bool:
    """Until someone acts, a card that is turned is for the first round, and not the second."""
    return turns.fight_of(game).line is None and not any(c.acted for c in game.combatants.values())


def may_flee(game: Game) -> list[Character]:
    """Those who may flee as this round ends."""
    return [
        sheet
        for side in conflict.SIDES
        if turns.conflict_line_of(game).on(side) == "break"
        for sheet in turns.on_side(game, side)
        if sheet.standing and not sheet.is_hero and not game.combatants[sheet.id].has_hit
        if sheet.health.shock or sheet.health.wounds or sheet.health.k
    ]


def _inspire(game: Game, old: Character) -> Game:
    new = old._replace(health=revived(old.health))
    if new != old:
        game = game.with_character(new).record(Recovered("inspiration", new.injuries), old.id)
    return hands.draw(game, old.id, "inspiration") if old.is_hero else game


def _affect(game: Game, sheet: Character, effect: Effect) -> Game:
    """Each gets the effect for themselves, so what one uses up stays with the others."""
    if effect == "inspiration" and not sheet.health.dead:
        return _inspire(game, sheet)
    if effect == "fatigued" and sheet.standing:
        return apply_interaction(game, sheet.id, effect)
    if (effect == "up" or effect == "stymied") and effect not in sheet.conditions:
        return turns.update_combatant(
            game.with_character(sheet.with_condition(effect)), sheet.id, given=effect
        )
    return game


def apply_card_to_newcomer(game: Game, who: str) -> Game:
    """One who comes in mid-round shares the side's Up or Stymied."""
    part, effect = game.combatants[who], turns.effect_on(game, who)
    is_due = turns.is_present(game, who) and not (part.acted or part.given)
    if is_due and effect in ("up", "stymied"):
        return _affect(game, game.characters[who], effect)
    return game


def end_card_effects(game: Game) -> Game:
    """An Up or a Stymied that the card gave, and that was not used, ends with its round."""
    for who, each in game.combatants.items():
        if each.given and not each.acted:
            game = game.with_character(game.characters[who].with_condition(each.given, on=False))
    return game


def _break_off(game: Game) -> Game:
    """A mob's attack ends with its round, as does a defence or a task that was not rolled."""
    for actor, action in game.actions.items():
        if actors.is_mob(actor) and action.roll:
            game = take_back(game, action.roll)
            action = action._replace(next=action.roll.plan, roll=None)
        if actor in game.combatants and (action.next.defence or action.next.purpose):
            action = action._replace(next=usual_plan(game, actor))
        if turns.members_of(game, actor):
            action = action._replace(next=with_working_weapon(game, actor, action.next))
        game = end_mob_attack(game._replace(actions=game.actions | {actor: action}), actor)
    return game


def _close_round(game: Game) -> Game:
    game = end_card_effects(_break_off(in_progress.close_played(game)))
    for who in game.combatants:
        sheet = game.characters[who]
        is_idle = turns.actions_left(game, who) and game.table.system == "d20"
        if is_idle and sheet.standing and sheet.health.knocked_down:
            game = recovery.stand_up(game, who)
    fresh = {who: each.for_a_new_round() for who, each in game.combatants.items()}
    return game._replace(combatants=fresh)


def _turn(game: Game, line: ConflictLine, is_drawn: bool) -> Game:
    is_first, number = awaits_first_card(game), turns.fight_of(game).round
    if game.table.system == "d20":
        shown: ConflictLine | None = line
    elif line == ConflictLine():
        game, shown, is_first = losses.give_up_sets(declaring.give_up_rolls(game)), None, False
    else:
        raise Illegal("A Torglike round has no conflict line.")
    if is_first:
        game = game.record(RoundBegan(number, shown))
    else:
        number += 1
        game = clock.pass_round(_close_round(game), number, RoundBegan(number, shown))
    game = turns.with_fight(game, round=number, line=line, is_drawn=is_drawn, turns=())
    for side in line.order:
        for sheet in turns.on_side(game, side):
            game = _affect(game, sheet, line.on(side))
    return game


class TurnCard(NamedTuple):
    """The next round, with the conflict line of a real card."""

    line: ConflictLine = ConflictLine()

    def apply(self, game: Game, _: Supply) -> Game:
        return _turn(game, self.line, False)


class DrawCard(NamedTuple):
    """The next round, for a table with no deck."""

    def apply(self, game: Game, supply: Supply) -> Game:
        fight = turns.fight_of(game)
        has_task = fight.has_open_task
        return _turn(game, conflict.drawn(fight.dramatic, has_task, supply.roll), True)


class SetDramatic(NamedTuple):
    dramatic: bool

    def apply(self, game: Game, _: Supply) -> Game:
        return turns.with_fight(game, dramatic=self.dramatic).record(DramaticSet(self.dramatic))
