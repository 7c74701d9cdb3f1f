"""Serves the built site on loopback, and if asked on the LAN and with a relay."""

import contextlib
import errno
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

from stormtable.rules.errors import Illegal, Malformed, check_range
from stormtable.rules.words import listed
from stormtable.site.publish import with_facts

DEFAULT_PORT = 8620
"""Fixed, since a browser keeps its data per port."""
_EVERY_ADDRESS = "0.0.0.0"
_LOOPBACK = "127.0.0.1"


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, which can be wrong for scripts.
    extensions_map = {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def log_message(self, format: str, *args: object) -> None:
        """Keeps quiet."""


class LiveHandler(SiteHandler):
    """Tells the browser, and our service worker, to ask for the page anew each time."""

    def __init__(self, *request: Any, facts: dict[str, str] | None = None, **options: Any) -> None:
        self._facts = facts
        super().__init__(*request, **options)

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Stormtable-Live", "1")

    def do_GET(self) -> None:
        del self.headers["If-Modified-Since"]  # Another build can have the same or an older time.
        with contextlib.suppress(ConnectionError):
            if self._facts and urlsplit(self.path).path in ("/", "/index.html"):
                self._send_page(self._facts)
            else:
                super().do_GET()

    def _send_page(self, facts: dict[str, str]) -> None:
        page = with_facts(Path(self.directory, "index.html").read_bytes(), facts)
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page)


class Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # Elsewhere this only allows a quick restart. Windows lets a second server share the port.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


def _bound(host: str, port: int, handler: Callable[..., LiveHandler]) -> Server:
    try:
        return Server((host, port), handler)
    except OSError as error:
        if error.errno in (errno.EADDRNOTAVAIL, socket.EAI_NONAME):
            raise Malformed(f"{host} is no address of this machine.", "--host") from error
        if error.errno != errno.EADDRINUSE:
            raise
        raise Illegal(
            f"Port {port} is in use; Stormtable may be running already. You can pass --port, "
            "but a browser keeps separate tables for each port."
        ) from error


def _extra(name: str) -> ModuleType:
    try:
        return import_module(f"stormtable.site.{name}")
    except ModuleNotFoundError as error:
        raise Illegal(
            '--relay and --host need the extra "relay". In a clone of Stormtable, run '
            '`pip install ".[relay]"`, or `make table`.'
        ) from error


def serve(site: Path, port: int, with_relay: bool = False, host: str | None = None) -> None:
    """Always on loopback, where the gamemaster's tables are. A `host` is served as well.

    An empty `host` stands for this machine's likeliest address on the LAN.
    """
    check_range(port, 0, 65535 - with_relay, "--port")
    relay, network = with_relay and _extra("relay"), host is not None and _extra("network")
    hosts, public, others = [_LOOPBACK], _LOOPBACK, []
    if network and host in ("", _EVERY_ADDRESS):
        public, *others = network.own_addresses()
        hosts = [_EVERY_ADDRESS] if host else [_LOOPBACK, public]
    elif host and host != _LOOPBACK:
        hosts, public = [_LOOPBACK, host], host
    facts: dict[str, str] = {}
    handler = partial(LiveHandler, facts=facts, directory=str(site))
    with contextlib.ExitStack() as stack, contextlib.suppress(KeyboardInterrupt):
        first = stack.enter_context(_bound(hosts[0], port, handler))
        home = f"http://{public}:{first.server_port}/"
        lines = [f"Stormtable is at http://{_LOOPBACK}:{first.server_port}/ (Ctrl+C stops it)"]
        for also in hosts[1:]:
            server = stack.enter_context(_bound(also, first.server_port, handler))
            threading.Thread(target=server.serve_forever, daemon=True).start()
        if relay:
            with _bound(hosts[0], port and port + 1, handler) as probe:
                relay_port = probe.server_port
            relay.start(hosts, relay_port)
            facts["relay"] = f"ws://{public}:{relay_port}/mqtt"
            lines.append(f"Its relay is at {facts['relay']}. To play: More, Share the table.")
        if network:
            facts["home"] = home
            lines.append(f"Other devices open {home}")
            if host == _EVERY_ADDRESS:
                lines.append("As asked, it is also open on every other address of this machine.")
            if others:
                lines.append(f"If they cannot, try --host with {listed(others, 'or')}.")
            lines.append(network.qr_code(home))
        print("\n".join(lines), flush=True)
        first.serve_forever()
