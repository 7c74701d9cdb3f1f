"""One interface to Action Cant and Torglike, so that other code need not ask which is in play.

Each system is the module `facade.py` in its package. It is imported when it is first needed.
The facts that need no game, and so none of a system's moves, are in `traits.py`.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from stormtable.rules.skills import System

if TYPE_CHECKING:
    from stormtable.game.campaign.call_state import Answer, CalledResult, HeldRoll, Verdict
    from stormtable.game.characters.character import Character
    from stormtable.game.core.commands import GameMove
    from stormtable.game.core.state import Game
    from stormtable.game.core.supply import Supply
    from stormtable.game.fight.spotlight import Spotlight
    from stormtable.rules.attitudes import Attitude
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
        """Why a player cannot start a roll for their hero in this fight now, or `""`."""

    def close_round(self, game: "Game") -> "Game":
        """Gives up the actions that were left unfinished as a round ends."""

    def line_in_force(self, line: "ConflictLine") -> "ConflictLine":
        """The part of a round's card that this system uses."""

    def keep_the_gamemasters_place(self, before: "Game", after: "Game") -> "Game":
        """After a player's move, restores whose turn the gamemaster was playing, if need be."""

    def choose_actor(self, who: str, skill: str = "") -> "GameMove":
        """Brings the character to the form on which dice are rolled."""

    def enter_blow(self, who: str) -> "GameMove":
        """Opens a blow whose numbers are to be typed."""

    def face_blow(self, number: int) -> "GameMove":
        """Brings a waiting blow to the buy-off form."""

    def with_quick_gear(self, foe: "Character", number: int) -> "Character":
        """A quick foe with the weapon or the armour that their third number gives."""

    # Rolls that the gamemaster has called for

    def clear_targets(self, game: "Game", who: str, supply: "Supply") -> "Game": ...

    def set_dn(self, game: "Game", who: str, dn: int | None, supply: "Supply") -> "Game": ...

    def held_roll(self, game: "Game", who: str) -> "HeldRoll | None":
        """The hero's roll that is on the table, if there is one."""

    def roll_for(self, game: "Game", who: str, supply: "Supply") -> "Game":
        """The app rolls the hero's dice."""

    def enter_dice(self, game: "Game", who: str, answer: "Answer", supply: "Supply") -> "Game":
        """Enters the real dice of a secret roll."""

    def close_roll(self, game: "Game", who: str, supply: "Supply") -> "Game":
        """Ends the hero's roll, and gives back what was paid for dice that never fell."""

    def forget_call(self, game: "Game", who: str) -> "Game":
        """Keeps the call's DN from carrying over to the hero's next roll."""

    def judge(
        self, result: "CalledResult", skill: str, dn: int | None, rulings: "Rulings"
    ) -> "Verdict":
        """Whether a result succeeds against a DN, and how well."""

    def resistance(self, sheet: "Character | None", skill: str) -> int:
        """The DN for using a skill on a person, who may have no stat block."""

    def attitude_modifier(self, attitude: "Attitude", skill: str, rulings: "Rulings") -> int:
        """What the person's attitude adds to that DN."""


@cache
def system_named(name: System) -> GameSystem:
    return cast(GameSystem, import_module(f"stormtable.game.systems.{name}.facade"))


def system_of(game: "Game") -> GameSystem:
    return system_named(game.table.system)
