"""Relays in memory, on a clock of ours. They can be down or slow, and lose or repeat messages."""

import heapq
import random
import zlib
from collections import defaultdict
from hashlib import blake2b
from itertools import count

RELAY = "wss://relay.example.org/mqtt"
_NONCE, _MAC = 24, 16


def _mac(topic, key, nonce, data):
    return blake2b(topic.encode() + nonce + data, key=bytes.fromhex(key), digest_size=_MAC).digest()


class Relay:
    def __init__(self):
        self.is_up, self.is_frozen = True, False
        self.loss, self.lag, self.handshake = 0.0, 0.0, 0.005
        self.password, self.refuses_topics, self.passes_nothing = None, False, False
        self.carried = []
        """Each topic and packet, as anyone can read them at a public relay."""


class Evening:
    """The clock and the relays. `faults` is the share of messages that is lost, repeated, late."""

    def __init__(self, seed=0, faults=0.0):
        self.luck, self.ids, self.faults = random.Random(seed), random.Random(~seed), faults
        self.now, self._events, self._order, self._nonces = 0.0, [], count(), count()
        self.relays, self.sockets, self.tabs = defaultdict(Relay), [], []
        self.sent = []
        """Each message's topic and its bytes, as they are before sealing."""

    def after(self, seconds, happen):
        heapq.heappush(self._events, (self.now + seconds, next(self._order), happen))

    def wait(self, seconds=0.2):
        end = self.now + seconds
        while self._events and self._events[0][0] <= end:
            self.now, _, happen = heapq.heappop(self._events)
            happen()
        self.now = end

    def delay(self):
        if not self.faults:
            return 0.004
        is_slow = self.luck.random() < self.faults
        return self.luck.uniform(0, 4) if is_slow else self.luck.uniform(0.001, 0.01 + self.faults)

    def seal(self, topic, key, data):
        self.sent.append((topic, data))
        nonce = next(self._nonces).to_bytes(_NONCE)
        return nonce + data + _mac(topic, key, nonce, data)

    def carry(self, topic, packet, address=RELAY):
        relay = self.relays[address]
        relay.carried.append((topic, packet))
        if (
            relay.is_frozen
            or relay.passes_nothing
            or (relay.loss and self.luck.random() < relay.loss)
        ):
            return
        for socket in self.sockets:
            if socket.relay is relay and topic in socket.topics:
                copies = (self.luck.random() >= self.faults, self.luck.random() < self.faults)
                for _ in range(sum(copies)):
                    socket.tell(relay.lag + self.delay(), "received", topic, packet)

    def publish(self, topic, key, data):
        """As someone would who has the key."""
        self.carry(topic, self.seal(topic, key, data))

    def set_relay(self, is_up, address=RELAY):
        relay = self.relays[address]
        relay.is_up = is_up
        for socket in self.sockets:
            if socket.relay is relay and not is_up:
                socket.topics.clear()
                socket.tell(0, "failed", "unreachable")

    def texts_to_seats(self):
        return [zlib.decompress(data).decode() for name, data in self.sent if name.endswith("seat")]


class _Socket:
    def __init__(self, network, address, password, listener):
        self.network, self.evening, self.address = network, network.evening, address
        self.relay, self.listener, self.topics = self.evening.relays[address], listener, set()
        self.evening.sockets.append(self)
        if not self.relay.is_up:
            self.tell(0.005, "failed", "unreachable")
        elif self.relay.password not in (None, password):
            self.tell(0.005, "failed", "password")
        elif not self.relay.is_frozen:
            self.tell(self.relay.handshake, "connected")

    def tell(self, delay, event, *details):
        def happen():
            if self in self.evening.sockets:
                getattr(self.listener, event)(*details)

        self.evening.after(delay, happen)

    def subscribe(self, topics):
        self.network.packets.append((self.evening.now, self.address, 0))
        if self.relay.refuses_topics:
            self.tell(0.005, "failed", "topic")
        else:
            self.topics |= set(topics)
            self.tell(0.005 + self.relay.lag, "subscribed")

    def unsubscribe(self, topics):
        self.topics -= set(topics)

    def publish(self, topic, data):
        self.network.packets.append((self.evening.now, self.address, len(data)))
        if self in self.evening.sockets and self.relay.is_up:
            self.evening.carry(topic, data, self.address)

    def close(self):
        if self in self.evening.sockets:
            self.evening.sockets.remove(self)


class Network:
    """One device's. Its seal hides nothing, but opens only with the right topic and key."""

    def __init__(self, evening):
        self.evening, self.seal = evening, evening.seal
        self.tries, self.packets = [], []
        """When it tried to connect; and when, where and how many bytes it sent."""

    def open(self, address, _user, password, listener):
        self.tries.append(self.evening.now)
        return _Socket(self, address, password, listener)

    def unseal(self, topic, key, sealed):
        nonce, data, mac = sealed[:_NONCE], sealed[_NONCE:-_MAC], sealed[-_MAC:]
        return data if mac == _mac(topic, key, nonce, data) else None

    def close(self):
        self.evening.sockets[:] = [
            each for each in self.evening.sockets if each.network is not self
        ]
