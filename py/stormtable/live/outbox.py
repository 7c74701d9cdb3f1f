"""Sealed messages that wait for their turn to leave, and the choice of the next packet."""

from collections import deque
from typing import NamedTuple

from stormtable.live.packets import bundle_item


class _Item(NamedTuple):
    topic: str
    data: bytes


class Outbox:
    def __init__(self) -> None:
        self._direct: dict[str, deque[bytes]] = {}
        """By topic. The topics take turns."""
        self._channel = ""
        self._for_bundles: deque[_Item] = deque()
        self._last_was_a_bundle = False

    def __bool__(self) -> bool:
        return bool(self._direct or self._for_bundles)

    def holds(self, topic: str) -> bool:
        return topic in self._direct or any(each.topic == topic for each in self._for_bundles)

    def add(self, topic: str, sealed: bytes) -> None:
        self._direct.setdefault(topic, deque()).append(sealed)

    def add_to_bundle(self, channel: str, topic: str, sealed: bytes) -> None:
        self._channel = channel
        self._for_bundles.append(_Item(topic, bundle_item(topic, sealed)))

    def next_packet(self, bundle_size: int) -> tuple[str, bytes]:
        """Bundles get every other turn, so that one seat's large view does not stop the play."""
        is_bundle = bool(self._for_bundles) and not (self._direct and self._last_was_a_bundle)
        self._last_was_a_bundle = is_bundle
        if is_bundle:
            bundle, waiting = self._for_bundles.popleft().data, self._for_bundles
            while waiting and len(bundle) + len(waiting[0].data) <= bundle_size:
                bundle += waiting.popleft().data
            return self._channel, bundle
        topic = next(iter(self._direct))
        queue = self._direct.pop(topic)
        sealed = queue.popleft()
        if queue:
            self._direct[topic] = queue
        return topic, sealed
