"""Seeded random play at a table with no page."""

import random

from stormtable.game.core.commands import with_dice
from stormtable.rules.errors import Refusal
from tests.game.random_fight_moves import any_move_in_a_fight
from tests.game.random_moves import any_move
from tests.game.support import Fight

MOVES = 350


def played(system, seed, wanted=()):
    """Yields the fight, the game before, and the move with its change, for each move made.

    A kind of move that is `wanted` gets more chances to come up.
    """
    fight, dice = Fight(system), random.Random(seed)
    choose = any_move_in_a_fight if seed % 2 else any_move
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
