"""Copies the built site, which the package holds, to a folder."""

import html
import re
import shutil
from pathlib import Path

from stormtable.rules.errors import Illegal, Malformed

BUILT = Path(__file__).parent / "built"
SINGLE_FILE = "stormtable.html"
_HOME = '<meta name="stormtable-home" content="{}">'
_VERSIONED_FOLDER = re.compile(r"(?:app|runtime)-[0-9a-f]{12}")


def built_site() -> Path:
    if not (BUILT / "index.html").is_file():
        raise Illegal("The site is not built yet. In the checkout, run: python -m builder")
    return BUILT


def write_site(directory: Path, url: str | None = None) -> None:
    """Writes over an earlier build, and leaves every other file in the folder alone."""
    source = built_site()
    if url and not re.fullmatch(r"https?://[^\s#?]+", url):
        raise Malformed("it must be an http or https address, without ? or #.", "--url")
    index = directory / "index.html"
    earlier = [path for path in directory.glob("*") if _VERSIONED_FOLDER.fullmatch(path.name)]
    if index.exists() and not earlier:
        raise Illegal(f"{index} is not from a Stormtable build. Choose another folder.")
    if directory.resolve() == source.resolve():
        raise Illegal(f"{directory} is the package's own copy. Choose another folder.")
    shutil.copytree(source, directory, dirs_exist_ok=True)
    for folder in earlier:
        if not (source / folder.name).exists():
            shutil.rmtree(folder)
    if url:
        home = url if url.endswith(("/", ".html")) else url + "/"
        page = (source / SINGLE_FILE).read_bytes()
        known = _HOME.format(html.escape(home)).encode()
        (directory / SINGLE_FILE).write_bytes(page.replace(_HOME.format("").encode(), known, 1))
