"""What both builds are made from."""

import html
import json
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from builder import notices, runtime
from builder.runtime import BuildError, Files

INLINE_SCRIPTS = ("early.js", "preload.js", "unpack.js", "sw.js")
STYLES = '<link rel="stylesheet" href="static/styles/index.css">'


class Source(NamedTuple):
    page: str
    """`index.html`, with the licences filled in."""
    config: dict[str, Any]
    styles: str
    """With the fonts and pictures inside."""
    scripts: dict[str, str]
    """Those that are not served as they are."""
    app: Files
    runtime: Files
    """What seldom changes, so that an update need not fetch it again."""
    fetched: list[str]
    """The names of the files that are fetched, and not imported."""
    notices: str


def replace_once(text: str, old: str, new: str) -> str:
    if text.count(old) != 1:
        raise BuildError(f"Expected to find this exactly once: {old}")
    return text.replace(old, new)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def read(root: Path) -> Source:
    modules, static = runtime.install(root), root / "static"
    compiled = runtime.compiled_python(root)
    page, config = _text(root / "index.html"), tomllib.loads(_text(root / "pyscript.toml"))
    licences = notices.text(root, modules)
    box = '<pre id="licences" tabindex="0">'
    page = replace_once(page, box, box + html.escape(licences, quote=False))

    app = runtime.bundled(root)
    styles = app.pop("self-contained.css").decode()
    app |= {path.name: path.read_bytes() for path in (static / "icons").iterdir()}
    for path in ("py/main.py", *config.get("files", ())):
        name = Path(path).name
        app[name] = compiled[name] if name in compiled else (root / path).read_bytes()
    fetched = ["pyodide.asm.wasm", "python_stdlib.zip", "main.py"]
    fetched += [Path(path).name for path in config.get("files", ())]
    shipped = {
        "pyodide.asm.wasm": (modules / "pyodide/pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": compiled["python_stdlib.zip"],
    }
    scripts = {name: _text(static / "boot" / name) for name in INLINE_SCRIPTS}
    return Source(page, config, styles, scripts, app, shipped, fetched, licences)


def with_config(page: str, config: dict[str, Any], prefix: str, interpreter: str) -> str:
    """Puts the configuration inline, which saves fetching it and a TOML parser."""
    files = {prefix + Path(path).name: target for path, target in config.get("files", {}).items()}
    inline = json.dumps(config | {"interpreter": interpreter, "files": files})
    # Plug-ins are also loaded for MicroPython, unless its configuration turns them off too.
    micropython = json.dumps({"plugins": config.get("plugins", [])})
    return replace_once(
        page,
        'src="py/main.py" config="pyscript.toml"></script>',
        f'src="{prefix}main.py" config="{html.escape(inline)}"></script>\n'
        f"  <mpy-config hidden>{html.escape(micropython, quote=False)}</mpy-config>",
    )
