"""What the page needs from outside. The browser is one host, and the tests have another."""

from collections.abc import Awaitable
from typing import Protocol

from stormtable.live.host import LiveHost


class Host(LiveHost, Protocol):
    seat_link: str
    """The seat that this tab is at, or the invitation that it has opened, or `""`.

    It outlasts a reload.
    """

    @property
    def address(self) -> str:
        """Where links should point; empty in a saved copy whose origin is not known."""

    @property
    def address_for_others(self) -> str:
        """The same, but on the LAN where the page is served to one."""

    @property
    def can_share(self) -> bool: ...

    @property
    def can_vibrate(self) -> bool: ...

    @property
    def clears_idle_sites(self) -> bool:
        """Safari and every browser on iOS do after a week, except for an installed app."""

    def nudge(self, vibrates: bool, chimes: bool) -> None:
        """Calls the player's attention to the page."""

    def local_time(self, moment: int) -> str:
        """As `2026-01-31 20:15`."""

    def go(self, fragment: str) -> None:
        """Adds the address to the history. The page has already moved there."""

    def copy(self, text: str) -> Awaitable[bool]: ...

    def share(self, title: str, link: str) -> None: ...

    def download(self, name: str, text: str) -> None: ...

    def print(self) -> None: ...
