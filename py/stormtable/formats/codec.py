"""Frozen values to JSON data and back, driven by their type annotations.

A named tuple is an object without the fields that have their default. So field names and
defaults are part of the stored format: `tests/fixtures` holds them to it.
"""

import json
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

from stormtable.rules.errors import Malformed

T = TypeVar("T")
_Reader = Callable[[Any], Any]
_LARGEST_NUMBER = 10**11
_NO_DEFAULT = object()
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def plain(value: Any) -> Any:
    """The value as lists, dicts and scalars."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if not isinstance(value, tuple):
        return value
    defaults = getattr(value, "_field_defaults", None)
    if defaults is None:
        return [plain(item) for item in value]
    return {
        name: plain(item) if isinstance(item, (tuple, dict)) else item
        for name, item in zip(cast(Any, value)._fields, value, strict=True)
        if item != defaults.get(name, _NO_DEFAULT)
    }


def to_json(value: Any) -> str:
    return _ENCODER.encode(plain(value))


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Malformed("the data is cut short or garbled.") from error


def typed(kind: type[T], data: Any) -> T:
    """Checks JSON data against a type, and builds the value."""
    return cast(T, _reader(cast(Any, kind))(data))


def from_json(kind: type[T], text: str) -> T:
    return typed(kind, parse_json(text))


def _wrong(expected: str) -> Malformed:
    return Malformed(f"the data has something else where {expected} should be.")


def _read_text(data: Any) -> str:
    if type(data) is not str:
        raise _wrong("text")
    return data if data.isascii() else data.encode(errors="replace").decode()


def _read_number(data: Any) -> int:
    if type(data) is not int or abs(data) > _LARGEST_NUMBER:
        raise _wrong("a whole number")
    return data


def _read_one_of(options: tuple[Any, ...]) -> _Reader:
    def read(data: Any) -> Any:
        if type(data) is not type(options[0]) or data not in options:
            raise _wrong(" or ".join(map(str, options)))
        return data

    return read


def _container(kind: type[T], data: Any) -> T:
    if type(data) is not kind:
        raise _wrong("a list" if kind is list else "an object")
    return data


@cache
def _reader(kind: Any) -> _Reader:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in (str, int):
        return _read_text if kind is str else _read_number
    if kind is bool or origin is Literal:
        return _read_one_of(arguments or (True, False))
    if origin in (Union, UnionType):
        (read,) = (_reader(each) for each in arguments if each is not NoneType)
        return lambda data: None if data is None else read(data)
    if origin is dict:
        read = _reader(arguments[1])
        return lambda data: {_read_text(k): read(v) for k, v in _container(dict, data).items()}
    if origin is tuple:
        return _tuple_reader(arguments)
    return _record_reader(kind)


def _tuple_reader(arguments: tuple[Any, ...]) -> _Reader:
    """For `tuple[X, ...]` and for `tuple[X, X]`."""
    read = _reader(arguments[0])

    def read_tuple(data: Any) -> Any:
        items = tuple(map(read, _container(list, data)))
        if arguments[-1] is not ... and len(items) != len(arguments):
            raise _wrong(f"a list of {len(arguments)}")
        return items

    return read_tuple


def _record_reader(kind: Any) -> _Reader:
    readers = {name: _reader(hint) for name, hint in kind.__annotations__.items()}

    def read_record(data: Any) -> Any:
        try:
            return kind(**{k: readers[k](v) for k, v in _container(dict, data).items()})
        except (KeyError, TypeError) as error:
            raise _wrong(f"a {kind.__name__.lower()}") from error

    return read_record
