"""The moves that are not stored yet."""

from stormtable.formats import records
from stormtable.game.journal import Change, Journal, Patch

NO_CHANGE = Change(Patch(), range(0))


class Outbox:
    """A move is encoded only when it is taken, which is after its tap has been answered."""

    def __init__(self, *changes: Change) -> None:
        self._changes = [*changes]
        self._returned: records.Writes = {}

    def __bool__(self) -> bool:
        return bool(self._changes or self._returned)

    def add(self, change: Change) -> None:
        self._changes.append(change)

    def take(self, journal: Journal, slot_is_new: bool) -> records.Writes:
        """The records to write. A slot's first write has every record of the table."""
        writes = dict(self._returned)
        if slot_is_new and self._changes and not writes:
            writes |= records.all_records(journal)
        for change in self._changes:
            writes |= records.changed_records(journal, change)
        self._changes, self._returned = [], {}
        return writes

    def put_back(self, writes: records.Writes) -> None:
        """What was last taken could not be written. It goes first the next time."""
        self._returned = writes
