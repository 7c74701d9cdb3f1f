"""A `Line` over `static/live/relay.js`, which it fetches first."""

import asyncio
import json
from collections.abc import Callable, Mapping
from typing import Any

from pyscript import window
from pyscript.ffi import create_proxy, to_js

from stormtable.live.host import Relay

_TRY_AGAIN = 3
"""Seconds."""
_TROUBLES = {
    "up": "",
    "down": "The relay at {} cannot be reached.",
    "refused": "The relay at {} does not accept the user name and password.",
    "no code": "The code for a shared table cannot be fetched. Go online, and take any update.",
}


class BrowserLine:
    def __init__(
        self, relay: Relay, hear: Callable[[str, bytes], None], on_change: Callable[[], None]
    ) -> None:
        self._relay, self._hear, self._on_change = relay, hear, on_change
        self.trouble, self._is_closed = "", False
        self._connection: Any = None
        self._wanted = ("{}", 0)

    async def open(self) -> None:
        while not (module := await window.stormtable.loadRelay()) and not self._is_closed:
            self._report("no code")
            await asyncio.sleep(_TRY_AGAIN)
        if not self._is_closed:
            hear = create_proxy(lambda topic, data: self._hear(topic, data.to_bytes()))
            self._connection = module.connect(*self._relay, hear, create_proxy(self._report))
            self._connection.listen(*self._wanted)

    def _report(self, state: str) -> None:
        self.trouble = _TROUBLES[state].format(self._relay.address)
        self._on_change()

    def listen(self, keys: Mapping[str, str], largest: int) -> None:
        self._wanted = (json.dumps(keys), largest)
        if self._connection:
            self._connection.listen(*self._wanted)

    def send(self, topic: str, key: str, data: bytes) -> None:
        if self._connection:
            self._connection.send(topic, key, to_js(data))

    def close(self) -> None:
        self._is_closed = True
        if self._connection:
            self._connection.close()
