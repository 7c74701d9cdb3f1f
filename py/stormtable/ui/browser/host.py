"""The browser as a `Host`."""

import asyncio
import os
import random
import time
from collections.abc import Awaitable, Callable, Coroutine
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pyscript import document, window

from stormtable.storage.host import Store

if TYPE_CHECKING:
    from stormtable.live.host import Network
    from stormtable.ui.browser.network import BrowserNetwork

_SEAT = "stormtable-seat"


def _fact(name: str) -> str:
    """As the build or the server has written it into the page."""
    return str(document.querySelector(f"meta[name=stormtable-{name}]").content)


class BrowserHost:
    def __init__(self, on_error: Callable[[BaseException], None]) -> None:
        self._bridge = window.stormtable
        self._on_error = on_error
        self._random = random.SystemRandom()
        self._tasks: set[asyncio.Future[None]] = set()
        self.store: Store = self._bridge.store
        self.can_share = hasattr(window.navigator, "share")
        place = window.location
        if place.protocol in ("http:", "https:"):
            self.address: str = place.origin + place.pathname
        else:
            self.address = _fact("home")
        self.address_for_others = _fact("home") or self.address
        self.version, self.relay_address = _fact("version"), _fact("relay")
        self.public_relays = _fact("public-relays")
        self.can_vibrate = hasattr(window.navigator, "vibrate")
        self._network: BrowserNetwork | None = None

    @cached_property
    def clears_idle_sites(self) -> bool:
        agent = str(window.navigator.userAgent)
        is_apple = any(device in agent for device in ("iPhone", "iPad", "Macintosh"))
        is_safari = is_apple and "AppleWebKit" in agent and "Chrome/" not in agent
        return is_safari and not window.matchMedia("(display-mode: standalone)").matches

    @property
    def seat_link(self) -> str:
        return str(self._bridge.kept("sessionStorage", _SEAT))

    @seat_link.setter
    def seat_link(self, link: str) -> None:
        self._bridge.kept("sessionStorage", _SEAT, link)

    def recall(self, name: str) -> str:
        return str(self._bridge.kept("localStorage", name))

    def remember(self, name: str, text: str) -> None:
        self._bridge.kept("localStorage", name, text)

    def load_network(self, then: Callable[["Network | None"], None]) -> None:
        from stormtable.ui.browser.network import BrowserNetwork

        async def load() -> None:
            if self._network is None and (module := await self._bridge.loadRelay()):
                self._network = self._network or BrowserNetwork(module)
            then(self._network)

        self.spawn(load())

    def clock(self) -> float:
        return time.time()  # Unlike the monotonic clock, it runs on while a phone sleeps.

    def new_key(self) -> str:
        return os.urandom(32).hex()

    def now(self) -> int:
        return int(time.time())

    def local_time(self, moment: int) -> str:
        offset = window.Date.new(moment * 1000).getTimezoneOffset() * 60
        return time.strftime("%Y-%m-%d %H:%M", time.gmtime(moment - offset))

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)

    def new_id(self) -> str:
        return os.urandom(6).hex()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def call_later(self, seconds: float, callback: Callable[[], None]) -> None:
        if self._network and seconds:
            self._network.call_later(seconds, callback)
        else:
            asyncio.get_event_loop().call_later(seconds, callback)

    def _finished(self, task: "asyncio.Future[None]") -> None:
        self._tasks.discard(task)
        if error := task.exception():
            self._on_error(error)

    def go(self, fragment: str) -> None:
        self._bridge.go(fragment)

    def copy(self, text: str) -> Awaitable[bool]:
        copied: Awaitable[bool] = self._bridge.copy(text)
        return copied

    def share(self, title: str, link: str) -> None:
        self._bridge.share(title, link)

    def download(self, name: str, text: str) -> None:
        self._bridge.download(name, text)

    def nudge(self, vibrates: bool, chimes: bool) -> None:
        self._bridge.nudge(vibrates, chimes)

    def print(self) -> None:
        window.print()
