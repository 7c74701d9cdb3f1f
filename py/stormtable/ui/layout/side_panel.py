"""Beside the view on a wide screen: the party, and the latest of the log."""

from itertools import islice

from stormtable.ui.app import App
from stormtable.ui.components import cards
from stormtable.ui.components.log_lines import log_line
from stormtable.ui.screen import Screen

_RECENT_ENTRIES = 8


def paint(screen: Screen, app: App) -> None:
    if screen.view != "table":
        cards.paint_list(screen, "side-party", app.game, cards.row)
    if screen.view != "log":
        is_shared = app.is_sharing or app.seat is not None
        recent = islice(app.latest_lines(), _RECENT_ENTRIES)
        screen.regions["side-log"] = "".join(log_line(*each, "", is_shared) for each in recent)
