"""Events of a task against the clock."""

from typing import NamedTuple

from stormtable.rules.d20.conflict import Problem


class TaskSet(NamedTuple):
    name: str
    steps: tuple[tuple[str, int], ...]


class TaskAdvanced(NamedTuple):
    """`steps` has the letters of those that were done."""

    name: str
    steps: str
    is_complete: bool


class TaskProblemMet(NamedTuple):
    name: str
    problem: Problem
    is_overcome: bool
    had_progress: bool


class TaskRestarted(NamedTuple):
    name: str


class TaskDropped(NamedTuple):
    name: str


TasksEvent = TaskSet | TaskAdvanced | TaskProblemMet | TaskRestarted | TaskDropped
