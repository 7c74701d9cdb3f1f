"""A player's side: it sends each order until it has a receipt, and keeps the last view."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from stormtable.formats.saves.codec import from_json, to_json
from stormtable.live import messages, player_view
from stormtable.live.host import Host
from stormtable.live.messages import BEAT, SILENCE, Call, Order, Reply
from stormtable.live.player_view import PlayerView
from stormtable.live.seats import SUSPENDED, SeatLink, topic
from stormtable.rules.errors import Illegal, Refusal

_TICK = 0.5
_REPEAT = 1.5
"""Seconds."""
_MOST_WAITING = 4
_NONCES_KEPT = 20
_AWAY = "The gamemaster's page is closed or not sharing, or this seat has been withdrawn."
_OTHER_VERSION = (
    "This page and the gamemaster's are different versions. Reload both, and take any update."
)
_SUSPENDED = "Your hero is not in the party just now. This link will work again when they are back."
_FAILED = "The gamemaster's page has met an error in making your view, and has told the gamemaster."
_UNKNOWN = "Another device has played at this seat meanwhile. See the log for whether it was made."


class Waiting(NamedTuple):
    order: Order
    label: str


class _Kept(NamedTuple):
    version: str
    revision: int
    records: dict[str, str]


Listener = Callable[[Waiting, str], None]
"""Hears that an order has been answered, with the reason if it was refused."""


def forget(host: Host, link: SeatLink) -> None:
    """Erases the view and the waiting orders that this device keeps for a seat."""
    for kept in ("view", "orders"):
        host.remember(f"{topic(link.key, 'seat')}/{kept}", "")


def _view_in(records: dict[str, str]) -> PlayerView | None:
    return None if records == SUSPENDED else player_view.read(records)


class Player:
    def __init__(
        self, host: Host, link: SeatLink, repaint: Callable[[], None], on_answer: Listener
    ) -> None:
        self._host, self.link, self._repaint, self._on_answer = host, link, repaint, on_answer
        self._name = topic(link.key, "seat")
        self.view: PlayerView | None = None
        self.revision, self._records, self._kept = 0, dict[str, str](), 0
        self.waiting: tuple[Waiting, ...] = ()
        self._nonces: deque[str] = deque(maxlen=_NONCES_KEPT)
        self._heard = host.clock()
        self._called = self._first_sent = self._asked_for_all = -float("inf")
        self.has_heard = self._has_other_version = self._has_failed = self._is_closed = False
        self._status: object = None
        self._recall()
        self._line = host.connect(link.relay, self._hear, self._line_changed)
        self._line.listen({self._name: link.key}, messages.LARGEST_REPLY)
        host.call_later(_TICK, self._tick)

    def _recall(self) -> None:
        with suppress(Refusal):  # Nothing is kept yet.
            kept = from_json(_Kept, self._host.recall(f"{self._name}/view"))
            if kept.version == self._host.version:
                self.view = _view_in(kept.records)
                self.revision, self._records = kept.revision, kept.records
            else:
                self.view = player_view.sheet_in(kept.records)
        with suppress(Refusal):
            self.waiting = from_json(tuple[Waiting, ...], self._host.recall(f"{self._name}/orders"))

    def close(self) -> None:
        self._is_closed = True
        self._line.close()

    @property
    def trouble(self) -> str:
        """Why the table cannot be reached, as a sentence."""
        if self._has_other_version:
            return _OTHER_VERSION
        if self._line.trouble:
            return self._line.trouble
        if self._host.clock() - self._heard > SILENCE:
            return _AWAY
        if self._has_failed:
            return _FAILED
        return _SUSPENDED if self._records == SUSPENDED else ""

    @property
    def is_late(self) -> bool:
        """Whether an order has waited for long enough to be worth a word."""
        return bool(self.waiting) and self._host.clock() - self._first_sent > _REPEAT

    def send(self, order: Order, label: str, may_queue: bool = False) -> None:
        """Taps do not pile up unseen: only counting cards may queue, and only on a good line."""
        may_queue = may_queue and not (self.trouble or self.is_late)
        if len(self.waiting) >= (_MOST_WAITING if may_queue else 1):
            raise Illegal(f"“{self.waiting[-1].label}” has not been answered yet.")
        self._keep((*self.waiting, Waiting(order._replace(id=self._host.new_id()), label)))
        if len(self.waiting) == 1:
            self._send_next()

    def _keep(self, waiting: tuple[Waiting, ...]) -> None:
        self.waiting = waiting
        self._host.remember(f"{self._name}/orders", to_json(waiting, tuple[Waiting, ...]))

    def _send_next(self) -> None:
        """Its serial is kept before it leaves, so that after a reload it is the same order."""
        receipts = self.view.seat.receipts if self.view else ()
        first, *rest = self.waiting
        order = first.order._replace(serial=receipts[-1].serial + 1 if receipts else 1)
        self._keep((first._replace(order=order), *rest))
        self._first_sent = self._host.clock()
        self._call()

    def _is_paused(self) -> bool:
        prompt = self.view and self.view.seat.prompt
        is_dice = bool(self.waiting) and self.waiting[0].order.selection.is_dice
        return bool(prompt and prompt.is_paused and is_dice)

    def _call(self) -> None:
        order = self.waiting[0].order if self.waiting and not self._is_paused() else None
        self._nonces.append(self._host.new_id())
        self._called = self._host.clock()
        call = Call(self._nonces[-1], self.revision, order, self.is_late)
        data = messages.pack(self._host.version, call)
        self._line.send(topic(self.link.key, "table"), self.link.key, data)

    def _line_changed(self) -> None:
        if not self._line.trouble:
            self._heard = self._host.clock()
            self._call()
        self._repaint()

    def _tick(self) -> None:
        if self._is_closed:
            return
        self._host.call_later(_TICK, self._tick)
        is_eager = self.waiting or not self.has_heard
        if self._host.clock() - self._called >= (_REPEAT if is_eager else BEAT):
            self._call()
        if self.revision != self._kept and self._records:
            self._kept, kept = (
                self.revision,
                _Kept(self._host.version, self.revision, self._records),
            )
            self._host.remember(f"{self._name}/view", to_json(kept))
        self._show_any_change()

    def _show_any_change(self) -> None:
        status = (self.trouble, self.is_late, self.has_heard, self.revision)
        if status != self._status:
            self._status = status
            self._repaint()

    def _hear(self, _: str, data: bytes) -> None:
        try:
            reply = messages.unpack(self._host.version, Reply, data)
            if reply.nonce in self._nonces:
                self._nonces.remove(reply.nonce)
                self._is_there()
            if reply.revision >= self.revision or reply.has_failed:
                self._has_failed = reply.has_failed
            if reply.revision > self.revision:
                self._take(reply)
        except messages.OtherVersion:
            self._has_other_version = True
        except Refusal:
            return
        self._show_any_change()

    def _is_there(self) -> None:
        self._heard, self.has_heard, self._has_other_version = self._host.clock(), True, False

    def _take(self, reply: Reply) -> None:
        if reply.since not in (0, self.revision):  # One was lost, or is late.
            if self._host.clock() - self._asked_for_all > _TICK:
                self._asked_for_all = self._host.clock()
                self._call()
            return
        merged = (self._records if reply.since else {}) | reply.records
        records = {key: text for key, text in merged.items() if text is not None}
        was_paused, self.view = self._is_paused(), _view_in(records)
        self.revision, self._records = reply.revision, records
        self._is_there()
        if self.waiting and self.view:
            self._look_for_receipt(self.view, was_paused)

    def _look_for_receipt(self, view: PlayerView, was_paused: bool) -> None:
        first, receipts = self.waiting[0], view.seat.receipts
        own = next((each for each in receipts if each.order == first.order.id), None)
        if own or (receipts and first.order.serial < receipts[0].serial):
            self._keep(self.waiting[1:])
            self._on_answer(first, own.refusal if own else _UNKNOWN)
        elif not was_paused and not (receipts and first.order.serial <= receipts[-1].serial):
            return
        # The next; or this one, whose pause is over or whose serial another device has used.
        if self.waiting:
            self._send_next()
