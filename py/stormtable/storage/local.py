"""What goes with a table in this browser and is no part of the game: drafts, and the backup time.

Each field is a record of its own, and a tab writes only those that it has changed. So two tabs
never wipe each other's text.
"""

from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from stormtable.formats.saves.codec import from_json, to_json, typed
from stormtable.rules.errors import Refusal
from stormtable.storage.slots import Part

Drafts = dict[str, dict[str, str]]
"""For each form, the text of its fields."""

_FORMAT_1_KEY = "local"
BACKED_UP = "local/backed-up"
_DRAFT = "local/draft/"


class _Format1(NamedTuple):
    """Format 1 has it all in one record."""

    drafts: Drafts = {}
    backed_up: int = 0


def is_local(key: str) -> bool:
    return key.partition("/")[0] == "local"


@lru_cache(maxsize=1024)
def _draft_key(form: str, field: str) -> str:
    return _DRAFT + to_json((form, field))


class Local:
    def __init__(self, records: dict[str, Any]) -> None:
        self.drafts: Drafts = {}
        self.backed_up = 0
        self.is_changed = False
        self.stored = {key: text for key, text in records.items() if is_local(key)}
        """The records as this tab last read or wrote them."""
        for key in sorted(self.stored):
            with suppress(Refusal):  # A damaged record loses only its own text.
                self._read(key, typed(str, self.stored[key]))

    def _read(self, key: str, text: str) -> None:
        if key == _FORMAT_1_KEY:
            drafts, self.backed_up = from_json(_Format1, text)
            self.drafts = dict(drafts)
        elif key == BACKED_UP:
            self.backed_up = from_json(int, text)
        else:
            form, field = from_json(tuple[str, str], key.removeprefix(_DRAFT))
            self.drafts.setdefault(form, {})[field] = text

    def records(self) -> dict[str, str]:
        records = {BACKED_UP: str(self.backed_up)} if self.backed_up else {}
        for form, fields in self.drafts.items():
            records |= {_draft_key(form, field): text for field, text in fields.items()}
        return records

    def part(self, slot: str, records: dict[str, str]) -> Part:
        """Turns what is stored into these records. A field that another tab has retyped stays."""
        changed = {key: text for key, text in records.items() if text != self.stored.get(key)}
        gone = {key: text for key, text in self.stored.items() if key not in records}
        return {"slot": slot, "records": changed, "discard": gone}
