"""The `stormtable` command, and the wheel that carries it."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tomllib
import urllib.request
import venv
from pathlib import Path

import pytest

from builder.site import ROOT
from stormtable.site.cli import main
from stormtable.site.server import Server, SiteHandler
from tests.cases import FIXTURES

pytestmark = pytest.mark.slow


def test_read_prints_json_and_notices(capsys):
    assert main(["read", str(FIXTURES / "characters/book.txt")]) == 0
    printed = capsys.readouterr()
    (marta,) = json.loads(printed.out)
    assert (marta["name"], marta["cosm"], marta["possibilities"]) == ("Marta Quill", None, 4)
    assert (marta["attributes"]["TOU"], marta["skills"]["scholar (maps)"]) == (9, 2)
    assert "revolver" in printed.err


@pytest.mark.parametrize(
    ("name", "cause"), [("missing.txt", "No such file"), ("cases.toml", "No character")]
)
def test_read_refuses_with_the_cause(capsys, name, cause):
    assert main(["read", str(FIXTURES / name)]) == 1
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)


def test_ask_prints_the_outputs_and_names_an_unknown_field(capsys):
    assert main(["ask", "https://example.org/#improve?from=4&to=7&hue=red"]) == 0
    printed = capsys.readouterr()
    assert (json.loads(printed.out), "“hue”" in printed.err) == (
        {"cost": "18", "steps": "5,6,7"},
        True,
    )


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("roll?value=x", "Value: “x”"),
        ("table", "no calculator"),
        ("roll?dn=1&dn=2", "more than once"),
    ],
)
def test_ask_refuses_with_the_cause(capsys, link, cause):
    assert main(["ask", link]) == 1
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)


def test_an_answer_loads_nothing_of_the_page():
    script = "import stormtable, sys; stormtable.answer('roll?dice=7'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "stormtable.calculators.roll" in loaded
    assert [name for name in loaded if name.startswith(("stormtable.ui", "cattrs"))] == []


def test_the_front_page_of_a_new_browser_loads_no_cattrs_and_no_moves():
    script = "from tests.support import Player; import sys; Player('#start'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "stormtable.ui.views.start" in loaded
    assert not loaded & {"cattrs", "stormtable.game.core.moves", "stormtable.game.events.kinds"}


def test_build_replaces_only_an_earlier_build(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["build", str(tmp_path)]) == 1
    assert "not from a Stormtable build" in capsys.readouterr().err
    (tmp_path / "app-0123456789ab").mkdir()
    (tmp_path / "CNAME").write_text("mine")
    assert main(["build", str(tmp_path), "--url", "https://example.org/storm"]) == 0
    assert [(tmp_path / name).exists() for name in ("app-0123456789ab", "CNAME")] == [False, True]
    assert b'content="https://example.org/storm/"' in (tmp_path / "stormtable.html").read_bytes()


def test_the_version_is_the_projects(capsys):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"stormtable {project['version']}\n"


@pytest.mark.parametrize(
    ("arguments", "status"), [(["build", "Łucja"], 0), (["read", "Łucja.txt"], 1), (["Łucja"], 2)]
)
def test_a_console_that_lacks_a_letter_gets_its_code(tmp_path, arguments, status):
    done = subprocess.run(
        [sys.executable, "-m", "stormtable", *arguments],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (done.returncode, rb"\u0141ucja" in done.stdout + done.stderr) == (status, True)


@pytest.mark.parametrize(("platform", "reuses"), [("win32", False), ("linux", True)])
def test_on_windows_the_server_does_not_ask_to_share_its_port(monkeypatch, platform, reuses):
    monkeypatch.setattr(sys, "platform", platform)
    with Server(("127.0.0.1", 0), SiteHandler) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reuses


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel") / "checkout"
    caches = (".*_cache", ".hypothesis", "__pycache__")  # Other tests write to these meanwhile.
    skip = shutil.ignore_patterns(".git", ".venv", "built", "@biomejs", "@typescript", *caches)
    shutil.copytree(ROOT, folder, symlinks=True, ignore=skip)
    return folder


def build_wheel(checkout, **options):
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    return subprocess.run(command, cwd=checkout, capture_output=True, text=True, **options)


def test_building_the_wheel_says_that_it_needs_node(checkout):
    built = build_wheel(checkout, env=os.environ | {"PATH": ""})
    assert (built.returncode, "Node is needed" in built.stderr) == (1, True)


def test_the_wheel_works_elsewhere_without_node_or_a_network(checkout, tmp_path):
    assert build_wheel(checkout).returncode == 0
    venv.create(tmp_path / "venv", with_pip=True)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    (wheel,) = Path(checkout, "dist").glob("*.whl")
    subprocess.run([scripts / "pip", "install", "-q", "--no-index", "--no-deps", wheel], check=True)
    alone = {"cwd": tmp_path, "env": os.environ | {"PATH": ""}, "text": True}
    subprocess.run([scripts / "stormtable", "build", "site"], check=True, **alone)
    assert (tmp_path / "site/stormtable.html").stat().st_size > 1_000_000
    kinds = {path.suffix for path in (tmp_path / "site").rglob("*") if path.is_file()}
    assert kinds == {
        ".html",
        ".txt",
        ".js",
        ".css",
        ".json",
        ".svg",
        ".png",
        ".woff2",
        ".wasm",
        ".zip",
    }
    relay = [scripts / "stormtable", "serve", "--port", "0", "--relay"]
    refused = subprocess.run(relay, capture_output=True, **alone)
    assert (refused.returncode, 'pip install ".[relay]"' in refused.stderr) == (1, True)
    with subprocess.Popen(
        [scripts / "stormtable", "serve", "--port", "0"], stdout=subprocess.PIPE, **alone
    ) as server:
        try:
            address = server.stdout.readline().split()[3]
            assert address.startswith("http://127.0.0.1:")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert direct.open(address).read() == (tmp_path / "site/index.html").read_bytes()
            port = address.split(":")[2].strip("/")
            second = subprocess.run(
                [scripts / "stormtable", "serve", "--port", port], capture_output=True, **alone
            )
            assert (second.returncode, "is in use" in second.stderr) == (1, True)
        finally:
            server.terminate()


def test_a_site_is_written_with_todays_dates_so_that_a_host_sends_it_anew(tmp_path):
    (marker := tmp_path / "before").touch()
    main(["build", str(tmp_path / "site")])
    assert (tmp_path / "site/sw.js").stat().st_mtime >= marker.stat().st_mtime
