"""Keeps tables in the browser. `Storage` is the way in, and `docs/formats.md` has the layout."""

from stormtable.storage.slots import Slot
from stormtable.storage.tables import Storage

__all__ = ["Slot", "Storage"]
