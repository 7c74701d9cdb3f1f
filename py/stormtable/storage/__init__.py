"""Keeps tables in the browser. `Storage` is the way in, and `docs/formats.md` has the layout."""

from stormtable.storage.facade import Storage
from stormtable.storage.slots import Slot

__all__ = ["Slot", "Storage"]
