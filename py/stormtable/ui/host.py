"""What the page needs from outside. The browser is one host, and the tests have another."""

from collections.abc import Awaitable
from typing import Protocol

from stormtable.storage.host import Host as StorageHost


class Host(StorageHost, Protocol):
    @property
    def address(self) -> str:
        """Where links should point; empty in a saved copy whose origin is not known."""

    @property
    def can_share(self) -> bool: ...

    def local_time(self, moment: int) -> str:
        """As `2026-01-31 20:15`."""

    def roll(self, sides: int) -> int: ...

    def go(self, fragment: str) -> None:
        """Adds the address to the history. The page has already moved there."""

    def copy(self, text: str) -> Awaitable[bool]: ...

    def share(self, title: str, link: str) -> None: ...

    def download(self, name: str, text: str) -> None: ...

    def print(self) -> None: ...
