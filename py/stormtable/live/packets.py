"""How messages are fitted to a relay: a large one is cut up, and small ones travel together."""

import struct
from collections.abc import Iterator
from hashlib import sha256

LARGEST_PACKET = 50_000
"""Bytes. The strictest public relay that is known takes 64 kB."""
QUICK_PACKET = 3_900
"""Bytes. Over WebSocket, Mosquitto 2.0.11 holds a packet of more than 4 kB for 0.2 seconds."""
_PART = b"P"
"""No whole message starts with this, since each is deflated."""
_PART_HEADER = struct.Struct("!c8sHH")
"""The mark, the digest of the whole message, this part's index, and the number of parts."""
_PART_SIZE = LARGEST_PACKET - 100
_UNFINISHED_KEPT = 3
_ITEM_HEADER = struct.Struct("!4sH")
"""In a bundle: the tag of the topic that an item was sealed for, and its length."""


def parts_of(message: bytes) -> list[bytes]:
    if len(message) <= _PART_SIZE:
        return [message]
    digest, starts = sha256(message).digest(), range(0, len(message), _PART_SIZE)
    return [
        _PART_HEADER.pack(_PART, digest, index, len(starts)) + message[start : start + _PART_SIZE]
        for index, start in enumerate(starts)
    ]


def is_a_part(data: bytes) -> bool:
    return data.startswith(_PART) and len(data) > _PART_HEADER.size


class Assembler:
    """Collects parts in any order. When a message is sent again, its parts fill the gaps."""

    def __init__(self, largest: int) -> None:
        self._most_parts = largest // _PART_SIZE + 1
        self._unfinished: dict[tuple[bytes, int], dict[int, bytes]] = {}

    def add(self, part: bytes) -> bytes | None:
        """Returns the message once it is whole."""
        _, digest, index, count = _PART_HEADER.unpack_from(part)
        if not index < count <= self._most_parts:
            return None
        parts = self._unfinished.pop((digest, count), {})
        parts[index] = part[_PART_HEADER.size :]
        if len(parts) == count:
            return b"".join(parts[each] for each in range(count))
        self._unfinished[digest, count] = parts
        if len(self._unfinished) > _UNFINISHED_KEPT:
            del self._unfinished[next(iter(self._unfinished))]
        return None


def tag_of(topic: str) -> bytes:
    return sha256(topic.encode()).digest()[:4]


def bundle_item(topic: str, sealed: bytes) -> bytes:
    """A bundle is several of these, one after another."""
    return _ITEM_HEADER.pack(tag_of(topic), len(sealed)) + sealed


def items_in(bundle: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each item's tag and its sealed bytes."""
    at = 0
    while at + _ITEM_HEADER.size <= len(bundle):
        tag, length = _ITEM_HEADER.unpack_from(bundle, at)
        if not length:
            return
        at += _ITEM_HEADER.size + length
        yield tag, bundle[at - length : at]
