"""Makes named tuples of different kinds unequal, even where their fields are equal."""

from typing import Any, get_args


def _equals(self: Any, other: Any) -> bool:
    return type(self) is type(other) and tuple.__eq__(self, other)


def _differs(self: Any, other: Any) -> bool:
    return not _equals(self, other)


def compare_by_kind(union: Any) -> None:
    """Without this, `Undo() == Redo()`, since both are empty tuples."""
    for kind in get_args(union):
        kind.__eq__, kind.__ne__ = _equals, _differs
