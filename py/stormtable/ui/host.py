"""What the page needs from outside. The browser is one host, and the tests have another."""

from collections.abc import Awaitable, Coroutine
from typing import Any, Protocol


class Store(Protocol):
    """Slots of records, each slot under a head. All data is JSON text: see `static/store.js`."""

    def heads(self) -> Awaitable[str]: ...

    def read(self, slot: str) -> Awaitable[str]: ...

    def write(self, batch: str) -> Awaitable[str]:
        """Gives `ok`, `conflict`, or the name of the browser's error."""

    def persist(self) -> Awaitable[bool]: ...


class Host(Protocol):
    @property
    def store(self) -> Store: ...

    @property
    def address(self) -> str:
        """Where links should point; empty in a saved copy whose origin is not known."""

    @property
    def can_share(self) -> bool: ...

    def now(self) -> int: ...

    def local_time(self, moment: int) -> str:
        """As `2026-01-31 20:15`."""

    def roll(self, sides: int) -> int: ...

    def new_id(self) -> str: ...

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs the work in the background."""

    def go(self, fragment: str) -> None:
        """Adds the address to the history. The page has already moved there."""

    def copy(self, text: str) -> Awaitable[bool]: ...

    def share(self, title: str, link: str) -> None: ...

    def download(self, name: str, text: str) -> None: ...

    def print(self) -> None: ...
