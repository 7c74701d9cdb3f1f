"""A static host on loopback, which notes what it sends, and what every hosted copy must do."""

import contextlib
import os
import re
import threading
from http.server import ThreadingHTTPServer

from playwright.sync_api import expect

from e2e.user import BOOT_MS
from stormtable.site.publish import SINGLE_FILE, write_site
from stormtable.site.server import SiteHandler


class FallbackHandler(SiteHandler):
    """Answers for a missing file with the page, as hosts of single-page apps do."""

    def translate_path(self, path):
        found = super().translate_path(path)
        return found if os.path.exists(found) else super().translate_path("/index.html")


class StaticHost(ThreadingHTTPServer):
    def __init__(self, folder, handler=SiteHandler):
        host = self
        self.folder, self.sent, self.is_up = folder, [], True

        class Handler(handler):
            def __init__(self, *arguments):
                with contextlib.suppress(ConnectionError):
                    super().__init__(*arguments, directory=str(host.folder))

            def do_GET(self):
                if host.is_up:
                    super().do_GET()

            def send_response(self, code, message=None):
                if code == 200:
                    host.sent.append(self.path)
                super().send_response(code, message)

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def rolls(user, address):
    assert user.visit(address + "#roll?value=14&dice=17").outputs["total"] == "18"
    return user


def is_cached(user):
    expect(user.page.locator("#offline")).to_have_text("Ready to work offline.", timeout=BOOT_MS)
    return user


def is_not_cached(user):
    expect(user.page.locator("#offline")).to_contain_text("Not ready", timeout=BOOT_MS)
    return user


def write_test_site(folder, own=(), public=()):
    """The built site without the public relays' addresses. By default, one that is always down."""
    write_site(folder, relays=own)
    stand_ins = " ".join(public) or "ws://127.0.0.1:9/"
    for name in ("index.html", SINGLE_FILE):
        page = (folder / name).read_text("utf-8")
        page, count = re.subn(r'(?<="stormtable-public-relays" content=")[^"]*', stand_ins, page)
        assert count == 1
        (folder / name).write_text(page, "utf-8")
