"""The connection to one relay. It notices when the relay dies, and retries ever more rarely."""

import random
from collections.abc import Callable, Collection
from typing import Literal

from stormtable.live.host import Failure, LiveHost, Network, Socket
from stormtable.live.pace import Pace
from stormtable.live.relays import Relays

_WAITS = (1, 2, 4, 8, 30)
"""Seconds before each new try. The last one repeats. Relays ban clients that try more often."""
_JITTER = 0.2
_HANDSHAKE = 25
"""Seconds that a relay has to accept the connection and its topics."""
_STEADY = 30
"""Seconds that a connection must last before the retry delay goes back to the shortest."""
_SOONEST_RETRY = 10
"""Seconds between the tries that a user, or the return of the network, can ask for."""
_CHECK = 1.5
_QUIET_CHECKS, _DEAD_CHECKS = 3, 6
"""A connection can die without a word, as when a phone leaves the Wi-Fi. After so many checks with
no message we send to ourselves, and after so many we give up. Checks are counted, and not seconds,
so that a page that was asleep does not blame the relay."""


class Connection:
    def __init__(
        self,
        host: LiveHost,
        network: Network,
        relay: Relays,
        hear: Callable[[str, bytes], None],
        on_change: Callable[[], None],
    ) -> None:
        self._host, self._network, self._relay = host, network, relay
        self._hear, self._on_change = hear, on_change
        self.address = relay.address
        self.pace = Pace()
        self.failure: Failure | None = None
        """Why the last try ended, until another succeeds."""
        self._state: Literal["waiting", "connecting", "subscribing", "up"] = "waiting"
        self._socket: Socket | None = None
        self._echo = f"stormtable/{host.new_key()[:32]}/echo"
        self._random = random.Random(self._echo)
        self._topics: tuple[str, ...] = ()
        self._attempt = 0
        """Counts up whenever an attempt begins or ends, which cancels the earlier timers."""
        self._failures = self._quiet_checks = 0
        self._tried_at = self._up_since = 0.0
        self._has_delivered = False

    @property
    def is_up(self) -> bool:
        return self._state == "up"

    def _after(self, seconds: float, callback: Callable[[], None]) -> None:
        attempt = self._attempt
        self._host.call_later(seconds, lambda: callback() if attempt == self._attempt else None)

    def open(self) -> None:
        self._attempt += 1
        self._state, self._tried_at = "connecting", self._host.clock()
        self._quiet_checks, self._has_delivered = 0, False
        self._socket = self._network.open(*self._relay, self)
        self._after(_HANDSHAKE, self._end_slow_handshake)

    def retry(self) -> None:
        if self._state == "waiting" and self._host.clock() - self._tried_at > _SOONEST_RETRY:
            self.open()

    def close(self) -> None:
        self._attempt += 1
        if self._socket:
            self._socket.close()
        self._state, self._socket = "waiting", None

    def listen(self, topics: Collection[str]) -> None:
        added = [each for each in topics if each not in self._topics]
        dropped = [each for each in self._topics if each not in topics]
        self._topics = tuple(topics)
        if self._socket and self._state != "connecting":
            if added:
                self._socket.subscribe(added)
            if dropped:
                self._socket.unsubscribe(dropped)

    def publish(self, topic: str, data: bytes) -> None:
        if self._socket and self.is_up:
            self.pace.count(self._host.clock())
            self._socket.publish(topic, data)

    def _end_slow_handshake(self) -> None:
        if not self.is_up:
            self.failed("unreachable")

    def _check(self) -> None:
        self._quiet_checks += 1
        if self._quiet_checks >= _DEAD_CHECKS:
            # Mosquitto grants any subscription, and then drops what its access list forbids.
            self.failed("unreachable" if self._has_delivered else "topic")
            return
        self._after(_CHECK, self._check)
        if self._quiet_checks >= _QUIET_CHECKS or not self._has_delivered:
            self.publish(self._echo, b".")

    # What the socket reports

    def connected(self) -> None:
        if self._socket:
            self._state = "subscribing"
            self._socket.subscribe([self._echo, *self._topics])

    def subscribed(self) -> None:
        if self._state == "subscribing":
            self._state, self._up_since = "up", self._host.clock()
            if self.failure != "topic":  # Only a message that arrives can disprove that one.
                self.failure = None
            self._after(_CHECK, self._check)
            self._on_change()

    def received(self, topic: str, data: bytes) -> None:
        self._quiet_checks, self._has_delivered = 0, True
        if self.failure:
            self.failure = None
            self._on_change()
        self._hear(topic, data)

    def failed(self, failure: Failure) -> None:
        if self.is_up and self._host.clock() - self._up_since > _STEADY:
            self._failures = 0
        self.close()
        wait = _WAITS[min(self._failures, len(_WAITS) - 1)]
        self._after(wait * self._random.uniform(1 - _JITTER, 1 + _JITTER), self.open)
        self._failures += 1
        self.failure = failure
        self._on_change()
