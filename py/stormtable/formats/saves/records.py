"""A table as keyed records of JSON text: the stored format, described in `docs/formats.md`.

The records follow from the fields of `Game`, so a new field is saved without a word here.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, get_origin

from stormtable.formats.saves.codec import dumps, parse_json, plain, to_json, typed
from stormtable.formats.saves.field_types import type_at
from stormtable.game.core.edits import Edit
from stormtable.game.core.entry import Entry
from stormtable.game.core.journal import Change, Journal, Step
from stormtable.game.core.state import Game
from stormtable.game.core.validation import check_game
from stormtable.rules.errors import Malformed

FORMAT = 3
PAGE = 20
"""Log entries in one record."""

Records = dict[str, str]
Writes = dict[str, str | None]
"""Records to put, and with None to delete."""

_PARTS = tuple(part for part in Game._fields if part != "news")
_KEYED = tuple(part for part in _PARTS if get_origin(type_at((part,))) is dict)
"""These have a record with their keys in order, and one for each item."""
_APART = {"characters": ("notes", "gm_notes", "skills", "tools", "picture")}
"""An item's long fields, which have records of their own so that a spend need not write them."""
_ONLY_IF_SET = ("picture",)
"""Those of them that have no record while they are empty."""


class TooNew(Malformed):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was made by a newer Stormtable. Update this page to open it.")


class History(NamedTuple):
    entries: int
    steps: int
    done: int


def _keys_of(edit: Edit) -> Iterator[tuple[str, ...]]:
    """The records that an edit touches, each as the path to what it holds."""
    part, *inner = edit.path
    apart = _APART.get(part, ())
    if part in _KEYED and inner[1:]:
        yield (part, *inner[: 2 if inner[1] in apart else 1])
        return
    yield (part,)
    for key in (inner or (*edit.before, *edit.after)) if part in _KEYED else ():
        yield from ((part, key), *((part, key, field) for field in apart))


def _record(game: Game, part: str, *inner: str) -> str | None:
    value, kind = getattr(game, part), type_at((part, *inner))
    if not inner:
        return to_json(list(value)) if part in _KEYED else to_json(value, kind)
    item = value.get(inner[0])
    if item is None:
        return None
    if inner[1:]:
        held = getattr(item, inner[1])
        return to_json(held, kind) if held or inner[1] not in _ONLY_IF_SET else None
    apart = _APART.get(part, ())
    return dumps({field: data for field, data in plain(item).items() if field not in apart})


def _game_writes(game: Game, edits: Iterable[Edit]) -> Writes:
    touched = dict.fromkeys(key for edit in edits for key in _keys_of(edit))
    return {"/".join(key): _record(game, *key) for key in touched}


def _history_writes(journal: Journal, entries: range, steps: Iterable[Step]) -> Writes:
    writes: Writes = {f"step/{step.number}": to_json(step) for step in steps}
    for page in _pages(entries):
        writes[f"log/{page}"] = to_json(journal.log[page * PAGE : (page + 1) * PAGE], list[Entry])
    writes["history"] = to_json(History(len(journal.log), len(journal.steps), journal.done))
    return writes


def _pages(entries: range) -> range:
    return range(entries.start // PAGE, -(-entries.stop // PAGE)) if entries else range(0)


def changed_records(journal: Journal, change: Change) -> Writes:
    dropped: Writes = {f"step/{step.number}": None for step in change.dropped}
    history = _history_writes(journal, change.entries, change.added)
    return dropped | _game_writes(journal.game, change.edits) | history


def _kept(writes: Writes) -> Records:
    return {key: text for key, text in writes.items() if text is not None}


def game_records(game: Game) -> Records:
    return _kept(_game_writes(game, (Edit((part,), {}, getattr(game, part)) for part in _PARTS)))


def all_records(journal: Journal) -> Records:
    history = _history_writes(journal, range(len(journal.log)), journal.steps)
    return game_records(journal.game) | _kept(history)


def format_of(data: Any, what: str) -> int:
    """The version of a save or a backup, looked at before anything else in it."""
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise TooNew(what)
    if type(version) is not int or version < 1:
        raise Malformed("its format is not one that Stormtable has had.")
    return version


def load(records: Records, version: int = FORMAT) -> Journal:
    """Reads a table, and refuses it unless all of it is there and adds up."""
    history = read(records, "history", History)
    # The migrations are imported late, since few starts need them.
    if version == 1:
        from stormtable.formats.saves.format_1 import migration as format_1

        journal = format_1.journal_in(records, history)
    elif version == 2:
        from stormtable.formats.saves.format_2 import migration as format_2

        journal = format_2.journal_in(records, history)
    else:
        journal = unchecked(records, history)
    log, steps = journal.log, journal.steps
    is_whole = (len(log), len(steps)) == history[:2] and 0 <= journal.done <= len(steps)
    if not is_whole or not all(0 <= step.start <= step.stop <= len(log) for step in steps):
        raise Malformed("a part of its log is missing.")
    check_game(journal.game)
    if not journal.is_balanced():
        raise Malformed("a balance differs from the sum of its ledger.")
    return journal


def patched(journal: Journal, writes: Writes) -> Journal:
    """The table after another tab's writes, without reading the rest of its log again."""
    held = _kept(game_records(journal.game) | writes)
    log, steps = list(journal.log), {step.number: step for step in journal.steps}
    numbered = (key.partition("/") for key in writes if key.startswith(("log/", "step/")))
    for kind, number in sorted((kind, int(number)) for kind, _, number in numbered):
        if kind == "log":
            log[number * PAGE : (number + 1) * PAGE] = read(
                held, f"log/{number}", tuple[Entry, ...]
            )
        elif f"step/{number}" in held:
            steps[number] = read(held, f"step/{number}", Step)
        else:
            steps.pop(number, None)
    usual = History(len(journal.log), len(journal.steps), journal.done)
    history = read(held, "history", History) if "history" in held else usual
    if (len(log), len(steps)) != (history.entries, history.steps):
        raise Malformed("a part of its log is missing.")
    in_order = [steps[number] for number in sorted(steps)]
    return Journal(check_game(game_in(held)), log, in_order, history.done)


def game_in(records: Records) -> Game:
    return Game(**{part: _read_part(records, part) for part in _PARTS})


def unchecked(records: Records, history: History) -> Journal:
    game = game_in(records)
    log: list[Entry] = []
    for page in _pages(range(history.entries)):
        log += read(records, f"log/{page}", tuple[Entry, ...])
    steps = [read(records, key, Step) for key in records if key.startswith("step/")]
    return Journal(game, log, sorted(steps, key=lambda step: step.number), history.done)


def _read_part(records: Records, part: str) -> Any:
    if part not in _KEYED:
        return read(records, part, type_at((part,)))
    kind, apart = type_at((part, "")), _APART.get(part, ())
    keys = read(records, part, tuple[str, ...])
    return {key: read(records, f"{part}/{key}", kind, apart) for key in keys}


def read(records: Mapping[str, str], key: str, kind: Any, apart: tuple[str, ...] = ()) -> Any:
    """A record's value, with those of its fields that are stored apart."""
    stored = (each for each in apart if each not in _ONLY_IF_SET or f"{key}/{each}" in records)
    fields = {field: read(records, f"{key}/{field}", Any) for field in stored}
    if key not in records:
        raise Malformed(f"its record “{key}” is missing.")
    try:
        data = parse_json(records[key])
        return typed(kind, data | fields if isinstance(data, dict) else data)
    except Malformed as error:
        raise Malformed(f"in its record “{key}”, {error}") from error
