"""What the card of a d20 round says."""

from stormtable.game.fight.state import Fight
from stormtable.rules.d20.conflict import (
    EFFECTS,
    GOOD_EFFECTS,
    SIDES,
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
