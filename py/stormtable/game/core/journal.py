"""A game with its past: the log, which only grows, and the steps that Undo walks."""

from collections import Counter
from typing import NamedTuple

from stormtable.game.characters.links.stamping import with_stamps
from stormtable.game.core import edits
from stormtable.game.core.commands import Command, Redo, Undo, outcome
from stormtable.game.core.edits import Edit
from stormtable.game.core.entry import Entry
from stormtable.game.core.state import Game
from stormtable.game.core.validation import check_game
from stormtable.rules.errors import Illegal, Malformed, Refusal

UNDO_DEPTH = 200
"""How many logged moves can be undone."""
_MOST_STEPS = 3 * UNDO_DEPTH
"""The limit on all steps, including those that are not logged, such as choosing a target."""


class Step(NamedTuple):
    """What one command changed, and its log entries from `start` up to `stop`."""

    number: int
    command: str
    author: str
    start: int
    stop: int
    edits: tuple[Edit, ...]

    @property
    def is_set_up(self) -> bool:
        """Whether the step logged nothing, as when a target is chosen or a number is typed."""
        return self.start == self.stop


class Change(NamedTuple):
    """What a command touched, so that only this need be saved."""

    command: Command
    edits: tuple[Edit, ...]
    entries: range
    added: tuple[Step, ...] = ()
    dropped: tuple[Step, ...] = ()


class Journal:
    def __init__(
        self,
        game: Game,
        log: list[Entry] | None = None,
        steps: list[Step] | None = None,
        done: int = 0,
    ) -> None:
        self.game = game
        self.log = log or []
        self.steps = steps or []
        self.done = done
        """How many of the steps are in force. The others can be redone."""

    @property
    def can_undo(self) -> bool:
        return self.done > 0

    @property
    def can_redo(self) -> bool:
        return self.done < len(self.steps)

    def apply(self, command: Command, now: int) -> Change | None:
        """The one way in which a table changes. None if the command changes nothing."""
        if isinstance(command.move, Undo):
            return self._undo(command)
        if isinstance(command.move, Redo):
            return self._redo(command)
        moved = with_stamps(self.game, outcome(self.game, command), command.id)
        game = check_game(moved._replace(news=()), since=self.game)
        changed = tuple(edits.between(self.game, game))
        if not (changed or moved.news):
            return None
        start = len(self.log)
        self.log += [entry._replace(at=now) for entry in moved.news]
        number = self.steps[-1].number + 1 if self.steps else 0
        step = Step(number, command.id, command.author, start, len(self.log), changed)
        dropped = self._keep(step)
        self.game = game
        return Change(command, changed, range(start, step.stop), (step,), dropped)

    def _keep(self, step: Step) -> tuple[Step, ...]:
        """Adds the step, and returns the steps that are forgotten."""
        kept, undone = [*self.steps[: self.done], step], self.steps[self.done :]
        logged = [at for at, each in enumerate(kept) if not each.is_set_up]
        first = logged[-UNDO_DEPTH] if len(logged) > UNDO_DEPTH else 0
        first = max(first, len(kept) - _MOST_STEPS)
        self.steps, self.done = kept[first:], len(kept) - first
        return (*kept[:first], *undone)

    def _place_to_undo(self, author: str) -> int:
        """The index of the step that this author's Undo takes back.

        It is the last step, skipping the unlogged choices that others have made since.
        """
        last = at = self.done - 1
        while at > 0 and self.steps[at].is_set_up and self.steps[at].author != author:
            at -= 1
        return at if at == last or self._can_be_undone_alone(at) else last

    def _can_be_undone_alone(self, at: int) -> bool:
        """Whether no later step changed the same part, or relies on what this one did."""
        own = self.steps[at].edits
        later = (edit for step in self.steps[at + 1 : self.done] for edit in step.edits)
        if edits.overlap(own, later):
            return False
        try:
            check_game(edits.applied(self.game, edits.inverse(own)), since=self.game)
        except (Refusal, KeyError, AttributeError):
            return False
        return True

    def step_to_undo(self, author: str) -> Step | None:
        return self.steps[self._place_to_undo(author)] if self.can_undo else None

    def _undo(self, command: Command) -> Change:
        if not self.can_undo:
            raise Illegal("There is nothing to undo.")
        at = self._place_to_undo(command.author)
        step, *passed_over = old = self.steps[at : self.done]
        change = self._walk(command, step, undone=True)
        if passed_over:  # It changes places with them, so that it is the one to be redone.
            in_order = zip(old, (*passed_over, step), strict=True)
            added = tuple(each._replace(number=place.number) for place, each in in_order)
            self.steps[at : self.done], change = added, change._replace(added=added)
        self.done -= 1
        return change

    def _redo(self, command: Command) -> Change:
        if not self.can_redo:
            raise Illegal("There is nothing to redo.")
        change = self._walk(command, self.steps[self.done], undone=False)
        self.done += 1
        return change

    def _walk(self, command: Command, step: Step, undone: bool) -> Change:
        """Undoes or redoes one step's edits, and marks its log entries to match."""
        changed = edits.inverse(step.edits) if undone else step.edits
        try:
            game = edits.applied(self.game, changed)
        except (KeyError, AttributeError) as error:
            raise Malformed("That step was stored damaged, and cannot be taken.") from error
        self.game, entries = check_game(game, since=self.game), range(step.start, step.stop)
        for place in entries:
            self.log[place] = self.log[place]._replace(undone=undone)
        return Change(command, changed, entries)

    def ledger(self) -> list[Entry]:
        """The awards and spends that are in force."""
        return [entry for entry in self.log if entry.amount and not entry.undone]

    def is_balanced(self) -> bool:
        """Whether each sheet's balance is the sum of its ledger entries."""
        sums: Counter[str] = Counter()
        for entry in self.ledger():
            sums[entry.who] += entry.amount
        return sums == Counter({who: c.possibilities for who, c in self.game.characters.items()})
