"""Who acts now, and on whom: the rows that a fight's screen picks out."""

from typing import NamedTuple

from stormtable.game.core.state import Game
from stormtable.game.systems.system import system_of


class Spotlight(NamedTuple):
    acting: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    stage: str = ""
    """The stage of a Torglike round."""


def of(game: Game) -> Spotlight:
    return system_of(game).spotlight(game)
