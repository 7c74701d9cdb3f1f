"""Sets of matching dice, and contests between two pools."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from stormtable.rules.errors import Malformed, quoted

LEAST_WIDTH = 2
Winner = Literal["us", "them", "tie", "nobody"]


class Set(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


def find_sets(faces: Iterable[int], difficulty: int = 1) -> tuple[Set, ...]:
    """The sets that are at least `difficulty` high: widest first, then highest."""
    found = (Set(width, face) for face, width in Counter(faces).items() if face >= difficulty)
    return tuple(sorted((each for each in found if each.width >= LEAST_WIDTH), reverse=True))


def read_sets(text: str) -> tuple[Set, ...]:
    """`3x8 2x5`, or `none`."""
    tidy = re.sub(r"\s*[x×*]\s*", "x", text.lower()).strip(" ,;.")
    if tidy in ("none", "no set", "no sets"):
        return ()
    words = re.split(r"[\s,;]+(?:and )?", tidy)
    if not all(re.fullmatch(r"[0-9]{1,2}x[0-9]{1,2}", word) for word in words):
        raise Malformed(f"{quoted(text)} is not width x height, like 3x8 2x5, or none.", "sets")
    return tuple(Set._make(map(int, re.sub("x0$", "x10", word).split("x"))) for word in words)


def race(ours: Sequence[Set], theirs: Sequence[Set]) -> tuple[Winner, Winner]:
    """Who is faster (the wider set) and who does better (the higher)."""

    def height_first(sets: Sequence[Set]) -> list[tuple[int, int]]:
        return [(each.height, each.width) for each in sets]

    return _winner(ours, theirs), _winner(height_first(ours), height_first(theirs))


def _winner(ours: Sequence[tuple[int, ...]], theirs: Sequence[tuple[int, ...]]) -> Winner:
    our_best, their_best = max(ours, default=()), max(theirs, default=())
    if our_best == their_best:
        return "tie" if our_best else "nobody"
    return "us" if our_best > their_best else "them"


def getting_through(attack: Sequence[Set], defence: Sequence[Set], actions: int) -> tuple[Set, ...]:
    """The attacker's sets that survive, when both sides use theirs as well as they can.

    A defending set that is as wide and as high takes a die for each of its own, which always
    leaves fewer than two. Each defending set is used once.
    """
    chosen = combinations(attack, min(actions, len(attack)))
    return max((_survivors(sets, defence) for sets in chosen), key=len)


def stopping_set(strike: Set, defence: Iterable[Set]) -> Set | None:
    """The lowest defending set that is as wide and as high."""
    parries = (d for d in defence if d.width >= strike.width and d.height >= strike.height)
    return min(parries, key=lambda each: each.height, default=None)


def _survivors(attack: Sequence[Set], defence: Sequence[Set]) -> tuple[Set, ...]:
    unused, survivors = list(defence), []
    for strike in sorted(attack, reverse=True):
        if parry := stopping_set(strike, unused):
            unused.remove(parry)
        else:
            survivors.append(strike)
    return tuple(survivors)


def with_a_die_removed(sets: Iterable[Set], which: Set) -> tuple[Set, ...]:
    """The sets, widest first, once one of them has lost a die."""
    cut = (each._replace(width=each.width - 1) if each == which else each for each in sets)
    return tuple(sorted((each for each in cut if each.width >= LEAST_WIDTH), reverse=True))
