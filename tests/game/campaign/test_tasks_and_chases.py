"""A task's clock, and the two tracks of a chase, in both systems."""

from stormtable import menus
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.events.tasks import ChaseWon, TimeRanOut
from stormtable.game.fight import tasks
from stormtable.game.fight.lifecycle import ResetFight, StartFight
from stormtable.game.fight.rounds import TurnCard
from stormtable.game.fight.state import TaskStep
from stormtable.game.systems.d20.rolling import EndAction, ThrowD20
from stormtable.game.systems.pool.round.declaring import PassTheRest
from stormtable.game.systems.pool.round.resolving import Resolve
from stormtable.game.systems.pool.round.rolling import EnterSets
from stormtable.rules.d20.conflict import ConflictLine
from stormtable.rules.pool.sets import Set
from tests.game.support import JUNO, SCARAB, THUGS, Fight, Torglike

D20_STEPS = (TaskStep("dodge", 8), TaskStep("running or dodge", 9))
POOL_STEPS = (TaskStep("weaponskill", 3), TaskStep("dodge/escape", 6))


def fight_with(system, steps, **more):
    fight = Fight(system)
    return fight.play(StartFight(tuple(fight.game.characters)), tasks.SetTask("Go", steps, **more))


def offered(fight, actor):
    options = menus.action_menu(fight.game, actor, GAMEMASTER_VIEW).options("deeds")
    return {each.choice.id: each.move for each in options if each.choice.id.startswith("task")}


def progress(fight):
    return [each.done for each in fight.game.fight.tracks]


def test_the_last_ditch_effort_is_for_the_last_round_and_then_time_has_run_out():
    card = TurnCard(ConflictLine(steps="A"))
    fight = fight_with("d20", D20_STEPS, rounds=2).play(card)
    assert [*offered(fight, JUNO)] == ["task:1"] and offered(fight, SCARAB) == {}
    assert [*offered(fight.play(card), JUNO)] == ["task:1", "task:last-ditch"]
    assert offered(fight.play(card, card), JUNO) == {}
    assert len(fight.events(TimeRanOut)) == 1 and fight.game.fight.rounds_left == 0
    assert "task:last-ditch" in offered(fight.play(tasks.SetRoundsLeft(1)), JUNO)


def test_a_step_rolled_as_the_last_round_ends_still_counts():
    card = TurnCard(ConflictLine(steps="A"))
    fight = fight_with("d20", D20_STEPS[:1], rounds=1).play(card)
    fight.play(offered(fight, JUNO)["task:1"], ThrowD20(JUNO, (15,)), card)
    assert progress(fight) == [1] and not fight.events(TimeRanOut)


def test_the_side_that_finishes_first_wins_a_chase():
    fight = fight_with("d20", D20_STEPS, is_chase=True).play(TurnCard(ConflictLine(steps="AB")))
    assert [*offered(fight, THUGS)] == ["task:1", "task:2"]
    fight.play(offered(fight, JUNO)["task:1"], ThrowD20(JUNO, (15,)), EndAction(JUNO))
    fight.play(offered(fight, SCARAB)["task:2"], ThrowD20(SCARAB, (19,)), EndAction(SCARAB))
    assert progress(fight) == [1, 2] and fight.events(ChaseWon) == [ChaseWon("Go", "foes")]
    assert offered(fight, JUNO) == {}
    assert progress(fight.play(ResetFight())) == [0, 0]


def test_the_gamemaster_can_move_either_side_along():
    fight = fight_with("d20", D20_STEPS, is_chase=True)
    assert progress(fight.play(tasks.SetProgress("foes", 1))) == [0, 1]
    assert progress(fight.play(tasks.SetProgress("foes", 0))) == [0, 0]


def test_in_torglike_the_wider_set_takes_the_step_and_a_second_set_for_it_gains_nothing():
    juno, rain, scarab = Torglike.JUNO, Torglike.RAIN, Torglike.SCARAB
    fight = fight_with("pool", POOL_STEPS, is_chase=True)
    fight.play(*(offered(fight, who)["task:1"] for who in (juno, rain, scarab)), PassTheRest())
    fight.play(EnterSets(juno, (Set(2, 9),)), EnterSets(rain, (Set(3, 3),)))
    fight.play(EnterSets(scarab, (Set(4, 2),)), Resolve(rain), Resolve(juno))
    assert progress(fight) == [1, 0] and menus.next_actor(fight.game) == ""


def test_a_torglike_last_ditch_effort_needs_a_high_enough_set_for_each_step():
    juno = Torglike.JUNO
    for sets, done in (((Set(3, 7), Set(2, 3)), 2), ((Set(2, 5), Set(2, 4)), 1)):
        fight = fight_with("pool", POOL_STEPS, rounds=1)
        fight.play(offered(fight, juno)["task:last-ditch"], PassTheRest())
        assert progress(fight.play(EnterSets(juno, sets), Resolve(juno))) == [done]
