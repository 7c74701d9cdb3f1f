"""Tasks against the clock, in English."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.events import tasks as events


def _outcome(event: events.TaskProblemMet) -> str:
    if event.is_overcome:
        return "it is overcome"
    if event.problem == "possible setback":
        return "a step is lost" if event.had_progress else "there is no step to lose"
    if event.problem == "complication":
        return "every later DN rises by 1"
    return "it needs another skill, or a new start"


def describe(event: events.TasksEvent, reader: Reader) -> str:
    match event:
        case events.TaskSet():
            steps = ", ".join(f"{skill} {dn}" for skill, dn in event.steps)
            return f"Against the clock: {event.name} ({steps})."
        case events.TaskAdvanced():
            done = f"{event.name}: {', '.join(event.steps) or 'no step'} done"
            return f"{done}, and the task is complete." if event.is_complete else f"{done}."
        case events.TaskProblemMet():
            return f"{event.name}: a {event.problem}, and {_outcome(event)}."
        case events.TaskRestarted():
            return f"{event.name}: a new start."
        case events.TaskDropped():
            return f"{event.name} is put away."
