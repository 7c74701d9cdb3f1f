"""Moves with the dealt cards, for the tests that play at random."""

from stormtable import menus
from stormtable.game.cards.management import MoveCard, SetCardCount, UseDealtCards, Whereabouts
from stormtable.game.core.trial import game_after, is_legal
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.systems.pool.cards import ActAgain, FoilPoolBlow, RollAgain, WidenHit
from stormtable.menus.cards import hand_menu
from stormtable.rules.deck import CARDS
from tests.game.support import enabled_moves

_TIMELY_CARDS = {"Haste": ActAgain, "Coup de Grace": WidenHit, "Second Chance": RollAgain}


def any_timely_card_move(game, dice):
    """Plays a Torglike card whose moment is brief, or else fetches it for one who could."""
    heroes = [*game.deck.holdings] if game.table.system == "pool" else []
    chances = [(b.owner, "Opponent Fails", FoilPoolBlow(b.number)) for b in game.pool_blows]
    for card, kind in _TIMELY_CARDS.items():
        chances += [(who, card, kind(who)) for who in heroes]
    for who, card, play in dice.sample(chances, min(len(chances), 6)):
        fetch = MoveCard(card, Whereabouts("deck"), Whereabouts("pool", who))
        if is_legal(game, play):
            return play
        if is_legal(game, fetch) and is_legal(game_after(game, fetch), play):
            return fetch
    return any_card_move(game, dice)


def any_card_move(game, dice):
    luck, name = dice.random(), dice.choice([*CARDS])
    if not game.deck.holdings or luck < 0.01:
        return UseDealtCards(not game.table.deals_cards)
    who = dice.choice([*game.deck.holdings])
    if luck < 0.04:
        return SetCardCount(name, dice.randint(0, 6))
    offered = []
    if luck > 0.6:
        offered = enabled_moves(menus.menu(game, who, GAMEMASTER_VIEW), "cards")
    if luck > 0.3:
        offered = offered or enabled_moves(hand_menu(game, who, GAMEMASTER_VIEW))
    if offered:  # Each kind is as likely as any other, though there are many offers to trade.
        kind = dice.choice(sorted({type(move).__name__ for move in offered}))
        return dice.choice([move for move in offered if type(move).__name__ == kind])
    spot = "pool" if who in game.combatants else "hand"
    return MoveCard(name, Whereabouts("deck"), Whereabouts(spot, who))
