"""The messages between the table and the newcomers who have its invitation.

The invitation's key is the fingerprint of the table's public key, so no guest can pose as the
table. A request and its status are encrypted a second time, with a key that only that newcomer and
the table have.
"""

from base64 import b64decode, b64encode
from typing import Literal, NamedTuple

from stormtable.game.characters.character import Character
from stormtable.live import key_exchange, messages
from stormtable.live.host import Network
from stormtable.live.messages import Message
from stormtable.rules.errors import Malformed
from stormtable.rules.skills import System

FORM = "join"
_INNER_TOPIC = "invitation"


class Request(NamedTuple):
    """A newcomer's request for a seat.

    With neither a hero nor a claim, it withdraws the last one.
    """

    number: int = 0
    """A request with a higher number replaces one with a lower."""
    hero: Character | None = None
    claim: str = ""
    """The name of a hero whom the gamemaster has made, as the newcomer has typed it."""

    @property
    def asks(self) -> bool:
        return self.hero is not None or bool(self.claim)


class RequestStatus(NamedTuple):
    number: int
    state: Literal["waiting", "accepted", "declined"]
    seat_key: str = ""
    reason: str = ""


class Knock(NamedTuple):
    """A newcomer's message to the table. With no key, it only asks for a greeting."""

    public_key: str = ""
    request: str = ""
    """The encrypted request."""


class Greeting(NamedTuple):
    """The table's reply to newcomers. It reveals only what is needed to make a hero."""

    public_key: str
    system: System
    budget: dict[str, str] = {}
    """Those rulings about new heroes that the table has changed."""
    verdicts: dict[str, str] = {}
    """The encrypted status of each newcomer's request."""


def key_of(secret: str) -> str:
    """The key in the invitation's link."""
    return key_exchange.fingerprint(key_exchange.public_key(secret))


def newcomer_id(public_key: str) -> str:
    return key_exchange.fingerprint(public_key)[:32]


def sealed(network: Network, key: str, message: Request | RequestStatus) -> str:
    return b64encode(network.seal(_INNER_TOPIC, key, messages.pack("", message))).decode()


def opened(network: Network, key: str, kind: type[Message], text: str) -> Message:
    try:
        data = network.unseal(_INNER_TOPIC, key, b64decode(text))
    except ValueError:
        data = None
    if data is None:
        raise Malformed("The message does not open.")
    return messages.unpack("", kind, data)
