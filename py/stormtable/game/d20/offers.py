"""What may be done with a d20 action or a waiting blow."""

from stormtable.game import actors, armoury, spending
from stormtable.game.blows import NEW
from stormtable.game.commands import GameMove
from stormtable.game.d20 import buyoff, rolling
from stormtable.game.d20.action import Roll
from stormtable.game.d20.planning import ResumeRoll
from stormtable.game.d20.setup import action_of
from stormtable.game.fight import turns
from stormtable.game.offers import Offer, offer
from stormtable.game.state import Game
from stormtable.rules.d20.buyoff import Choice
from stormtable.rules.d20.damage import Blow
from stormtable.rules.errors import Refusal


def for_action(game: Game, actor: str, counterer: str | None = None) -> list[Offer]:
    """First comes Roll, which stands for real dice too. None takes the likely counterer."""
    action, offers = action_of(game, actor), [_dice(game, actor)]
    roll = action.roll
    if roll is None:
        moves: list[GameMove] = [ResumeRoll(actor)] if action.last else []
        moves += [rolling.EndAction(actor)] if action.acted else []
        return offers + [offer(game, move) for move in moves]
    dice, reading = roll.dice, roll.reading
    may_buy = roll.is_finished and not (reading.disconnected or actors.is_mob(actor))
    may_counter = roll.has_possibility_to_counter
    if roll.has_hit_to_deal:
        offers.append(Offer(rolling.Deal(actor)))
    if may_buy and dice.possibility is None and not dice.cards:
        offers.append(offer(game, rolling.SpendOnDie(actor)))
        may_counter = not offers[-1].barred
    if may_buy:
        offers.append(offer(game, rolling.PlayCard(actor)))
    if (may_counter and dice.first) or roll.has_card_to_counter:
        by = _likely_counterer(game, roll) if counterer is None else counterer
        offers.append(offer(game, rolling.CounterDie(actor, by)))
    if roll.is_finished and roll.is_at_stake:
        offers.append(Offer(rolling.EndAction(actor)))
    return [*offers, Offer(rolling.ClearDice(actor))]


def lacks_damage(roll: Roll) -> bool:
    """An attack with a weapon that is not on the sheet, until it is known to have missed."""
    is_aimed = roll.is_attack and roll.targets and armoury.is_attack(roll.plan.skill)
    return bool(is_aimed and roll.damage_value is None and (roll.hits or not roll.is_finished))


def _likely_counterer(game: Game, roll: Roll) -> str:
    """In a fight it goes by sides, since an ally need not be a hero."""
    side = turns.side_of(game, roll.who)
    if side is None:
        return spending.likely_counterer(game, roll, roll.targets)
    able = [each.id for each in spending.counterers(game, roll)]
    rivals = (who for who in (*roll.targets, *able) if turns.side_of(game, who) != side)
    return next((who for who in rivals if who in able), "")


def _dice(game: Game, actor: str) -> Offer:
    try:
        rolling.roll_for_dice(game, actor)
    except Refusal as refusal:
        return Offer(rolling.RollD20(actor), refusal.sentence)
    return Offer(rolling.RollD20(actor))


def for_blow(case: buyoff.Case, number: int = NEW) -> list[buyoff.TakeBlow]:
    """The ways to take it: the advised one first, and one that spends nothing among them."""
    if case.plan.blow == Blow():
        return []
    choices = dict.fromkeys((case.advised, Choice(), *case.choices()))
    return [buyoff.TakeBlow(number, choice) for choice in choices]
