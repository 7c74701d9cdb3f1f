"""What this table remembers of its own changes to a sheet, in case the sheet is sent as a link."""

from typing import Any, NamedTuple
from zlib import crc32

from stormtable.game.characters.character import Character
from stormtable.game.characters.links.sheet_parts import BALANCE, DAMAGE, comes_and_goes, parts_of

FIRST = ""
"""In place of a part: the stamp of all that the sheet had when it joined this table."""
_IDS = 1_000_000
"""Few digits keep a QR code small. An id need only differ from the last ones of the same part."""


class Stamp(NamedTuple):
    """Tells one change to a part from every other, even from one to the same value."""

    id: int
    origin: int = 0
    """Of a part that comes and goes, the id of the change with which it came at this table."""
    base: int = 0
    """Of damage, how much of it was there before this table dealt more."""
    is_answer: bool = False
    """The value was chosen in merging a link, and is no new play."""


class Purchase(NamedTuple):
    """One level of a skill or stat that was paid for."""

    part: str
    level: int
    price: int
    repeat: int = 0
    """How often this level was known to have been bought before, and lost again."""


class SheetHistory(NamedTuple):
    stamps: dict[str, Stamp] = {}
    """By part, this table's latest change. What a link has overwritten has none."""
    purchases: tuple[Purchase, ...] = ()


def change_id(command_id: str) -> int:
    return crc32(command_id.encode()) % _IDS + 1


def _next_stamp(part: str, last: Stamp | None, old: Any, new: Any, change: int) -> Stamp:
    if new is None or not comes_and_goes(part):
        return Stamp(change)
    if old is None:
        return Stamp(change, origin=change)
    origin = last.origin if last else 0
    if part not in DAMAGE:
        return Stamp(change, origin)
    base = last.base if last and not last.is_answer else old
    return Stamp(change, origin, min(base, new))


def stamped(history: SheetHistory, old: Character, new: Character, change: int) -> SheetHistory:
    """With a stamp for each part in which the sheets differ. The balance is a sum, and has none."""
    before, after = parts_of(old), parts_of(new)
    stamps = {
        part: _next_stamp(part, history.stamps.get(part), before.get(part), after.get(part), change)
        for part in before | after
        if part != BALANCE and before.get(part) != after.get(part)
    }
    return history._replace(stamps=history.stamps | stamps) if stamps else history
