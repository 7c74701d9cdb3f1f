"""Whether to spend on a d20 blow at all, and which cards can be spent. Juno has Toughness 9."""

import pytest

from stormtable.game.campaign import world
from stormtable.game.characters import sheet
from stormtable.game.systems.d20 import buyoff
from stormtable.game.systems.d20.action import BuyOffPlan
from stormtable.game.systems.d20.rolling import PlayCard, ThrowD20
from stormtable.rules.d20.damage import Blow
from tests.game.support import JUNO, Fight


def facing(fight, blow, cards=0):
    game = fight.play(buyoff.PlanBuyOff(0, JUNO, BuyOffPlan(blow, cards=cards))).game
    return buyoff.blow_to_take(game, game.blows[0])


@pytest.mark.parametrize(
    ("had_shock", "blow", "spends"),
    [
        (0, Blow(2), False),
        (0, Blow(8, 0, "K", True), False),
        (7, Blow(2), True),
        (0, Blow(1, 1), True),
        (0, Blow(1, 0, "KO"), True),
        (9, Blow(2), False),  # She is unconscious either way.
        (0, Blow(1, 7), False),  # She is dead either way.
    ],
)
def test_spending_is_advised_only_for_a_wound_or_to_stay_conscious(had_shock, blow, spends):
    case = facing(Fight().play(sheet.SetCount(JUNO, "shock", had_shock)), blow)
    assert any(case.advised) == spends


def test_a_tracked_hand_plays_only_the_cards_that_it_holds():
    fight = Fight().play(world.TrackHands(True), ThrowD20(JUNO, (5,)))
    fight.refuses(PlayCard(JUNO), "no Hero or Drama card")
    fight.play(sheet.SetCount(JUNO, "possibility", 1))
    assert facing(fight, Blow(30, 3), cards=3).payment.cards == 1
    fight.play(PlayCard(JUNO), ThrowD20(JUNO, (5,))).refuses(PlayCard(JUNO), "no Hero or Drama")
