"""Tasks against the clock, in English."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.events import tasks as events
from stormtable.rules.words import counted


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
            return f"Against the clock: {event.name}{f' ({steps})' if steps else ''}."
        case events.TaskAdvanced() if event.runner:
            ground = f"get past step {', '.join(event.steps)}" if event.steps else "gain no ground"
            return f"{event.name}: the {event.runner} {ground}."
        case events.ChaseWon():
            return f"{event.name}: the {event.side} win the chase."
        case events.TimeRanOut():
            return f"{event.name}: time has run out."
        case events.TaskAdjusted(what="steps"):
            return f"{event.name}: set to {counted(event.number, 'step')} done, by hand."
        case events.TaskAdjusted():
            return f"{event.name}: {counted(event.number, 'round')} left."
        case events.TaskAdvanced():
            steps = " and ".join(f"step {each}" for each in event.steps)
            done = f"{event.name}: {steps or 'no step'} done"
            return f"{done}, and the task is complete." if event.is_complete else f"{done}."
        case events.TaskProblemMet():
            return f"{event.name}: a {event.problem}, and {_outcome(event)}."
        case events.TaskRestarted():
            return f"{event.name}: a new start."
        case events.TaskDropped():
            return f"{event.name} is removed."
