"""A round's card: its conflict line, and what that does to each side."""

from typing import NamedTuple

from stormtable.game.campaign import clock
from stormtable.game.cards import hands, holdings
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import RoundCardReplaced
from stormtable.game.events.damage import Recovered
from stormtable.game.events.fight import DramaticSet
from stormtable.game.events.story import RoundBegan
from stormtable.game.fight import turns
from stormtable.game.systems import actors, in_progress
from stormtable.game.systems.d20.blows import apply_interaction
from stormtable.game.systems.d20.effects import end_mob_attack
from stormtable.game.systems.d20.rolling import take_back
from stormtable.game.systems.d20.setup import usual_plan, with_working_weapon
from stormtable.game.systems.system import system_of
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.d20 import conflict
from stormtable.rules.d20.conflict import ConflictLine, Effect
from stormtable.rules.d20.recovery import revived
from stormtable.rules.deck import conflict_line
from stormtable.rules.errors import Illegal


def awaits_first_card(game: Game) -> bool:
    """Whether the next card is for round 1, because there is none yet and nobody has acted."""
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


def _apply_effect(game: Game, sheet: Character, effect: Effect) -> Game:
    """Applies a round card's effect to one character. Each uses up their own copy of it."""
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
    combatant, effect = game.combatants[who], turns.effect_on(game, who)
    is_due = turns.is_present(game, who) and not (combatant.acted or combatant.given)
    if is_due and effect in ("up", "stymied"):
        return _apply_effect(game, game.characters[who], effect)
    return game


def end_card_effects(game: Game) -> Game:
    """An Up or a Stymied that the card gave, and that was not used, ends with its round."""
    for who, each in game.combatants.items():
        if each.given and not each.acted:
            game = game.with_character(game.characters[who].with_condition(each.given, on=False))
    return game


def _cancel_unfinished_plans(game: Game) -> Game:
    """As a round ends, cancels a mob's unfinished attack, and any unrolled defence or task."""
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
    game = end_card_effects(_cancel_unfinished_plans(in_progress.close_finished_rolls(game)))
    game = system_of(game).close_round(game)
    fresh = {who: each.for_a_new_round() for who, each in game.combatants.items()}
    return game._replace(combatants=fresh)


def _as_logged(game: Game, line: ConflictLine) -> ConflictLine | None:
    """The conflict line for the log.

    It shows steps and problems only if a task is running, and is None in a system without
    initiative.
    """
    if not TRAITS[game.table.system].has_initiative:
        return None
    return line if turns.fight_of(game).has_open_task else line._replace(steps="", problem="none")


def _with_line(game: Game, line: ConflictLine, is_drawn: bool) -> Game:
    game = turns.with_fight(game, line=line, is_drawn=is_drawn)
    for side in line.order:
        for sheet in turns.on_side(game, side):
            game = _apply_effect(game, sheet, line.on(side))
    return game


def _begin_round(game: Game, line: ConflictLine, is_drawn: bool, is_first: bool) -> Game:
    number = turns.fight_of(game).round + (0 if is_first else 1)
    event = RoundBegan(number, _as_logged(game, line))
    game = game.record(event) if is_first else clock.pass_round(_close_round(game), number, event)
    return _with_line(turns.with_fight(game, round=number, turns=()), line, is_drawn)


def _pick_a_line(game: Game, supply: Supply) -> tuple[Game, ConflictLine]:
    """Draws and discards the round's card. The practice fight opens with a simple one."""
    fight = turns.fight_of(game)
    game, card = holdings.pick(game, supply)
    if fight.teaches and fight.line is None:
        lines = {each: conflict_line(each, fight.dramatic) for each in holdings.draw_pile(game)}
        plain = [each for each, line in lines.items() if _is_simple(line)]
        card = plain[supply.pick(len(plain))] if plain else card
    if not card:  # The heroes hold every card.
        return game, ConflictLine()
    line = conflict_line(card, fight.dramatic)
    return holdings.discard(game, card), system_of(game).line_in_force(line)


def _is_simple(line: ConflictLine) -> bool:
    has_no_effect = line.heroes == line.foes == "none"
    return has_no_effect and line.first == "heroes" and "attack" in line.approved


def turn_dealt_card(game: Game, supply: Supply) -> Game:
    kept, is_first = turns.fight_of(game).line, awaits_first_card(game)
    if game.deck.keeps_round_card and kept:
        return _begin_round(holdings.with_deck(game, keeps_round_card=False), kept, True, is_first)
    return _begin_round(*_pick_a_line(game, supply), True, is_first)


def replace_dealt_card(game: Game, supply: Supply) -> Game:
    """The round goes on. What the old card has already done stays done."""
    game, line = _pick_a_line(end_card_effects(game), supply)
    for who in game.combatants:
        game = turns.update_combatant(game, who, given=None)
    return _with_line(game.record(RoundCardReplaced(_as_logged(game, line))), line, True)


class TurnCard(NamedTuple):
    """The next round, with the conflict line of a real card. In Torglike it needs no line."""

    line: ConflictLine = ConflictLine()

    def apply(self, game: Game, _: Supply) -> Game:
        has_initiative = TRAITS[game.table.system].has_initiative
        if not has_initiative and self.line != ConflictLine():
            raise Illegal("A Torglike round has no conflict line.")
        return _begin_round(game, self.line, False, has_initiative and awaits_first_card(game))


class DrawCard(NamedTuple):
    """The next round, with the deck's next card. With real cards, the page makes a line up."""

    def apply(self, game: Game, supply: Supply) -> Game:
        fight = turns.fight_of(game)
        if game.table.deals_cards:
            return turn_dealt_card(game, supply)
        if not TRAITS[game.table.system].has_initiative:
            return TurnCard().apply(game, supply)
        line = conflict.random_line(fight.dramatic, fight.has_open_task, supply.roll)
        return _begin_round(game, line, True, awaits_first_card(game))


class SetDramatic(NamedTuple):
    dramatic: bool

    def apply(self, game: Game, _: Supply) -> Game:
        return turns.with_fight(game, dramatic=self.dramatic).record(DramaticSet(self.dramatic))
