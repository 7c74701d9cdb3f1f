"""Where the table is."""

from typing import NamedTuple

from stormtable.rules.cosms import COSMS


class Place(NamedTuple):
    """A zone, by the names of its cosms."""

    first: str = COSMS[0].name
    second: str = ""
    pick: int | None = None
    pure: bool = False
