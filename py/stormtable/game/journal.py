"""A game with its past: the log, which only grows, and the steps that Undo walks."""

from collections import Counter
from typing import NamedTuple

from stormtable.game import edits
from stormtable.game.commands import GAMEMASTER, Command, Redo, Undo, outcome
from stormtable.game.edits import Edit
from stormtable.game.soundness import check_game
from stormtable.game.stamping import with_stamps
from stormtable.game.state import Entry, Game
from stormtable.rules.errors import Illegal, Malformed

UNDO_DEPTH = 200
"""In moves that the log shows."""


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
        """Choosing and typing are not logged. Undo takes them back with the move before."""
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
        step, dropped = self._keep(step, game)
        self.game = game
        return Change(command, changed, range(start, step.stop), (step,), dropped)

    def _keep(self, step: Step, game: Game) -> tuple[Step, tuple[Step, ...]]:
        """Adds the step. It is returned as it was kept, with the steps that are forgotten."""
        kept, dropped = self.steps[: self.done], self.steps[self.done :]
        if step.is_set_up and kept and kept[-1].is_set_up:
            earlier = edits.applied(self.game, edits.inverse(kept[-1].edits))
            author = step.author if step.author == kept[-1].author else GAMEMASTER
            step = step._replace(author=author, edits=tuple(edits.between(earlier, game)))
            dropped.append(kept.pop())
        kept.append(step)
        moves = [at for at, each in enumerate(kept) if each.start != each.stop]
        first = moves[-UNDO_DEPTH] if len(moves) > UNDO_DEPTH else 0
        self.steps, self.done = kept[first:], len(kept) - first
        return step, (*kept[:first], *dropped)

    def steps_to_undo(self) -> list[Step]:
        if not self.can_undo:
            return []
        return self.steps[max(0, self.done - 1 - self.steps[self.done - 1].is_set_up) : self.done]

    def _undo(self, command: Command) -> Change:
        if not self.can_undo:
            raise Illegal("There is nothing to undo.")
        return self._walk(command, self.done - len(self.steps_to_undo()))

    def _redo(self, command: Command) -> Change:
        if not self.can_redo:
            raise Illegal("There is nothing to redo.")
        last = self.done + 1
        return self._walk(command, last + any(s.is_set_up for s in self.steps[last : last + 1]))

    def _walk(self, command: Command, done: int) -> Change:
        """Undoes or redoes steps until so many are in force."""
        undone = done < self.done
        steps = self.steps[min(done, self.done) : max(done, self.done)]
        forward = tuple(edit for step in steps for edit in step.edits)
        changed = edits.inverse(forward) if undone else forward
        try:
            game = edits.applied(self.game, changed)
        except (KeyError, AttributeError) as error:
            raise Malformed("That step was stored damaged, and cannot be taken.") from error
        self.game, self.done = check_game(game, since=self.game), done
        logged = next((step for step in steps if not step.is_set_up), steps[0])
        entries = range(logged.start, logged.stop)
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
