"""Decides how a tab goes on when its slot is no longer as it left it."""

from typing import NamedTuple

from stormtable.formats.saves import records
from stormtable.formats.saves.codec import typed
from stormtable.rules.errors import Refusal, quoted
from stormtable.storage.database import Database, Stored
from stormtable.storage.host import StorageHost
from stormtable.storage.loading import Loader, journal_in
from stormtable.storage.local import BACKED_UP, Local
from stormtable.storage.open_table import OpenTable
from stormtable.storage.slots import SHARING, UPGRADED, Slot

_CLEARED = (
    "This browser's data for Stormtable was cleared. This tab still had its table, and is "
    "storing it again. Any other table must come from a backup."
)
_PUT_AWAY = "Another tab put this table away. It is under Tables."
_ERASED = "Another tab erased this table."
_SPLIT = (
    "Another tab changed this table while this one could not save. "
    "Both versions are now under Tables."
)


class CatchUpResult(NamedTuple):
    table: OpenTable
    """The one to go on with. If it is another, the unsaved moves of the last are dropped."""
    warning: str = ""


async def after_a_few_moves(
    table: OpenTable, listed: Slot | None, database: Database, host: StorageHost
) -> CatchUpResult | None:
    """Reads only what another tab has written. None if all of the table must be read instead."""
    ours, theirs = table.slot.head, listed and listed.head
    keys = theirs.keys_changed_since(ours) if ours and theirs else None
    if listed is None or keys is None or table.moves_at_risk:
        return None
    journal = table.journal
    stored = await database.read_some(listed.name, [*keys, SHARING, BACKED_UP])
    is_as_expected = (stored.slot.text, stored.origin) == (listed.text, table.origin)
    if not is_as_expected or table.moves_at_risk:  # This tab can have moved while it read.
        return None
    try:
        newer = records.patched(
            journal, typed(dict[str, str | None], {k: stored.records[k] for k in keys})
        )
    except Refusal:
        return None
    present = {key: text for key, text in stored.records.items() if text is not None}
    return _succeeding(table, OpenTable(host, newer, stored._replace(records=present)))


async def after_a_change(table: OpenTable, database: Database, loader: Loader) -> CatchUpResult:
    stored = await database.read(table.slot.name)
    if stored.slot.text == table.slot.text:
        return CatchUpResult(table)
    if _was_cleared(table, stored):
        table.local.stored, table.local.is_changed = {}, True
        if stored.slot.text is None and stored.origin is None:
            table.is_only_copy = True
            return CatchUpResult(table, _CLEARED)
        if not _holds_all_of(table, stored):
            table.set_apart()
            return CatchUpResult(table, _CLEARED)
    if table.is_overdue:
        table.set_apart()
        return CatchUpResult(table, _SPLIT)
    if stored.slot.head and stored.slot.kept == UPGRADED:
        await database.list_slots()
        if upgraded := database.in_play(stored.slot.head.table):
            stored = await database.read(upgraded[0].name)
    if stored.slot.kept:
        return CatchUpResult(await loader.default_table(), _PUT_AWAY)
    if stored.slot.text is None:
        following = await loader.default_table()
        table.slot = Slot(table.slot.name, None, None)  # So that its drafts go with it.
        return CatchUpResult(following, _ERASED)
    return _take_over(table, stored, loader)


def _was_cleared(table: OpenTable, stored: Stored) -> bool:
    """A move, a delete and an erase all leave a slot's origin as it is."""
    nothing_is_left = stored.slot.text is None and stored.origin is None
    return table.slot.head is not None and (nothing_is_left or stored.origin != table.origin)


def _holds_all_of(table: OpenTable, stored: Stored) -> bool:
    """Whether another tab has stored this table again, and was not behind this one."""
    ours, theirs, log = table.slot.head, stored.slot.head, table.journal.log
    if table.changes or not (ours and theirs):
        return False
    try:
        is_later = theirs.table == ours.table and theirs.revision > ours.revision
        return is_later and journal_in(stored).log[: len(log)] == log
    except Refusal:
        return False


def _take_over(table: OpenTable, stored: Stored, loader: Loader) -> CatchUpResult:
    try:
        newer = loader.table_in(stored)
    except Refusal:
        table.set_apart()
        return CatchUpResult(table)
    return _succeeding(table, newer)


def _succeeding(table: OpenTable, newer: OpenTable) -> CatchUpResult:
    table.local.backed_up = max(table.local.backed_up, newer.local.backed_up)
    newer.local = table.local
    return CatchUpResult(newer)


async def after_a_failed_start(stand_in: OpenTable, loader: Loader) -> CatchUpResult:
    """Gives the user their table back, unless they have begun to play at the empty one."""
    table = await loader.default_table(other_than=stand_in.slot.name)
    name, was_stored = quoted(table.journal.game.table.name), table.slot.head is not None
    if stand_in.moves_at_risk or stand_in.slot.head:
        where = (
            f"This browser's storage can be read again. Your table {name} is under Tables, "
            "beside the one at which you have played since."
        )
        return CatchUpResult(stand_in, where if was_stored else "")
    _add_drafts(table.local, stand_in.local)
    back = f"This browser's storage can be read again, and your table {name} is back."
    return CatchUpResult(table, back if was_stored else "")


def _add_drafts(local: Local, typed: Local) -> None:
    for form, fields in typed.drafts.items():
        local.drafts[form] = local.drafts.get(form, {}) | fields
        local.is_changed = True
