"""What a move takes from its command: the dice that the app rolled, cards, and new ids."""

from collections.abc import Callable
from hashlib import sha256
from itertools import count

Roller = Callable[[int], int]
"""Gives a face of a die with so many sides."""


class Supply:
    def __init__(self, command_id: str, roll: Roller, seed: str = "") -> None:
        self.roll, self._seed = roll, seed or command_id
        self._ids = (f"{command_id}{number}" for number in count())
        self._picks = count()

    def new_id(self) -> str:
        """A new id.

        It derives from the command's id, so a command gives the same game everywhere.
        """
        return next(self._ids)

    def pick(self, among: int) -> int:
        """A random index into a pile of `among` cards, determined by the command's seed."""
        digest = sha256(f"{self._seed}/{next(self._picks)}".encode()).digest()
        return int.from_bytes(digest) % among
