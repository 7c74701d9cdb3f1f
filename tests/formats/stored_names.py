"""Every name that is stored, found from the annotations, and values that use them all."""

from collections import defaultdict
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

from stormtable.formats.saves.records import History
from stormtable.formats.sharing import Shared
from stormtable.game import events
from stormtable.game.core.edits import Edit
from stormtable.game.core.entry import Entry
from stormtable.game.core.journal import Step
from stormtable.game.core.state import Game
from stormtable.game.events.kinds import Event
from stormtable.live.player import PendingOrder
from stormtable.live.seats import Sharing
from stormtable.rules.d20.options import OPTIONS
from stormtable.rules.rulings import DEFAULT_RULINGS, RULINGS, Rulings
from stormtable.storage.slots import Head

STORED = {
    "game": Game,
    "entry": Entry,
    "step": Step,
    "history": History,
    "head": Head,
    "link": Shared,
    "sharing": Sharing,
    "order": PendingOrder,
    **{f"event {kind.__name__}": kind for kind in get_args(Event)},
}


def _is_a_record(kind):
    return hasattr(kind, "_fields") and kind not in (
        Rulings,
        Edit,
    )  # These have forms of their own.


def unusual(kind, default=None):
    """A value with no field at its default, however deep. It makes no sense as a game."""
    kind = Event if kind is events.Event else kind
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Edit:
        return Edit(("acting", "d20"), "x", "y")
    if kind is Rulings:
        rulings = DEFAULT_RULINGS
        for name, ruling in RULINGS.items():
            rulings = rulings.having(name, next(c for c in ruling.choices if c != ruling.default))
        return rulings
    if _is_a_record(kind):
        fields = kind.__annotations__.items()
        return kind._make(unusual(each, kind._field_defaults.get(name)) for name, each in fields)
    if origin in (Union, UnionType):
        return unusual(next(each for each in parts if each is not NoneType), default)
    if origin is dict:
        return {"k": unusual(parts[1])}
    if origin is tuple:
        return tuple(unusual(each) for each in parts if each is not ...)
    options = parts if origin is Literal else {str: "xy", int: (7, 8), bool: (True, False)}[kind]
    return next(each for each in options if each != default)


def _fields_under(kind):
    """Each as its named tuple, its name, and its annotation."""
    if _is_a_record(kind):
        for name, each in kind.__annotations__.items():
            yield kind, name, each
            yield from _fields_under(each)
    for part in get_args(kind):
        yield from _fields_under(part)


def every_field():
    return {field for kind in STORED.values() for field in _fields_under(kind)}


def _words_in(kind):
    parts = get_args(kind)
    return parts if get_origin(kind) is Literal else [w for each in parts for w in _words_in(each)]


def every_choice():
    """The words that a field of each name can hold, with the rulings' and the combat options'."""
    words = defaultdict(set, {f"ruling {name}": {*each.choices} for name, each in RULINGS.items()})
    words["combat option"] = {*OPTIONS}
    for _, name, kind in every_field():
        words[name].update(_words_in(kind))
    return {name: sorted(words[name]) for name in sorted(words) if words[name]}


def fields_set_in(value):
    """Those that are not at their default, as `every_field` gives them."""
    if _is_a_record(kind := type(value)):
        for name, held in value._asdict().items():
            if name not in kind._field_defaults or held != kind._field_defaults[name]:
                yield kind, name, kind.__annotations__[name]
    if isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from fields_set_in(part)
