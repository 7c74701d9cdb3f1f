"""What passes between a seat and the table, before it is sealed: deflated JSON, `[version, body]`.

Every version must keep that envelope, since by it two versions know that they differ.
"""

import zlib
from typing import NamedTuple, TypeVar

from stormtable.formats.saves.codec import dumps, parse_json, plain, typed
from stormtable.menus.model import Selection
from stormtable.rules.errors import Malformed
from stormtable.rules.pool.sets import Set

LARGEST_CALL = 4_000
LARGEST_REPLY = 400_000
"""Bytes, both packed and unpacked."""
BEAT = 2.5
"""Seconds between the calls of a seat that has nothing to say."""
SILENCE = 8
"""Seconds after which the other side counts as away."""


class Order(NamedTuple):
    """A player's command: a selection from their menu, or a move that their sheet offers."""

    id: str = ""
    serial: int = 0
    """One more than that of the seat's last receipt. The table takes no other."""
    about: str = ""
    """That of the prompt, so that an order is never applied to a later roll or blow."""
    choice: str = ""
    faces: tuple[int, ...] = ()
    sets: tuple[Set, ...] | None = None
    move: str = ""
    damage: int | None = None

    @classmethod
    def of(cls, selection: Selection) -> "Order":
        return cls(**selection._asdict())

    @property
    def selection(self) -> Selection:
        return Selection(self.about, self.choice, self.faces, self.sets, self.damage)


class Call(NamedTuple):
    nonce: str
    revision: int
    """Of the view that the seat has."""
    order: Order | None = None
    is_repeat: bool = False
    """The order went unanswered, so a tab that would leave it to another one takes it."""


class Reply(NamedTuple):
    revision: int
    since: int
    """The revision that `records` change. With 0, they are the whole view."""
    records: dict[str, str | None]
    nonce: str = ""
    """Of the call that this answers, if any."""
    has_failed: bool = False
    """The table could not make the seat's view, so the seat is left with an older one."""


class OtherVersion(Malformed):
    pass


Message = TypeVar("Message", Call, Reply)


def pack(version: str, message: Call | Reply) -> bytes:
    return zlib.compress(dumps([version, plain(message)]).encode())


def unpack(version: str, kind: type[Message], data: bytes) -> Message:
    largest, inflater = LARGEST_CALL if kind is Call else LARGEST_REPLY, zlib.decompressobj()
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
