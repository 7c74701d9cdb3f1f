"""A combatant's part in a Torglike round, as values."""

from typing import Literal, NamedTuple

from stormtable.rules.pool.sets import Set

Stage = Literal["declare", "roll", "resolve"]
NO_TARGET = ""
"""In place of a target, for an action that attacks nobody."""


class Intent(NamedTuple):
    """What is declared. With no action and no defence, it is to do nothing."""

    skill: str = ""
    tool: str = ""
    targets: tuple[str, ...] = ()
    """One for each action with the skill. The same one may be there twice."""
    actions: int = 1
    """Those with the skill. A defence is one more."""
    defends: bool = False
    task_step: int | None = None
    """Where the actions are steps of a task, the place of the first."""

    @property
    def is_idle(self) -> bool:
        return not (self.actions or self.defends)


class HeldSets(NamedTuple):
    """The sets that are rolled and not used yet, each kind in the order of its use."""

    sets: tuple[Set, ...] = ()
    """For the actions. Any beyond their number are spares."""
    targets: tuple[str, ...] = ()
    """Of the actions that are still to resolve."""
    guards: tuple[Set, ...] = ()
    """For the defence."""
    struck_by: Set | None = None
    """The last set to hit this combatant, which tells which of theirs were still waiting."""


class Declaration(NamedTuple):
    intent: Intent
    is_made: bool = False
    """Until then it is still being chosen."""
    held: HeldSets | None = None
    """None until the dice are in."""
    has_lost_a_target: bool = False
    """Someone whom it attacks has left the table, and `NO_TARGET` stands in their place."""
