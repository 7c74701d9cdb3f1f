"""Compares a table from a backup with a stored table that has the same id."""

from typing import Literal

from stormtable.game.campaign.world import setup_differences
from stormtable.game.core.differences import sheet_differences
from stormtable.game.core.journal import Journal
from stormtable.game.core.limits import LONGEST_NAME

Standing = Literal["same", "older", "newer", "parted", "unrelated"]


def compare_histories(backup: Journal, here: Journal) -> Standing:
    """Compares the logs, which only ever grow.

    Tables with one id can be unrelated, because in format 1 a player's table took the gamemaster's
    id.
    """
    shared = 0
    for theirs, mine in zip(backup.log, here.log, strict=False):
        if theirs._replace(undone=mine.undone) != mine:
            break
        shared += 1
    if shared < min(len(backup.log), len(here.log)):
        return "parted" if shared else "unrelated"
    if len(backup.log) != len(here.log):
        return "older" if len(backup.log) < len(here.log) else "newer"
    return "same" if backup.log == here.log else "parted"


def table_differences(here: Journal, backup: Journal) -> list[str]:
    old, new = here.game.characters, backup.game.characters
    found = setup_differences(here.game, backup.game)
    for who, character in (old | new).items():
        if who not in old or who not in new:
            found.append(f"{character.name} {'joins' if who in new else 'leaves'} the table")
        elif changes := sheet_differences(old[who], character):
            found.append(f"{old[who].name}: {'; '.join(changes)}")
    return found


def as_separate_table(journal: Journal, table_id: str, ending: str) -> Journal:
    """A copy of the table with a new id, and with any Undo of that id removed."""
    table = journal.game.table
    table = table._replace(id=table_id, name=table.name[: LONGEST_NAME - len(ending)] + ending)
    steps = [
        step._replace(edits=tuple(edit for edit in step.edits if edit.path != ("table", "id")))
        for step in journal.steps
    ]
    return Journal(journal.game._replace(table=table), list(journal.log), steps, journal.done)
