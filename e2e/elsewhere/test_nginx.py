"""The site on Debian's nginx, with the types and settings that it comes with."""

import shutil
import socket
import subprocess
import time

import pytest

from e2e.hosting import is_cached, rolls

_CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  include /etc/nginx/mime.types; default_type application/octet-stream; gzip on; access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
  scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; root {root}; location / {{ try_files {files}; }} }}
}}
"""


@pytest.fixture
def nginx(site, tmp_path):
    servers = []

    def start(files):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        config = tmp_path / "nginx.conf"
        config.write_text(_CONFIG.format(port=port, root=site.parent, files=files))
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        server = subprocess.Popen([program, "-p", tmp_path, "-c", config, "-e", "stderr"])
        servers.append(server)
        while not (tmp_path / "nginx.pid").exists():  # It is written once the port is open.
            assert server.poll() is None
            time.sleep(0.05)
        return server, f"http://127.0.0.1:{port}/{site.name}"

    yield start
    for server in servers:
        server.terminate()
        server.wait()


@pytest.mark.parametrize(
    "files", ["$uri $uri/ =404", "$uri $uri/index.html =404"], ids=["stock", "no redirect"]
)
def test_it_starts_and_then_works_offline(arrive, nginx, files):
    server, address = nginx(files)
    user = is_cached(rolls(arrive(), address))
    assert user.page.url.startswith(address + "/#roll?")
    # The browser reads ahead, and may ask for a file before the page has found its folder.
    user.errors[:] = [error for error in user.errors if "404" not in error]
    server.terminate()
    server.wait()
    rolls(arrive(beside=user), address + "/").errors.clear()  # The look for an update fails.
