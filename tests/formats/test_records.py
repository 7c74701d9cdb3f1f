"""Every field of the game is stored and undone, and no default is a part of the format."""

import json
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stormtable.formats.saves import codec, records
from stormtable.game import events
from stormtable.game.core import edits
from stormtable.game.core.journal import Change, Journal, Step
from stormtable.game.core.moves import Move
from stormtable.game.core.state import Game
from stormtable.game.events.kinds import Event
from stormtable.rules.errors import Malformed
from stormtable.rules.rulings import DEFAULT_RULINGS, RULINGS, Rulings

_SCALARS = {str: st.sampled_from(["", "a", "é/"]), int: st.integers(-2, 9), bool: st.booleans()}


def values_of(kind):
    kind = Event if kind is events.Event else kind
    """Made from the annotations, so that a new field is tried without a word here."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Rulings:
        return st.sampled_from([DEFAULT_RULINGS, DEFAULT_RULINGS.having("edition", "1.0")])
    if kind in _SCALARS or kind is NoneType:
        return _SCALARS.get(kind, st.none())
    if origin is Literal:
        return st.sampled_from(parts)
    if origin in (Union, UnionType):
        return st.one_of(*map(values_of, parts))
    if origin is dict:
        return st.dictionaries(st.sampled_from("abc"), values_of(parts[1]), max_size=2)
    if origin is tuple and ... in parts:
        return st.lists(values_of(parts[0]), max_size=2).map(tuple)
    fields = parts if origin is tuple else kind.__annotations__.values()
    return st.tuples(*map(values_of, fields)).map(tuple if origin is tuple else kind._make)


games = values_of(Game).map(lambda game: game._replace(news=()))


def stored_game(held):
    return records.unchecked(held, records.History(0, 0, 0)).game


@settings(max_examples=60)
@given(games, games)
def test_any_change_to_any_field_is_saved_and_can_be_undone(old, new):
    changed = tuple(edits.between(old, new))
    step = codec.from_json(Step, codec.to_json(Step(0, "", "", 0, 0, changed)))
    for result, wanted in (
        (edits.applied(old, step.edits), new),
        (edits.applied(new, edits.inverse(step.edits)), old),
    ):
        assert (result, list(result.characters)) == (wanted, list(wanted.characters))
    writes = records.changed_records(Journal(new), Change(None, changed, range(0)))
    held = {k: text for k, text in (records.all_records(Journal(old)) | writes).items() if text}
    assert stored_game(held) == new


def check_spelled_out(value, data):
    if isinstance(value, Rulings):
        assert data == {name: value.of(name) for name in RULINGS}
    elif hasattr(value, "_fields"):
        if isinstance(value, Event):
            data = data[type(value).__name__]
        assert list(data) == list(value._fields)
        check_spelled_out(list(value), list(data.values()))
    elif isinstance(value, dict):
        check_spelled_out(list(value.values()), list(data.values()))
    elif isinstance(value, list | tuple):
        for part, written in zip(value, data, strict=True):
            check_spelled_out(part, written)


@settings(max_examples=60)
@given(games)
def test_every_field_is_written_whatever_its_default(game):
    check_spelled_out(game, json.loads(codec.to_json(game)))


@given(values_of(Move))
def test_any_move_goes_through_json(move):
    back = codec.move_from_json(codec.move_to_json(move))
    assert (back, type(back)) == (move, type(move))


@pytest.mark.parametrize("level", ["[", '{"a":', '[{"]}":'])
def test_deep_json_is_refused_by_its_limit_before_it_is_parsed(level):
    with pytest.raises(Malformed, match="limit of 100 levels"):
        codec.parse_json(level * 6000)


def test_brackets_in_text_and_long_flat_lists_are_no_nesting():
    data = ['"[' * 6000, *[[]] * 6000]
    assert codec.parse_json(json.dumps(data)) == data
