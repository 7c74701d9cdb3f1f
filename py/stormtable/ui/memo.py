"""Remembers what was worked out from a sheet, so that a move costs no more at a large table."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from stormtable.game.character import Character

T = TypeVar("T")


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
