"""Serves the built site on loopback."""

import contextlib
import errno
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from stormtable.rules.errors import Illegal, check_range

DEFAULT_PORT = 8620
"""Fixed, since a browser keeps its data per port."""
_HOST = "127.0.0.1"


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

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Stormtable-Live", "1")

    def do_GET(self) -> None:
        del self.headers["If-Modified-Since"]  # Another build can have the same or an older time.
        with contextlib.suppress(ConnectionError):
            super().do_GET()


class Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # Elsewhere this only allows a quick restart. Windows lets a second server share the port.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


def serve(site: Path, port: int) -> None:
    check_range(port, 0, 65535, "--port")
    try:
        server = Server((_HOST, port), partial(LiveHandler, directory=str(site)))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise Illegal(
            f"Port {port} is in use; Stormtable may be running already. You can pass --port, "
            "but a browser keeps separate tables for each port."
        ) from error
    with server, contextlib.suppress(KeyboardInterrupt):
        print(
            f"Stormtable is at http://{_HOST}:{server.server_port}/ (Ctrl+C stops it)", flush=True
        )
        server.serve_forever()
