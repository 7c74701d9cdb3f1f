"""What the dealer does after each move, so that no other rule has to know about the deck.

It deals to new heroes, takes back the cards of those who have gone, hands out the cards that the
move has earned, and follows fights, acts and adventures as they begin and end.
"""

from stormtable.game.cards import hands, holdings
from stormtable.game.cards.state import Deck, Holding, Layout, Spot, Trade
from stormtable.game.core.entry import Entry
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events import damage, fight, rolls, story
from stormtable.game.events.cards import CardDiscarded
from stormtable.game.fight import rounds, turns
from stormtable.game.systems.system import system_of
from stormtable.rules.deck import name_of


def after_a_move(before: Game, game: Game, supply: Supply) -> Game:
    if not game.table.deals_cards:
        return game
    for entry in game.news:
        game = _after_event(game, entry)
    game = _after_actions(before, _update_who_has_a_hand(game))
    if game.fight:
        if game.deck.before_the_fight is None:
            game = _draw_owed_cards(game, supply)
            layout = Layout(game.deck.holdings, game.deck.discards)
            game = holdings.with_deck(game, before_the_fight=layout)
        if rounds.awaits_first_card(game):
            game = rounds.turn_dealt_card(game, supply)
    game = _draw_owed_cards(game, supply)
    trades = tuple(each for each in game.deck.trades if _can_still_be_made(game, each))
    return holdings.with_deck(game, trades=trades) if trades != game.deck.trades else game


def _for_everyone(game: Game, **changes: object) -> Game:
    for who in game.deck.holdings:
        game = holdings.update(game, who, **changes)
    return game


def _after_event(game: Game, entry: Entry) -> Game:
    match entry.event:
        case story.AdventureBegan():
            return _gather_for_a_new_deal(game)
        case story.ActBegan():
            for hero in (each for each in game.party if each.id in game.deck.holdings):
                game = hands.refill(game, hero.id, swaps=hands.ANY_NUMBER)
            return _for_everyone(game, critical_moment="unused")
        case fight.FightBegan():
            if not _has_just_refilled(game):
                game = _close_offers(_discard_extra_cards(game))
            return holdings.with_deck(game, before_the_fight=None)
        case story.RoundBegan() if not _has_just_refilled(game):
            return _end_critical_moments(_close_offers(_discard_extra_cards(game)))
        case fight.FightEnded():
            game = _for_everyone(_end_critical_moments(game), may_pool=False, extra_dice=0)
            return holdings.with_deck(
                game, before_the_fight=None, keeps_round_card=False, last_to_act=""
            )
        case fight.FightReset() if layout := game.deck.before_the_fight:
            return _restore_layout(game, layout)
        case damage.BlowTaken() | damage.BlowDropped() if _is_critical_for_a_blow(game, entry.who):
            return holdings.update(game, entry.who, critical_moment="used")
        case rolls.PoolRolled(sets=sets) if sets is not None and entry.who in game.deck.holdings:
            return holdings.update(game, entry.who, extra_dice=0)
        case rolls.SetHit(attacker=attacker) if attacker and attacker.id in game.deck.holdings:
            return holdings.update(game, attacker.id, extra_width=0)
    return game


def _has_just_refilled(game: Game) -> bool:
    """When one fight leads straight to another, players discard and swap in its first round."""
    return any(isinstance(entry.event, fight.FightEnded) for entry in game.news)


def _is_critical_for_a_blow(game: Game, who: str) -> bool:
    is_critical = holdings.of(game, who).critical_moment == "now" and who in game.combatants
    return is_critical and not system_of(game).is_acting(game, who)


def _close_offers(game: Game) -> Game:
    """Ends the chances to swap cards, to give them away, and to widen a hit."""
    return _for_everyone(game, swaps=0, swappable=(), gifts=0, extra_width=0)


def _end_critical_moments(game: Game) -> Game:
    for who, holding in game.deck.holdings.items():
        if holding.critical_moment == "now":
            game = holdings.update(game, who, critical_moment="used")
    return game


def _discard_extra_cards(game: Game) -> Game:
    """A player who was told to discard and has not chosen loses the newest cards."""
    for who, holding in game.deck.holdings.items():
        limit = hands.limit_for(game, game.characters[who]) if who in game.characters else 0
        if holding.swaps:
            for card in holding.hand[limit:]:
                game = holdings.discard(game, card).record(CardDiscarded(name_of(card)), who)
    return game


def _gather_for_a_new_deal(game: Game) -> Game:
    kept = {
        who: Holding(table=each.permanent, accepted=each.permanent, permanent=each.permanent)
        for who, each in game.deck.holdings.items()
        if each.permanent
    }
    game = game._replace(deck=Deck(game.deck.counts, kept))
    for hero in (each for each in game.party if each.id in kept):
        game = hands.refill(game, hero.id)
    return game


def _restore_layout(game: Game, layout: Layout) -> Game:
    deck = Deck(game.deck.counts, layout.holdings, layout.discards, before_the_fight=layout)
    return game._replace(deck=deck)


def _update_who_has_a_hand(game: Game) -> Game:
    """Deals a hand to each new hero, and discards the cards of those who have gone.

    A benched hero keeps their cards, and so does a dead one until the fight is over.
    """
    for who, holding in game.deck.holdings.items():
        sheet = game.characters.get(who)
        is_gone = sheet is None or not sheet.is_hero
        if is_gone or (sheet and sheet.health.dead and who not in game.combatants):
            game = holdings.discard(game, *holding.cards)
            others = {other: each for other, each in game.deck.holdings.items() if other != who}
            game = holdings.with_deck(game, holdings=others)
    for hero in game.party:
        if hero.id not in game.deck.holdings and not hero.health.dead:
            game = hands.refill(holdings.update(game, hero.id), hero.id)
    return game


def _after_actions(before: Game, game: Game) -> Game:
    """Each action lets one card into the pool. A critical moment ends with its action."""
    system = system_of(game)
    for who in (each for each in game.deck.holdings if each in game.combatants):
        was, now = turns.actions_taken(before, who), turns.actions_taken(game, who)
        is_same_round = before.fight and game.fight and before.fight.round == game.fight.round
        if now > was:
            game = holdings.with_deck(holdings.update(game, who, may_pool=True), last_to_act=who)
        elif now < was and is_same_round:
            game = holdings.update(game, who, may_pool=False)
        if holdings.of(game, who).critical_moment == "now" and who in before.combatants:
            has_acted = system.is_acting(before, who) or now > was
            if has_acted and now >= was and not system.is_acting(game, who):
                game = holdings.update(game, who, critical_moment="used")
    return game


def _draw_owed_cards(game: Game, supply: Supply) -> Game:
    """Draws the cards that heroes are owed."""
    if not (due := game.deck.to_draw):
        return game
    for who in (each for each in due if each in game.deck.holdings):
        game, card = holdings.pick(game, supply)
        game = holdings.give(game, card, who) if card else game
    return holdings.with_deck(game, to_draw=())


def _can_still_be_made(game: Game, trade: Trade) -> bool:
    spot: Spot = "pool" if holdings.is_in_rounds(game, trade.giver) else "hand"
    has_answer = not trade.answer or trade.answer in holdings.of(game, trade.partner).at(spot)
    is_there = trade.partner in game.deck.holdings
    return is_there and has_answer and trade.card in holdings.of(game, trade.giver).at(spot)
