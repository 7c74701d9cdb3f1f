"""Runs inside Pyodide: compiles our code, and the part of the standard library that it uses.

Most of a stock start goes to compiling the standard library, and most of that is never used.
"""

import ast
import importlib
import io
import json
import marshal
import sys
import zipfile
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

WORK = Path("/job")
SOURCES = WORK / "sources"
_CODECS = "ascii cp437 cp1252 latin_1 unicode_escape utf_16 utf_16_be utf_16_le utf_32"
_LOADED_LATER = ("traceback", "linecache", *(f"encodings.{name}" for name in _CODECS.split()))
"""What Python imports only when it is needed, where no import at the top of a module shows it."""
_OPTIONAL = ("ssl.py", "_ssl.py", "bz2.py", "lzma.py")
"""What the standard library imports at every start if it is there, and does without if not."""
_ZSTANDARD = 93
"""`zipfile.ZIP_ZSTANDARD`, which the Python that checks this file does not have yet."""
_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def _imports(source: str) -> set[str]:
    names = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.add(node.module)
    return names


def _import_all(sources: Iterable[str]) -> None:
    for name in sorted(set(_LOADED_LATER).union(*map(_imports, sources))):
        if name.partition(".")[0] in (*sys.stdlib_module_names, "pyodide"):
            importlib.import_module(name)


def _without_signature_types(source: str) -> ast.Module:
    """Python makes a code object of each function's annotations, and nothing reads ours."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def _write(name: str, sources: dict[str, str], method: int, level: int) -> None:
    """A zip that holds the archive to import from. Packed as a whole, that is a sixth smaller."""
    modules = io.BytesIO()
    with zipfile.ZipFile(modules, "w") as archive:
        for path, source in sorted(sources.items()):
            if not path.endswith(".py"):  # A data file.
                archive.writestr(zipfile.ZipInfo(path), source)
                continue
            # Pyodide's own modules read their docstrings.
            optimize = 0 if path.startswith(("pyodide/", "_pyodide/")) else 2
            tree = _without_signature_types(source) if path.startswith("stormtable/") else source
            code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
            compiled = MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(path + "c"), compiled)
    with zipfile.ZipFile(WORK / name, "w") as wrapper:
        wrapper.writestr(zipfile.ZipInfo(name), modules.getvalue(), method, level)


def _read(pattern: str) -> dict[str, str]:
    return {p.relative_to(SOURCES).as_posix(): p.read_text("utf-8") for p in SOURCES.rglob(pattern)}


def main() -> None:
    ours = _read("*.py")
    pyscript = json.loads((WORK / "pyscript.json").read_text("utf-8"))
    _import_all([*ours.values(), *pyscript.values()])
    origins = (getattr(getattr(m, "__spec__", None), "origin", "") for m in [*sys.modules.values()])
    used = {origin.partition(".zip/")[2] for origin in origins if origin}
    used = {path for path in used if not path.startswith(_OPTIONAL)}
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as stdlib:
        own = [name for name in stdlib.namelist() if name.startswith(("pyodide/", "_pyodide/"))]
        kept = (name for name in {*used, *own} if name.endswith(".py"))
        library = {name: stdlib.read(name).decode() for name in kept}
    library["sitecustomize.py"] = (WORK / "sitecustomize.py").read_text("utf-8")
    library |= {f"pyscript/{name}": source for name, source in pyscript.items()}
    # The browser must unpack the library. Python unpacks our code, and so that can be smaller.
    _write("python_stdlib.zip", library, zipfile.ZIP_DEFLATED, 9)
    _write("stormtable.zip", ours | _read("*.toml") | _read("*.md"), _ZSTANDARD, 19)


if __name__ == "__main__":
    main()
