"""The Action Cant: what a place's rating from 1 to 5 changes."""

from typing import NamedTuple

from stormtable.rules.rulings import Rulings

DEFAULT_CANT = 3
HIGH_LORD_CANT = 5


class Cant(NamedTuple):
    name: str
    packets: int
    roll_again: tuple[int, ...]
    hand: int
    free_action: bool
    glory_at: int


# fmt: off
CANTS = {
    #        name           packets  again     hand  free   Glory
    1: Cant("Gritty",       1,       (10,),    3,    False, 50),
    2: Cant("Adventurous",  2,       (10,),    3,    False, 50),
    3: Cant("Cinematic",    3,       (10, 20), 4,    False, 60),
    4: Cant("Heroic",       4,       (10, 20), 4,    True,  60),
    5: Cant("Superheroic",  5,       (10, 20), 5,    True,  60),
}
# fmt: on


def cant_for(level: int, high_lord: bool) -> Cant:
    """The Cant that one character plays by, in a place of this level."""
    return CANTS[HIGH_LORD_CANT if high_lord else level]


def hand_limit(level: int, rulings: Rulings) -> int:
    return int(rulings.of("hand-at-2")) if level == 2 else CANTS[level].hand
