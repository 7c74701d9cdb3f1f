"""The names of downloads."""

import re


def file_name(table: str, ending: str) -> str:
    """The table's name in any script, without what a file system might refuse."""
    words = re.findall(r"[^\s\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x9f\u2000-\u206f]+", table.lower())
    return f"{'-'.join(words)[:60] or 'table'}{ending}"
