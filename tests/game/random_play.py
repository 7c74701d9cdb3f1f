"""Seeded random play at a table with no page."""

import random
from functools import partial

from stormtable.game.cards.management import UseDealtCards
from stormtable.game.core.moves import with_dice
from stormtable.rules.errors import Refusal
from tests.game.random_card_moves import any_card_move
from tests.game.random_fight_moves import any_move_in_a_fight
from tests.game.random_moves import any_move
from tests.game.random_scene_moves import any_scene_move
from tests.game.support import Fight

MOVES = 350
FIRST_SEED_WITH_SCENES = 16


def _with_cards(choose, game, dice):
    return dice.choice((choose, choose, any_card_move))(game, dice)


def _with_scenes(choose, game, dice):
    return dice.choice((choose, any_scene_move, any_scene_move))(game, dice)


def played(system, seed, wanted=()):
    """Yields the fight, the game before, and the move with its change, for each move made.

    A kind of move that is `wanted` gets more chances to come up.
    """
    fight, dice = Fight(system), random.Random(seed)
    choose = any_move_in_a_fight if seed % 2 else any_move
    if seed % 8 > 5:
        fight.play(UseDealtCards(True))
        choose = partial(_with_cards, choose)
    if seed >= FIRST_SEED_WITH_SCENES:
        choose = partial(_with_scenes, choose)
    for _ in range(MOVES):
        before, entries, move = fight.game, len(fight.journal.log), choose(fight.game, dice)
        others = (choose(fight.game, dice) for _ in range(4 * bool(wanted)))
        move = next((other for other in others if type(other) in wanted), move)
        try:
            command = with_dice(before, fight.command(move), lambda sides: dice.randint(1, sides))
            change = fight.journal.apply(command, 0)
        except Refusal:
            assert (fight.game, len(fight.journal.log)) == (before, entries)
        else:
            yield fight, before, move, change
