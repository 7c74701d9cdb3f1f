"""What this table remembers of its own changes to a sheet, in case the sheet is sent as a link."""

from typing import Any, NamedTuple
from zlib import crc32

from stormtable.game.characters.character import Character
from stormtable.game.characters.links.sheet_parts import BALANCE, DAMAGE, is_temporary, parts_of

FIRST = ""
"""Used in place of a part's name, for the stamp of the whole sheet as it joined this table."""
_IDS = 1_000_000
"""The number of different ids.

It is small to keep a QR code small, and an id only has to differ from the last few for the same
part.
"""


class Stamp(NamedTuple):
    """Identifies one change to a part, even if another change set the same value."""

    id: int
    origin: int = 0
    """For a temporary part such as a wound, the id of the change that created it here."""
    base: int = 0
    """For damage, how much there was before this table dealt more."""
    is_answer: bool = False
    """The value was chosen while merging a link, and did not come from play."""


class Purchase(NamedTuple):
    """One level of a skill or stat that was paid for."""

    part: str
    level: int
    price: int
    repeat: int = 0
    """How often this level was known to have been bought before, and lost again."""


class SheetHistory(NamedTuple):
    stamps: dict[str, Stamp] = {}
    """This table's latest change to each part. A part that a link overwrote has none."""
    purchases: tuple[Purchase, ...] = ()


def change_id(command_id: str) -> int:
    return crc32(command_id.encode()) % _IDS + 1


def _next_stamp(part: str, last: Stamp | None, old: Any, new: Any, change: int) -> Stamp:
    if new is None or not is_temporary(part):
        return Stamp(change)
    if old is None:
        return Stamp(change, origin=change)
    origin = last.origin if last else 0
    if part not in DAMAGE:
        return Stamp(change, origin)
    base = last.base if last and not last.is_answer else old
    return Stamp(change, origin, min(base, new))


def stamped(history: SheetHistory, old: Character, new: Character, change: int) -> SheetHistory:
    """The history, with a new stamp for each part in which the sheets differ.

    The balance of Possibilities is merged as a sum, and so needs no stamp.
    """
    before, after = parts_of(old), parts_of(new)
    stamps = {
        part: _next_stamp(part, history.stamps.get(part), before.get(part), after.get(part), change)
        for part in before | after
        if part != BALANCE and before.get(part) != after.get(part)
    }
    return history._replace(stamps=history.stamps | stamps) if stamps else history
