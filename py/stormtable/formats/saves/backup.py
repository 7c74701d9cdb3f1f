"""A backup file: all of a table's records in one JSON document."""

import json
from typing import Any

from stormtable.formats.saves import records
from stormtable.game.core.journal import Journal
from stormtable.rules.errors import Malformed, Refusal

MARK = "stormtable"
START = f'{{"{MARK}":"backup",'
"""How every backup that we have written begins. Such a file is read whatever its size."""


class _WithSeats(Journal):
    seats = ""


def write(journal: Journal, seats: str = "") -> str:
    """`seats` is the JSON that a shared table keeps of them, with their keys."""
    rows = (f"{json.dumps(key)}:{text}" for key, text in records.all_records(journal).items())
    body = ",\n".join(rows)
    keys = f'"seats":{seats},\n' if seats else ""
    return f'{START}"format":{records.FORMAT},{keys}"records":{{\n{body}\n}}}}\n'


def is_as_written(start: bytes) -> bool:
    return start.startswith(START.encode())


def is_backup(data: Any) -> bool:
    return isinstance(data, dict) and data.get(MARK) == "backup"


def read(data: Any) -> Journal:
    """The table in a backup that has been parsed as JSON."""
    try:
        version = records.format_of(data, "This backup")
        held = data.get("records")
        if not isinstance(held, dict):
            raise Malformed("it has no records.")
        journal = records.load({key: json.dumps(value) for key, value in held.items()}, version)
    except records.TooNew:
        raise
    except Refusal as error:
        raise Malformed(f"This backup is damaged: {error}") from error
    if not isinstance(seats := data.get("seats"), dict):
        return journal
    with_seats = _WithSeats(journal.game, journal.log, journal.steps, journal.done)
    with_seats.seats = json.dumps(seats | {"is_on": False})  # Opening a file calls no relay.
    return with_seats


def seats_in(journal: Journal) -> str:
    """Those that came with a table that `read` has returned, or `""`."""
    return journal.seats if isinstance(journal, _WithSeats) else ""
