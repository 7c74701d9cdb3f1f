"""Reads a data file of this package, which in the browser is inside a zip archive."""

import pkgutil
import tomllib
from typing import Any


def load(name: str) -> dict[str, Any]:
    data = pkgutil.get_data("stormtable.content", f"{name}.toml") or b""
    return tomllib.loads(data.decode())
