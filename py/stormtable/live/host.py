"""What a shared table needs from outside. The browser is one host, and the tests have another."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol

from stormtable.storage.host import StorageHost

Failure = Literal["unreachable", "password", "topic", "address"]
"""Why a relay cannot be used: it is down, or it refuses the login or the topics, or the browser
refuses its address."""


class Socket(Protocol):
    """One attempt at a relay. It may lose, repeat, delay and reorder, and it never reconnects."""

    def subscribe(self, topics: Sequence[str]) -> None: ...

    def unsubscribe(self, topics: Sequence[str]) -> None: ...

    def publish(self, topic: str, data: bytes) -> None: ...

    def close(self) -> None:
        """After this, its listener hears nothing more."""


class SocketListener(Protocol):
    def connected(self) -> None: ...

    def subscribed(self) -> None: ...

    def received(self, topic: str, data: bytes) -> None: ...

    def failed(self, failure: Failure) -> None: ...


class Network(Protocol):
    """The sockets and the cipher, which a browser fetches only when a table is shared."""

    def open(self, address: str, user: str, password: str, listener: SocketListener) -> Socket: ...

    def seal(self, topic: str, key: str, data: bytes) -> bytes:
        """The result starts with a random nonce, and opens only with this topic and this key."""

    def unseal(self, topic: str, key: str, sealed: bytes) -> bytes | None: ...


class LiveHost(StorageHost, Protocol):
    @property
    def version(self) -> str:
        """The page's version. Two devices can play together only if theirs are equal."""

    @property
    def relay_address(self) -> str:
        """The relays that the site was built or is served with, if any, separated by spaces."""

    @property
    def public_relays(self) -> str:
        """The free relays to offer if the site has none of its own, separated by spaces."""

    def clock(self) -> float:
        """Seconds, for timing only."""

    def roll(self, sides: int) -> int: ...

    def new_key(self) -> str:
        """32 random bytes, in hexadecimal."""

    def load_network(self, then: Callable[[Network | None], None]) -> None:
        """Calls back later, with None if the code cannot be fetched."""

    def recall(self, name: str) -> str:
        """Text that this device keeps apart from its tables, or `""`."""

    def remember(self, name: str, text: str) -> None: ...
