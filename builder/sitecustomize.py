"""Shipped in the standard library's archive, where Python runs it before Pyodide's own imports.

`zipimport` opens the archive, and reads and unmarshals a module, once to learn its path
and again to run it. The archives that `in_pyodide.py` writes hold
nothing but compiled modules, so the path follows from the name and one reading will do.
"""

import marshal
import sys
from types import CodeType
from zipimport import zipimporter

_PYC_HEADER = 16


class ReadingOnce(zipimporter):
    def get_filename(self, fullname: str) -> str:
        ending = "/__init__.pyc" if self.is_package(fullname) else ".pyc"
        return f"{self.archive}/{fullname.replace('.', '/')}{ending}"

    def get_code(self, fullname: str) -> CodeType:
        compiled = self.get_data(self.get_filename(fullname))
        code: CodeType = marshal.loads(compiled[_PYC_HEADER:])
        return code


sys.path_hooks.insert(0, ReadingOnce)
sys.path_importer_cache.clear()
