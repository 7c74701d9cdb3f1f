"""A quick, seeded run of each target of `make fuzz`."""

import random

import pytest

from tests.fuzz import TARGETS, swapped

pytestmark = pytest.mark.slow

_PIECES = (b"\n", b"9", b"-", b'"', b",", b"(", b"null")
_TRIES = {"text": 150, "link": 150, "shared": 150, "backup": 60, "call": 40, "reply": 60}


def spliced(data, dice):
    at, piece = dice.randint(0, len(data)), dice.choice((*_PIECES, dice.randbytes(2)))
    return data[:at] + piece + data[at + dice.randint(0, 6) :]


def inputs(target, seed, tries):
    dice, seeds = random.Random(seed), TARGETS[target][1]()
    for _ in range(tries):
        data = dice.choice(seeds)
        for _ in range(dice.choice((1, 1, 2, 4))):
            data = dice.choice((swapped, swapped, spliced))(data, dice)
        yield data


@pytest.mark.parametrize("target", TARGETS)
def test_any_input_gives_a_result_or_a_refusal(target):
    check = TARGETS[target][0]
    assert {*map(check, inputs(target, 0, _TRIES.get(target, 80)))} == {"read", "refused"}


@pytest.mark.parametrize(("sides", "outcome"), [(20, "read"), (21, "refused")])
def test_a_seat_draws_no_pad_for_a_die_of_more_than_twenty_sides(sides, outcome):
    check, seeds = TARGETS["reply"]
    assert check(seeds()[0].replace(rb'"sides\":20', rb'"sides\":%d' % sides)) == outcome
