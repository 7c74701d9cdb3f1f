"""A static host on loopback, which notes what it sends."""

import contextlib
import threading
from http.server import ThreadingHTTPServer

from stormtable.site.server import SiteHandler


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
