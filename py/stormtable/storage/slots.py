"""A table lives in a slot, under a head that names it and changes with every move."""

import json
from typing import Any, NamedTuple

from stormtable.formats.saves import records
from stormtable.formats.saves.codec import from_json, parse_json
from stormtable.rules.errors import Refusal

FIRST_SLOT = "first"
"""Known in advance, so that two tabs of a new browser meet in one table."""
BROWSER_SLOT = "browser"
ORIGINS_SLOT = "origins"
UPGRADED = "from before an upgrade"
SHARING = "sharing"
"""The record of a shared table's seats. It is saved as moves are, and is in no backup."""

Part = dict[str, Any]
"""What a transaction does to one slot: see `write` in `static/storage/store.js`."""


class Revision(NamedTuple):
    """What one write changed, so that another tab need read no more than that."""

    follows: str
    """The stamp of the head before it."""
    keys: tuple[str, ...]


class Head(NamedTuple):
    format: int
    table: str
    name: str
    revision: int
    stamp: str
    """Random, since two tabs can reach the same revision by different moves."""
    saved: int
    """When the table was last played. Restoring or upgrading it is not play."""
    kept: str = ""
    """Why this is a copy and no longer in play."""
    recent: tuple[Revision, ...] = ()
    """The last few writes, oldest first."""

    def keys_changed_since(self, earlier: "Head") -> list[str] | None:
        """None if that was too long ago, or was another table."""
        stamps = [each.follows for each in self.recent]
        if earlier.stamp not in stamps or self.kept or earlier.format != self.format:
            return None
        since = self.recent[stamps.index(earlier.stamp) :]
        return list(dict.fromkeys(key for each in since for key in each.keys))


class Slot(NamedTuple):
    name: str
    text: Any
    """The head as it is stored, or None in an empty slot."""
    head: Head | None
    """None if it cannot be read."""

    @property
    def kept(self) -> str:
        return self.head.kept if self.head else ""


def slot_from(name: str, text: Any) -> Slot:
    try:
        head = from_json(Head, text) if isinstance(text, str) else None
    except Refusal:
        head = None
    return Slot(name, text, head if head and head.format <= records.FORMAT else None)


def opening(slot: str) -> Part:
    """Makes the slot the one that a reload opens."""
    return {"slot": BROWSER_SLOT, "records": {"open": slot}}


def originating(slot: str, origin: str) -> Part:
    """Notes that the slot was filled. This outlives an erase, but not a clearing of the site."""
    return {"slot": ORIGINS_SLOT, "records": {slot: origin}}


def marking(slot: Slot, kept: str, stamp: str) -> Part:
    """Makes the slot a kept copy for this reason, or with no reason puts it back in play."""
    return _with_head(slot, kept=kept, stamp=stamp)


def replacing(slot: Slot, revision: int, stamp: str) -> Part:
    """Puts a kept copy back in play, at a revision above that of the table that it replaces."""
    return _with_head(slot, kept="", stamp=stamp, revision=revision)


def _with_head(slot: Slot, **fields: str | int) -> Part:
    head = json.dumps(parse_json(slot.text) | fields)
    return {"slot": slot.name, "expect": slot.text, "head": head}
