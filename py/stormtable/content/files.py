"""Reads a data file of this package, which in the browser is inside a zip archive."""

import pkgutil
import tomllib
from typing import Any


def text_of(file_name: str) -> str:
    return (pkgutil.get_data("stormtable.content", file_name) or b"").decode()


def load(name: str) -> dict[str, Any]:
    return tomllib.loads(text_of(f"{name}.toml"))
