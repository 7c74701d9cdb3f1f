"""What each table has done to a character who is kept at several, and what that comes to.

A table speaks only for itself, in its `Version`. A link carries the latest version known of
every table, and a later one replaces an earlier. So the sheet depends on which versions have
arrived, and not on their order or on how often. Sending stores nothing, and a move that is undone
is simply missing from the next version.
"""

from typing import Any, NamedTuple
from zlib import crc32

from stormtable.game.character import Character, Tool
from stormtable.game.sheet_parts import BALANCE, parts_of, with_parts

Marks = dict[str, int]
"""By table, a checksum of its change to one part."""


class Edition(NamedTuple):
    """Orders the versions of one table. It is never compared with another table's."""

    played: int = 0
    entries: int = 0
    """The length of the log."""
    last_entry: int = 0
    """A checksum, by which a table knows its own past."""


class Version(NamedTuple):
    sheet: Character
    """Holds the values of the changes."""
    changes: dict[str, Marks] = {}
    """The parts that this table has set, each with the changes of others that it overruled."""
    net: int = 0
    """The Possibilities gained at this table, less those spent."""
    forgiven: int = 0
    """How many the tables together have spent that were not there. The largest figure counts."""
    edition: Edition = Edition()


class Lineage(NamedTuple):
    root: str
    """The table and the id with which the character began."""
    own: str
    """The key of this table's version."""
    versions: dict[str, Version] = {}


class Disputed:
    """In place of a part that tables have changed differently, not knowing of each other."""


def checksum(*values: object) -> int:
    return crc32(ascii(values).encode())


class _ToolInAMark:
    """Marks are stored, so a field that tools gained later counts only where it is set."""

    _LATER = ("power", "skill")

    def __init__(self, tool: Tool) -> None:
        self._fields = {k: v for k, v in tool._asdict().items() if v or k not in self._LATER}

    def __repr__(self) -> str:
        return f"Tool({', '.join(f'{name}={value!r}' for name, value in self._fields.items())})"


def mark(value: object, overruled: Marks) -> int:
    value = _ToolInAMark(value) if isinstance(value, Tool) else value
    return checksum(value, sorted(overruled.items()))


class Reckoning:
    """What some versions come to."""

    def __init__(self, versions: dict[str, Version]) -> None:
        self._versions = versions
        self._values = {table: parts_of(each.sheet) for table, each in versions.items()}
        self.changed = [*dict.fromkeys(part for v in versions.values() for part in v.changes)]
        self.forgiven = max((each.forgiven for each in versions.values()), default=0)
        self.balance = sum(each.net for each in versions.values()) + self.forgiven

    def _changes(self, part: str) -> dict[str, Marks]:
        return {table: v.changes[part] for table, v in self._versions.items() if part in v.changes}

    def marks(self, part: str) -> Marks:
        return {
            table: mark(self._values[table].get(part), overruled)
            for table, overruled in self._changes(part).items()
        }

    def value(self, part: str) -> Any:
        changes, marks = self._changes(part), self.marks(part)
        standing = [
            table
            for table, own in marks.items()
            if not any(overruled.get(table) == own for overruled in changes.values())
        ]
        values = {self._values[table].get(part) for table in standing}
        builds_on_one_taken_back = any(changes[table].keys() - marks.keys() for table in standing)
        return Disputed if len(values) > 1 or builds_on_one_taken_back else next(iter(values), None)


def brought_up_to(lineage: Lineage, sheet: Character) -> Lineage:
    """With all that the sheet differs by from the versions put down to this table."""
    sheet = sheet.to_share()
    own, reckoning = lineage.versions.get(lineage.own, Version(sheet)), Reckoning(lineage.versions)
    now, earlier, changes = parts_of(sheet), parts_of(own.sheet), dict(own.changes)
    values = now | {part: earlier.get(part) for part in changes}
    for part in dict.fromkeys((*now, *reckoning.changed)):
        if part != BALANCE and now.get(part) != reckoning.value(part):
            values[part], changes[part] = now.get(part), reckoning.marks(part)
            changes[part].pop(lineage.own, None)
    net = own.net + sheet.possibilities - reckoning.balance
    own = own._replace(sheet=with_parts(sheet, values | {BALANCE: 0}), changes=changes, net=net)
    return lineage._replace(versions={**lineage.versions, lineage.own: own})


def joined(mine: Lineage, theirs: Lineage) -> Lineage:
    versions = dict(mine.versions)
    for table, version in theirs.versions.items():
        known = versions.get(table)
        if table != mine.own and (known is None or version.edition[:2] > known.edition[:2]):
            versions[table] = version
    reckoning, own = Reckoning(versions), versions[mine.own]
    if reckoning.balance < 0:
        versions[mine.own] = own._replace(forgiven=reckoning.forgiven - reckoning.balance)
    return mine._replace(versions=versions)
