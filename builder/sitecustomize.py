"""Imports compiled modules from memory. Python runs this before Pyodide's own imports.

Every look at a file crosses from WebAssembly to JavaScript, and importing from a zip file takes
several for each module. So `in_pyodide.py` packs the modules into one dictionary, by their paths.
"""

import marshal
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from zipimport import zipimporter

from compression import zstd


class PackedModules:
    """A finder and loader, as `importlib.abc` describes them."""

    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}

    def add(self, pack: bytes) -> None:
        self._files |= marshal.loads(zstd.decompress(pack))

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for file, is_package in ((f"{stem}.py", False), (f"{stem}/__init__.py", True)):
            if file in self._files:
                spec = ModuleSpec(name, self, origin=file, is_package=is_package)  # type: ignore[arg-type]
                spec.has_location = True
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Leaves that to Python."""

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(self._files[str(module.__file__)]), vars(module))

    def get_data(self, path: str) -> bytes:
        return self._files[path]


modules = PackedModules()
modules.add(zipimporter(os.path.dirname(__file__)).get_data("modules.zst"))
sys.meta_path.insert(sys.meta_path.index(PathFinder), modules)
