"""What all views share: the open table, the way to change it, and what was last said."""

from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from stormtable.formats.fields import Draft
from stormtable.formats.links import Link, parse
from stormtable.game.core.commands import (
    GAMEMASTER,
    Command,
    Move,
    Redo,
    Undo,
    new_command,
)
from stormtable.game.core.entry import Entry
from stormtable.game.core.journal import Change, Journal
from stormtable.game.core.state import Game
from stormtable.rules.errors import Refusal
from stormtable.storage import Storage
from stormtable.storage.local import Drafts

if TYPE_CHECKING:  # The code of a shared table is imported only when there is one.
    from stormtable.live.newcomer import Newcomer
    from stormtable.live.seats import SeatLink
    from stormtable.live.table import SharedTable
    from stormtable.ui.host import Host
    from stormtable.ui.seat import SeatSession
    from stormtable.wording.events import Line

LAST_SEAT = "stormtable-last-seat"
"""Where the browser keeps the link of a seat that was taken and not left."""
_LINES_IN_A_MESSAGE = 3
_LONGEST_MESSAGE = 110
"""In characters. That fills the top bar of a phone, and more would push the page down."""
_PREFIXES: dict[type, str] = {Undo: "Undone: ", Redo: "Redone: "}


def _summary(game: Game, entries: Sequence[Entry]) -> str:
    # Imported late, since a calculator shows no log.
    from stormtable.game.events.rolls import D20Rolled, PoolRolled
    from stormtable.wording import events

    def sentences(some: Iterable[Entry]) -> list[str]:
        return [events.for_gamemaster(game, entry).as_a_sentence for entry in some]

    shown = entries[:_LINES_IN_A_MESSAGE]
    lines = sentences(shown)
    if len(" ".join(lines)) > _LONGEST_MESSAGE:  # What came of a roll matters more than its sums.
        results = (each for each in shown if not isinstance(each.event, D20Rolled | PoolRolled))
        lines = sentences(results) or lines[:1]
    more = len(entries) - len(lines)
    return " ".join(lines) + (f" And {more} more, in the log." if more else "")


class App:
    def __init__(
        self, host: "Host", open_link: Callable[[str, Draft], None], repaint: Callable[[], None]
    ) -> None:
        self.host, self._open_link, self.repaint = host, open_link, repaint
        self.storage = Storage(host, self._loaded)
        self.link = Link("")
        self.message = ""
        self.messages = 0
        self.refusal: Refusal | None = None
        self.reveals = ""
        """What the user needs to see after this event: `top`, `answer` or `counter`."""
        self.throws = 0
        """How often dice have fallen, by which the page knows to show that they have."""
        self.wide = False
        self.selected_card = ""
        """The card whose choices are on show, as `hero|spot|name`."""
        self.shared: SharedTable | None = None
        """This browser's table as the players reach it."""
        self.seat: SeatSession | None = None
        """Set while the page shows another's table."""
        self.newcomer: Newcomer | None = None
        """Set from when an invitation is opened until it has led to a seat."""

    @property
    def journal(self) -> Journal:
        return self.seat.journal if self.seat else self.storage.journal

    @property
    def game(self) -> Game:
        return self.journal.game

    def latest_lines(self) -> Iterator[tuple[int, "Line"]]:
        """The end of the log as this device may read it, newest first."""
        from stormtable.wording import events

        if self.seat:
            view = self.seat.player.view
            return iter(view.lines if view else ())
        return events.latest(self.game, self.journal.log)

    @property
    def drafts(self) -> Drafts:
        """Change it in place, and then call `save_drafts`."""
        return self.seat.drafts if self.seat else self.storage.drafts

    def save_drafts(self) -> None:
        if self.seat is None:
            self.storage.save_local()

    @property
    def is_sharing(self) -> bool:
        return bool(self.shared and self.shared.line)

    def share(self) -> "SharedTable":
        if self.shared is None:
            from stormtable.live.table import SharedTable

            self.shared = SharedTable(
                self.host, self.storage, self.repaint, self._moved_by_others, self._is_at_a_seat
            )
        return self.shared

    def _is_at_a_seat(self) -> bool:
        return self.seat is not None

    def _moved_by_others(self, change: Change) -> None:
        """The fight screen tells of a move itself."""
        from stormtable.game.core.moves import rollers_of

        self.throws += bool(rollers_of(change.command.move))
        if change.entries and self.link.form != "fight" and not (self.seat or self.refusal):
            self._tell(change)

    def retry_relays(self) -> None:
        """The network or the user is back, so it is worth trying before the next try is due."""
        for end in (self.seat and self.seat.player, self.shared, self.newcomer):
            if end and end.line:
                end.line.retry()

    def resume(self) -> None:
        """At the start: a table that was shared is shared again, and a tab keeps its seat."""
        if self.storage.sharing:
            self.share()
        if self.host.seat_link:
            link = parse(self.host.seat_link)
            (self.join if link.form == "join" else self.sit)(link)

    def join(self, link: Link) -> None:
        from stormtable.live.newcomer import Newcomer
        from stormtable.live.seats import read_link

        wanted = read_link(link, self.host.address)
        if self.newcomer is None or self.newcomer.link != wanted:
            self.stop_joining()
            self.newcomer = Newcomer(self.host, wanted, self.repaint, self._welcomed)
            self.host.seat_link = str(wanted)

    def stop_joining(self) -> None:
        if self.newcomer:
            self.newcomer.close()
            self.newcomer, self.host.seat_link = None, ""

    def _welcomed(self, seat: "SeatLink") -> None:
        self.go(str(seat))
        self.say("The gamemaster has accepted you. This page is now your seat.")
        self.repaint()

    def sit(self, link: Link) -> None:
        from stormtable.live.seats import read_link
        from stormtable.ui.seat import SeatSession

        wanted = read_link(link, self.host.address)
        self.stop_joining()
        if self.seat is None or self.seat.player.link != wanted:
            if self.seat:
                self.leave_seat()
            self.seat, self.host.seat_link = SeatSession(self, wanted), str(wanted)
            self.host.remember(LAST_SEAT, str(wanted))
            if self.shared:
                self.shared.reload()

    def leave_seat(self) -> None:
        """Leaves this tab's seat, or else the last one taken, and keeps nothing of it."""
        from stormtable.live.player import forget
        from stormtable.live.seats import read_link

        if self.seat:
            self.seat.player.close()
            forget(self.host, self.seat.player.link)
        else:
            with suppress(Refusal):
                forget(self.host, read_link(parse(self.host.recall(LAST_SEAT)), self.host.address))
        self.seat, self.host.seat_link = None, ""
        self.host.remember(LAST_SEAT, "")
        if self.shared:
            self.shared.reload()

    def say(self, message: str) -> None:
        self.message, self.messages = message, self.messages + 1

    def command(self, move: Move, game: Game) -> Command:
        return new_command(game, GAMEMASTER, move, self.host)

    def send(self, move: Move, quiet: bool = False) -> None:
        """Makes the move at the open table, saves it, and says what happened."""
        if self.seat:
            self.seat.send(move)
            return
        self.storage.check_may_move()
        if self.shared and self.shared.holds(move):
            return
        from stormtable.game.campaign.examples import AddExampleParty

        change = self._apply(self.command(move, self.game))
        if isinstance(move, AddExampleParty):
            self.say("An example party and its foes have joined the table.")
        elif change and not quiet:
            self._tell(change)

    def _tell(self, change: Change) -> None:
        entries = self.journal.log[change.entries.start : change.entries.stop]
        prefix = _PREFIXES.get(type(change.command.move), "")
        self.say(prefix + (_summary(self.game, entries) or ("the last choice." if prefix else "")))

    def _apply(self, command: Command) -> Change | None:
        change = self.storage.journal.apply(command, self.host.now())
        if change:
            self.storage.save(change)
            if self.shared:
                self.shared.moved()
        return change

    def _loaded(self, before: Game | None, warning: str, dropped: Sequence[Change]) -> None:
        """The table has changed from outside. `dropped` are the moves that lost a race to that."""
        if self.shared or self.storage.sharing:
            self.share().reload(by_another_tab=before is not None)
        own = (each.command for each in dropped if each.command.author == GAMEMASTER)
        if lost := [command for command in own if not (before and self._made_again(command))]:
            last = "last move was" if len(lost) == 1 else f"last {len(lost)} moves were"
            warning = f"{warning or 'Another tab moved at the same moment.'} Your {last} not made."
        if warning:
            self.say("")
            self.refusal = Refusal(warning)
        self.repaint()

    def _made_again(self, command: Command) -> bool:
        """At a shared table the race was with a player, and both moves count."""
        from stormtable.game.characters import sheet

        is_a_players = self.is_sharing and not isinstance(command.move, Undo | Redo)
        if not (is_a_players or isinstance(command.move, sheet.SAFE_TO_REPEAT)):
            return False
        try:
            self._apply(command)
        except Refusal:
            return False
        return True

    def go(self, fragment: str, carrying: Draft | None = None) -> None:
        """Opens an address. Its view makes what it can of the fields that are carried to it."""
        fragment = self.seat.instead_of(fragment) if self.seat else fragment
        self._open_link(fragment, carrying or {})
        self.host.go(fragment)

    def show(self, fragment: str) -> None:
        """Opens a view, and leaves the address as it is."""
        self._open_link(fragment, {})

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
            self.repaint()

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
