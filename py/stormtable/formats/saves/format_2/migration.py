"""A format 2 table or link as today's. Each of its steps can still be undone and redone.

An upgrade changes parsed JSON in place. A field that was added since needs none, if its default is
right for older tables.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from stormtable.formats.saves.codec import parse_json, plain, typed
from stormtable.formats.saves.converter import WRONG_SHAPE
from stormtable.formats.saves.format_2 import departed, encounters, log_lines, stagger
from stormtable.formats.saves.format_2.saved_table import EVERY, SavedTable, saved_table_in
from stormtable.formats.saves.records import History
from stormtable.game.core.entry import Entry
from stormtable.game.core.journal import Journal, Step
from stormtable.game.core.state import Game
from stormtable.rules.errors import Malformed


def _upgrade_aftermath(saved: SavedTable) -> None:
    saved.rewrite(
        ("aftermath",), lambda lines: plain(log_lines.aftermath(lines), tuple[Entry, ...])
    )


def _upgrade_tallies(saved: SavedTable) -> None:
    """A mob's tally named those who were hit. Now it has their ids."""
    ids = {sheet["name"]: who for who, sheet in saved.game["characters"].items()}
    saved.rewrite(("actions", EVERY, "tally", EVERY), lambda name: ids.get(name, name))


_TABLE_UPGRADES: tuple[Callable[[SavedTable], None], ...] = (
    stagger.upgrade_table,
    _upgrade_aftermath,
    _upgrade_tallies,
    encounters.upgrade_table,
)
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
    game, old_log = typed(Game, saved.game), typed(tuple[log_lines.OldEntry, ...], saved.log)
    heroes = (who for who, sheet in game.characters.items() if sheet.is_hero)
    game = game._replace(former_heroes=log_lines.former_heroes(old_log, heroes))
    log = log_lines.entries(old_log, {who: game.name_of(who) for who in game.characters})
    steps = typed(tuple[Step, ...], saved.steps)
    return departed.mended(Journal(game, log, list(steps), history.done))


def link_data_in(text: str) -> Any:
    data = parse_json(text)
    with _refusing_damaged_data():
        for upgrade in _LINK_UPGRADES:
            upgrade(data)
    return data
