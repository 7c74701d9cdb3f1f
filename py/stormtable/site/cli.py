"""The `stormtable` command: `serve`, `build`, `read` and `ask`."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from stormtable.calculators import catalogue
from stormtable.rules.errors import Refusal, quoted
from stormtable.site import publish, server


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="stormtable", description="A table companion for two sets of Torg house rules."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('stormtable')}")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the page on this machine")
    serve.add_argument(
        "--port",
        type=int,
        default=server.DEFAULT_PORT,
        help="default %(default)s; a browser keeps separate tables for each port",
    )
    serve.add_argument("--relay", action="store_true", help="also run a relay, for a shared table")
    serve.add_argument(
        "--host",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="also serve the LAN: on this machine's likeliest address, or on this one",
    )
    build = commands.add_parser("build", help="write the static site and stormtable.html")
    build.add_argument("directory", type=Path, metavar="DIR")
    build.add_argument("--url", help="where DIR will be hosted, for links made in stormtable.html")
    build.add_argument(
        "--relay",
        action="append",
        default=[],
        metavar="URL",
        help="a wss:// relay for shared tables; give it more than once to use several at once",
    )
    read = commands.add_parser("read", help="print, as JSON, the characters that a file holds")
    read.add_argument("file", metavar="FILE", help="a file, or - for standard input")
    ask = commands.add_parser("ask", help="print, as JSON, what a calculator's link answers")
    ask.add_argument("link", metavar="LINK", help="such as 'roll?value=14&dn=18', in quotes")
    return parser


def _read(file: str) -> None:
    from stormtable.formats import intake, summary
    from stormtable.formats.saves import backup

    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        data = source.read(intake.LARGEST_FILE + 1)
        if backup.is_as_written(data):
            data += source.read()
    characters = intake.characters_in(intake.read_file(data))
    own = (f"{f.character.name}: {notice}" for f in characters.found for notice in f.notices)
    for notice in (*characters.notices, *own):
        print(notice, file=sys.stderr)
    print(json.dumps([summary.of(found) for found in characters.found], indent=2))


def _ask(link: str) -> None:
    outputs, unknown = catalogue.ask(link)
    for name in unknown:
        print(f"Ignored, since this form has no such field: {quoted(name)}", file=sys.stderr)
    print(json.dumps(outputs, indent=2))


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack a name's letters.
    options = _parser().parse_args(arguments)
    try:
        if options.command == "read":
            _read(options.file)
        elif options.command == "ask":
            _ask(options.link)
        elif options.command == "build":
            publish.write_site(options.directory, options.url, options.relay)
            print(f"Wrote the site, and the single file {options.directory / publish.SINGLE_FILE}")
        else:
            server.serve(publish.built_site(), options.port, options.relay, options.host)
    except Refusal as refusal:
        print(f"stormtable: {refusal}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"stormtable: {error.filename or options.command}: {error.strerror}", file=sys.stderr)
        return 1
    return 0
