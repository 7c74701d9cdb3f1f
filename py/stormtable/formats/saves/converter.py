"""Sets cattrs up for our types. `codec` imports this when it first reads or writes a value."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

from cattrs import Converter, ForbiddenExtraKeysError
from cattrs.cols import (
    is_namedtuple,
    namedtuple_dict_structure_factory,
    namedtuple_dict_unstructure_factory,
)

from stormtable.formats.saves.field_types import type_at
from stormtable.game.core.commands import Move
from stormtable.game.core.edits import Edit
from stormtable.game.events import Event
from stormtable.rules.errors import Malformed
from stormtable.rules.rulings import DEFAULT_RULINGS, RULINGS, Rulings

T = TypeVar("T")
WRONG_SHAPE = "the data has a part too many, too few or of the wrong kind."
_WRONG_SHAPE_ERRORS = (AttributeError, ForbiddenExtraKeysError, LookupError, TypeError, ValueError)
_LARGEST_NUMBER = 10**11
_converter = Converter(detailed_validation=False)
plain = _converter.unstructure


def typed(kind: type[T], data: Any) -> T:
    try:
        return _converter.structure(data, kind)
    except _WRONG_SHAPE_ERRORS as error:
        raise Malformed(WRONG_SHAPE) from error


def read_move(data: Any) -> Move:
    try:
        return cast(Move, _read_named(data, _kinds_of_move(), "move"))
    except _WRONG_SHAPE_ERRORS as error:
        raise Malformed(WRONG_SHAPE) from error


@cache
def _kinds_of_event() -> dict[str, type]:
    from stormtable.game.events import kinds  # Imported late, since an empty log needs none.

    return _by_name(kinds.Event)


@cache
def _kinds_of_move() -> dict[str, type]:
    from stormtable.game.core import moves  # Imported late, since it imports the whole game.

    return _by_name(moves.Move)


def _exactly(kind: type[T], data: Any, called: str) -> T:
    """cattrs alone would make a number of "11", and a list of a text's letters."""
    if type(data) is not kind:
        raise Malformed(f"the data has something else where {called} should be.")
    return data


def _read_text(data: Any, _: Any) -> str:
    if type(data) is str and data.isascii():
        return data
    return _exactly(str, data, "text").encode(errors="replace").decode()


def _read_number(data: Any, _: Any) -> int:
    if type(data) is int and abs(data) <= _LARGEST_NUMBER:
        return data
    return _exactly(int, None, "a whole number")


def _list_reader(kind: Any) -> Callable[[Any, Any], Any]:
    item, *_ = get_args(kind)

    def read_list(data: Any, _: Any) -> tuple[Any, ...]:
        if not _exactly(list, data, "a list"):
            return ()  # Most lists are empty, and cattrs compiles a function for each item's type.
        read = _converter.get_structure_hook(item)
        return tuple([read(each, item) for each in data])

    return read_list


def _choice_reader(kind: Any) -> Callable[[Any, Any], Any]:
    options = get_args(kind) if get_origin(kind) is Literal else _options_in(kind)
    return lambda data, _: options[options.index(data)]


def _options_in(union: Any) -> tuple[Any, ...]:
    return tuple(option for each in get_args(union) for option in get_args(each) or (None,))


def _is_choice(kind: Any) -> bool:
    parts = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    return all(each is NoneType or get_origin(each) is Literal for each in parts)


def _read_rulings(data: Any, _: Any) -> Rulings:
    rulings = DEFAULT_RULINGS
    for name, choice in typed(dict[str, str], data).items():
        rulings = rulings.having(name, choice)
    return rulings


def _by_name(union: Any) -> dict[str, type]:
    return {kind.__name__: kind for kind in get_args(union)}


def with_its_name(value: Any) -> dict[str, Any]:
    """A move or an event is written as `{"Kind": {fields}}`."""
    return {type(value).__name__: plain(value)}


def _read_named(data: Any, kinds: dict[str, type], called: str) -> Any:
    ((name, fields),) = _exactly(dict, data, f"the {called}").items()
    if name not in kinds:
        raise Malformed(f"there is no such {called}.")
    return _converter.structure(fields, kinds[name])


def _write_edit(edit: Edit) -> list[Any]:
    kind, sides = type_at(edit.path), (edit.before, edit.after)
    return [edit.path, *(None if each is None else plain(each, kind) for each in sides), edit.at]


def _read_edit(data: Any, _: Any) -> Edit:
    keys, before, after, at = _exactly(list, data, "an edit")
    path = _converter.structure(keys, tuple[str, ...])
    kind = type_at(path)
    if at is not None:
        at, kind = _read_number(at, int), kind | None
    return Edit(path, _converter.structure(before, kind), _converter.structure(after, kind), at)


_converter.register_unstructure_hook_factory(
    is_namedtuple, lambda kind: namedtuple_dict_unstructure_factory(kind, _converter)
)
_converter.register_structure_hook_factory(
    is_namedtuple, lambda kind: namedtuple_dict_structure_factory(kind, _converter, False, True)
)
_converter.register_structure_hook_factory(lambda kind: ... in get_args(kind), _list_reader)
_converter.register_structure_hook_factory(_is_choice, _choice_reader)
_converter.register_structure_hook(str, _read_text)
_converter.register_structure_hook(int, _read_number)
_converter.register_structure_hook(bool, lambda data, _: _exactly(bool, data, "yes or no"))
_converter.register_structure_hook(Rulings, _read_rulings)
_converter.register_unstructure_hook(Rulings, lambda held: {n: held.of(n) for n in RULINGS})
_converter.register_structure_hook(Edit, _read_edit)
_converter.register_unstructure_hook(Edit, _write_edit)
_converter.register_structure_hook(
    Event, lambda data, _: _read_named(data, _kinds_of_event(), "event")
)
_converter.register_unstructure_hook(Event, with_its_name)
