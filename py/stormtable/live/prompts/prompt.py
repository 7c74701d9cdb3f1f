"""A prompt as a seat gets it, and the menu of moves that the table keeps behind it."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from stormtable.game.commands import GameMove
from stormtable.game.offers import Offer, offer
from stormtable.game.state import Game
from stormtable.live.pauses import Word
from stormtable.rules.d20.dice import Thrown
from stormtable.rules.pool.sets import Set

ROLL = "Roll"
"""The key of the choice that has the app roll."""
Place = Literal["steps", "choices", "more", "target", "pad"]
"""The loud buttons, the row under them, the panel behind "More", a foe's row, and the dice pad."""


class Choice(NamedTuple):
    key: str
    label: str
    place: Place
    note: str = ""
    style: Literal["", "primary", "spend", "quiet"] = ""
    is_on: bool | None = None
    barred: str = ""


class Prompt(NamedTuple):
    about: str = ""
    """Changes whenever the same choice would mean something else."""
    title: str = ""
    aside: str = ""
    headline: str = ""
    tone: Literal["", "good", "bad", "waiting", "quiet"] = ""
    working: str = ""
    dice: tuple[Thrown, ...] = ()
    choices: tuple[Choice, ...] = ()
    targets: tuple[str, ...] = ()
    pad: Literal["", "faces", "sets"] = ""
    sides: Literal[6, 10, 20] = 20
    pool: int = 1
    """How many dice."""
    actions: int = 1
    """How many sets they are rolled for."""
    is_paused: bool = False
    """The dice wait for a counter."""
    calls: bool = False
    """The table is waiting for this player."""
    is_question: bool = False
    """It is about a blow or a counter, and not the hero's own action."""


class Answer(NamedTuple):
    """To the question whether to counter."""

    word: Word
    spend: str = ""


class Menu:
    def __init__(self, game: Game, who: str) -> None:
        self.game, self.who, self.sheet = game, who, game.characters[who]
        self._said: dict[str, Any] = {}
        self._choices: list[Choice] = []
        self.moves: dict[str, GameMove | Answer] = {}
        self.for_faces: Callable[[tuple[int, ...]], GameMove] | None = None
        self.for_sets: Callable[[tuple[Set, ...]], GameMove] | None = None

    @property
    def prompt(self) -> Prompt:
        return Prompt(**self._said, choices=tuple(self._choices))

    def say(self, **parts: Any) -> None:
        """Sets fields of the prompt."""
        self._said |= parts

    def add(self, place: Place, label: str, move: GameMove | Answer | Offer, **look: Any) -> None:
        """The choice's key is its label, unless another is given."""
        if isinstance(move, Offer):
            look["barred"] = move.barred
            move = move.move
        choice = Choice(look.pop("key", label), label, place, **look)
        if choice.key not in self.moves:
            self.moves[choice.key] = move
            self._choices.append(choice)

    def add_if_live(self, place: Place, label: str, move: GameMove, **look: Any) -> None:
        if not offer(self.game, move).barred:
            self.add(place, label, move, **look)
