"""The command that carries a move to a table. The moves themselves are listed in `moves`."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

from stormtable.game.core.state import Game

GAMEMASTER = "gamemaster"
"""The author of the commands that are made on the table's own device. A seat's is its hero."""


class Undo(NamedTuple):
    """Takes back the last tap that changed the game."""


class Redo(NamedTuple):
    """Makes the last move that was undone again, with the same dice."""


if TYPE_CHECKING:
    from stormtable.game.core.moves import GameMove as GameMove
    from stormtable.game.core.moves import Move as Move
else:  # These names are only for annotations, and the unions would import the whole game.
    GameMove = Move = tuple


class Command(NamedTuple):
    id: str
    author: str
    move: Move
    dice: tuple[int, ...] = ()
    """The faces that the app rolled for the move. Faces of real dice are in the move itself."""
    seed: str = ""
    """Random, and never stored or sent. It decides which cards are drawn."""


def outcome(game: Game, command: Command) -> Game:
    """The game after a command, with what it recorded in `news`."""
    from stormtable.game.core import moves

    return moves.outcome(game, command)


class Randomness(Protocol):
    """The device's randomness."""

    def new_id(self) -> str: ...
    def new_key(self) -> str: ...
    def roll(self, sides: int) -> int: ...


def new_command(game: Game, author: str, move: Move, chance: Randomness) -> Command:
    from stormtable.game.core.moves import with_dice

    return with_dice(
        game, Command(chance.new_id(), author, move, seed=chance.new_key()), chance.roll
    )
