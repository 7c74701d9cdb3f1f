"""One interface to Action Cant and Torglike, so that other code need not ask which is in play.

Each system is the module `facade.py` in its package. It is imported when it is first needed.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from stormtable.rules.skills import System

if TYPE_CHECKING:
    from stormtable.game.characters.character import Character
    from stormtable.game.core.commands import GameMove
    from stormtable.game.core.state import Game
    from stormtable.game.fight.spotlight import Spotlight
    from stormtable.rules.d20.conflict import ConflictLine
    from stormtable.rules.rulings import Rulings


class GameSystem(Protocol):
    def cant_facts(self, level: int) -> dict[str, object]:
        """What the Cant decides, apart from the size of a hand."""

    def defences(self, sheet: "Character", rulings: "Rulings") -> tuple[tuple[str, str], ...]:
        """What it takes to hit and to hurt the character, each number with a short label."""

    def numbers_at_a_glance(self, sheet: "Character") -> dict[str, int]:
        """What a gamemaster asks a player for, by name."""

    def lasting_damage(self, sheet: "Character") -> tuple[int, str]:
        """The wounds or the killing damage, as a number and in words."""

    def after_resting(self, sheet: "Character", before_the_fight: "Character") -> "Character":
        """The sheet once a fight is over."""

    def spotlight(self, game: "Game") -> "Spotlight": ...

    def is_acting(self, game: "Game", who: str) -> bool:
        """Whether a combatant's dice have fallen, and their action is not over yet."""

    def why_cannot_start_a_roll(self, game: "Game", who: str) -> str:
        """For a player whose hero is in a fight."""

    def close_round(self, game: "Game") -> "Game":
        """Gives up what was left undone."""

    def line_in_force(self, line: "ConflictLine") -> "ConflictLine":
        """The part of a round's card that this system uses."""

    def keep_the_gamemasters_place(self, before: "Game", after: "Game") -> "Game":
        """After a player's move, which must not change whose turn the gamemaster is playing."""

    def choose_actor(self, who: str, skill: str = "") -> "GameMove":
        """Brings the character to the form on which dice are rolled."""

    def enter_blow(self, who: str) -> "GameMove":
        """Opens a blow whose numbers are to be typed."""

    def face_blow(self, number: int) -> "GameMove":
        """Brings a waiting blow to the buy-off form."""

    def haste(self, who: str) -> "GameMove": ...


@cache
def system_named(name: System) -> GameSystem:
    return cast(GameSystem, import_module(f"stormtable.game.systems.{name}.facade"))


def system_of(game: "Game") -> GameSystem:
    return system_named(game.table.system)
