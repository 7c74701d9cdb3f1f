"""The browser's database, with its answers as values and its failures as refusals."""

import json
from collections.abc import Awaitable
from typing import Any, NamedTuple

from stormtable.formats.saves.codec import parse_json
from stormtable.rules.errors import Illegal, Malformed
from stormtable.storage.host import StorageHost
from stormtable.storage.slots import BROWSER_SLOT, Part, Slot, slot_from


class Unavailable(Illegal):
    """The browser has failed to read or write. Another try may succeed."""

    def __init__(self, reason: str, what: str) -> None:
        super().__init__(f"This browser {what} ({reason}).")
        self.reason = reason


class Stored(NamedTuple):
    """A slot with all that it holds, as one transaction saw it."""

    slot: Slot
    records: dict[str, Any]
    origin: str | None
    """Random, and new each time that the slot is filled from empty."""


class Database:
    def __init__(self, host: StorageHost) -> None:
        self._host = host
        self.slots: list[Slot] = []
        """As last listed, the most recently played first."""

    async def list_slots(self) -> None:
        heads = (await _answer(self._host.store.heads()))["heads"]
        found = (slot_from(name, text) for name, text in heads.items())
        self.slots = sorted(found, key=lambda slot: -slot.head.saved if slot.head else 0)

    def in_play(self, table_id: str) -> list[Slot]:
        return [s for s in self.slots if s.head and s.head.table == table_id and not s.kept]

    async def find(self, name: str) -> Slot | None:
        await self.list_slots()
        return next((slot for slot in self.slots if slot.name == name), None)

    async def read(self, name: str) -> Stored:
        data = await _answer(self._host.store.read(name))
        return Stored(slot_from(name, data["head"]), data["records"], data.get("origin"))

    async def read_some(self, name: str, keys: list[str]) -> Stored:
        data = await _answer(self._host.store.read_some(name, json.dumps(keys)))
        return Stored(slot_from(name, data["head"]), data["records"], data.get("origin"))

    async def last_open(self) -> Any:
        return (await self.read(BROWSER_SLOT)).records.get("open")

    async def write(self, batch: list[Part], writer: str = "", serial: int = 0) -> bool:
        """All parts or none: False if a slot no longer has the head that its part expects."""
        writer = writer or self._host.new_id()
        result = await self._host.store.write(json.dumps(batch), writer, serial)
        if result not in ("ok", "conflict"):
            raise Unavailable(result, "could not store that")
        return result == "ok"


async def _answer(request: Awaitable[str]) -> Any:
    try:
        data = parse_json(await request)
    except Malformed as error:
        data = {"error": str(error)}
    if "error" in data:
        raise Unavailable(data["error"], "cannot read its storage")
    return data
