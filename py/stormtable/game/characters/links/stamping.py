"""Keeps each sheet's history up to date with the moves that are made."""

from collections.abc import Iterable

from stormtable.game.characters.links.sheet_history import (
    FIRST,
    Purchase,
    SheetHistory,
    Stamp,
    change_id,
    stamped,
)
from stormtable.game.core.state import Game


def history_of(game: Game, who: str) -> SheetHistory:
    return game.sheet_histories.get(who, SheetHistory())


def with_history(game: Game, who: str, history: SheetHistory) -> Game:
    return game._replace(sheet_histories=game.sheet_histories | {who: history})


def with_stamps(before: Game, after: Game, command_id: str) -> Game:
    """Stamps a command's changes to the sheets. A merged sheet is skipped: it has its stamps."""
    if after.characters is before.characters:
        return after
    change = change_id(command_id)
    histories = {
        who: each for who, each in after.sheet_histories.items() if who in after.characters
    }
    for who, sheet in after.characters.items():
        old = before.characters.get(who)
        if sheet is old or after.lineages.get(who) is not before.lineages.get(who):
            continue
        if old is None:
            histories[who] = SheetHistory({FIRST: Stamp(change)})
        elif (history := stamped(history_of(after, who), old, sheet, change)).stamps:
            histories[who] = history
    return after._replace(sheet_histories=histories)


def with_purchases(game: Game, who: str, part: str, prices: Iterable[tuple[int, int]]) -> Game:
    """Notes the levels that were bought, each with its price, so that no merge charges twice."""
    history, lineage = history_of(game, who), game.lineages.get(who)
    versions = lineage.versions.values() if lineage else ()
    known = [*history.purchases, *(each for version in versions for each in version.purchases)]
    bought = []
    for level, price in prices:
        earlier = {each.repeat for each in known if (each.part, each.level) == (part, level)}
        bought.append(Purchase(part, level, price, repeat=len(earlier)))
    return with_history(game, who, history._replace(purchases=(*history.purchases, *bought)))
