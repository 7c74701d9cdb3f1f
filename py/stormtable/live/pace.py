"""How fast a device may send to one relay. Public relays drop the messages of faster clients."""

PER_SECOND = 3
BURST = 3
"""Together these allow 18 messages in any 5 seconds, which leaves room for subscribing."""


class Pace:
    def __init__(self) -> None:
        self._rested_at = -float("inf")
        """The time at which a whole burst is allowed again."""

    def count(self, now: float) -> None:
        self._rested_at = max(self._rested_at, now) + 1 / PER_SECOND

    def wait(self, now: float, messages: int = 1) -> float:
        """Seconds until so many messages may leave at once."""
        self._rested_at = min(self._rested_at, now + BURST)  # In case the clock was set back.
        return max(0, self._rested_at - now - (BURST - messages) / PER_SECOND)
