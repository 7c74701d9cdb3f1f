"""Shipped in the standard library's archive, where Python runs it before Pyodide's own imports.

`zipimport` opens the archive, and reads and unmarshals a module, once to find it and again to run
it. Our archives hold only uncompressed, compiled modules, so a much shorter way will do.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec
from types import ModuleType

_PYC_HEADER, _ZIP_HEADER, _ZIP_ENTRY = 16, 30, b"PK\3\4"
_SELDOM_USED = ("_colorize", "html", "ipaddress", "locale", "signal")
"""Every start imports these, and none uses them."""


class ArchiveImporter:
    def __init__(self) -> None:
        self._archives: set[str] = set()
        self._modules: dict[str, tuple[str, memoryview]] = {}
        """By name: the path, and the marshalled code."""

    def _add(self, archive: str) -> None:
        self._archives.add(archive)
        with open(archive, "rb") as file:
            data = memoryview(file.read())
        at = 0
        while bytes(data[at : at + 4]) == _ZIP_ENTRY:
            size = int.from_bytes(data[at + 18 : at + 22], "little")
            name_size = int.from_bytes(data[at + 26 : at + 28], "little")
            start = at + _ZIP_HEADER + name_size
            path, at = str(data[start - name_size : start], "ascii"), start + size
            name = path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
            self._modules[name] = (f"{archive}/{path}", data[start + _PYC_HEADER : at])

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._modules:
            for path in sys.path:
                if path.endswith(".zip") and path not in self._archives:
                    self._add(path)
        if name not in self._modules:
            return None
        path = self._modules[name][0]
        spec = ModuleSpec(name, self, origin=path)  # type: ignore[arg-type]
        spec.has_location = True
        if path.endswith("/__init__.pyc"):
            spec.submodule_search_locations = [path.rpartition("/")[0]]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        def run() -> None:
            exec(marshal.loads(self._modules[module.__name__][1]), vars(module))

        def run_on_first_use(name: str) -> object:
            if name.startswith("__"):
                raise AttributeError(name)
            del vars(module)["__getattr__"]
            run()
            return getattr(module, name)

        if module.__name__ in _SELDOM_USED:
            vars(module)["__getattr__"] = run_on_first_use
        else:
            run()


sys.meta_path.insert(0, ArchiveImporter())
gc.disable()  # Starting makes little garbage. The page turns the collector on when it is ready.
