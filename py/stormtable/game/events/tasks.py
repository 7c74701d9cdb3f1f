"""Events of a task against the clock."""

from typing import Literal, NamedTuple

from stormtable.game.core.own_kind import compare_by_kind
from stormtable.rules.d20.conflict import Problem, Side


class TaskSet(NamedTuple):
    name: str
    steps: tuple[tuple[str, int], ...]


class TaskAdvanced(NamedTuple):
    """`steps` has the letters of those that were done."""

    name: str
    steps: str
    is_complete: bool
    runner: Side | None = None
    """In a chase, the side that did them."""


class ChaseWon(NamedTuple):
    name: str
    side: Side


class TimeRanOut(NamedTuple):
    name: str


class TaskAdjusted(NamedTuple):
    """The gamemaster set the number of steps that are done, or of rounds that are left."""

    name: str
    what: Literal["steps", "rounds"]
    number: int


class TaskProblemMet(NamedTuple):
    name: str
    problem: Problem
    is_overcome: bool
    had_progress: bool


class TaskRestarted(NamedTuple):
    name: str


class TaskDropped(NamedTuple):
    name: str


TasksEvent = (
    TaskSet
    | TaskAdvanced
    | TaskProblemMet
    | TaskRestarted
    | TaskDropped
    | ChaseWon
    | TimeRanOut
    | TaskAdjusted
)
compare_by_kind(TasksEvent)
