"""The files that come from npm, and the Python that Pyodide compiles for itself."""

import json
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

Files = dict[str, bytes]
"""Contents by file name."""

_FONT = "@fontsource/barlow-semi-condensed/files/barlow-semi-condensed-latin-{}-normal.woff2"
_FROM_NPM = {
    **{name: f"pyodide/{name}" for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")},
    "core.js": "@pyscript/core/dist/core.js",
    "idiomorph.js": "idiomorph/dist/idiomorph.esm.js",
    **{f"barlow-{weight}.woff2": _FONT.format(weight) for weight in (500, 700)},
}
ARCHIVES = ("python_stdlib.zip", "stormtable.zip")
LIBRARIES = ("segno",)


class BuildError(Exception):
    pass


def _tool(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise BuildError(
            f"Node is needed to fetch and prepare the browser's Python, and `{name}` is not on "
            "the PATH. Install Node 20 or newer, with npm, and try again."
        )
    return found


def _run(*command: str | Path, folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise BuildError(f"{Path(command[0]).name} failed:\n{(done.stdout + done.stderr)[-3000:]}")


def install(root: Path) -> Path:
    """The folder of npm packages, as the lock file has them."""
    _tool("node")
    modules, lock = root / "node_modules", (root / "package-lock.json").read_bytes()
    installed = modules / ".stormtable-lock"
    if not installed.is_file() or installed.read_bytes() != lock:
        _run(_tool("npm"), "ci", "--ignore-scripts", "--include=dev", folder=root)
        installed.write_bytes(lock)
    return modules


def npm_files(modules: Path) -> Files:
    files = {name: (modules / path).read_bytes() for name, path in _FROM_NPM.items()}
    for pattern in ("core-*.js", "error-*.js"):  # PyScript fetches these even with no plug-ins.
        (chunk,) = (modules / "@pyscript/core/dist").glob(pattern)
        files[chunk.name] = chunk.read_bytes()
    info = json.loads((modules / "pyodide/pyodide-lock.json").read_bytes())["info"]
    files["lock.js"] = f"export default {json.dumps({'info': info, 'packages': {}})};\n".encode()
    return files


def library_folder(name: str) -> Path:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise BuildError(f"The Python package {name} is not installed. Run `make setup`.")
    return Path(spec.origin).parent


def compiled_python(root: Path) -> Files:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        sources = work / "sources"
        skip = shutil.ignore_patterns("site", "__main__.py", "__pycache__")
        shutil.copytree(root / "py/stormtable", sources / "stormtable", ignore=skip)
        for library in LIBRARIES:
            shutil.copytree(library_folder(library), sources / library, ignore=skip)
        # Of segno we need the encoder alone. Its writers import much of the standard library.
        for path in (sources / "segno").glob("*.py"):
            if path.name not in ("encoder.py", "consts.py"):
                path.unlink()
        (sources / "segno/__init__.py").touch()
        for script in ("in_pyodide.py", "sitecustomize.py"):
            shutil.copy(root / "builder" / script, work)
        _run(_tool("node"), root / "builder/compile.mjs", work, folder=root)
        return {archive: (work / archive).read_bytes() for archive in ARCHIVES}
