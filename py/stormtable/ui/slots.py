"""What is stored around a table's records: its head, and what only this browser needs."""

import json
from typing import Any, NamedTuple

from stormtable.formats import records
from stormtable.formats.codec import from_json, parse_json, to_json, typed
from stormtable.game.journal import Journal
from stormtable.game.state import Table
from stormtable.rules.errors import Malformed, Refusal
from stormtable.ui.host import Host

FIRST_SLOT = "first"
"""Known in advance, so that two tabs of a new browser meet in one table."""
BROWSER_SLOT = "browser"
LOCAL = "local"

Part = dict[str, Any]
"""What a transaction does to one slot: see `write` in `static/store.js`."""


class Head(NamedTuple):
    format: int
    table: str
    name: str
    revision: int
    stamp: str
    """Random, since two tabs can reach the same revision by different moves."""
    saved: int
    kept: str = ""
    """Why this is a copy and no longer in play."""


class Local(NamedTuple):
    """What goes with a table in this browser, and is no part of the game."""

    drafts: dict[str, dict[str, str]] = {}
    backed_up: int = 0


class Slot(NamedTuple):
    name: str
    text: Any
    head: Head | None
    """None if it cannot be read."""


def slot_from(name: str, text: Any) -> Slot:
    try:
        head = from_json(Head, text) if isinstance(text, str) else None
    except Refusal:
        head = None
    return Slot(name, text, head if head and head.format <= records.FORMAT else None)


def journal_in(head: Any, held: dict[str, Any]) -> tuple[Journal, int]:
    """A slot's table, and the format in which it is stored."""
    if not isinstance(head, str):
        raise Malformed("its head record is missing.")
    data = parse_json(head)
    version = records.format_of(data, "The saved table")
    typed(Head, data)
    table = {key: text for key, text in held.items() if key != LOCAL}
    return records.load(typed(dict[str, str], table), version), version


def local_in(held: dict[str, Any]) -> Local:
    text = held.get(LOCAL)
    try:
        return from_json(Local, text) if isinstance(text, str) else Local()
    except Refusal:
        return Local()  # Only typed text is lost, and the table is whole.


def next_head(table: Table, last: str | None, host: Host) -> str:
    revision = json.loads(last)["revision"] + 1 if last else 1
    return to_json(Head(records.FORMAT, table.id, table.name, revision, host.new_id(), host.now()))


def opening(slot: str) -> Part:
    """Makes the slot the one that a reload opens."""
    return {"slot": BROWSER_SLOT, "records": {"open": slot}}


def marking(slot: Slot, kept: str, host: Host) -> Part:
    """Makes the slot a kept copy for this reason, or with no reason puts it back in play."""
    head = json.dumps({**json.loads(slot.text), "kept": kept, "stamp": host.new_id()})
    return {"slot": slot.name, "expect": slot.text, "head": head}
