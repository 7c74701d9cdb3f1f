"""Copies the built site, which the package holds, to a folder."""

import html
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urljoin

from stormtable.live.relays import Relays, check_relays
from stormtable.rules.errors import Illegal, Malformed

BUILT = Path(__file__).parent / "built"
SINGLE_FILE = "stormtable.html"
_FACT = '<meta name="stormtable-{}" content="{}">'
_PICTURE = b'<meta property="og:image" content="'
_VERSIONED_FOLDER = re.compile(r"(?:app|runtime)-[0-9a-f]{12}")


def built_site() -> Path:
    if not (BUILT / "index.html").is_file():
        raise Illegal("The site is not built yet. In the checkout, run: python -m builder")
    return BUILT


def with_facts(page: bytes, facts: dict[str, str]) -> bytes:
    """Tells a page its `home` or its `relay`."""
    for name, text in facts.items():
        empty, known = (_FACT.format(name, each).encode() for each in ("", html.escape(text)))
        page = page.replace(empty, known, 1)
    return page


def write_site(directory: Path, url: str | None = None, relays: Sequence[str] = ()) -> None:
    """Writes over an earlier build, and leaves every other file in the folder alone."""
    source = built_site()
    if url and not re.fullmatch(r"https?://[^\s#?]+", url):
        raise Malformed("it must be an http or https address, without ? or #.", "--url")
    relay = " ".join(relays)
    if relays:
        check_relays(Relays(relay), url or "", "--relay")
    index = directory / "index.html"
    earlier = [path for path in directory.glob("*") if _VERSIONED_FOLDER.fullmatch(path.name)]
    if index.exists() and not earlier:
        raise Illegal(f"{index} is not from a Stormtable build. Choose another folder.")
    if directory.resolve() == source.resolve():
        raise Illegal(f"{directory} is the package's own copy. Choose another folder.")
    # With today's dates: a host would tell browsers that files with older ones have not changed.
    shutil.copytree(source, directory, copy_function=shutil.copyfile, dirs_exist_ok=True)
    for folder in earlier:
        if not (source / folder.name).exists():
            shutil.rmtree(folder)
    facts = {"relay": relay} if relay else {}
    page, single = ((source / name).read_bytes() for name in ("index.html", SINGLE_FILE))
    page = with_facts(page, facts)
    if url:
        facts["home"] = url if url.endswith(("/", ".html")) else url + "/"
        # Chat programs want the whole address of a link's picture.
        base = html.escape(urljoin(facts["home"], ".")).encode()
        page = page.replace(_PICTURE, _PICTURE + base, 1)
    index.write_bytes(page)
    (directory / SINGLE_FILE).write_bytes(with_facts(single, facts))
