"""The two relays that a shared table is tested with, on loopback. Each comes with its page."""

import getpass
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from e2e.hosting import StaticHost
from e2e.ports import free_port
from stormtable.site.publish import write_site

_DOCS = Path(__file__).parent.parent / "docs"


class _Broker:
    command, process, port = (), None, 0
    user = password = ""

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.PIPE, encoding="utf-8")
        for _ in range(300):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            assert self.process.poll() is None, "The broker did not start"
            time.sleep(0.1)
        raise TimeoutError("The broker does not listen")

    def stop(self):
        self.process.kill()
        self.printed, _ = self.process.communicate()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    @contextmanager
    def running(self):
        self.start()
        try:
            yield self
        finally:
            self.stop()


@contextmanager
def embedded(_folder=None):
    """`stormtable serve --relay`, with a second loopback address standing in for the LAN's."""
    broker, port = _Broker(), free_port()
    serve = f"-m stormtable serve --relay --host 127.0.0.2 --port {port}"
    broker.command, broker.port = [sys.executable, *serve.split()], port + 1
    broker.page = f"http://127.0.0.1:{port}/"
    with broker.running():
        yield broker


@contextmanager
def mosquitto(folder):
    """Debian's, set up as docs/hosting.md says, but on a port of its own and without TLS."""
    broker, manual = _Broker(), (_DOCS / "hosting.md").read_text("utf-8")
    broker.port, broker.user, broker.password = free_port(), "table", "p&ss word"
    settings = re.search(r"```conf\n(.*?)```", manual, re.S)[1]
    settings = re.sub(r"listener 9001.*", f"listener {broker.port} 127.0.0.1", settings)
    settings = re.sub(r"(?m)^listener 1883.*", f"listener {free_port()} 127.0.0.1", settings)
    settings = settings.replace("/etc/mosquitto/", f"{folder}/")
    (folder / "stormtable.conf").write_text(f"user {getpass.getuser()}\nlog_dest none\n{settings}")
    (folder / "stormtable.acl").write_text(re.search(r"```acl\n(.*?)```", manual, re.S)[1])
    passwords = ["mosquitto_passwd", "-c", "-b", folder / "stormtable.passwords"]
    subprocess.run([*passwords, broker.user, broker.password], check=True)
    program = shutil.which("mosquitto") or "/usr/sbin/mosquitto"
    broker.command = [program, "-c", folder / "stormtable.conf"]
    write_site(folder / "site", relay=f"ws://127.0.0.1:{broker.port}")
    with StaticHost(folder / "site") as host, broker.running():
        broker.page = host.url
        yield broker
