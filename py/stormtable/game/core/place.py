"""Where the table is."""

from typing import NamedTuple

from stormtable.rules.cosms import COSMS


class Place(NamedTuple):
    """A zone, by the names of its cosms."""

    first: str = COSMS[0].name
    second: str = ""
    pick: int | None = None
    pure: bool = False

    def includes(self, cosm: str) -> bool:
        return cosm in (self.first, self.second)

    def with_cosm_renamed(self, old: str, new: str) -> "Place":
        first, second = (new if name == old else name for name in (self.first, self.second))
        return self._replace(first=first, second=second)
