"""A table as keyed records of JSON text: the stored format, described in `docs/formats.md`."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from stormtable.formats.codec import from_json, parse_json, to_json, typed
from stormtable.game.character import Character
from stormtable.game.journal import Change, Journal, Patch, Step, whole
from stormtable.game.limits import check_game
from stormtable.game.play import Play
from stormtable.game.state import Entry, Game, Table
from stormtable.rules.cosms import Cosm
from stormtable.rules.errors import Malformed

FORMAT = 1
PAGE = 50
"""Log entries in one record."""

Records = dict[str, str]
Writes = dict[str, str | None]
"""Records to put, and with None to delete."""

MIGRATIONS: dict[int, Callable[[Records], Records]] = {}
"""For each format before `FORMAT`, the function that turns its records into the next one's."""


class TooNew(Malformed):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was made by a newer Stormtable. Update this page to open it.")


class History(NamedTuple):
    entries: int
    steps: int
    done: int


# Each move writes the last page again, of which all but its own entries are as they were.
_entry_json = lru_cache(maxsize=4 * PAGE)(to_json)


def _writes(journal: Journal, patch: Patch, pages: Iterable[int], steps: Iterable[Step]) -> Writes:
    parts = patch._asdict()
    del parts["characters"]
    writes: Writes = {key: to_json(part) for key, part in parts.items() if part is not None}
    writes |= {f"character/{who}": c and to_json(c) for who, c in patch.characters.items()}
    writes |= {f"step/{step.start}": to_json(step) for step in steps}
    for page in pages:
        entries = journal.log[page * PAGE : (page + 1) * PAGE]
        writes[f"log/{page}"] = f"[{','.join(map(_entry_json, entries))}]"
    writes["history"] = to_json(History(len(journal.log), len(journal.steps), journal.done))
    return writes


def _pages(entries: range) -> range:
    return range(entries.start // PAGE, -(-entries.stop // PAGE))


def changed_records(journal: Journal, change: Change) -> Writes:
    dropped: Writes = {f"step/{step.start}": None for step in change.dropped}
    return dropped | _writes(journal, change.patch, _pages(change.entries), change.added)


def all_records(journal: Journal) -> Records:
    writes = _writes(journal, whole(journal.game), _pages(range(len(journal.log))), journal.steps)
    return {key: text for key, text in writes.items() if text is not None}


def format_of(data: Any, what: str) -> int:
    """The version of a save, a backup or a link, looked at before anything else in it."""
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise TooNew(what)
    if type(version) is not int or (version != FORMAT and version not in MIGRATIONS):
        raise Malformed("its format is not one that Stormtable has had.")
    return version


def load(records: Records, version: int = FORMAT) -> Journal:
    """Reads a table, and refuses it unless all of it is there and adds up."""
    for old in range(version, FORMAT):
        records = MIGRATIONS[old](records)
    order = _record(records, "order", tuple[str, ...])
    game = Game(
        _record(records, "table", Table),
        _record(records, "cosms", tuple[Cosm, ...]),
        {who: _record(records, f"character/{who}", Character) for who in order},
        _record(records, "play", Play),
    )
    history = _record(records, "history", History)
    log: list[Entry] = []
    for page in _pages(range(history.entries)):
        log += _record(records, f"log/{page}", tuple[Entry, ...])
    steps = [from_json(Step, text) for key, text in records.items() if key.startswith("step/")]
    steps.sort(key=lambda step: step.start)
    journal = Journal(check_game(game), log, steps, history.done)
    whole_history = (len(log), len(steps)) == history[:2] and 0 <= history.done <= len(steps)
    if not whole_history or not all(0 <= step.start < step.stop <= len(log) for step in steps):
        raise Malformed("a part of its log is missing.")
    if not journal.is_balanced():
        raise Malformed("a balance differs from the sum of its ledger.")
    return journal


def _record(records: Mapping[str, str], key: str, kind: type[Any]) -> Any:
    if key not in records:
        raise Malformed(f"its record “{key}” is missing.")
    try:
        return typed(kind, parse_json(records[key]))
    except Malformed as error:
        raise Malformed(f"in its record “{key}”, {error}") from error
