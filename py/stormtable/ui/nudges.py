"""Vibrates or chimes when the table begins to wait for a player who has asked for that."""

from collections.abc import Iterable

from stormtable.live.player_view import PlayerView
from stormtable.ui.host import Host

VIBRATE, CHIME = "vibrate", "chime"
_KEPT_AS = "stormtable-nudges"


def _calls_in(views: Iterable[PlayerView]) -> set[tuple[object, ...]]:
    """A whole turn is one call, however many taps it takes. A blow or a counter is another."""
    calls: set[tuple[object, ...]] = set()
    for view in views:
        prompt, board = view.seat.prompt, view.board
        if prompt and prompt.is_waited_for:
            turn = (board.fight and board.fight.round, board.stage)
            calls.add((view.seat.hero, prompt.situation if prompt.is_a_question else turn))
    return calls


class Nudges:
    def __init__(self, host: Host, views: Iterable[PlayerView]) -> None:
        self._host, self._calls = host, _calls_in(views)
        self.wanted = set(host.recall(_KEPT_AS).split())

    def toggle(self, kind: str) -> None:
        """Switching one on gives a sample of it."""
        self.wanted ^= {kind}
        self._host.remember(_KEPT_AS, " ".join(sorted(self.wanted)))
        if kind in self.wanted:
            self._host.nudge(kind == VIBRATE, kind == CHIME)

    def follow(self, views: Iterable[PlayerView], is_own_doing: bool) -> None:
        before, self._calls = self._calls, _calls_in(views)
        if self.wanted and self._calls - before and not is_own_doing:
            self._host.nudge(VIBRATE in self.wanted, CHIME in self.wanted)
