"""What all views share: the open table, the current address, and what was last said."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from stormtable.formats.links import Link
from stormtable.game.journal import Change, Journal
from stormtable.game.state import Entry, Game
from stormtable.rules.errors import Refusal
from stormtable.storage import Storage
from stormtable.ui.host import Host

_LINES_IN_A_MESSAGE = 3
_OVERTAKEN = (
    "Another tab moved at the same moment, so your last move was not made. "
    "The table is now up to date."
)


def _summary(entries: Sequence[Entry]) -> str:
    lines = [str(entry).rstrip(".") + "." for entry in entries[:_LINES_IN_A_MESSAGE]]
    more = len(entries) - len(lines)
    return " ".join(lines) + (f" And {more} more, in the log." if more else "")


class App:
    def __init__(
        self,
        host: Host,
        follow: Callable[[Game | None], None],
        open_link: Callable[[str], None],
        repaint: Callable[[], None],
    ) -> None:
        self.host, self._follow, self._open_link, self._repaint = host, follow, open_link, repaint
        self.storage = Storage(host, self._loaded)
        self.link = Link("")
        self.scratch: dict[str, str] | None = None
        """The fields of a scratch calculator. While there is one, nothing is stored."""
        self.message = ""
        self.messages = 0
        self.refusal: Refusal | None = None
        self.wide = False

    @property
    def journal(self) -> Journal:
        return self.storage.journal

    @property
    def game(self) -> Game:
        return self.storage.journal.game

    def say(self, message: str) -> None:
        self.message, self.messages = message, self.messages + 1

    def move(self, moved: Game, quiet: bool = False) -> None:
        """Makes a move's result the game, saves it, and says what happened."""
        self.storage.check_may_move()
        before = self.game
        if change := self.journal.commit(moved, self.host.now()):
            self._changed(before, change, None if quiet else "")

    def undo(self) -> None:
        self.storage.check_may_move()
        self._changed(self.game, self.journal.undo(), "Undone: ")

    def redo(self) -> None:
        self.storage.check_may_move()
        self._changed(self.game, self.journal.redo(), "Redone: ")

    def _changed(self, before: Game, change: Change, prefix: str | None) -> None:
        entries = self.journal.log[change.entries.start : change.entries.stop]
        self.say("" if prefix is None else prefix + _summary(entries))
        self.storage.save(change)
        self._follow(before)

    def _loaded(self, before: Game | None, warning: str, dropped: tuple[Change, ...]) -> None:
        if dropped:
            warning = f"{warning} Your last move was not made." if warning else _OVERTAKEN
        if warning:
            self.say("")
            self.refusal = Refusal(warning)
        self._follow(before)
        self._repaint()

    def go(self, fragment: str) -> None:
        self._open_link(fragment)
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

    def copy(self, text: str, what: str) -> None:
        copied = self.host.copy(text)

        async def report() -> None:
            if not await copied:
                raise Refusal(f"The browser would not copy the {what}. Here it is: {text[:2000]}")

        self.later(report(), f"The {what} is copied.")
