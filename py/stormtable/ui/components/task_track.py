"""How a task or a chase stands: its clock, each side's track, and its steps."""

from stormtable.game.fight.state import Fight, Task
from stormtable.rules.d20.conflict import STEP_LETTERS
from stormtable.rules.words import counted, sentence
from stormtable.ui import markup as h
from stormtable.ui.markup import Node


def _clock(fight: Fight) -> Node:
    left, finished = fight.rounds_left, fight.finished_task
    if finished:
        words = f"The {finished.side} win" if finished.is_chase else "Done"
        return h.span(class_=f"tag {'good' if finished.side == 'heroes' else 'bad'}")[words]
    if left is None:
        return None
    words = {0: "Time has run out", 1: "Last round"}.get(left, f"{counted(left, 'round')} left")
    return h.span(class_="tag" if left > 1 else "tag bad")[words]


def _track(fight: Fight, task: Task) -> Node:
    shown = fight.line.steps if fight.line and fight.has_open_task else ""

    def cell(at: int, letter: str) -> Node:
        states = {"done": at < task.done, "next": at == task.done}
        states["shown"] = at >= task.done and letter in shown
        names = [name for name, is_on in states.items() if is_on]
        return h.li(class_=" ".join(names))[letter, h.span(class_="sr")[f" {', '.join(names)}"]]

    whose = sentence(task.side) if task.is_chase or task.side == "foes" else ""
    return h.div(class_=f"track {task.side}")[
        whose and h.span[whose],
        h.ol[(cell(at, letter) for at, letter in enumerate(STEP_LETTERS[: len(task.steps)]))],
        task.is_stuck and h.span(class_="tag bad")["stuck"],
        task.complications > 0 and h.span(class_="tag bad")[f"DN +{task.complications}"],
    ]


def _steps(task: Task) -> Node:
    def step(at: int) -> Node:
        skill, dn, description = task.steps[at]
        state = "done" if at < task.done else "next" if at == task.done else None
        return h.li(class_=state)[
            h.b[STEP_LETTERS[at]], " ", description, " ", h.small["(", skill, f", needs {dn})"]
        ]

    is_known = all(each.skill for each in task.steps)
    return h.ol(class_="task-steps")[map(step, range(len(task.steps)))] if is_known else None


def task_track(fight: Fight, button: Node = None) -> Node:
    """A step without a skill is one that the viewer may not know."""
    if fight.task is None:
        return None
    return [
        h.p(class_="task-name")[h.b[fight.task.name], " ", _clock(fight)],
        button,
        (_track(fight, each) for each in fight.tracks),
        _steps(fight.task),
    ]
