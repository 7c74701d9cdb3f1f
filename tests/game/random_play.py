"""Seeded random play at a table with no page."""

import random
from functools import partial
from itertools import chain, islice

from stormtable.game.campaign.beginning import StartCampaign
from stormtable.game.campaign.examples import SetUpFightToTry
from stormtable.game.cards.management import UseDealtCards
from stormtable.game.core.commands import Undo
from stormtable.game.core.moves import with_dice
from stormtable.rules.errors import Refusal
from tests.game.random_card_moves import any_card_move, any_timely_card_move
from tests.game.random_fight_moves import any_move_in_a_fight
from tests.game.random_moves import any_move
from tests.game.random_scene_moves import any_scene_move
from tests.game.random_sheet_moves import any_specialisation_move
from tests.game.support import Fight

MOVES = 350
SEEDS_WITH_SCENES = (16, 17, 18)
SEEDS_OF_A_NEW_CAMPAIGN = (19, 21, 23)
SEED_WITH_SPECIALISATIONS = 20


def _mixed(choosers, game, dice):
    return dice.choice(choosers)(game, dice)


def played(system, seed, wanted=()):
    """Yields the fight, the game before, and the move with its change, for each move made.

    A kind of move that is `wanted` gets more chances to come up.
    """
    fight, dice, opening = Fight(system), random.Random(seed), iter(())
    choose = any_move_in_a_fight if seed % 2 else any_move
    if seed % 8 > 5:
        fight.play(UseDealtCards(True))
        choose = partial(_mixed, (choose, choose, any_card_move))
    if seed in SEEDS_WITH_SCENES:
        choose = partial(_mixed, (choose, any_scene_move, any_scene_move))
    if seed in SEEDS_OF_A_NEW_CAMPAIGN:  # Undo takes the example party away again.
        opening = iter((Undo(), StartCampaign("Storm", system, "Core Earth"), SetUpFightToTry()))
        choose = partial(_mixed, (choose, choose, any_timely_card_move))
    if seed == SEED_WITH_SPECIALISATIONS:
        choose = partial(_mixed, (choose, choose, any_specialisation_move))
    for _ in range(MOVES):
        before, entries, usual = fight.game, len(fight.journal.log), choose(fight.game, dice)
        others = (choose(before, dice) for _ in range(4 if wanted else 0))
        preferred = (other for other in others if type(other) in wanted)
        for move in chain(islice(opening, 1), preferred, [usual]):
            try:
                command = with_dice(before, fight.command(move), partial(dice.randint, 1))
                change = fight.journal.apply(command, 0)
            except Refusal:
                assert (fight.game, len(fight.journal.log)) == (before, entries)
            else:
                yield fight, before, move, change
                break
