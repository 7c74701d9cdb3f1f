"""The type of any part of a game, from the annotations."""

from functools import lru_cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from stormtable.game.core.edits import Path
from stormtable.game.core.state import Game


@lru_cache(maxsize=256)
def type_at(path: Path) -> Any:
    """The annotation of the part of a game that the path leads to."""
    kind: Any = Game
    for key in path:
        if get_origin(kind) in (Union, UnionType):
            (kind,) = (each for each in get_args(kind) if each is not NoneType)
        kind = get_args(kind)[1] if get_origin(kind) is dict else kind.__annotations__[key]
    return kind
