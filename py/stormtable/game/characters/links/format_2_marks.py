"""How format 2 identified a change to a sheet: by a checksum of its value.

Stored lineages and links refer to the changes of that time by these checksums, so nothing here may
change. A change that was made since has a `Stamp` instead.
"""

from zlib import crc32

_FIELDS = {
    "Skill": ("name", "attribute", "adds"),
    "Tool": ("name", "damage", "axiom", "level", "muscle", "ranges", "armour", "formula"),
    "Boost": ("adds", "maximum"),
    "Ranges": ("short", "medium", "long", "least"),
    "Formula": ("shock", "killing", "fixed_shock", "fixed_killing"),
    "Power": ("skill", "difficulty", "notes"),
}
_ONLY_IF_SET = {"Tool": ("power", "skill")}


def _written(value: object) -> str:
    kind = type(value).__name__
    if kind not in _FIELDS:
        return ascii(value)
    names = (*_FIELDS[kind], *(name for name in _ONLY_IF_SET.get(kind, ()) if getattr(value, name)))
    fields = ", ".join(f"{name}={_written(getattr(value, name))}" for name in names)
    return f"{kind}({fields})"


def mark(value: object, overruled: dict[str, int]) -> int:
    return crc32(f"({_written(value)}, {sorted(overruled.items())!a})".encode())
