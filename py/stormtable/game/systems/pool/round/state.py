"""A combatant's part in a Torglike round, as values."""

from typing import Literal, NamedTuple

from stormtable.rules.pool.sets import Set

Stage = Literal["declare", "roll", "resolve"]
NO_TARGET = ""
"""Stands for the target of an action that attacks nobody."""


class Intent(NamedTuple):
    """What is declared. With no action and no defence, it is to do nothing."""

    skill: str = ""
    tool: str = ""
    targets: tuple[str, ...] = ()
    """One for each action with the skill. The same one may be there twice."""
    actions: int = 1
    """The number of actions with the skill. A defence is one more action."""
    defends: bool = False
    task_step: int | None = None
    """If the actions are steps of a task, the index of the first."""

    @property
    def is_idle(self) -> bool:
        return not (self.actions or self.defends)


class HeldSets(NamedTuple):
    """The sets that are rolled and not used yet, each kind in the order of its use."""

    sets: tuple[Set, ...] = ()
    """The sets for the actions. Any beyond the number of actions are spares."""
    targets: tuple[str, ...] = ()
    """The targets of the actions that are still to resolve."""
    guards: tuple[Set, ...] = ()
    """The sets that are kept for defending."""
    struck_by: Set | None = None
    """The last set to hit this combatant, which tells which of theirs were still waiting."""


class Declaration(NamedTuple):
    intent: Intent
    is_made: bool = False
    """False while the declaration is still being chosen."""
    held: HeldSets | None = None
    """None until the dice are in."""
    has_lost_a_target: bool = False
    """Someone whom it attacks has left the table, and `NO_TARGET` stands in their place."""
