"""What all views share: the open table, the way to change it, and what was last said."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from stormtable.formats.fields import Draft
from stormtable.formats.links import Link
from stormtable.game import sheet
from stormtable.game.commands import GAMEMASTER, Command, Move, Redo, Undo, with_dice
from stormtable.game.examples import AddExampleParty
from stormtable.game.journal import Change, Journal
from stormtable.game.state import Entry, Game
from stormtable.rules.errors import Refusal
from stormtable.storage import Storage
from stormtable.ui.host import Host

_LINES_IN_A_MESSAGE = 3
_PREFIXES: dict[type, str] = {Undo: "Undone: ", Redo: "Redone: "}
_TYPED_IN = (sheet.SetText, sheet.SaveSkill, sheet.SaveTool, sheet.SetScore, sheet.SetMaximum)
"""These mean the same after another tab's move, so they are made again if they lose a race."""


def _summary(entries: Sequence[Entry]) -> str:
    lines = [str(entry).rstrip(".") + "." for entry in entries[:_LINES_IN_A_MESSAGE]]
    more = len(entries) - len(lines)
    return " ".join(lines) + (f" And {more} more, in the log." if more else "")


class App:
    def __init__(
        self, host: Host, open_link: Callable[[str, Draft], None], repaint: Callable[[], None]
    ) -> None:
        self.host, self._open_link, self._repaint = host, open_link, repaint
        self.storage = Storage(host, self._loaded)
        self.link = Link("")
        self.message = ""
        self.messages = 0
        self.refusal: Refusal | None = None
        self.reveals = ""
        """What the user needs to see after this event: `top`, `answer` or `counter`."""
        self.wide = False

    @property
    def journal(self) -> Journal:
        return self.storage.journal

    @property
    def game(self) -> Game:
        return self.storage.journal.game

    def say(self, message: str) -> None:
        self.message, self.messages = message, self.messages + 1

    def command(self, move: Move, game: Game) -> Command:
        return with_dice(game, Command(self.host.new_id(), GAMEMASTER, move), self.host.roll)

    def send(self, move: Move, quiet: bool = False) -> None:
        """Makes the move at the open table, saves it, and says what happened."""
        self.storage.check_may_move()
        change = self._apply(self.command(move, self.game))
        if isinstance(move, AddExampleParty):
            self.say("An example party and its foes have joined the table.")
        elif change and not quiet:
            entries = self.journal.log[change.entries.start : change.entries.stop]
            prefix = _PREFIXES.get(type(move), "")
            self.say(prefix + (_summary(entries) or ("the set-up." if prefix else "")))

    def _apply(self, command: Command) -> Change | None:
        change = self.journal.apply(command, self.host.now())
        if change:
            self.storage.save(change)
        return change

    def _loaded(self, before: Game | None, warning: str, dropped: Sequence[Change]) -> None:
        """The table has changed from outside. `dropped` are the moves that lost a race to that."""
        if lost := [
            change for change in dropped if not (before and self._made_again(change.command))
        ]:
            last = "last move was" if len(lost) == 1 else f"last {len(lost)} moves were"
            warning = f"{warning or 'Another tab moved at the same moment.'} Your {last} not made."
        if warning:
            self.say("")
            self.refusal = Refusal(warning)
        self._repaint()

    def _made_again(self, command: Command) -> bool:
        if not isinstance(command.move, _TYPED_IN):
            return False
        try:
            self._apply(command)
        except Refusal:
            return False
        return True

    def go(self, fragment: str, carrying: Draft | None = None) -> None:
        """Opens an address. Its view makes what it can of the fields that are carried to it."""
        self._open_link(fragment, carrying or {})
        self.host.go(fragment)

    def later(self, work: Coroutine[Any, Any, None], done: str = "", then: str = "") -> None:
        """Runs work that must wait for the browser. If it succeeds, says `done` and goes on."""

        async def guarded() -> None:
            try:
                await work
                if then:
                    self.go(then)
                if done:
                    self.say(done)
            except Refusal as refusal:
                self.refusal = refusal
            self._repaint()

        self.host.spawn(guarded())

    def address_of(self, fragment: str) -> str:
        return (self.host.address or "index.html") + fragment

    def copy_link(self, fragment: str) -> None:
        self.copy(self.address_of(fragment), "link")

    def copy(self, text: str, what: str) -> None:
        copied = self.host.copy(text)

        async def report() -> None:
            if not await copied:
                raise Refusal(f"The browser would not copy the {what}. Here it is: {text[:2000]}")

        self.later(report(), f"The {what} is copied.")
