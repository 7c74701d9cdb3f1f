"""Combines the views of a seat's several heroes into one set of records, with little repetition.

The seat's own hero has the plain keys. Each other hero has only the records that differ, under
`hero/ID/`, where an empty text stands for a record that this hero does not have.
"""

from collections.abc import Mapping

from stormtable.formats.saves.records import Records

_PREFIX = "hero/"


def joined(own: Records, others: Mapping[str, Records]) -> Records:
    held = dict(own)
    for hero, records in others.items():
        for key in own | records:
            if records.get(key) != own.get(key):
                held[f"{_PREFIX}{hero}/{key}"] = records.get(key, "")
    return held


def split(held: Records) -> list[Records]:
    """Each hero's records, the seat's own hero first."""
    own = {key: text for key, text in held.items() if not key.startswith(_PREFIX)}
    others: dict[str, Records] = {}
    for name in sorted(held.keys() - own.keys()):
        hero, _, key = name.removeprefix(_PREFIX).partition("/")
        if hero not in others:
            others[hero] = dict(own)
        others[hero][key] = held[name]
    return [own, *({key: text for key, text in each.items() if text} for each in others.values())]
