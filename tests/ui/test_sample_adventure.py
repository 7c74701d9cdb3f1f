"""The sample adventure from its first scene to the award, with both fights played to their end."""

import pytest

from stormtable.game.campaign import scenes
from stormtable.game.cards import holdings, play
from stormtable.game.cards.management import MoveCard, Whereabouts
from stormtable.game.core.commands import Undo
from stormtable.game.fight import tasks
from stormtable.game.fight.rounds import TurnCard
from stormtable.rules.d20.conflict import ConflictLine
from stormtable.rules.deck import name_of
from tests.ui.evening import Evening

pytestmark = pytest.mark.dealt


def at_the_chase(system="d20", seed=1, is_a_laptop=True):
    evening = Evening(system, seed, is_a_laptop)
    evening.next_scene()
    evening.next_scene()
    return evening


@pytest.mark.parametrize(("system", "is_a_laptop"), [("d20", False), ("pool", True)])
def test_a_whole_evening_with_mistakes_and_reloads(system, is_a_laptop):
    evening = at_the_chase(system, 2, is_a_laptop)
    rounds = 0
    for _ in ("the chase", "the last fight"):
        rounds += evening.play_the_fight(most_rounds=5)
        evening.next_scene()
    assert rounds > 3
    assert {"task", "spend", "buy-off", "pool"} <= set(evening.chosen)
    evening.next_scene()
    evening.gm.tap("Give the award")
    evening.reload()
    gm = evening.gm
    assert not any(scenes.what_follows(gm.game)) and gm.app.journal.is_balanced()
    assert [*gm.game.characters.values()] == [*gm.game.party]


@pytest.fixture
def overfull():
    """In the last fight's first round. Juno came from the chase with a Drama too many."""
    evening = at_the_chase()
    gm = evening.gm
    gm.app.send(MoveCard("Drama", Whereabouts("deck"), Whereabouts("pool", gm.id("Juno"))))
    gm.settled()
    evening.next_scene()
    return gm


def hand_of_juno(gm):
    return [name_of(card) for card in holdings.of(gm.game, gm.id("Juno")).hand]


def test_between_two_fights_the_player_chooses_what_to_discard(overfull):
    first, *rest = hand_of_juno(overfull)
    assert (len(rest), rest[-1]) == (4, "Drama")
    overfull.press("card-choice", f"{overfull.id('Juno')}|discard:{first}")
    assert hand_of_juno(overfull) == rest


def test_the_choice_is_on_the_fight_screen_and_comes_before_pooling(overfull):
    juno = overfull.id("Juno")
    assert f"{juno}|discard:Drama" in [each.argument for each in overfull.buttons]
    overfull.press("panel", f"who:{juno}").choose("pass")
    assert holdings.of(overfull.game, juno).may_pool and play.why_cannot_pool(overfull.game, juno)


def test_one_who_has_not_chosen_by_the_second_round_loses_the_newest_card(overfull):
    before = hand_of_juno(overfull)
    overfull.app.send(TurnCard())
    assert hand_of_juno(overfull) == before[:4]


def test_the_turn_offers_the_ways_past_a_critical_problem():
    gm = at_the_chase().gm
    gm.app.send(tasks.SetProgress("heroes", 1))
    gm.app.send(TurnCard(ConflictLine("heroes", problem="critical problem")))
    gm.settled().choose("task:1").throw(1).choose("end")
    assert tasks.task_of(gm.game, "heroes").is_stuck
    gm.tap("Try another skill").type(skill_b="dodge").press("set-task")
    task = tasks.task_of(gm.game, "heroes")
    assert (task.is_stuck, task.done) == (False, 1)
    gm.app.send(Undo())
    task = tasks.task_of(gm.settled().tap("Start it again").game, "heroes")
    assert (task.is_stuck, task.done) == (False, 0)


def test_a_chase_can_be_ended_once_nobody_is_left_to_chase():
    gm = at_the_chase().gm
    assert not gm.offers("End fight")
    for name in ("Red Cap", "Usher 1", "Usher 2"):
        gm.edit(name, shock=30)
    assert gm.tap("End fight").game.fight is None


@pytest.mark.parametrize("seed", range(4))
def test_a_torglike_fight_goes_on_when_every_set_ties(seed):
    """Ties are rare with real dice, and let those who have just fallen land their sets."""
    evening = at_the_chase("pool", seed)
    evening.always_rolls = "3x8"
    evening.next_scene()
    evening.play_the_fight(most_rounds=3)
    assert evening.chosen.count("resolve") > 5
