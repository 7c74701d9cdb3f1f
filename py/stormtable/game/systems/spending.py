"""What a roll takes from the sheets, and how all of it is given back if the roll is cleared."""

from typing import Literal

from stormtable.game.cards import holdings
from stormtable.game.characters.character import ONE_ACTION_CONDITIONS, Hand
from stormtable.game.core import ledger
from stormtable.game.core.state import Game
from stormtable.game.events.cards import CardsTakenBack
from stormtable.game.events.characters import Countered, PossibilitySpent
from stormtable.game.fight import turns
from stormtable.game.systems.action import AnyRoll, Costs, PlayedCard, about
from stormtable.rules.errors import Illegal, Refusal


def use_up_conditions(game: Game, roll: AnyRoll) -> tuple[Game, Costs]:
    """With its first die, a roll takes an action, and ends the conditions that last through one."""
    if not roll.who:
        return game, roll.costs
    old = game.character(roll.who)
    used = tuple(each for each in old.conditions if each in ONE_ACTION_CONDITIONS)
    if used or roll.reconnects:
        tried = old.tried_reconnecting or roll.reconnects
        game = game.with_character(old.refreshed()._replace(tried_reconnecting=tried))
    return turns.count_action(game, [roll.who]), roll.costs._replace(conditions=used)


def restore_conditions(game: Game, roll: AnyRoll) -> tuple[Game, Costs]:
    """The actor's conditions and connection, as they were before the first die."""
    costs = roll.costs
    if roll.who:
        sheet = game.character(roll.who)
        for condition in costs.conditions:
            sheet = sheet.with_condition(condition)
        if costs.connection != "kept":
            sheet = sheet.with_condition("disconnected", costs.connection == "regained")
        if roll.reconnects:
            sheet = sheet._replace(tried_reconnecting=False)
        game = turns.count_action(game.with_character(sheet), [roll.who], -1)
    return game, costs._replace(conditions=(), connection="kept")


def dice_do_not_fit(error: Refusal) -> Illegal:
    """The refusal of a new plan under which the dice on the table could not have been rolled."""
    return Illegal(f"The dice do not fit that ({error.cause[:-1]}). Clear them first.")


def pay(game: Game, roll: AnyRoll, on: Literal["die", "d6s"]) -> tuple[Game, Costs]:
    game = ledger.spend(game, roll.who, 1, PossibilitySpent(on), roll.rulings, about(roll))
    return game, roll.costs.paid_by(roll.who)


def pay_counter(
    game: Game, roll: AnyRoll, by: str, what: Literal["Possibility", "card"] = "Possibility"
) -> tuple[Game, Costs]:
    if by and by == roll.who:
        raise Illegal(f"Nobody counters their own {what}.")
    if by and not game.character(by).standing:
        raise Illegal(f"{game.name_of(by)} is out of the fight.")
    game = ledger.spend(
        game, by, 1, Countered(game.mention(roll.who), what), roll.rulings, about(roll)
    )
    return game, roll.costs.paid_by(by)


def with_card_played(costs: Costs, before: Game, after: Game, who: str) -> Costs:
    """Notes the card that has just been played on a roll, so that it can be given back."""
    if after.table.deals_cards and who:
        played = PlayedCard(who, after.deck.discards[-1])
        return costs._replace(dealt_cards=(*costs.dealt_cards, played))
    old, new = (game.characters[who].hand if who else Hand() for game in (before, after))
    if new.ordinary < old.ordinary:
        return costs._replace(holders=(*costs.holders, who))
    return costs._replace(cards=costs.cards + old.possibility - new.possibility)


def refund(game: Game, roll: AnyRoll) -> Game:
    for who in roll.costs.payers:
        game = ledger.refund(game, who, about(roll))
    for who, card in roll.costs.dealt_cards:
        if card in game.deck.discards and who in game.deck.holdings:  # Unless it was drawn since.
            game = holdings.give(game, card, who, "pool" if who in game.combatants else "hand")
            game = game.record(CardsTakenBack(1), who, about=about(roll))
    if cards := roll.costs.cards:
        sheet = game.character(roll.who)
        hand = sheet.hand._replace(possibility=sheet.hand.possibility + cards)
        game = game.with_character(sheet._replace(hand=hand))
        game = game.record(CardsTakenBack(cards), roll.who, about=about(roll))
    for who in (who for who in roll.costs.holders if who in game.characters):
        sheet = game.characters[who]
        hand = sheet.hand._replace(ordinary=sheet.hand.ordinary + 1)
        game = game.with_character(sheet._replace(hand=hand))
        game = game.record(CardsTakenBack(1), who, about=about(roll))
    return game


def count_glory(game: Game, step: int) -> Game:
    if game.fight:
        game = turns.with_fight(game, glories=max(0, game.fight.glories + step))
    glories = max(0, game.table.glories + step)
    return game._replace(table=game.table._replace(glories=glories))
