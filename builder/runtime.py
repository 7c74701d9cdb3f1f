"""The files that come from npm, and the Python that Pyodide compiles for itself."""

import re
import shutil
import subprocess
import tempfile
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

Files = dict[str, bytes]
"""Contents by file name."""

ARCHIVES = ("python_stdlib.zip", "stormtable.zip")
LIBRARIES = {
    "attrs": r"attrs?/\w+\.py",
    "cattrs": r"cattrs/(gen/)?\w+\.py",
    "charset-normalizer": r"charset_normalizer/(?!__main__)\w+\.py",
    "markdown-it-py": r"markdown_it/(?!cli/|tree\.py)[\w/]+\.py",
    "mdurl": r"mdurl/\w+\.py",
    "segno": r"segno/(encoder|consts)\.py",  # Its writers import much of the standard library.
    "typing_extensions": r"typing_extensions\.py",
}
"""The Python packages that the page needs, each with those of its files that are shipped."""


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


def bundled(root: Path) -> tuple[Files, dict[str, str]]:
    """What bundle.mjs calls `served` and `texts`."""
    with tempfile.TemporaryDirectory() as work:
        _run(_tool("node"), root / "builder/bundle.mjs", work, folder=root)
        served = {path.name: path.read_bytes() for path in Path(work, "served").iterdir()}
        return served, {p.name: p.read_text("utf-8") for p in Path(work, "texts").iterdir()}


def _copy_library(name: str, folder: Path) -> None:
    try:
        files = distribution(name).files or ()
    except PackageNotFoundError as error:
        raise BuildError(
            f"The Python package {name} is not installed. Run `make setup`."
        ) from error
    for file in files:
        if re.fullmatch(LIBRARIES[name], file.as_posix()):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(file.read_binary())


def compiled_python(root: Path) -> Files:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        sources = work / "sources"
        skip = shutil.ignore_patterns("site", "__main__.py", "__pycache__")
        shutil.copytree(root / "py/stormtable", sources / "stormtable", ignore=skip)
        for library in LIBRARIES:
            _copy_library(library, sources)
        (sources / "segno/__init__.py").touch()
        for script in ("in_pyodide.py", "sitecustomize.py"):
            shutil.copy(root / "builder" / script, work)
        _run(_tool("node"), root / "builder/compile.mjs", work, folder=root)
        return {archive: (work / archive).read_bytes() for archive in ARCHIVES}
