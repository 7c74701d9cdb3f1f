"""A game with its past: the log, which only grows, and the steps that Undo walks."""

from collections import Counter
from typing import NamedTuple

from stormtable.game.character import Character
from stormtable.game.limits import check_game
from stormtable.game.play import Play
from stormtable.game.state import Entry, Game, Table
from stormtable.rules.cosms import Cosm
from stormtable.rules.errors import Illegal

UNDO_DEPTH = 200


class Patch(NamedTuple):
    """Some parts of a game. A part that is None is left alone; a character that is None goes."""

    table: Table | None = None
    cosms: tuple[Cosm, ...] | None = None
    play: Play | None = None
    order: tuple[str, ...] | None = None
    characters: dict[str, Character | None] = {}

    def onto(self, game: Game) -> Game:
        characters = game.characters
        if self.characters or self.order is not None:
            merged = {**characters, **self.characters}
            order = merged if self.order is None else self.order
            characters = {who: sheet for who in order if (sheet := merged.get(who))}
        cosms = game.cosms if self.cosms is None else self.cosms
        return Game(self.table or game.table, cosms, characters, self.play or game.play)


def whole(game: Game) -> Patch:
    return Patch(game.table, game.cosms, game.play, tuple(game.characters), {**game.characters})


def _patch(old: Game, new: Game) -> Patch:
    characters: dict[str, Character | None] = {}
    order = None
    if new.characters is not old.characters:
        was = old.characters
        characters = {who: c for who, c in new.characters.items() if c is not was.get(who)}
        if list(was) != list(new.characters):
            order = tuple(new.characters)
            characters |= {who: None for who in was if who not in new.characters}
    return Patch(
        None if new.table == old.table else new.table,
        None if new.cosms == old.cosms else new.cosms,
        None if new.play == old.play else new.play,
        order,
        characters,
    )


class Step(NamedTuple):
    """One move: the log entries from `start` up to `stop`, and what it changed."""

    start: int
    stop: int
    before: Patch
    after: Patch


class Change(NamedTuple):
    """What a move, an undo or a redo touched, so that only this need be saved."""

    patch: Patch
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

    def commit(self, moved: Game, now: int) -> Change | None:
        """Takes the game that a move returned. A move that said nothing did nothing."""
        if not moved.news:
            return None
        game = check_game(moved._replace(news=()), since=self.game)
        start = len(self.log)
        self.log += [entry._replace(at=now) for entry in moved.news]
        step = Step(start, len(self.log), _patch(game, self.game), _patch(self.game, game))
        forgotten = max(0, self.done + 1 - UNDO_DEPTH)
        dropped = (*self.steps[:forgotten], *self.steps[self.done :])
        self.steps = [*self.steps[forgotten : self.done], step]
        self.game, self.done = game, len(self.steps)
        return Change(step.after, range(step.start, step.stop), (step,), dropped)

    def undo(self) -> Change:
        if not self.can_undo:
            raise Illegal("There is nothing to undo.")
        change = self._walk(self.steps[self.done - 1], undone=True)
        self.done -= 1
        return change

    def redo(self) -> Change:
        if not self.can_redo:
            raise Illegal("There is nothing to redo.")
        change = self._walk(self.steps[self.done], undone=False)
        self.done += 1
        return change

    def _walk(self, step: Step, undone: bool) -> Change:
        patch = step.before if undone else step.after
        self.game = check_game(patch.onto(self.game), since=self.game)
        entries = range(step.start, step.stop)
        for place in entries:
            self.log[place] = self.log[place]._replace(undone=undone)
        return Change(patch, entries)

    def ledger(self) -> list[Entry]:
        """The awards and spends that are in force."""
        return [entry for entry in self.log if entry.amount and not entry.undone]

    def is_balanced(self) -> bool:
        """Whether each sheet's balance is the sum of its ledger entries."""
        sums: Counter[str] = Counter()
        for entry in self.ledger():
            sums[entry.who] += entry.amount
        return sums == Counter({who: c.possibilities for who, c in self.game.characters.items()})
