"""`static/live/relay.js` as the `Network` of a shared table."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from pyscript.ffi import create_proxy, to_js

from stormtable.live.host import SocketListener


class _Socket:
    def __init__(self, socket: Any, on_close: Callable[[], object]) -> None:
        self._socket, self._on_close = socket, on_close

    def subscribe(self, topics: Sequence[str]) -> None:
        self._socket.subscribe(*topics)

    def unsubscribe(self, topics: Sequence[str]) -> None:
        self._socket.unsubscribe(*topics)

    def publish(self, topic: str, data: bytes) -> None:
        self._socket.publish(topic, to_js(data))

    def close(self) -> None:
        self._on_close()
        self._socket.close()


class BrowserNetwork:
    """JavaScript calls back with a number, so that two proxies serve all sockets and timers."""

    def __init__(self, module: Any) -> None:
        self._module, self._numbers = module, count()
        self._listeners: dict[int, SocketListener] = {}
        self._timers: dict[int, Callable[[], None]] = {}
        self._on_event = create_proxy(self._report)
        self._on_time = create_proxy(lambda number: self._timers.pop(number)())

    def open(self, address: str, user: str, password: str, listener: SocketListener) -> _Socket:
        number = next(self._numbers)
        self._listeners[number] = listener
        socket = self._module.open(address, user, password, self._on_event, number)
        return _Socket(socket, lambda: self._listeners.pop(number, None))

    def _report(self, number: int, event: str, detail: Any = None, data: Any = None) -> None:
        listener = self._listeners.get(number)
        if listener is None:
            return
        if event == "received":
            listener.received(detail, data.to_bytes())
        elif event == "connected":
            listener.connected()
        elif event == "subscribed":
            listener.subscribed()
        else:
            listener.failed(detail)

    def seal(self, topic: str, key: str, data: bytes) -> bytes:
        return bytes(self._module.seal(topic, key, to_js(data)).to_bytes())

    def unseal(self, topic: str, key: str, sealed: bytes) -> bytes | None:
        opened = self._module.unseal(topic, key, to_js(sealed))
        return None if opened is None else bytes(opened.to_bytes())

    def call_later(self, seconds: float, callback: Callable[[], None]) -> None:
        """On time even while the page is hidden."""
        number = next(self._numbers)
        self._timers[number] = callback
        self._module.callLater(seconds * 1000, self._on_time, number)
