"""What a shared table needs from outside. The browser is one host, and the tests have another."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from stormtable.rules.errors import Malformed
from stormtable.storage.host import Host as StorageHost


class Relay(NamedTuple):
    """An MQTT broker."""

    address: str = ""
    user: str = ""
    password: str = ""


def check_relay(relay: Relay, page: str, field: str = "relay") -> Relay:
    """`page` is the address of the page that is to connect."""
    if not re.fullmatch(r"wss?://[^\s/#@]+(/[^\s#]*)?", relay.address):
        raise Malformed("give its address, such as wss://broker.example.org/mqtt.", field)
    if page.startswith("https:") and not relay.address.startswith("wss:"):
        raise Malformed("a page at an https address can reach only one at wss.", field)
    return relay


class Line(Protocol):
    """A connection to a relay. It may lose, repeat, delay and reorder what it is given."""

    @property
    def trouble(self) -> str:
        """Why nothing can pass just now, as a sentence; or `""`."""

    def listen(self, keys: Mapping[str, str], largest: int) -> None:
        """To just these topics. What is larger, or does not open with its key, is dropped."""

    def send(self, topic: str, key: str, data: bytes) -> None: ...

    def close(self) -> None: ...


class Host(StorageHost, Protocol):
    @property
    def version(self) -> str:
        """Of the page. Two devices can play together only if theirs are equal."""

    @property
    def relay_address(self) -> str:
        """The relay that the site was built or is served with, if any."""

    def clock(self) -> float:
        """Seconds, for timing only."""

    def roll(self, sides: int) -> int: ...

    def new_key(self) -> str:
        """32 random bytes, in hexadecimal."""

    def connect(
        self, relay: Relay, hear: Callable[[str, bytes], None], on_change: Callable[[], None]
    ) -> Line:
        """`hear` gets each message with its topic. `on_change` is called as `trouble` changes."""

    def recall(self, name: str) -> str:
        """Text that this device keeps apart from its tables, or `""`."""

    def remember(self, name: str, text: str) -> None: ...
