"""Beside the view on a wide screen: the party, and the latest of the log."""

from stormtable.game.core.journal import Journal
from stormtable.ui.components import cards
from stormtable.ui.components.log_lines import log_line
from stormtable.ui.screen import Screen

_RECENT_ENTRIES = 8


def paint(screen: Screen, journal: Journal, is_shared: bool) -> None:
    if screen.view != "table":
        cards.paint_list(screen, "side-party", journal.game, cards.row)
    if screen.view != "log":
        log = journal.log
        recent = reversed(range(max(0, len(log) - _RECENT_ENTRIES), len(log)))
        screen.regions["side-log"] = "".join(
            [log_line(at, log[at], "", is_shared) for at in recent]
        )
