"""A format 2 table as parsed JSON, which a migration changes before it is read as today's."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from stormtable.formats.saves.records import History, read
from stormtable.game.core.edits import Path

_ENTRIES_IN_A_PAGE = 20
_WHOLE_PARTS = ("table", "cosms", "acting", "blows", "pool_blows", "fight", "aftermath")
_KEYED_PARTS = (
    "characters",
    "actions",
    "pools",
    "lineages",
    "combatants",
    "entrants",
    "bestiary",
    "encounters",
)
_STORED_APART = {"characters": ("notes", "gm_notes", "skills", "tools", "picture")}
EVERY = "*"
"""In a path, every key of a dict or every item of a list."""


class SavedTable(NamedTuple):
    game: dict[str, Any]
    """With the fields of `Game`."""
    log: list[Any]
    steps: list[Any]
    """Oldest first. Each of a step's `edits` is `[path, before, after, at]`."""

    def rewrite(self, path: Path, convert: Callable[[Any], Any]) -> None:
        """Converts the values at a path, such as `("characters", EVERY, "tools", EVERY)`.

        That is done in the game, and in each Undo step that holds such a value whole. A step that
        holds only one field of the value has a longer path, and needs a call with that path.
        """
        self.game.update(rewritten(self.game, path, convert))
        for step in self.steps:
            step["edits"] = [_rewritten_edit(edit, path, convert) for edit in step["edits"]]


def rewritten(data: Any, path: Path, convert: Callable[[Any], Any]) -> Any:
    """The JSON with the values at the path converted. Null and missing values are left alone."""
    if data is None:
        return None
    if not path:
        return convert(data)
    key, rest = path[0], path[1:]
    if isinstance(data, list) and key == EVERY:
        return [rewritten(item, rest, convert) for item in data]
    return {
        name: rewritten(value, rest, convert) if key in (name, EVERY) else value
        for name, value in data.items()
    }


def _rewritten_edit(edit: list[Any], path: Path, convert: Callable[[Any], Any]) -> list[Any]:
    edited, before, after, at = edit
    on_the_way = all(key in (name, EVERY) for name, key in zip(edited, path, strict=False))
    if len(edited) > len(path) or not on_the_way:
        return edit
    rest = path[len(edited) :]
    return [edited, rewritten(before, rest, convert), rewritten(after, rest, convert), at]


def saved_table_in(records: Mapping[str, str], history: History) -> SavedTable:
    game = {part: read(records, part, Any) for part in _WHOLE_PARTS}
    for part in _KEYED_PARTS:
        apart = _STORED_APART.get(part, ())
        keys = read(records, part, tuple[str, ...])
        game[part] = {key: read(records, f"{part}/{key}", Any, apart) for key in keys}
    pages = range(-(-history.entries // _ENTRIES_IN_A_PAGE))
    log = [entry for page in pages for entry in read(records, f"log/{page}", tuple[Any, ...])]
    steps = [read(records, key, Any) for key in records if key.startswith("step/")]
    return SavedTable(game, log, sorted(steps, key=lambda step: step["number"]))
