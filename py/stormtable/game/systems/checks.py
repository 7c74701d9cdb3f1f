"""What a call for a roll needs from a system. `d20/checks.py` and `pool/checks.py` provide it."""

from importlib import import_module
from typing import Protocol, cast

from stormtable.game.campaign.call_state import Answer, HeldRoll, Result, Verdict
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.rules.attitudes import Attitude
from stormtable.rules.rulings import Rulings


class Checks(Protocol):
    DN_NAME: str
    USUAL_DN: int
    HIGHEST_DN: int
    COMMON_SKILLS: tuple[str, ...]
    """The skills that a gamemaster calls for most often."""
    APPROACHES: dict[str, str]
    """The skill for each way of dealing with a person. The first can change their attitude."""

    def aim_at_nobody(self, game: Game, who: str, supply: Supply) -> Game: ...
    def set_dn(self, game: Game, who: str, dn: int | None, supply: Supply) -> Game: ...
    def held_roll(self, game: Game, who: str) -> HeldRoll | None: ...
    def roll(self, game: Game, who: str, supply: Supply) -> Game: ...
    def enter(self, game: Game, who: str, answer: Answer, supply: Supply) -> Game: ...
    def close_roll(self, game: Game, who: str, supply: Supply) -> Game: ...
    def forget_call(self, game: Game, who: str) -> Game: ...
    def verdict(self, result: Result, skill: str, dn: int | None, rulings: Rulings) -> Verdict: ...
    def resistance(self, sheet: Character | None, skill: str) -> int: ...
    def dn_modifier(self, attitude: Attitude, skill: str, rulings: Rulings) -> int: ...


def checks_of(game: Game) -> Checks:
    return cast(Checks, import_module(f"stormtable.game.systems.{game.table.system}.checks"))
