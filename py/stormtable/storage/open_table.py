"""The table that is open in this tab, and the write that would store what is unsaved of it."""

from typing import NamedTuple

from stormtable.formats.saves import records
from stormtable.formats.saves.codec import to_json
from stormtable.game.core.journal import Change, Journal
from stormtable.storage import slots
from stormtable.storage.database import Stored
from stormtable.storage.host import StorageHost
from stormtable.storage.local import Local
from stormtable.storage.slots import SHARING, Head, Part, Slot

_RECENT_WRITES, _MOST_KEYS_LISTED = 4, 60


class Write(NamedTuple):
    """A transaction, and how things stand once it has committed."""

    batch: list[Part]
    slot: Slot
    origin: str | None
    moves: int
    local: dict[str, str]
    sharing: str


class OpenTable:
    def __init__(self, host: StorageHost, journal: Journal, stored: Stored | None = None) -> None:
        """With nothing `stored`, it gets an empty slot of its own."""
        self._host, self.journal = host, journal
        stored = stored or Stored(Slot(host.new_id(), None, None), {}, None)
        self.slot, self.origin, self.local = stored.slot, stored.origin, Local(stored.records)
        self.changes: list[Change] = []
        """The moves that are not stored yet, oldest first."""
        self.sharing = self._stored_sharing = str(stored.records.get(SHARING, ""))
        self.is_overdue = False
        """Whether those moves have met a failure, so that play may have gone on for long."""
        self.is_only_copy = False
        """Whether all of it must be stored, with or without a move."""
        self.is_stand_in = False
        """Whether it is open only because storage could not be read."""
        self.becomes_default = True
        """Whether its first write makes it the table that a reload opens."""
        self.follows_revision = 0
        """The revision of the table that this one replaces. Its own go on from there."""
        self.writer, self.serial = host.new_id(), 0
        self._unanswered: Write | None = None

    @property
    def is_outdated(self) -> bool:
        """Whether its slot holds an older format, which is then left as a copy."""
        return self.slot.head is not None and self.slot.head.format < records.FORMAT

    @property
    def moves_at_risk(self) -> bool:
        return bool(self.changes or self.is_only_copy)

    @property
    def _needs_new_head(self) -> bool:
        return bool(self.changes) or self.sharing != self._stored_sharing

    @property
    def stored_revision(self) -> int | None:
        """While every move is stored, and so are the seats."""
        is_stored = not (self._needs_new_head or self.is_only_copy)
        return self.slot.head.revision if self.slot.head and is_stored else None

    @property
    def is_saved(self) -> bool:
        is_behind = self._needs_new_head or self.is_only_copy or self.is_outdated
        return not (is_behind or self.local.is_changed or self._unanswered)

    @property
    def has_drafts_to_store(self) -> bool:
        return self.slot.head is not None and not (self.is_saved or self.is_outdated)

    def set_apart(self) -> None:
        """Moves to a slot of its own, and leaves what is stored as it is, with its seats."""
        self.slot, self.origin = Slot(self._host.new_id(), None, None), None
        self.is_only_copy, self.sharing = True, ""

    def next_write(self) -> Write:
        """A write that has failed may yet have committed, so it is repeated as it was.

        Moves are encoded only here, which is after their tap has been answered.
        """
        if self._unanswered is None:
            is_first_move = self._needs_new_head and self.slot.head is None
            is_whole = is_first_move or self.is_only_copy or self.is_outdated
            self._unanswered = self._whole() if is_whole else self._what_changed()
            self.serial, self.local.is_changed = self.serial + 1, False
        return self._unanswered

    def committed(self, write: Write) -> None:
        self.slot, self.origin, self.local.stored = write.slot, write.origin, write.local
        del self.changes[: write.moves]
        self._stored_sharing = write.sharing
        self._unanswered, self.is_only_copy, self.is_overdue = None, False, False

    def conflicted(self) -> None:
        self._unanswered, self.local.is_changed = None, True

    def _what_changed(self) -> Write:
        slot, local = self.slot, self.local.records()
        part = self.local.part(slot.name, local)
        if self.sharing != self._stored_sharing:
            part["records"][SHARING] = self.sharing
        if self._needs_new_head:
            changed: records.Writes = {}
            for change in self.changes:
                changed |= records.changed_records(self.journal, change)
            slot = self._with_next_head(slot.name, tuple(changed))
            part |= {"expect": self.slot.text, "head": slot.text}
            part["records"] |= changed
        return Write([part], slot, self.origin, len(self.changes), local, self.sharing)

    def _whole(self) -> Write:
        new_id, local = self._host.new_id, self.local.records()
        is_upgrade = self.is_outdated and not self.is_only_copy
        slot, origin = self._with_next_head(new_id() if is_upgrade else self.slot.name), new_id()
        held = records.all_records(self.journal) | local
        held |= {SHARING: self.sharing} if self.sharing else {}
        part = self.local.part(slot.name, local)
        part |= {"expect": None, "head": slot.text, "records": held}
        batch = [part, slots.originating(slot.name, origin)]
        if self.becomes_default:
            batch.append(slots.opening(slot.name))
        if is_upgrade:
            batch.append(slots.marking(self.slot, slots.UPGRADED, new_id()))
        return Write(batch, slot, origin, len(self.changes), local, self.sharing)

    def _with_next_head(self, name: str, keys: tuple[str, ...] | None = None) -> Slot:
        """`keys` are those of the records that change, unless all of them are written."""
        table, last = self.journal.game.table, self.slot.head
        revision = (last.revision if last else self.follows_revision) + 1
        stamp = self._host.new_id()
        head = Head(records.FORMAT, table.id, table.name, revision, stamp, self.last_played())
        if last and keys is not None and len(keys) <= _MOST_KEYS_LISTED:
            recent = (*last.recent, slots.Revision(last.stamp, keys))
            head = head._replace(recent=recent[-_RECENT_WRITES:])
        return Slot(name, to_json(head), head)

    def last_played(self) -> int:
        if self.changes:
            return self._host.now()
        if self.slot.head:
            return self.slot.head.saved
        return self.journal.log[-1].at if self.journal.log else self._host.now()
