"""The queue of blows, and what a buy-off costs, in both systems."""

import pytest

from stormtable import menus
from stormtable.game.campaign.world import SetRuling
from stormtable.game.characters.sheet import SetCount, SetMark
from stormtable.game.core.commands import Undo
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.events.characters import SpentOnBlow
from stormtable.game.events.damage import BlowDropped, BlowFaced
from stormtable.game.systems.blows import NEW
from stormtable.game.systems.d20.action import BuyOffPlan
from stormtable.game.systems.d20.blows import ApplyResult
from stormtable.game.systems.d20.buyoff import DropBlow, FaceBlow, PlanBuyOff, TakeBlow
from stormtable.game.systems.pool import action as pool
from stormtable.game.systems.pool import buyoff as pool_buyoff
from stormtable.rules.d20.buyoff import Allocation
from stormtable.rules.d20.damage import Blow, Health
from stormtable.rules.pool.damage import Damage
from tests.game.support import IBIS, JUNO, SCARAB, THUG_1, Fight, Torglike, enabled_moves


def typed(who, blow, **more):
    return PlanBuyOff(NEW, who, BuyOffPlan(blow, **more))


def ways(fight):
    """To take the blow that is in front, the advised one first."""
    front = (*fight.game.blows, *fight.game.pool_blows)[0]
    menu = menus.blow_menu(fight.game, front.owner, front.number, GAMEMASTER_VIEW)
    return enabled_moves(menu, "steps", "buy-off")


def queue(fight):
    return [(each.owner, str(each.plan.blow)) for each in fight.game.blows]


def test_a_blow_that_is_typed_in_leaves_the_others_waiting():
    fight = Fight().play(ApplyResult(SCARAB, "stormer", 3), typed(JUNO, Blow(2)))
    assert queue(fight) == [(JUNO, "2 shock"), (SCARAB, "K, 1 shock")]
    assert queue(fight.play(TakeBlow(2))) == [(SCARAB, "K, 1 shock")]
    assert queue(fight.play(Undo(), FaceBlow(1))) == [(SCARAB, "K, 1 shock"), (JUNO, "2 shock")]
    assert queue(fight.play(DropBlow(1))) == [(JUNO, "2 shock")]
    assert fight.events()[-1] == BlowDropped("by hand")


def test_one_that_was_never_filled_in_does_not_stay():
    fight = Fight().play(PlanBuyOff(NEW, JUNO), PlanBuyOff(NEW, IBIS))
    assert queue(fight) == [(IBIS, "no damage")]


def test_undo_restores_a_typed_blow_with_what_was_to_be_spent():
    fight = Fight().play(typed(JUNO, Blow(7, 1), cards=1))
    before = fight.game
    assert fight.play(ways(fight)[0], Undo()).game == before


def test_changing_a_dealt_blow_is_logged():
    fight = Fight().play(
        ApplyResult(SCARAB, "stormer", 3), PlanBuyOff(1, JUNO, BuyOffPlan(Blow(2)))
    )
    assert fight.events(who=JUNO)[-1] == BlowFaced(Blow(2), instead_of=Blow(1, 0, "K"))


@pytest.mark.parametrize(
    ("blow", "own", "points", "cards"),
    [
        (Blow(3), True, 9, 0),
        (Blow(3), False, 10, 1),
        (Blow(9, 1), True, 9, 1),
        (Blow(9, 0, "O"), True, 9, 0),  # An O with no K held needs no packet.
        (Blow(9, 3, "KO"), True, 9, 2),
    ],
)
def test_no_more_is_spent_than_the_advice_needs(blow, own, points, cards):
    """Each point buys three packets here, and three cards are at hand."""
    fight = Fight().play(typed(JUNO, blow, own=own, cards=3))
    fight.play(next(way for way in ways(fight) if any(way.choice)))
    played = [each.cards for each in fight.events(SpentOnBlow)]
    assert (fight.points(JUNO), sum(played), fight[JUNO].health) == ([points], cards, Health())


@pytest.mark.parametrize(
    ("who", "first", "cause"),
    [
        (JUNO, [SetCount(JUNO, "wounds", 4)], "already dead"),
        (JUNO, [SetMark(JUNO, "disconnected", True)], "disconnected"),
        (THUG_1, [], "ords have no"),
    ],
)
def test_who_cannot_buy_off_is_offered_only_the_whole_blow(who, first, cause):
    fight = Fight().play(*first, typed(who, Blow(3, 1), cards=2))
    assert ways(fight) == [TakeBlow(1)]
    fight.refuses(TakeBlow(1, Allocation(wounds=1)), cause)


def test_nothing_is_advised_where_nothing_saves_a_life():
    advised, *others = ways(Fight().play(typed(JUNO, Blow(wounds=7))))
    assert (advised.choice, [each.choice.wounds for each in others]) == (Allocation(), [3])


@pytest.mark.parametrize(
    ("ruling", "blow", "cards"),
    [("either", Damage(4), 0), ("either", Damage(5, 1), 2), ("both", Damage(5, 1), 1)],
)
def test_a_torglike_blow_takes_no_more_than_it_needs(ruling, blow, cards):
    typing = pool_buyoff.PlanPoolBuyOff(NEW, Torglike.JUNO, pool.BuyOffPlan(blow, cards=3))
    fight = Fight("pool").play(SetRuling("pool-buyoff", ruling), typing)
    fight.play(ways(fight)[0])
    played = [each.cards for each in fight.events(SpentOnBlow)]
    assert (fight.points(JUNO), sum(played), fight[JUNO].damage) == ([9], cards, Damage())


def test_a_torglike_ord_is_offered_only_the_whole_blow():
    typing = pool_buyoff.PlanPoolBuyOff(NEW, Torglike.THUG_1, pool.BuyOffPlan(Damage(4), cards=1))
    fight = Fight("pool").play(typing)
    assert ways(fight) == [pool_buyoff.TakePoolBlow(1, None)]
    fight.refuses(pool_buyoff.TakePoolBlow(1, 0), "ords have no")


def test_an_interaction_worked_out_by_hand_falls_on_its_target():
    assert Fight().play(ApplyResult(SCARAB, "taunt", 5))[SCARAB].conditions == ("unskilled",)


def test_a_torglike_blow_that_is_dropped_is_logged_and_does_no_harm():
    juno, blow = Torglike.JUNO, pool.BuyOffPlan(Damage(3, 0))
    fight = Fight("pool").play(pool_buyoff.PlanPoolBuyOff(NEW, juno, blow))
    fight.play(pool_buyoff.DropPoolBlow(1))
    assert (fight.game.pool_blows, fight[juno].damage) == ((), (0, 0))
    assert fight.events()[-1] == BlowDropped("by hand")
