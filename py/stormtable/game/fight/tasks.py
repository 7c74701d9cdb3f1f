"""A task against the clock: setting it, what the round's card allows, and what a roll does."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.tasks import (
    TaskAdvanced,
    TaskDropped,
    TaskProblemMet,
    TaskRestarted,
    TaskSet,
)
from stormtable.game.fight import turns
from stormtable.game.fight.state import Task, TaskStep
from stormtable.rules.d20.conflict import STEP_LETTERS, Problem, Side
from stormtable.rules.errors import Illegal

LAST_DITCH_DN = 4


def task_of(game: Game) -> Task:
    task = turns.fight_of(game).task
    if task is None:
        raise Illegal("No task is running.")
    return task


def steps_shown(game: Game) -> int:
    """How many steps in a row, from the next one on, the round's card allows."""
    task, shown = task_of(game), turns.conflict_line_of(game).steps
    return len([*takewhile(shown.__contains__, STEP_LETTERS[task.done : len(task.steps)])])


def steps_to_roll(game: Game, count: int, last_ditch: bool) -> list[TaskStep]:
    """With their DNs as they now are. Against a problem, the next step is what is rolled."""
    task, problem = task_of(game), turns.conflict_line_of(game).problem
    if not task.left:
        raise Illegal(f"{task.name} is done.")
    if task.is_stuck:
        raise Illegal("A critical problem stands: give the step another skill, or start anew.")
    if last_ditch:
        count = len(task.left)
    elif not 1 <= count <= (steps_shown(game) if problem == "none" else 1):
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


def after_roll(game: Game, successes: Sequence[bool], meets_problem: bool) -> Game:
    """Steps are taken in order, so a success after a failure does not count."""
    if game.fight is None or (task := game.fight.task) is None:
        return game
    problem = turns.conflict_line_of(game).problem
    if meets_problem and problem != "none":
        game = game.record(TaskProblemMet(task.name, problem, successes[0], task.done > 0))
        return game if successes[0] else turns.with_fight(game, task=_after_problem(task, problem))
    done = min(len(task.steps), task.done + len([*takewhile(bool, successes)]))
    game = game.record(
        TaskAdvanced(task.name, STEP_LETTERS[task.done : done], done == len(task.steps))
    )
    return turns.with_fight(game, task=task._replace(done=done))


class SetTask(NamedTuple):
    """Begins a task, or changes the one that runs. What is done of it stays done."""

    name: str
    steps: tuple[TaskStep, ...]
    side: Side = "heroes"

    def apply(self, game: Game, _: Supply) -> Game:
        if game.table.system != "d20":
            raise Illegal("A task against the clock is a rule of Action Cant.")
        old = turns.fight_of(game).task or Task(self.name, self.steps)
        new = old._replace(**self._asdict(), done=min(old.done, len(self.steps)))
        is_same_skill = [s.skill for s in old.left[:1]] == [s.skill for s in new.left[:1]]
        new = new._replace(is_stuck=old.is_stuck and is_same_skill)
        steps = tuple((step.skill, step.dn) for step in self.steps)
        return turns.with_fight(game, task=new).record(TaskSet(self.name, steps))


class RestartTask(NamedTuple):
    def apply(self, game: Game, _: Supply) -> Game:
        task = task_of(game)._replace(done=0, is_stuck=False)
        return turns.with_fight(game, task=task).record(TaskRestarted(task.name))


class DropTask(NamedTuple):
    def apply(self, game: Game, _: Supply) -> Game:
        task = task_of(game)
        return turns.with_fight(game, task=None).record(TaskDropped(task.name))
