"""A player's side: it sends each order until it has a receipt, and keeps the last view."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from stormtable.formats.saves.codec import from_json, to_json
from stormtable.live import hero_records, messages, player_view
from stormtable.live.host import LiveHost
from stormtable.live.line import Letter, RelayLine
from stormtable.live.messages import BEAT, OTHER_VERSION, SILENCE, Order, Reply, SeatCall
from stormtable.live.player_view import PlayerView
from stormtable.live.seats import SUSPENDED, Receipt, SeatLink, is_a_channel, topic
from stormtable.rules.errors import Illegal, Refusal

_TICK = 0.5
_REPEAT = 1.5
"""Seconds."""
_MOST_WAITING = 4
_AWAY = "The gamemaster's page is closed or not sharing, or this seat has been withdrawn."
_SUSPENDED = "Your hero is not in the party just now. This link will work again when they are back."
_FAILED = "The gamemaster's page has met an error in making your view, and has told the gamemaster."
_UNKNOWN = "Another device has played at this seat meanwhile. See the log for whether it was made."


class PendingOrder(NamedTuple):
    order: Order
    label: str


class _StoredView(NamedTuple):
    version: str
    revision: int
    records: dict[str, str]
    era: int = 0
    channel: str = ""


AnswerListener = Callable[[PendingOrder, str], None]
"""Hears that an order has been answered, with the reason if it was refused."""


def forget(host: LiveHost, link: SeatLink) -> None:
    """Erases the view and the waiting orders that this device keeps for a seat."""
    for kept in ("view", "orders"):
        host.remember(f"{topic(link.key, 'seat')}/{kept}", "")


def _views_in(records: dict[str, str]) -> tuple[PlayerView, ...]:
    if records == SUSPENDED:
        return ()
    return tuple(map(player_view.read, hero_records.split(records)))


class Player:
    def __init__(
        self, host: LiveHost, link: SeatLink, repaint: Callable[[], None], on_answer: AnswerListener
    ) -> None:
        self._host, self.link, self._repaint, self._on_answer = host, link, repaint, on_answer
        self._name, self._device = topic(link.key, "seat"), host.new_id()
        self.views: tuple[PlayerView, ...] = ()
        """One for each hero that the seat plays, its own first."""
        self.hero_on_show = ""
        self._held = self._stored = _StoredView(host.version, 0, {})
        self.waiting: tuple[PendingOrder, ...] = ()
        self._calls = self._last_answered_call = 0
        self._heard = host.clock()
        self._called = self._first_sent = self._asked_to_catch_up = -float("inf")
        self.has_heard = self._has_other_version = self._has_failed = self._is_closed = False
        self._must_call = self._was_up = False
        self._status: object = None
        self._recall()
        largest = messages.LARGEST_REPLY
        self.line = RelayLine(
            host, link.relay, largest, self._hear, self._letters, self._line_changed
        )
        self.line.listen({self._name: link.key}, self._held.channel)
        host.call_later(_TICK, self._tick)

    def _recall(self) -> None:
        with suppress(Refusal):  # Nothing is kept yet.
            kept = from_json(_StoredView, self._host.recall(f"{self._name}/view"))
            if kept.version == self._host.version:
                self.views = _views_in(kept.records)
                self._held = self._stored = kept
            else:
                self.views = (player_view.sheet_in(hero_records.split(kept.records)[0]),)
        with suppress(Refusal):
            self.waiting = from_json(
                tuple[PendingOrder, ...], self._host.recall(f"{self._name}/orders")
            )

    def close(self) -> None:
        self._is_closed = True
        self.line.close()

    def _view_of(self, hero: str) -> PlayerView | None:
        own = self.views[0] if self.views else None
        return next((each for each in self.views if each.seat.hero == hero), own)

    @property
    def view(self) -> PlayerView | None:
        return self._view_of(self.hero_on_show)

    @property
    def _receipts(self) -> tuple[Receipt, ...]:
        return self.views[0].seat.receipts if self.views else ()

    @property
    def _silence(self) -> float:
        return self._host.clock() - max(self._heard, self.line.last_part_at)

    @property
    def trouble(self) -> str:
        """Why the table cannot be reached, as a sentence."""
        if self._has_other_version:
            return OTHER_VERSION
        if self.line.trouble:
            return self.line.trouble
        if self.line.is_up and self._silence > SILENCE:
            return _AWAY
        if self._has_failed:
            return _FAILED
        return _SUSPENDED if self._held.records == SUSPENDED else ""

    @property
    def is_late(self) -> bool:
        """Whether an order has gone unanswered for long enough to tell the player."""
        return bool(self.waiting) and self._host.clock() - self._first_sent > _REPEAT

    # Sending

    def send(self, order: Order, label: str, may_queue: bool = False) -> None:
        """Sends an order.

        Refuses while another is unanswered, except that small edits may queue when the connection
        is good.
        """
        may_queue = may_queue and not (self.trouble or self.is_late)
        if len(self.waiting) >= (_MOST_WAITING if may_queue else 1):
            raise Illegal(f"“{self.waiting[-1].label}” has not been answered yet.")
        order = order._replace(
            id=self._host.new_id(), hero=self.view.seat.hero if self.view else ""
        )
        self._keep((*self.waiting, PendingOrder(messages.check_order(order), label)))
        if len(self.waiting) == 1:
            self._send_next()

    def _keep(self, waiting: tuple[PendingOrder, ...]) -> None:
        self.waiting = waiting
        self._host.remember(f"{self._name}/orders", to_json(waiting, tuple[PendingOrder, ...]))

    @property
    def _next_serial(self) -> int:
        return self._receipts[-1].serial + 1 if self._receipts else 1

    def _send_next(self) -> None:
        """Sends the first waiting order.

        Its serial is stored first, so that a reload resends the same order.
        """
        first, *rest = self.waiting
        self._keep((first._replace(order=first.order._replace(serial=self._next_serial)), *rest))
        self._first_sent = self._host.clock()
        self._call()

    def _is_paused(self) -> bool:
        if not (self.waiting and self.waiting[0].order.selection.is_dice):
            return False
        view = self._view_of(self.waiting[0].order.hero)
        return bool(view and view.seat.prompt and view.seat.prompt.is_paused)

    def _call(self) -> None:
        self._must_call = True
        self.line.send_soon()

    def _letters(self) -> list[Letter]:
        if not self._must_call:
            return []
        order = self.waiting[0].order if self.waiting and not self._is_paused() else None
        is_unanswered = self._silence > 2 * BEAT or (self._calls > 0 and not self.has_heard)
        is_repeat = is_unanswered or (order is not None and self.is_late)
        self._must_call, self._called, self._calls = False, self._host.clock(), self._calls + 1
        held, key = self._held, self.link.key
        call = SeatCall(
            self._device, self._calls, held.revision, held.era, held.channel, order, is_repeat
        )
        return [Letter(topic(key, "table"), key, messages.pack(self._host.version, call))]

    def _line_changed(self) -> None:
        if self.line.is_up and not self._was_up:
            self._heard = self._host.clock()
        self._was_up, self._must_call = self.line.is_up, True
        self._show_any_change()

    def _tick(self) -> None:
        if not self._is_closed:
            self._host.call_later(_TICK, self._tick)
            self._call_if_due()
            if self._held != self._stored and self._held.records:
                self._stored = self._held
                self._host.remember(f"{self._name}/view", to_json(self._held))
            self._show_any_change()

    def _call_if_due(self) -> None:
        """Calls if it is time to.

        This also runs on each message, since a hidden page's timers are slow.
        """
        is_eager = self.waiting or not self.has_heard
        if not 0 <= self._host.clock() - self._called < (_REPEAT if is_eager else BEAT):
            self._call()

    def _show_any_change(self) -> None:
        status = (self.trouble, self.is_late, self.has_heard, self._held.era, self._held.revision)
        if status != self._status:
            self._status = status
            self._repaint()

    # Receiving

    def _hear(self, _: str, data: bytes) -> None:
        try:
            self._read(messages.unpack(self._host.version, Reply, data))
        except messages.OtherVersion:
            self._has_other_version = True
        except Refusal:
            return
        self._call_if_due()
        self._show_any_change()

    def _read(self, reply: Reply) -> None:
        answered_call = reply.heard.get(self._device, 0)
        if answered_call > self._last_answered_call:  # So this is not a replay of an old reply.
            self._last_answered_call = answered_call
            self._note_table_is_present()
            if is_a_channel(reply.channel):
                self._held = self._held._replace(channel=reply.channel)
                self.line.listen({self._name: self.link.key}, reply.channel)
                self._must_call = True
        theirs, ours = (reply.era, reply.revision), (self._held.era, self._held.revision)
        if theirs >= ours or reply.has_failed:
            self._has_failed = reply.has_failed
        if theirs > ours and reply.revision:
            self._apply_reply(reply)
        if self._must_call:
            self._call()

    def _note_table_is_present(self) -> None:
        self._heard, self.has_heard, self._has_other_version = self._host.clock(), True, False

    def _apply_reply(self, reply: Reply) -> None:
        held = self._held
        applies = not reply.since or (reply.era == held.era and held.revision in reply.since)
        if reply.records is None or not applies:  # An earlier reply was lost, or is late.
            if self._host.clock() - self._asked_to_catch_up > _TICK:
                self._asked_to_catch_up, self._must_call = self._host.clock(), True
            return
        merged = (held.records if reply.since else {}) | reply.records
        records = {key: text for key, text in merged.items() if text is not None}
        was_paused, self.views = self._is_paused(), _views_in(records)
        self._held = held._replace(era=reply.era, revision=reply.revision, records=records)
        self._note_table_is_present()
        if self.waiting and self.views:
            self._look_for_receipt(must_resend=was_paused or reply.era != held.era)

    def _look_for_receipt(self, must_resend: bool) -> None:
        first, receipts = self.waiting[0], self._receipts
        own = next((each for each in receipts if each.order == first.order.id), None)
        if own or (receipts and first.order.serial < receipts[0].serial):
            self._keep(self.waiting[1:])
            self._on_answer(first, own.refusal if own else _UNKNOWN)
        elif first.order.serial == self._next_serial and not must_resend:
            return
        # Send the next order. Or resend this one, if its pause is over or its serial was used.
        if self.waiting:
            self._send_next()
