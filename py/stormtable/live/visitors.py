"""What the table remembers of a seat while it is open: its calls, and the views sent to it."""

from collections import deque
from typing import NamedTuple

from stormtable.live.messages import SILENCE, SeatCall

ORDERS_A_SECOND = 20
_LISTENS_FOR = 150
"""Seconds after its last call for which a seat is still sent views. A browser may run a hidden
page's timers only once a minute, but that page still gets each message at once, and answers it."""
_DEVICES_KEPT, _DEVICES_ANSWERED = 1000, 8
_VIEWS_KEPT = 64
_TIME_TO_ARRIVE = 4
"""Seconds after its last part has left before a large view counts as lost."""


class _Version(NamedTuple):
    revision: int
    changed: frozenset[str]
    """The records in which it differs from the version before."""


class Visitor:
    def __init__(self) -> None:
        self.records: dict[str, str] = {}
        """The view that was last made for the seat."""
        self._versions: deque[_Version] = deque(maxlen=_VIEWS_KEPT)
        self._seat_has = 0
        """The revision that the seat has, or will have once what was sent has arrived."""
        self._in_transit_until = -float("inf")
        """Until this time a large view is on its way, and is not resent if the seat says it lacks
        it.
        """
        self.fault = ""
        """The error that stopped the last try at making the view."""
        self.has_other_version = self.wants_an_answer = False
        self.knows_the_channel = True
        self._heard = -float("inf")
        self._calls: dict[str, int] = {}
        """The number of each device's last call, the latest device last."""
        self._order_times: deque[float] = deque(maxlen=ORDERS_A_SECOND)

    # Its calls

    def note_call(self, call: SeatCall, now: float) -> bool:
        """Records a call.

        Returns False, and ignores it, if it is a repeat or arrived out of order.
        """
        if call.number <= self._calls.get(call.device, 0):
            return False
        is_new_device = self._calls.pop(call.device, None) is None
        self._calls[call.device] = call.number
        if len(self._calls) > _DEVICES_KEPT:
            del self._calls[next(iter(self._calls))]
        self.wants_an_answer |= is_new_device or call.is_repeat or not self.is_present(now)
        self._heard, self.has_other_version = now, False
        return True

    def may_order(self, now: float) -> bool:
        """Counts an order against the rate limit, and returns whether it is within it."""
        if len(self._order_times) == ORDERS_A_SECOND and now - self._order_times[0] < 1:
            return False
        self._order_times.append(now)
        return True

    @property
    def last_calls(self) -> dict[str, int]:
        return dict(list(self._calls.items())[-_DEVICES_ANSWERED:])

    @property
    def has_called(self) -> bool:
        return bool(self._calls)

    def is_present(self, now: float) -> bool:
        return now - self._heard < SILENCE

    def is_listening(self, now: float) -> bool:
        return now - self._heard < _LISTENS_FOR

    # Its view

    @property
    def revision(self) -> int:
        return self._versions[-1].revision if self._versions else 0

    @property
    def is_behind(self) -> bool:
        return self._seat_has < self.revision

    def update(self, revision: int, records: dict[str, str]) -> None:
        old = self.records
        changed = (key for key in old.keys() | records.keys() if old.get(key) != records.get(key))
        self._versions.append(_Version(revision, frozenset(changed)))
        self.records = records

    def note_revision(self, revision: int, now: float) -> None:
        """A device has said which view it has."""
        if now > self._in_transit_until:
            is_current = revision >= self._seat_has and len(self._calls) == 1
            self._seat_has = revision if is_current else min(self._seat_has, revision)

    def large_view_is_queued(self) -> None:
        self._in_transit_until = float("inf")

    def note_all_sent(self, now: float) -> None:
        self._in_transit_until = min(self._in_transit_until, now + _TIME_TO_ARRIVE)

    def catch_up(self) -> tuple[tuple[int, ...], dict[str, str | None]]:
        """The revisions that the update applies to, and the records that the seat lacks.

        If there are no revisions, the records are the whole view.
        """
        missed = [each for each in self._versions if each.revision >= self._seat_has]
        is_known = missed[0].revision == self._seat_has
        self._seat_has = self.revision
        if not is_known:
            return (), dict(self.records)
        changed = sorted({key for each in missed[1:] for key in each.changed})
        revisions = tuple(each.revision for each in missed[:-1])
        return revisions, {key: self.records.get(key) for key in changed}
