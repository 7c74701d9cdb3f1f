"""The site on Debian's nginx, with the types and settings that it comes with."""

import re
import shutil
import subprocess
import time

import pytest

from builder.site import ROOT
from e2e import brokers
from e2e.hosting import is_cached, rolls
from e2e.ports import free_port
from e2e.sharing import links_of, sit

_CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  include /etc/nginx/mime.types; default_type application/octet-stream; gzip on; access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
  scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} {tls}; root {root}; location / {{ try_files {files}; }} {more}
  }}
}}
"""


@pytest.fixture
def nginx(site, tmp_path):
    servers = []

    def start(files, tls="", more=""):
        port = free_port()
        config = tmp_path / "nginx.conf"
        config.write_text(
            _CONFIG.format(port=port, root=site.parent, files=files, tls=tls, more=more)
        )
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


def test_the_single_file_shares_a_table_through_tls_as_the_manual_says(
    arrive, nginx, site, tmp_path
):
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key -out cert"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    with brokers.mosquitto(tmp_path) as broker:
        proxy = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace("9001", str(broker.port))
        _, address = nginx(
            "$uri $uri/ =404", "ssl", f"ssl_certificate cert; ssl_certificate_key key; {proxy}"
        )
        page = address.replace("http:", "https:") + "/"
        relay = page.replace("https:", "wss:").replace(f"{site.name}/", "mqtt")
        gm = arrive(ignore_https_errors=True).visit((site / "stormtable.html").as_uri())
        gm.tap("Try a fight").row("Doctor Scarab").wait_for()
        gm.go("#live").open_panel("your own relay")
        gm.type(page=page, relay=relay, user=broker.user, password=broker.password).tap(
            "Start sharing"
        )
        juno = sit(arrive, links_of(gm)[0], ignore_https_errors=True, service_workers="block")
        juno.tap("Doctor Scarab").throw(3)
        gm.go("#fight").sees("Failure")
