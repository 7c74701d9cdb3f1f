"""What a move takes from its command: the dice that the app rolled, and new ids."""

from collections.abc import Callable
from itertools import count

Roller = Callable[[int], int]
"""Gives a face of a die with so many sides."""


class Supply:
    def __init__(self, command_id: str, roll: Roller) -> None:
        self.roll = roll
        self._ids = (f"{command_id}{number}" for number in count())

    def new_id(self) -> str:
        """Made from the command's id, so that a command gives the same game wherever it runs."""
        return next(self._ids)
