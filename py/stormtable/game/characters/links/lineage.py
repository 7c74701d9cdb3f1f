"""Tracks what each table has done to a character who is kept at several, and merges the changes.

Each table records only its own changes, in its `Version`. A link carries the latest known version
of every table, and a later version replaces an earlier one. So the merged sheet depends on which
versions have arrived, but not on their order or on how often they came. Sending stores nothing, and
a move that is undone is simply missing from the next version.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from stormtable.game.characters.character import Character, Skill
from stormtable.game.characters.links import format_2_marks
from stormtable.game.characters.links.sheet_history import FIRST, Purchase, SheetHistory, Stamp
from stormtable.game.characters.links.sheet_parts import BALANCE, DAMAGE, parts_of, with_parts

Marks = dict[str, int]
"""For one part of a sheet, the id of each table's change to it."""


class Edition(NamedTuple):
    """Orders the versions of one table. It is never compared with another table's."""

    played: int = 0
    entries: int = 0
    """The length of the log."""
    last_entry: int = 0
    """Format 2's checksum of the last entry's wording, which cannot be checked any more."""
    last_at: int | None = None
    """The time of the last entry, by which a table knows its own past. Format 2 has none."""


class Version(NamedTuple):
    """One table's changes to a character."""

    sheet: Character
    """The sheet from which the new value of each changed part is read."""
    changes: dict[str, Marks] = {}
    """For the parts that this table has set, the changes of others that it overruled.

    A part that has a stamp and overruled nothing is left out, to keep a QR code small.
    """
    net: int = 0
    """The Possibilities gained at this table, less those spent."""
    forgiven: int = 0
    """How many more Possibilities the tables together spent than the character had.

    When versions differ, the largest figure is used.
    """
    edition: Edition = Edition()
    stamps: dict[str, Stamp] = {}
    """The stamp of each change. A change that was made in format 2 has none."""
    cleared: dict[str, tuple[int, ...]] = {}
    """For each part that this table made blank, the origins of the values that it knew of."""
    purchases: tuple[Purchase, ...] = ()

    @property
    def changed(self) -> list[str]:
        return [part for part in self.changes | self.stamps if part != FIRST]


class Lineage(NamedTuple):
    """The latest known version of a character from each table."""

    root: str
    """The table and the id with which the character began."""
    own: str
    """The key of this table's version."""
    versions: dict[str, Version] = {}


class Disputed:
    """Stands for the value of a part that tables changed differently, unaware of each other."""


class PartChange(NamedTuple):
    """One table's latest change to one part."""

    table: str
    value: Any
    stamp: Stamp
    overruled: Marks
    cleared: tuple[int, ...]

    def overrules(self, other: "PartChange") -> bool:
        """Whether this change replaces the other.

        It does if its table knew of the other change. A value also overrules a blank whose table
        never knew of that value, so that healing does not remove a later wound.
        """
        if self.overruled.get(other.table) == other.stamp.id:
            return True
        is_unknown_to_other = self.stamp.origin and self.stamp.origin not in other.cleared
        is_seen = other.overruled.get(self.table) == self.stamp.id
        return other.value is None and bool(is_unknown_to_other) and not is_seen


def _change_in(table: str, version: Version, part: str, value: Any) -> PartChange:
    overruled, stamp = version.changes.get(part, {}), version.stamps.get(part)
    if stamp is None:
        first = version.stamps.get(FIRST)
        change = first.id if first else format_2_marks.mark(value, overruled)
        stamp = Stamp(change, base=(value or 0) if part in DAMAGE else 0)
    return PartChange(table, value, stamp, overruled, version.cleared.get(part, ()))


def _paid_twice(versions: Iterable[Version]) -> int:
    """The refund for levels that several tables bought. Only the highest price stays paid."""
    prices: dict[Purchase, list[int]] = {}
    for version in versions:
        for purchase in version.purchases:
            prices.setdefault(purchase._replace(price=0), []).append(purchase.price)
    return sum(sum(paid) - max(paid) for paid in prices.values())


def _level(value: Any) -> Any:
    return value.adds if isinstance(value, Skill) else value


class MergedChanges:
    """The result of combining the versions of several tables."""

    def __init__(self, versions: dict[str, Version]) -> None:
        self._versions = versions
        self._changes: dict[str, list[PartChange]] = {}
        for table, version in versions.items():
            values = parts_of(version.sheet)
            for part in version.changed:
                change = _change_in(table, version, part, values.get(part))
                self._changes.setdefault(part, []).append(change)
        self.changed = list(self._changes)
        self.forgiven = max((each.forgiven for each in versions.values()), default=0)
        net = sum(each.net for each in versions.values())
        self.balance = net + _paid_twice(versions.values()) + self.forgiven

    def changes(self, part: str) -> list[PartChange]:
        return self._changes.get(part, [])

    def standing(self, part: str) -> list[PartChange]:
        """The changes to a part that no other change overrules."""
        changes = self.changes(part)
        return [each for each in changes if not any(other.overrules(each) for other in changes)]

    def value(self, part: str) -> Any:
        """The part's merged value, or `Disputed` if the user has to choose."""
        standing = self.standing(part)
        if not standing:
            return None
        if any(self._builds_on_one_taken_back(part, each) for each in standing):
            return Disputed
        if len({each.value for each in standing}) == 1:
            return Disputed if _may_be_different_blows(part, standing) else standing[0].value
        if all(self._is_bought(part, each) for each in standing):
            return max((each.value for each in standing), key=_level)
        return Disputed

    def shared_damage(self, part: str) -> int:
        """How much of a kind of damage there was before the tables each dealt more."""
        return max((each.stamp.base for each in self.standing(part)), default=0)

    def _builds_on_one_taken_back(self, part: str, change: PartChange) -> bool:
        is_built = change.value is not None and not change.stamp.origin
        return is_built and bool(change.overruled.keys() - {c.table for c in self.changes(part)})

    def _is_bought(self, part: str, change: PartChange) -> bool:
        levels = [
            each.level for each in self._versions[change.table].purchases if each.part == part
        ]
        return bool(levels) and _level(change.value) == max(levels)


def _may_be_different_blows(part: str, alike: list[PartChange]) -> bool:
    """Only people can tell whether equal damage at two tables is one blow or two."""
    if part not in DAMAGE or all(each.stamp.is_answer for each in alike):
        return False
    return len(alike) > 1 and all((each.value or 0) > each.stamp.base for each in alike)


def _with_change(
    own: Version, part: str, value: Any, stamp: Stamp | None, known: list[PartChange]
) -> Version:
    """The version with a new change, which overrules the known changes of other tables."""
    changes, stamps, cleared = dict(own.changes), dict(own.stamps), dict(own.cleared)
    for held in (changes, stamps, cleared):
        held.pop(part, None)
    if value is not None or known:  # A blank that overrules nothing need not be told.
        if known or not stamp:
            changes[part] = {each.table: each.stamp.id for each in known}
        if stamp:
            stamps[part] = stamp
        origins = tuple(each.stamp.origin for each in known if each.stamp.origin)
        if value is None and origins:
            cleared[part] = origins
    return own._replace(changes=changes, stamps=stamps, cleared=cleared)


def with_local_changes(lineage: Lineage, sheet: Character, history: SheetHistory) -> Lineage:
    """The lineage, with this table's version updated to match the sheet."""
    sheet = sheet.to_share()
    first = {part: stamp for part, stamp in history.stamps.items() if part == FIRST}
    own = lineage.versions.get(lineage.own, Version(sheet, stamps=first))
    now, earlier, merged = parts_of(sheet), parts_of(own.sheet), MergedChanges(lineage.versions)
    values = now | {part: earlier.get(part) for part in own.changed}
    for part in dict.fromkeys((*now, *merged.changed)):
        stamp, value = history.stamps.get(part), now.get(part)
        is_stamped_anew = stamp is not None and stamp != own.stamps.get(part)
        if part != BALANCE and (is_stamped_anew or value != merged.value(part)):
            known = [each for each in merged.changes(part) if each.table != lineage.own]
            own, values[part] = _with_change(own, part, value, stamp, known), value
    own = own._replace(
        sheet=with_parts(sheet, values | {BALANCE: 0}),
        net=own.net + sheet.possibilities - merged.balance,
        purchases=history.purchases,
    )
    return lineage._replace(versions={**lineage.versions, lineage.own: own})


def joined(mine: Lineage, theirs: Lineage) -> Lineage:
    """The lineage with the later of the two versions of each other table."""
    versions = dict(mine.versions)
    for table, version in theirs.versions.items():
        known = versions.get(table)
        if table != mine.own and (known is None or _is_later(version.edition, known.edition)):
            versions[table] = version
    merged, own = MergedChanges(versions), versions[mine.own]
    if merged.balance < 0:
        versions[mine.own] = own._replace(forgiven=merged.forgiven - merged.balance)
    return mine._replace(versions=versions)


def _is_later(edition: Edition, other: Edition) -> bool:
    return (edition.played, edition.entries) > (other.played, other.entries)


def history_after_merging(lineage: Lineage, sheet: Character, change: int) -> SheetHistory:
    """The sheet's history after a merge.

    It has this table's changes that were not overruled, and a new change for each part that the
    user decided.
    """
    own = lineage.versions.get(lineage.own, Version(sheet))
    now, merged = parts_of(sheet), MergedChanges(lineage.versions)
    stamps = {part: stamp for part, stamp in own.stamps.items() if part == FIRST}
    for part in dict.fromkeys((*now, *merged.changed)):
        standing = merged.standing(part)
        if part != BALANCE and now.get(part) != merged.value(part):
            stamps[part] = _answer_stamp(part, now.get(part), standing, lineage.own, change)
        elif part in own.stamps and [each.table for each in standing] == [lineage.own]:
            stamps[part] = own.stamps[part]
    return SheetHistory(stamps, own.purchases)


def _answer_stamp(part: str, value: Any, rivals: list[PartChange], own: str, change: int) -> Stamp:
    base = 0
    if part in DAMAGE:
        held_elsewhere = max((each.value or 0 for each in rivals if each.table != own), default=0)
        base = min(value or 0, held_elsewhere)
    return Stamp(change, base=base, is_answer=True)
