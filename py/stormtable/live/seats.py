"""The seats at a shared table, as the gamemaster's browser stores them, and a seat's link."""

import re
from hashlib import sha256
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

from stormtable.formats.links import Link
from stormtable.game.core.state import Game
from stormtable.live.host import Relay, check_relay
from stormtable.rules.errors import Malformed

FORM = "seat"
WATCHER = ""
"""In place of a hero, for the seat that only watches."""
RECEIPTS_KEPT = 8
SUSPENDED = {"suspended": "true"}
"""The records that a seat is sent in place of a view while its hero is out of the party."""


class Receipt(NamedTuple):
    """What became of one of a seat's orders. It is saved in one transaction with its move."""

    serial: int
    order: str
    refusal: str = ""


class Seat(NamedTuple):
    key: str
    receipts: tuple[Receipt, ...] = ()


class Pause(NamedTuple):
    """A spend's dice wait for these: heroes who have a seat, or the gamemaster."""

    awaited: tuple[str, ...] = ()
    holding: tuple[str, ...] = ()
    """Those of them who have stopped the clock."""


class Sharing(NamedTuple):
    is_on: bool = False
    relay: Relay = Relay()
    """With no address, the site's own."""
    page: str = ""
    """Where the players open Stormtable, if the gamemaster's copy does not know."""
    seats: dict[str, Seat] = {}
    """By hero."""
    pauses: dict[str, Pause] = {}
    """By spend."""
    unasked: tuple[str, ...] = ()
    """Those for whom no spend waits during this fight."""
    held: str = ""
    """The gamemaster's own dice as a move in JSON, while they wait for a counter."""
    held_for: tuple[str, ...] = ()
    """The spends that were open when those dice were entered."""


def may_watch(game: Game, hero: str) -> bool:
    """A hero's link shows the table only while that hero is in the party."""
    return hero == WATCHER or any(each.id == hero for each in game.party)


def topic(key: str, to: Literal["table", "seat"]) -> str:
    digest = sha256(b"stormtable topic" + bytes.fromhex(key)).hexdigest()
    return f"stormtable/{digest[:32]}/{to}"


class SeatLink(NamedTuple):
    relay: Relay
    key: str

    def __str__(self) -> str:
        """The key comes last, so that a link that was cut short is known for one."""
        fields = zip(("relay", "user", "password", "key"), (*self.relay, self.key), strict=True)
        pairs = (f"{name}={quote(text, safe=':/')}" for name, text in fields if text)
        return f"#{FORM}?{'&'.join(pairs)}"


def read_link(link: Link, page: str) -> SeatLink:
    fields = {name: unquote(text) for name, text in link.pairs}
    key = fields.get("key", "").strip().lower()
    if not re.fullmatch(r"[0-9a-f]{64}", key):
        raise Malformed(
            "This seat's link is cut short or damaged. Ask the gamemaster for it again."
        )
    address, user, password = (fields.get(name, "") for name in ("relay", "user", "password"))
    return SeatLink(check_relay(Relay(address.strip(), user, password), page), key)
