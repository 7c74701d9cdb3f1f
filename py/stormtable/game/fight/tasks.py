"""Tasks against the clock and chases: setting them, their rounds, and what a roll does to them.

A chase is two tasks with the same steps, one for each side.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from stormtable.game.characters.character import Character
from stormtable.game.characters.skill_choice import best_skill
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.tasks import (
    ChaseWon,
    TaskAdjusted,
    TaskAdvanced,
    TaskDropped,
    TaskProblemMet,
    TaskRestarted,
    TaskSet,
    TimeRanOut,
)
from stormtable.game.fight import turns
from stormtable.game.fight.state import MOST_TASK_ROUNDS, Fight, Task, TaskStep
from stormtable.rules.d20.conflict import STEP_LETTERS, Problem, Side
from stormtable.rules.errors import Illegal, check_range

LAST_DITCH_DN = 4


def with_task(fight: Fight, task: Task | None) -> Fight:
    """The fight with this task or chase at its start."""
    task = task and task._replace(done=0, complications=0, is_stuck=False, first_round=fight.round)
    rival = task._replace(side="foes") if task and task.is_chase else None
    return fight._replace(task=task, rival_task=rival)


def task_of(game: Game, side: Side | None = None) -> Task:
    """The task of this side, or of any side if none is given."""
    tracks = turns.fight_of(game).tracks
    if not tracks:
        raise Illegal("No task is running.")
    for task in tracks:
        if side in (None, task.side):
            return task
    raise Illegal(f"This task is for the {tracks[0].side}.")


def _with_track(game: Game, task: Task) -> Game:
    is_the_rival = task.is_chase and task.side == "foes"
    return turns.with_fight(game, **{"rival_task" if is_the_rival else "task": task})


def open_task(game: Game, side: Side) -> Task:
    """The side's task, if it can still be worked on."""
    fight, task = turns.fight_of(game), task_of(game, side)
    if finished := fight.finished_task:
        raise Illegal(f"The {finished.side} have finished {task.name}.")
    if fight.rounds_left == 0:
        raise Illegal(f"Time has run out for {task.name}.")
    if task.is_stuck:
        raise Illegal("A critical problem stands: give the step another skill, or start anew.")
    return task


def check_last_ditch(game: Game, task: Task) -> None:
    """Allows a last-ditch effort in the last round, or at any time if a task has no time limit."""
    rounds_left = turns.fight_of(game).rounds_left
    if rounds_left != 1 and (task.is_chase or rounds_left is not None):
        raise Illegal("A last-ditch effort is for the last round.")


def as_rolled_by(sheet: Character, steps: Sequence[TaskStep]) -> list[TaskStep]:
    """Each step with the one skill that this character would use for it."""
    own = [(step, best_skill(sheet, step.skill)) for step in steps]
    for step, skill in own:
        if skill is None:
            raise Illegal(f"{sheet.name} has no skill called {step.skill}.")
    return [step._replace(skill=skill or "") for step, skill in own]


def steps_shown(game: Game, side: Side) -> int:
    """How many steps in a row, from the next one on, the round's card allows."""
    task, shown = task_of(game, side), turns.conflict_line_of(game).steps
    remaining = STEP_LETTERS[task.done : len(task.steps)]
    return len(list(takewhile(lambda letter: letter in shown, remaining)))


def steps_to_roll(game: Game, side: Side, count: int, last_ditch: bool) -> list[TaskStep]:
    """The steps that a d20 roll would try, with their present DNs.

    Against a problem, it is the next step alone.
    """
    task, problem = open_task(game, side), turns.conflict_line_of(game).problem
    if last_ditch:
        check_last_ditch(game, task)
        count = len(task.left)
    elif not 1 <= count <= (steps_shown(game, side) if problem == "none" else 1):
        raise Illegal(
            f"This round's card does not show step {STEP_LETTERS[task.done]}, or not so many."
        )
    rise = task.complications + (LAST_DITCH_DN if last_ditch else 0)
    return [step._replace(dn=step.dn + rise) for step in task.left[:count]]


def _after_problem(task: Task, problem: Problem) -> Task:
    if problem == "possible setback":
        return task._replace(done=max(0, task.done - 1))
    if problem == "complication":
        return task._replace(complications=task.complications + 1)
    return task._replace(is_stuck=True)


def advance(game: Game, side: Side, steps: int) -> Game:
    task = task_of(game, side)
    done = min(len(task.steps), task.done + steps)
    is_complete, runner = done == len(task.steps), side if task.is_chase else None
    letters = STEP_LETTERS[task.done : done]
    game = game.record(TaskAdvanced(task.name, letters, is_complete and not runner, runner))
    if is_complete and runner:
        game = game.record(ChaseWon(task.name, side))
    return _with_track(game, task._replace(done=done))


def after_roll(game: Game, side: Side, successes: Sequence[bool], meets_problem: bool) -> Game:
    """Advances the task after a roll. Steps go in order, so successes after a failure are lost."""
    fight, problem = turns.fight_of(game), turns.conflict_line_of(game).problem
    task = next((each for each in fight.tracks if each.side == side), None)
    if task is None or fight.finished_task:
        return game
    if meets_problem and problem != "none":
        game = game.record(TaskProblemMet(task.name, problem, successes[0], task.done > 0))
        return game if successes[0] else _with_track(game, _after_problem(task, problem))
    return advance(game, side, len([*takewhile(bool, successes)]))


def as_the_round_ends(game: Game) -> Game:
    fight = game.fight
    if fight and fight.task and fight.rounds_left == 1 and not fight.finished_task:
        return game.record(TimeRanOut(fight.task.name))
    return game


def _with_progress_of(old: Task | None, new: Task | None) -> Task | None:
    if old is None or new is None:
        return new
    new = new._replace(
        done=min(old.done, len(new.steps)),
        complications=old.complications,
        first_round=old.first_round if old.rounds else new.first_round,
    )
    is_same_skill = [s.skill for s in old.left[:1]] == [s.skill for s in new.left[:1]]
    return new._replace(is_stuck=old.is_stuck and is_same_skill)


class SetTask(NamedTuple):
    """Begins a task or a chase, or changes the one that runs. What is done of it stays done."""

    name: str
    steps: tuple[TaskStep, ...]
    side: Side = "heroes"
    rounds: int = 0
    is_chase: bool = False

    def apply(self, game: Game, _: Supply) -> Game:
        old, side = turns.fight_of(game), "heroes" if self.is_chase else self.side
        task = Task(self.name, self.steps, rounds=self.rounds, is_chase=self.is_chase)
        new = with_task(old, task._replace(side=side))
        if not old.finished_task:
            new = new._replace(
                task=_with_progress_of(old.task, new.task),
                rival_task=_with_progress_of(old.rival_task, new.rival_task),
            )
        steps = tuple((step.skill, step.dn) for step in self.steps if side == "heroes")
        return game._replace(fight=new).record(TaskSet(self.name, steps))


class SetProgress(NamedTuple):
    """The gamemaster sets a side's progress by hand, for example for a quarry with no sheet."""

    side: Side
    done: int

    def apply(self, game: Game, _: Supply) -> Game:
        task = task_of(game, self.side)
        done = check_range(self.done, 0, len(task.steps), "steps")
        game = _with_track(game, task._replace(is_stuck=False))
        if done > task.done:
            return advance(game, self.side, done - task.done)
        game = _with_track(game, task._replace(done=done, is_stuck=False))
        return game.record(TaskAdjusted(task.name, "steps", done))


class SetRoundsLeft(NamedTuple):
    rounds: int

    def apply(self, game: Game, _: Supply) -> Game:
        fight, name = turns.fight_of(game), task_of(game).name
        left = check_range(self.rounds, 1, MOST_TASK_ROUNDS, "rounds")
        for task in fight.tracks:
            game = _with_track(game, task._replace(rounds=fight.round - task.first_round + left))
        return game.record(TaskAdjusted(name, "rounds", left))


class RestartTask(NamedTuple):
    side: Side | None = None

    def apply(self, game: Game, _: Supply) -> Game:
        task = task_of(game, self.side)._replace(done=0, is_stuck=False)
        return _with_track(game, task).record(TaskRestarted(task.name))


class DropTask(NamedTuple):
    def apply(self, game: Game, _: Supply) -> Game:
        name = task_of(game).name
        return turns.with_fight(game, task=None, rival_task=None).record(TaskDropped(name))
