"""What both builds are made from."""

import hashlib
import html
import json
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from builder import notices, runtime
from builder.page import assembled
from builder.runtime import BuildError, Files

STYLES = '<link rel="stylesheet" href="static/boot/styles.css">'
FIRST_SCRIPT = '<script src="static/boot/unbuilt.js"></script>'
EARLY_SCRIPT = '<script src="static/boot/early.js"></script>'
MAIN_SCRIPT = '<script type="module" src="static/boot/main.js"></script>'
_PYTHON = '<script type="py" src="py/main.py" config="pyscript.toml"></script>'
_VERSION = '<meta name="stormtable-version" content="'
_LICENCES = '<pre id="licences" tabindex="0">'

DOWNLOADS = ("pyodide.asm.wasm", "python_stdlib.zip", "stormtable.zip")
"""The files that static/boot/interpreter.js is handed. The WebAssembly comes first."""
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
"""The only kinds of file in the site's two folders. Some hosts refuse less common ones."""


class Source(NamedTuple):
    page: str
    """`index.html`, with the forms and the licences filled in."""
    config: dict[str, Any]
    python: str
    texts: dict[str, str]
    """The scripts and styles that a build finishes, or puts inside its page."""
    app: Files
    runtime: Files
    """What seldom changes, so that an update need not fetch it again."""
    notices: str


def replace_once(text: str, old: str, new: str) -> str:
    if text.count(old) != 1:
        raise BuildError(f"Expected to find this exactly once: {old}")
    return text.replace(old, new)


def type_of(name: str) -> str:
    if Path(name).suffix not in TYPES:
        raise BuildError(f"Not every host would serve {name}. See TYPES in builder/source.py.")
    return TYPES[Path(name).suffix]


def _version(root: Path) -> str:
    """Two pages can share a table if they run the same Python, wherever each was built."""
    package = root / "py/stormtable"
    paths = sorted((*package.rglob("*.py"), *package.rglob("*.toml")), key=Path.as_posix)
    code = "".join(path.read_text("utf-8") for path in paths)
    return hashlib.sha256(code.encode()).hexdigest()[:12]


def read(root: Path) -> Source:
    modules = runtime.install(root)
    config, python = ((root / name).read_text("utf-8") for name in ("pyscript.toml", "py/main.py"))
    licences = notices.text(root, modules)
    page = replace_once(assembled(root), _LICENCES, _LICENCES + html.escape(licences, quote=False))
    page = replace_once(page, _VERSION, _VERSION + _version(root))
    served, texts = runtime.bundled(root)
    icons = {path.name: path.read_bytes() for path in (root / "static/icons").glob("[!.]*")}
    app = served | icons | runtime.compiled_python(root)
    wasm = (modules / "pyodide/pyodide.asm.wasm").read_bytes()
    shipped = {"pyodide.asm.wasm": wasm, "python_stdlib.zip": app.pop("python_stdlib.zip")}
    return Source(page, tomllib.loads(config), python, texts, app, shipped, licences)


def page_with_python(source: Source, folder: str) -> str:
    """Puts main.py and the configuration inline, which saves two requests and a TOML parser."""
    interpreter = folder + Path(source.config["interpreter"]).name
    config = html.escape(json.dumps(source.config | {"interpreter": interpreter}))
    # Plug-ins are also loaded for MicroPython, unless its configuration turns them off too.
    micropython = html.escape(json.dumps({"plugins": source.config["plugins"]}), quote=False)
    return replace_once(
        source.page,
        _PYTHON,
        f'<script type="py" config="{config}">{source.python}</script>\n'
        f"  <mpy-config hidden>{micropython}</mpy-config>",
    )
