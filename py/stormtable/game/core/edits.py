"""The difference between two games, found by walking them, so that no field can be left out."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Path = tuple[str, ...]
"""Field names and dict keys, from the game down."""


class Edit(NamedTuple):
    path: Path
    before: Any
    after: Any
    at: int | None = None
    """For a key that a dict gains or loses, its index. Then `before` or `after` is None."""

    @property
    def inverse(self) -> "Edit":
        return Edit(self.path, self.after, self.before, self.at)


def between(old: Any, new: Any, path: Path = ()) -> Iterator[Edit]:
    """The edits from one value to another. Parts that are the same object are skipped."""
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _between_dicts(old, new, path)
    elif type(old) is type(new) and hasattr(old, "_fields"):
        for name, was, now in zip(old._fields, old, new, strict=True):
            if was is not now:
                yield from between(was, now, (*path, name))
    elif old != new:
        yield Edit(path, old, new)


def _between_dicts(old: dict[str, Any], new: dict[str, Any], path: Path) -> Iterator[Edit]:
    if list(old) != list(new):
        if [key for key in old if key in new] != [key for key in new if key in old]:
            yield Edit(path, old, new)
            return
        gone = [(at, key) for at, key in enumerate(old) if key not in new]
        yield from (Edit((*path, key), old[key], None, at) for at, key in reversed(gone))
        added = ((at, key) for at, key in enumerate(new) if key not in old)
        yield from (Edit((*path, key), None, new[key], at) for at, key in added)
    for key in [key for key, now in new.items() if old.get(key, now) is not now]:
        yield from between(old[key], new[key], (*path, key))


def inverse(edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    return tuple(edit.inverse for edit in reversed(edits))


def overlap(some: Iterable[Edit], others: Iterable[Edit]) -> bool:
    """Whether they touch the same part, so that their order matters."""
    paths = [edit.path for edit in some]
    return any(
        path[: len(other.path)] == other.path[: len(path)] for other in others for path in paths
    )


def applied(value: T, edits: Iterable[Edit]) -> T:
    for edit in edits:
        value = _with(value, edit.path, edit)
    return value


def _with(value: Any, path: Path, edit: Edit) -> Any:
    if not path:
        return edit.after
    key, rest = path[0], path[1:]
    if not isinstance(value, dict):
        return value._replace(**{key: _with(getattr(value, key), rest, edit)})
    if rest or edit.at is None:
        return {**value, key: _with(value[key], rest, edit)}
    items = [item for item in value.items() if item[0] != key]
    if edit.after is not None:
        items.insert(edit.at, (key, edit.after))
    return dict(items)
