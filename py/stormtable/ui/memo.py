"""Remembers what was worked out, so that a tap pays only for what it has changed."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from stormtable.game.character import Character

T = TypeVar("T")


class LastMemo(Generic[T]):
    """The last result, for as long as all that it was worked out from stays equal."""

    def __init__(self, work_out: Callable[[], T]) -> None:
        self._work_out = work_out
        self._last: tuple[object, T] | None = None

    def given(self, inputs: object) -> T:
        if self._last is None or self._last[0] != inputs:
            self._last = (inputs, self._work_out())
        return self._last[1]


class SheetMemo(Generic[T]):
    """A sheet is frozen, and a move keeps those that it does not touch: identity is enough."""

    def __init__(self, work_out: Callable[[Character], T]) -> None:
        self._work_out = work_out
        self._sheets: Mapping[str, Character] = {}
        self._results: dict[str, T] = {}
        self._all: tuple[T, ...] = ()

    def of_all(self, sheets: Mapping[str, Character]) -> tuple[T, ...]:
        if sheets is not self._sheets:
            old, known = self._sheets.get, self._results
            self._results = {
                who: known[who] if sheet is old(who) else self._work_out(sheet)
                for who, sheet in sheets.items()
            }
            self._sheets, self._all = sheets, tuple(self._results.values())
        return self._all
