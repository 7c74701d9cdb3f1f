"""Runs inside Pyodide: compiles our code, and the part of the standard library that it uses.

Most of a stock start goes to compiling the standard library, and most of that is never used.
"""

import ast
import importlib
import json
import marshal
import sys
import zipfile
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from compression import zstd

WORK = Path("/job")
SOURCES = WORK / "sources"
_CODECS = "ascii cp437 cp1252 latin_1 unicode_escape utf_16 utf_16_be utf_16_le utf_32"
_LOADED_LATER = ("traceback", "linecache", *(f"encodings.{name}" for name in _CODECS.split()))
"""What Python imports only when it is needed, where no import at the top of a module shows it."""
_OPTIONAL = ("ssl.py", "_ssl.py", "bz2.py", "lzma.py")
"""What the standard library imports at every start if it is there, and does without if not."""
_UNUSED = {"pyodide/console.py"}
"""Pyodide imports its other modules when it needs them, so all of those are shipped."""
_BEFORE_SITECUSTOMIZE = (
    "compression/",
    "encodings/__init__.py",
    "encodings/aliases.py",
    "encodings/utf_8.py",
    "enum.py",
    "importlib/__init__.py",
    "sitecustomize.py",
    "types.py",
    "warnings.py",
    "_py_warnings.py",
)
"""What must be imported in the usual way, since it is needed to unpack the rest."""
_BEST_COMPRESSION = 19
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


def _compiled(path: str, source: str) -> bytes:
    if not path.endswith(".py"):  # A data file.
        return source.encode()
    # Pyodide's own modules read their docstrings.
    optimize = 0 if path.startswith(("pyodide/", "_pyodide/")) else 2
    tree = _without_signature_types(source) if path.startswith("stormtable/") else source
    return marshal.dumps(compile(tree, path, "exec", dont_inherit=True, optimize=optimize))


def _write(name: str, packed: dict[str, str], loose: dict[str, str]) -> None:
    """A zip file with a pack for `sitecustomize.py`, and `loose` as ordinary compiled modules."""
    files = {path: _compiled(path, source) for path, source in sorted(packed.items())}
    with zipfile.ZipFile(WORK / name, "w") as archive:
        pack = zstd.compress(marshal.dumps(files), _BEST_COMPRESSION)
        archive.writestr(zipfile.ZipInfo("modules.zst"), pack)
        for path, source in sorted(loose.items()):
            module = MAGIC_NUMBER + _UNCHECKED_HASH + _compiled(path, source)
            archive.writestr(zipfile.ZipInfo(path + "c"), module)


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
        kept = (name for name in {*used, *own} - _UNUSED if name.endswith(".py"))
        library = {name: stdlib.read(name).decode() for name in kept}
    library["sitecustomize.py"] = (WORK / "sitecustomize.py").read_text("utf-8")
    library |= {f"pyscript/{name}": source for name, source in pyscript.items()}
    loose = {
        name: library.pop(name) for name in [*library] if name.startswith(_BEFORE_SITECUSTOMIZE)
    }
    _write("python_stdlib.zip", library, loose)
    _write("stormtable.zip", ours | _read("*.toml") | _read("*.md"), {})


if __name__ == "__main__":
    main()
