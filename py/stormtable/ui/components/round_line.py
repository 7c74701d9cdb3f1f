"""The round's card: who goes first, its effects, and the approved actions."""

from stormtable.game.fight.state import Fight
from stormtable.rules.d20.conflict import EFFECTS, GOOD_EFFECTS, SIDES, ConflictLine, Side
from stormtable.rules.words import listed, sentence
from stormtable.ui import markup as h
from stormtable.ui.markup import Node


def _effect(line: ConflictLine, side: Side) -> Node:
    effect = line.on(side)
    if effect == "none":
        return None
    tone = "good" if effect in GOOD_EFFECTS else "bad"
    return h.span(class_=f"effect {tone}", title=EFFECTS[effect])[
        h.strong[f"{sentence(side)}: {effect}"], " ", h.span(class_="meaning")[EFFECTS[effect]], " "
    ]


def card(fight: Fight, has_initiative: bool, stage: str = "") -> Node:
    """A Torglike round has a `stage` where a d20 round has a side that goes first."""
    line = fight.line or ConflictLine()
    noun = "step" if len(line.steps) == 1 else "steps"
    for_the_task = (
        line.problem if line.problem != "none" else line.steps and f"{noun} {', '.join(line.steps)}"
    )
    return h.p(class_=f"round-card {line.first if has_initiative else ''}")[
        h.b[f"Round {fight.round}"],
        " ",
        h.span(class_="first")[
            f"{sentence(line.first)} first" if has_initiative else sentence(stage)
        ],
        " ",
        (_effect(line, side) for side in SIDES),
        line.approved and h.span(class_="approved")[f"Approved: {listed(line.approved)} "],
        fight.has_open_task
        and for_the_task
        and h.span(class_="approved task-letters" if line.problem == "none" else "approved")[
            f"This card: {for_the_task}"
        ],
    ]
