"""The seats at a shared table, as the gamemaster's browser stores them, and a seat's link."""

import re
from functools import lru_cache
from hashlib import sha256
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

from stormtable.formats.links import Link
from stormtable.formats.saves.codec import from_json
from stormtable.game.core.state import Game
from stormtable.live.relays import Relays, check_relays
from stormtable.rules.errors import Malformed, Refusal

FORM = "seat"
WATCHER = ""
"""Used in place of a hero's id for the seat that only watches."""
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
    newcomers: tuple[str, ...] = ()
    """The newcomers whom the gamemaster has admitted to this seat, and who may be sent its key."""


class Proposal(NamedTuple):
    """A change to a hero's sheet that their player has asked for."""

    id: str
    hero: str
    move: str
    """As JSON."""
    is_declined: bool = False


class Pause(NamedTuple):
    """Who a spend's dice are waiting for: heroes who have a seat, or the gamemaster."""

    awaited: tuple[str, ...] = ()
    holding: tuple[str, ...] = ()
    """Those among them who have asked for more time."""


class Sharing(NamedTuple):
    is_on: bool = False
    relay: Relays = Relays()
    """If it has no address, the site's own relay is used."""
    page: str = ""
    """Where the players open Stormtable, if the gamemaster's copy does not know."""
    seats: dict[str, Seat] = {}
    """By hero."""
    pauses: dict[str, Pause] = {}
    """By spend."""
    unasked: tuple[str, ...] = ()
    """Those who have asked not to be offered counters during this fight."""
    held: str = ""
    """The gamemaster's own dice as a move in JSON, while they wait for a counter."""
    held_for: tuple[str, ...] = ()
    """The spends that were open when those dice were entered."""
    era: int = 0
    """Goes up whenever sharing starts. The seats follow the computer with the highest."""
    lent: dict[str, str] = {}
    """For each hero whom another player runs as well, the hero whose seat that is."""
    invitation: str = ""
    """The secret from which the invitation's key is made."""
    declined: dict[str, int] = {}
    """By newcomer, the number of the request that the gamemaster has declined."""
    proposals: tuple[Proposal, ...] = ()

    def heroes_at(self, game: Game, seat: str) -> list[str]:
        """The heroes that a seat plays, its own first."""
        party = [each.id for each in game.party if each.id in self.seats]
        if seat not in party:
            return []
        return [seat, *(hero for hero in party if self.lent.get(hero) == seat)]


def is_a_key(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{64}", text))


def read_sharing(text: str) -> Sharing:
    """If nothing is stored, or it is damaged, sharing starts afresh."""
    try:
        sharing = from_json(Sharing, text)
    except Refusal:
        return Sharing()
    keys = (sharing.invitation, *(each.key for each in sharing.seats.values()))
    is_valid = all(map(is_a_key, keys if sharing.invitation else keys[1:]))
    return sharing if is_valid else Sharing()


def is_in_the_party(game: Game, hero: str) -> bool:
    return any(each.id == hero for each in game.party)


def may_watch(game: Game, hero: str) -> bool:
    """A hero's link shows the table only while that hero is in the party."""
    return hero == WATCHER or is_in_the_party(game, hero)


def _topic(source: bytes, ending: str) -> str:
    return f"stormtable/{sha256(b'stormtable topic' + source).hexdigest()[:32]}/{ending}"


@lru_cache(maxsize=128)
def topic(key: str, to: Literal["table", "seat"]) -> str:
    return _topic(bytes.fromhex(key), to)


def channel_of(table_id: str) -> str:
    """Where the replies to all of a table's seats travel in one packet, each under its own key."""
    return _topic(table_id.encode(), "all")


def is_a_channel(name: str) -> bool:
    return bool(re.fullmatch(r"stormtable/[0-9a-f]{32}/all", name))


class SeatLink(NamedTuple):
    relay: Relays
    key: str
    form: str = FORM

    def __str__(self) -> str:
        """The link. The key comes last, so that a link that was cut short can be recognised."""
        fields = [("relay", address) for address in self.relay.addresses]
        fields += [("user", self.relay.user), ("password", self.relay.password), ("key", self.key)]
        pairs = (f"{name}={quote(text, safe=':/')}" for name, text in fields if text)
        return f"#{self.form}?{'&'.join(pairs)}"


def read_link(link: Link, page: str) -> SeatLink:
    fields = {name: unquote(text) for name, text in link.pairs}
    key = fields.get("key", "").strip().lower()
    if not is_a_key(key):
        raise Malformed("This link is cut short or damaged. Ask the gamemaster for it again.")
    addresses = " ".join(unquote(text).strip() for name, text in link.pairs if name == "relay")
    relays = Relays(addresses, fields.get("user", ""), fields.get("password", ""))
    return SeatLink(check_relays(relays, page), key, link.form)
