"""Who is at the table, who is away, and who is waiting for whom."""

from typing import Literal, NamedTuple

from stormtable.game.core.state import Game
from stormtable.live import pauses
from stormtable.live.seats import WATCHER, Sharing
from stormtable.live.switchboard import Switchboard

SeatStatus = Literal["present", "away", "not joined", "other version"]


class Attendance(NamedTuple):
    presence: SeatStatus = "not joined"
    played_by: str = ""
    """If another player is running this hero, the hero whose seat that player has."""
    is_waited_for: bool = False
    """The table waits for this hero's action, dice or answer."""
    waits_for: tuple[str, ...] = ()
    """The heroes, or the gamemaster, who may still counter this hero's spend."""


def _presence(switchboard: Switchboard, seat: str, is_present: bool) -> SeatStatus:
    visitor = switchboard.visitor(seat)
    if is_present:
        return "present"
    if visitor.has_other_version:
        return "other version"
    return "away" if visitor.has_called else "not joined"


def attendance_by_hero(
    switchboard: Switchboard, game: Game, sharing: Sharing
) -> dict[str, Attendance]:
    """The attendance of each hero, and of the seat that only watches."""
    present = switchboard.present
    found = {}
    for hero in (*(each.id for each in game.party), WATCHER):
        if hero in sharing.seats:
            holder = sharing.lent.get(hero, "")
            seat = holder if holder and hero not in present else hero
            presence = _presence(switchboard, seat, seat in present)
            found[hero] = Attendance(
                presence,
                seat if seat != hero else "",
                presence in ("present", "away") and switchboard.is_waited_for(hero),
                pauses.awaited_by(sharing, game, (hero,)),
            )
    return found
