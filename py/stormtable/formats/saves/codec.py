"""Frozen values to JSON and back, by their type annotations. cattrs does the walking.

A named tuple is an object with every one of its fields, so no default is part of a format.
A field that is missing, as one is that was added since, is read as its default.

cattrs takes a tenth of a start to import, and a page with no saved table can be shown without it.
So each function here imports `converter` for itself.
"""

import json
import re
from itertools import accumulate
from typing import Any, TypeVar

from stormtable.game.core.commands import Move
from stormtable.rules.errors import Malformed

T = TypeVar("T")
DEEPEST = 100
"""Levels of JSON. In the browser, a few thousand overflow the stack and end Python."""
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}
_NOT_NESTING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^"\[\]{}]++', re.DOTALL)
dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def plain(value: Any, kind: Any = None) -> Any:
    """The value as lists, dicts and scalars."""
    from stormtable.formats.saves import converter

    return converter.plain(value, kind)


def to_json(value: Any, kind: Any = None) -> str:
    return dumps(plain(value, kind))


def typed(kind: type[T], data: Any) -> T:
    """Checks JSON data against a type, and builds the value."""
    from stormtable.formats.saves import converter

    return converter.typed(kind, data)


def parse_json(text: str) -> Any:
    if text.count("[") + text.count("{") > DEEPEST:
        steps = map(_NESTING.__getitem__, _NOT_NESTING.sub("", text))
        if max(accumulate(steps), default=0) > DEEPEST:
            raise Malformed(f"the data is nested past the limit of {DEEPEST} levels.")
    try:
        return json.loads(text)
    except ValueError as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Malformed(f"the data is cut short or garbled{where}.") from error


def from_json(kind: type[T], text: str) -> T:
    return typed(kind, parse_json(text))


def move_to_json(move: Move) -> str:
    from stormtable.formats.saves import converter

    return dumps(converter.with_its_name(move))


def move_from_json(text: str) -> Move:
    from stormtable.formats.saves import converter

    return converter.read_move(parse_json(text))
