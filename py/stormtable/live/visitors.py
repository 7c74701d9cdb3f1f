"""What the table remembers of a seat while it is open: its calls, and the view that it has."""

from collections import deque

from stormtable.live.messages import SILENCE

CALLS_A_SECOND = 20
_NONCES_KEPT = 500


class Visitor:
    def __init__(self) -> None:
        self.revision = 0
        self.records: dict[str, str] = {}
        """The view that was last made for the seat."""
        self.has_other_version = False
        self.fault = ""
        """The error that stopped the last try at making the view."""
        self._heard = -float("inf")
        self._times: deque[float] = deque(maxlen=CALLS_A_SECOND)
        self._nonces: deque[str] = deque(maxlen=_NONCES_KEPT)

    def may_call(self, now: float) -> bool:
        if len(self._times) == CALLS_A_SECOND and now - self._times[0] < 1:
            return False
        self._times.append(now)
        return True

    def is_news(self, nonce: str, now: float) -> bool:
        """False for a call that was heard before, which is then no sign of life either."""
        if nonce in self._nonces:
            return False
        self._nonces.append(nonce)
        self._heard, self.has_other_version = now, False
        return True

    def is_present(self, now: float) -> bool:
        return now - self._heard < SILENCE
