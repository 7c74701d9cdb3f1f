"""What the card of a d20 round says, and how a task against the clock stands."""

from stormtable.game.fight.state import Fight
from stormtable.rules.d20.conflict import (
    EFFECTS,
    GOOD_EFFECTS,
    SIDES,
    STEP_LETTERS,
    ConflictLine,
    Side,
)
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.markup import Node


def _effect(line: ConflictLine, side: Side) -> Node:
    effect = line.on(side)
    if effect == "none":
        return None
    tone = "good" if effect in GOOD_EFFECTS else "bad"
    return h.span(class_=f"tag {tone}", title=EFFECTS[effect])[f"{side} {effect}"], " "


def about(fight: Fight) -> Node:
    line = fight.line or ConflictLine()
    return [
        f"{sentence(line.first)} first. ",
        (_effect(line, side) for side in SIDES),
        line.approved and h.small[f"Approved: {', '.join(line.approved)} "],
        fight.is_drawn and h.small["(our own line)"],
    ]


def task_strip(fight: Fight) -> Node:
    line, task = fight.line or ConflictLine(), fight.task
    if task is None:
        return None

    def step(at: int) -> Node:
        letter, (skill, dn, _) = STEP_LETTERS[at], task.steps[at]
        if at < task.done:
            return h.span(class_="tag good")[f"{letter} done"], " "
        shown = letter in line.steps
        text = f"{letter} {skill} {dn + task.complications}{', shown' if shown else ''}"
        return h.span(class_="tag shown" if shown else "tag")[text], " "

    problem = "stuck" if task.is_stuck else line.problem
    trouble = problem != "none" and bool(task.left) and h.span(class_="tag bad")[problem]
    return [h.b[task.name], " ", map(step, range(len(task.steps))), trouble]
