"""Writes a party, and the ledger, as spreadsheets."""

import csv
import io
import time
from collections.abc import Iterable, Mapping, Sequence

from stormtable.formats.sheets import extras
from stormtable.formats.sheets.tables import needs_a_guard
from stormtable.game.characters.character import Character
from stormtable.rules.skills import ATTRIBUTES, System
from stormtable.wording.events import Line


def _csv(rows: Iterable[Iterable[str | int]]) -> str:
    """With a byte-order mark, for Excel, and with no text that could be taken for a formula."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and needs_a_guard(cell) else cell for cell in row]
        for row in rows
    )
    return "\ufeff" + out.getvalue()


def write_party(characters: Sequence[Character], system: System, *, gm_notes: bool = False) -> str:
    more = [extras.write(character, gm_notes) for character in characters]
    used = [k for k in (more or [{"Skills": ""}])[0] if k == "Skills" or any(m[k] for m in more)]
    rows: list[list[str | int]] = [["Name", "Cosm", "Possibilities", *ATTRIBUTES[system], *used]]
    for each, texts in zip(characters, more, strict=True):
        scores = (each.attributes[name] for name in ATTRIBUTES[system])
        rows.append(
            [each.name, each.cosm, each.possibilities, *scores, *map(texts.__getitem__, used)]
        )
    return _csv(rows)


def write_ledger(entries: Iterable[Line], characters: Mapping[str, Character]) -> str:
    """Each character goes by their present name, or by their last if they have left."""
    entries = list(entries)
    names = {entry.who: entry.name for entry in entries}
    names |= {who: character.name for who, character in characters.items()}
    rows: list[list[str | int]] = [["Time (UTC)", "Character", "Why", "Amount", "Balance"]]
    balances: dict[str, int] = {}
    for entry in entries:
        balances[entry.who] = balances.get(entry.who, 0) + entry.amount
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(entry.at))
        rows.append([when, names[entry.who], entry.text, entry.amount, balances[entry.who]])
    return _csv(rows)
