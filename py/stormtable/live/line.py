"""A device's link to the others, through all of a table's relays at once.

Each packet goes to every relay that is up, and the first copy to arrive is used. The line limits
how often packets leave. Its owner says that it has something to send, and is asked for the message
only when a packet may leave, so that what is sent is always the latest.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from stormtable.live import packets
from stormtable.live.connection import Connection
from stormtable.live.host import Failure, LiveHost, Network
from stormtable.live.outbox import Outbox
from stormtable.live.relays import Relays

_NONCE_SIZE = 24
_NONCES_KEPT = 4000
_FETCH_AGAIN = 3
"""Seconds."""
_TIMER_SLACK = 0.002
"""Seconds by which a timer may be early."""
_NO_CODE = "The code for a shared table cannot be fetched. Go online, and take any update."
_WHAT_TO_DO = "Check this device's connection. Stormtable keeps trying."
FAILURES: dict[Failure, str] = {
    "unreachable": "The relay at {} cannot be reached.",
    "password": "The relay at {} does not accept the user name and password. The gamemaster must "
    "correct them, and send new links.",
    "topic": "The relay at {} refuses this table's topics. Whoever runs it must allow reading and "
    "writing under “stormtable/”.",
    "address": "This browser does not accept the address {}. The gamemaster must correct it, and "
    "send new links.",
}


class Letter(NamedTuple):
    """A message that is ready to be encrypted and sent."""

    topic: str
    key: str
    data: bytes
    channel: str = ""
    """If set, a topic shared by several seats, on which their messages travel in one packet."""


class RelayLine:
    def __init__(
        self,
        host: LiveHost,
        relays: Relays,
        largest: int,
        hear: Callable[[str, bytes], None],
        letters: Callable[[], Iterable[Letter]],
        on_change: Callable[[], None],
    ) -> None:
        """`hear` gets each message of at most `largest` bytes, with its topic. `letters` gives what
        is to be sent now. `on_change` is called when a relay comes or goes.
        """
        self._host, self._relays = host, relays
        self._hear, self._letters, self._on_change = hear, letters, on_change
        self.network: Network | None = None
        self.connections: list[Connection] = []
        self.last_part_at = -float("inf")
        """When a part of a large message last arrived."""
        self._keys: dict[str, str] = {}
        self._channel = ""
        self._outbox, self._assembler = Outbox(), packets.Assembler(largest)
        self._nonces: dict[bytes, None] = {}
        self._has_no_code = self._is_closed = self.is_waiting_to_send = False
        host.load_network(self._loaded)

    def _loaded(self, network: Network | None) -> None:
        if self._is_closed:
            return
        self.network, self._has_no_code = network, network is None
        if network is None:
            self._host.call_later(_FETCH_AGAIN, lambda: self._host.load_network(self._loaded))
        else:
            for address in self._relays.addresses:
                relay = self._relays._replace(address=address)
                connection = Connection(self._host, network, relay, self._received, self._changed)
                self.connections.append(connection)
                connection.listen(self._topics)
                connection.open()
        self._on_change()

    def close(self) -> None:
        self._is_closed = True
        for each in self.connections:
            each.close()

    def retry(self) -> None:
        for each in self.connections:
            each.retry()

    @property
    def is_up(self) -> bool:
        return any(each.is_up for each in self.connections)

    @property
    def trouble(self) -> str:
        """If every relay has failed, a sentence that says why and what to do."""
        if self._has_no_code:
            return _NO_CODE
        failures = {each.address: each.failure for each in self.connections if each.failure}
        if not failures or len(failures) < len(self.connections):
            return ""
        for address, failure in failures.items():
            if failure != "unreachable":
                return FAILURES[failure].format(address)
        if len(failures) == 1:
            return f"{FAILURES['unreachable'].format(*failures)} {_WHAT_TO_DO}"
        return f"This table's {len(failures)} relays cannot be reached. {_WHAT_TO_DO}"

    def _changed(self) -> None:
        self._on_change()
        self.send_soon()

    # Receiving

    @property
    def _topics(self) -> list[str]:
        return [*self._keys, self._channel] if self._channel else [*self._keys]

    def listen(self, keys: Mapping[str, str], channel: str = "") -> None:
        """Subscribes to just these topics, each with its key, and to the channel for bundles."""
        self._keys, self._channel = dict(keys), channel
        for each in self.connections:
            each.listen(self._topics)

    def _received(self, topic: str, packet: bytes) -> None:
        if len(packet) > packets.LARGEST_PACKET:
            return
        if topic != self._channel:
            self._open(topic, packet)
            return
        own = {packets.tag_of(each): each for each in self._keys}
        for tag, sealed in packets.items_in(packet):
            if tag in own:
                self._open(own[tag], sealed)

    def _open(self, topic: str, sealed: bytes) -> None:
        nonce = sealed[:_NONCE_SIZE]
        if nonce in self._nonces or topic not in self._keys or self.network is None:
            return
        data = self.network.unseal(topic, self._keys[topic], sealed)
        if data is None:
            return
        self._nonces[nonce] = None  # Not sooner, or a damaged copy would block the real one.
        if len(self._nonces) > _NONCES_KEPT:
            del self._nonces[next(iter(self._nonces))]
        if packets.is_a_part(data):
            self.last_part_at, data = self._host.clock(), self._assembler.add(data)
        if data is not None:
            self._hear(topic, data)

    # Sending

    def is_sending_to(self, topic: str) -> bool:
        return self._outbox.holds(topic)

    def send_soon(self) -> None:
        """Asks for the owner's letters, now or as soon as the pace allows."""
        if self.is_waiting_to_send or not (self.is_up and self.network):
            return
        if wait := self._wait_for(packets=1):
            self._send_after(wait)
            return
        for letter in self._letters():
            self._post(self.network, letter)
        if self._outbox:
            # Two small bundles are quicker than a large one, if the pace allows both at once.
            size = packets.LARGEST_PACKET if self._wait_for(packets=2) else packets.QUICK_PACKET
            topic, packet = self._outbox.next_packet(size)
            for each in self.connections:
                each.publish(topic, packet)
        if self._outbox:
            self._send_after(0)

    def _wait_for(self, packets: int) -> float:
        now = self._host.clock()
        return max(each.pace.wait(now, packets) for each in self.connections if each.is_up)

    def _send_after(self, seconds: float) -> None:
        def send() -> None:
            self.is_waiting_to_send = False
            self.send_soon()

        self.is_waiting_to_send = True
        self._host.call_later(seconds + _TIMER_SLACK, send)

    def _post(self, network: Network, letter: Letter) -> None:
        parts = packets.parts_of(letter.data)
        for part in parts:
            sealed = network.seal(letter.topic, letter.key, part)
            if letter.channel and len(parts) == 1:
                self._outbox.add_to_bundle(letter.channel, letter.topic, sealed)
            else:
                self._outbox.add(letter.topic, sealed)
