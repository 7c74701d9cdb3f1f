"""Each parser as a function of any bytes, for the property tests and for `make fuzz`.

Run as `python -m tests.fuzz TARGET SECONDS`, it fuzzes one of them with atheris.
"""

import base64
import json
import sys
import tempfile
import zlib
from functools import cache
from pathlib import Path

from stormtable.formats import intake
from stormtable.game.journal import Journal
from stormtable.rules.errors import Refusal
from tests.cases import CASES, FIXTURES
from tests.support import Player

_FORMAT_1 = FIXTURES / "format-1"


def check_file(data):
    """What is read must also be fit to play on."""
    try:
        contents = intake.read_file(data)
    except Refusal:
        return "refused"
    if isinstance(contents, Journal):
        player = Player().receive(data).press("restore")
        for view in ("roll", "pool", "buyoff", "table", "log", "zone"):
            player.open(f"#{view}").push(
                player.button("Undo" if view in ("roll", "pool") else "Redo")
            )
    return "read"


@cache
def _reader():
    return Player()


def check_link(data):
    return "refused" if _reader().open(data.decode(errors="replace")).alerts else "read"


def check_shared(data):
    """Past the compression, which a fuzzer would never get through."""
    packed = base64.urlsafe_b64encode(zlib.compress(data)).rstrip(b"=")
    return check_link(b"#share?data=" + packed + b"&v=1")


def _files(folder, pattern):
    return cache(lambda: [path.read_bytes() for path in sorted(folder.glob(pattern))])


@cache
def _shared():
    links = json.loads((_FORMAT_1 / "links.json").read_text()).values()
    return [zlib.decompress(base64.urlsafe_b64decode(link[12:-4] + "===")) for link in links]


TARGETS = {
    "text": (check_file, _files(FIXTURES / "characters", "**/*.*")),
    "backup": (check_file, _files(_FORMAT_1, "*.stormtable.json")),
    "link": (check_link, lambda: [f"#{case['link']}".encode() for case in CASES]),
    "shared": (check_shared, _shared),
}

if __name__ == "__main__":
    import atheris

    check, seeds = TARGETS[sys.argv[1]]
    for seed in seeds():
        check(seed)  # Imports the views, so that they are instrumented too.
    atheris.instrument_all()
    corpus = Path(tempfile.mkdtemp(prefix="stormtable-fuzz-"))
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)
    options = [f"-max_total_time={sys.argv[2]}", "-timeout=5", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], str(corpus), *options], check)
    atheris.Fuzz()
