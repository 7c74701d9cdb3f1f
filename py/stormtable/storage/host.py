"""What storage needs from outside. The browser is one host, and the tests have another."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Protocol


class Store(Protocol):
    """Slots of records, each slot under a head, all as JSON text: see `static/storage/store.js`."""

    def heads(self) -> Awaitable[str]: ...

    def read(self, slot: str) -> Awaitable[str]: ...

    def read_some(self, slot: str, keys: str) -> Awaitable[str]:
        """As `read`, for a JSON list of keys. A record that is not there is null."""

    def write(self, batch: str, writer: str, serial: int) -> Awaitable[str]:
        """Gives `ok`, `conflict`, or the name of the browser's error.

        After an error the batch may be stored or not. Sent again with the same writer and serial
        number, it is not applied twice.
        """

    def persist(self) -> Awaitable[bool]: ...


class StorageHost(Protocol):
    @property
    def store(self) -> Store: ...

    def now(self) -> int: ...

    def new_id(self) -> str: ...

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs the work in the background."""

    def call_later(self, seconds: float, callback: Callable[[], None]) -> None: ...
