"""Shipped in the standard library's archive, where Python runs it before Pyodide's own imports.

`zipimport` opens the archive, and reads and unmarshals a module, once to learn its path
and again to run it. That is a seventh of a start. The archives that `in_pyodide.py` writes hold
nothing but stored, compiled modules, so the path follows from the name and one reading will do.
"""

import marshal
import sys
from types import CodeType
from zipimport import zipimporter

_PYC_HEADER, _ZIP_HEADER, _ZIP_ENTRY = 16, 30, b"PK\3\4"
_archives: dict[str, dict[str, bytes]] = {}


def _entries(archive: str) -> dict[str, bytes]:
    """Each file's contents, by path. `zipfile` would take longer than it saves."""
    with open(archive, "rb") as file:
        data, at, entries = file.read(), 0, {}
    while data.startswith(_ZIP_ENTRY, at):
        size = int.from_bytes(data[at + 18 : at + 22], "little")
        name = at + _ZIP_HEADER
        start = name + int.from_bytes(data[at + 26 : at + 28], "little")
        at = start + size
        entries[f"{archive}/{data[name:start].decode()}"] = data[start:at]
    return entries


class ReadingOnce(zipimporter):
    def get_filename(self, fullname: str) -> str:
        ending = "/__init__.pyc" if self.is_package(fullname) else ".pyc"
        return f"{self.archive}/{fullname.replace('.', '/')}{ending}"

    def get_code(self, fullname: str) -> CodeType:
        if self.archive not in _archives:
            _archives[self.archive] = _entries(self.archive)
        compiled = _archives[self.archive][self.get_filename(fullname)]
        code: CodeType = marshal.loads(compiled[_PYC_HEADER:])
        return code


sys.path_hooks.insert(0, ReadingOnce)
sys.path_importer_cache.clear()
