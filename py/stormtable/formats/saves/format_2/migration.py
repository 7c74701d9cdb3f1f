"""A format 2 table or link as today's. Each of its steps can still be undone and redone.

An upgrade changes parsed JSON in place. A field that was added since needs none, if its default is
right for older tables.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from stormtable.formats.saves.codec import WRONG_SHAPE, parse_json, typed
from stormtable.formats.saves.format_2 import departed, stagger
from stormtable.formats.saves.format_2.saved_table import SavedTable, saved_table_in
from stormtable.formats.saves.records import History
from stormtable.game.core.journal import Journal, Step
from stormtable.game.core.state import Entry, Game
from stormtable.rules.errors import Malformed

_TABLE_UPGRADES: tuple[Callable[[SavedTable], None], ...] = (stagger.upgrade_table,)
_LINK_UPGRADES: tuple[Callable[[dict[str, Any]], None], ...] = (stagger.upgrade_link,)
"""Each gets a link's `character`, `setup` and `lineage`. A link leaves out every empty field."""


@contextmanager
def _refusing_damaged_data() -> Iterator[None]:
    """An upgrade reads JSON whose types have not been checked yet."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Malformed(WRONG_SHAPE) from error


def journal_in(records: Mapping[str, str], history: History) -> Journal:
    with _refusing_damaged_data():
        saved = saved_table_in(records, history)
        for upgrade in _TABLE_UPGRADES:
            upgrade(saved)
    log = typed(tuple[Entry, ...], saved.log)
    steps = typed(tuple[Step, ...], saved.steps)
    return departed.mended(Journal(typed(Game, saved.game), list(log), list(steps), history.done))


def link_data_in(text: str) -> Any:
    data = parse_json(text)
    with _refusing_damaged_data():
        for upgrade in _LINK_UPGRADES:
            upgrade(data)
    return data
