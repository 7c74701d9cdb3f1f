"""What passes between a seat and the table, before it is sealed: deflated JSON, `[version, body]`.

Every version must keep that envelope, since by it two versions know that they differ.
"""

import zlib
from typing import NamedTuple, TypeVar

from stormtable.formats.saves.codec import dumps, parse_json, plain, to_json, typed
from stormtable.menus.model import Selection
from stormtable.rules.errors import Malformed
from stormtable.rules.pool.sets import Set

LARGEST_CALL = 45_000
LARGEST_REPLY = 8_000_000
"""Bytes, both packed and unpacked."""
_ROOM_FOR_THE_REST = 1_000
"""Bytes of a call that are not its order."""
BEAT = 2
"""Seconds between the keep-alive messages of a side that has nothing else to send."""
SILENCE = 8
"""Seconds after which the other side counts as away."""
OTHER_VERSION = (
    "This page and the gamemaster's are different versions. Reload both, and take any update."
)


class Order(NamedTuple):
    """A player's command: a selection from their menu, or a move that their sheet offers."""

    id: str = ""
    serial: int = 0
    """One more than the serial of the seat's last receipt. The table ignores any other."""
    about: str = ""
    """The `about` of the prompt, so that an order is never applied to a later roll or blow."""
    choice: str = ""
    faces: tuple[int, ...] = ()
    sets: tuple[Set, ...] | None = None
    move: str = ""
    damage: int | None = None
    hero: str = ""
    """Which of the seat's heroes it is for. With none, the seat's own."""

    @classmethod
    def of(cls, selection: Selection) -> "Order":
        return cls(**selection._asdict())

    @property
    def selection(self) -> Selection:
        return Selection(self.about, self.choice, self.faces, self.sets, self.damage)


class SeatCall(NamedTuple):
    """A message from a seat.

    It holds the seat's whole state, so a later one replaces an earlier.
    """

    device: str
    """Chosen at random whenever a page takes the seat."""
    number: int
    """Counts that device's calls."""
    revision: int = 0
    era: int = 0
    """This and `revision` identify the view that the device has."""
    channel: str = ""
    """The topic on which it listens for bundles."""
    order: Order | None = None
    is_repeat: bool = False
    """An earlier call went unanswered, so any of the gamemaster's tabs should answer this one."""


class Reply(NamedTuple):
    """A message from the table to a seat."""

    revision: int
    since: tuple[int, ...] = ()
    """The revisions to which `records` can be applied. With none, they are the whole view."""
    records: dict[str, str | None] | None = None
    era: int = 0
    heard: dict[str, int] = {}
    """The number of each device's last call."""
    channel: str = ""
    """The topic for bundles. It is sent only to a seat that does not listen on it yet."""
    has_failed: bool = False
    """The table could not make the seat's view, so the seat is left with an older one."""


class OtherVersion(Malformed):
    pass


Message = TypeVar("Message")


def check_order(order: Order) -> Order:
    if len(to_json(order)) > LARGEST_CALL - _ROOM_FOR_THE_REST:
        raise Malformed("That is too long to be sent to the table. Shorten it.")
    return order


def check_size(records: dict[str, str]) -> dict[str, str]:
    """Refuses a view that may not fit into a reply, where quoting can double a record's length."""
    if 2 * sum(len(key) + len(text) for key, text in records.items()) > LARGEST_REPLY:
        raise Malformed(f"The view is larger than {LARGEST_REPLY // 2_000_000} MB.")
    return records


def pack(version: str, message: object) -> bytes:
    return zlib.compress(dumps([version, plain(message)]).encode())


def unpack(version: str, kind: type[Message], data: bytes) -> Message:
    largest, inflater = LARGEST_REPLY if kind is Reply else LARGEST_CALL, zlib.decompressobj()
    try:
        text = inflater.decompress(data, largest)
    except zlib.error as error:
        raise Malformed("The message is garbled.") from error
    if not inflater.eof:
        raise Malformed("The message is cut short, or too large.")
    match parse_json(text.decode(errors="replace")):
        case [str(theirs), dict(body)]:
            if theirs != version:
                raise OtherVersion("The message is from another version of the page.")
            return typed(kind, body)
    raise Malformed("The message has no version.")
