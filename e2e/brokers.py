"""The relays that a shared table is tested with, all on loopback. Each comes with its page."""

import getpass
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

from e2e.hosting import StaticHost, write_test_site
from e2e.ports import free_port
from e2e.public_relay import PublicRelay

_DOCS = Path(__file__).parent.parent / "docs"


class _Broker:
    command, process, port = (), None, 0
    user = password = ""
    is_public = False

    def start(self, **options):
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.PIPE, encoding="utf-8", **options
        )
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
    def running(self, **options):
        self.start(**options)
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


def _printed(language):
    return re.search(rf"```{language}\n(.*?)```", (_DOCS / "hosting.md").read_text("utf-8"), re.S)[
        1
    ]


def _debians():
    return Path(shutil.which("mosquitto") or "/usr/sbin/mosquitto")


def _conda_forges():
    """A newer one, which .ci/run installs. It is built without WebSocket."""
    program = Path(
        os.environ.get("NEW_MOSQUITTO", _DOCS.parent / ".venv/mosquitto"), "sbin/mosquitto"
    )
    assert program.exists(), (
        "Install Mosquitto from conda-forge as .ci/run does, or set NEW_MOSQUITTO"
    )
    return program


@contextmanager
def by_the_recipe(is_new=False, acl=None):
    """Mosquitto, set up by running what docs/hosting.md prints, but in a folder and on free ports.

    As root, it starts as root and becomes the user `mosquitto`, as it does on a server.
    """
    program, broker = _conda_forges() if is_new else _debians(), _Broker()
    broker.user, broker.password = "table", "p&ss word"
    broker.tcp_port, broker.port = free_port(), free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        settings = _printed("conf").replace("/etc/mosquitto", name)
        settings = settings.replace("1883", str(broker.tcp_port)).replace("9001", str(broker.port))
        if is_new:
            settings = settings.replace("protocol websockets\n", "")
        (folder / "stormtable.conf").write_text(f"log_dest none\n{settings}")
        (folder / "stormtable.acl").write_text(acl or _printed("acl"))
        commands = _printed("shell").replace("/etc/mosquitto", name)
        if os.geteuid():
            commands = commands.replace("mosquitto:mosquitto", getpass.getuser())
        subprocess.run(
            ["sh", "-ec", commands],
            input=f"{broker.password}\n" * 2,
            env={"PATH": f"{program.parent.parent / 'bin'}{os.pathsep}{os.defpath}"},
            stdout=subprocess.DEVNULL,
            text=True,
            check=True,
        )
        broker.command = [program, "-c", folder / "stormtable.conf"]
        with broker.running():
            yield broker


@contextmanager
def hosted(folder, own=(), public=()):
    """The address of a site with its own relays, or with stand-ins for the public ones."""
    write_test_site(folder, own, public)
    with StaticHost(folder) as host:
        yield host.url


@contextmanager
def mosquitto(folder, **options):
    with (
        by_the_recipe(**options) as broker,
        hosted(folder / "site", [f"ws://127.0.0.1:{broker.port}"]) as broker.page,
    ):
        yield broker


@contextmanager
def public_relays(folder, *faults):
    """A site whose public relays are stand-ins with these faults, each with a broker of its own."""
    with ExitStack() as stack:
        relays = []
        for fault in faults:
            broker = _Broker()
            broker.port = free_port()
            # With no settings, Mosquitto lets anyone in, and listens only on loopback.
            broker.command = [_debians(), "-p", str(broker.port)]
            stack.enter_context(broker.running(stderr=subprocess.DEVNULL))
            relays.append(stack.enter_context(PublicRelay(broker.port, **fault)))
        page = stack.enter_context(hosted(folder, public=[each.address for each in relays]))
        yield SimpleNamespace(page=page, relays=relays, user="", is_public=True)
