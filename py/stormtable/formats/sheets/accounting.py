"""Accounts for a character's text: what was taken, what was set aside, and what looks wrong."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from stormtable.game.characters.character import Character
from stormtable.rules.errors import quoted
from stormtable.rules.skills import D20_ATTRIBUTES, System
from stormtable.rules.words import listed

_NUMBER = re.compile(r"\d+")
Use = Literal["", "taken", "unused"]


class Stretch(NamedTuple):
    """A part of the source. Only a number is ever marked as unused."""

    text: str
    use: Use


class Account:
    def __init__(self) -> None:
        self.taken: list[str] = []
        """The parts of the source that are on the sheet."""
        self.notes: list[str] = []
        self.notices: list[str] = []
        self.questions: list[str] = []

    def ask(self, notice: str) -> None:
        """A notice that a preview puts as a question."""
        self.notices.append(notice)
        self.questions.append(notice)

    def keep(self, text: str, why: str = "Kept as a note") -> None:
        """For text that has no other place on the sheet."""
        text = text.replace("\t", " ")
        self.notes.append(text)
        self.notices.append(f"{why}: “{text}”")

    def close(self, source: str) -> tuple[Stretch, ...]:
        """Marks the source, and adds a notice of any number that nothing has accounted for."""
        plain = source.replace("\t", " ")
        uses: list[Use] = [""] * len(plain)
        for text, count in sorted(Counter(self.taken).items(), key=lambda each: -len(each[0])):
            _mark(plain, text.replace("\t", " ").strip(), count, uses)
        unused = [number for number in _NUMBER.finditer(plain) if not uses[number.start()]]
        for number in unused:
            uses[number.start() : number.end()] = ["unused"] * len(number[0])
        self.notices += unaccounted((number[0] for number in unused), self.notices)
        stretches = groupby(zip(source, uses, strict=True), key=lambda pair: pair[1])
        return tuple(Stretch("".join(c for c, _ in pairs), use) for use, pairs in stretches)


def _mark(source: str, text: str, count: int, uses: list[Use]) -> None:
    """Marks so many of the places where the text stands whole and is not marked yet."""
    start = source.find(text) if text else -1
    while count and start >= 0:
        end = start + len(text)
        edges = (source[max(0, start - 1) : start + 1], source[end - 1 : end + 1])
        splits_a_number = any(len(edge) == 2 and edge.isdigit() for edge in edges[not start :])
        if not splits_a_number and not any(uses[start:end]):
            uses[start:end], count = ["taken"] * len(text), count - 1
        start = source.find(text, start + 1)


def unaccounted(texts: Iterable[str], accounts: Iterable[str]) -> list[str]:
    """A notice of the numbers in the texts that none of the accounts repeats, if there are any."""
    lost = Counter(_NUMBER.findall(" ".join(texts))) - Counter(_NUMBER.findall(" ".join(accounts)))
    return [f"Not used: {listed(map(quoted, lost))}."] if lost else []


class _Limits(NamedTuple):
    """The highest numbers that pass without a question."""

    score: int
    adds: int
    armour: int
    possibilities: int


_LIMITS: dict[tuple[System, bool], _Limits] = {
    ("d20", True): _Limits(score=15, adds=12, armour=12, possibilities=99),
    ("d20", False): _Limits(score=40, adds=20, armour=20, possibilities=200),
    ("pool", True): _Limits(score=5, adds=6, armour=4, possibilities=99),
    ("pool", False): _Limits(score=15, adds=10, armour=8, possibilities=200),
}
"""By system, and by whether the character is a hero."""
_HIGHEST_DAMAGE = 45


def unlikely_values(sheet: Character) -> Iterator[str]:
    """Each number that is outside what the game allows, in words."""
    limits = _LIMITS[sheet.system, sheet.is_hero]
    for name, score in sheet.attributes.items():
        if not 1 <= score <= sheet.maxima.get(name, limits.score):
            yield f"{D20_ATTRIBUTES.get(name, name)} {score}"
    yield from (f"{s.name} +{s.adds}" for s in sheet.skills if s.adds > limits.adds)
    if sheet.armour_adds > limits.armour:
        yield f"armour +{sheet.armour_adds}"
    if sheet.possibilities > limits.possibilities:
        yield f"{sheet.possibilities} Possibilities"
    for tool in sheet.tools:
        if (sheet.damage_with(tool) or 0) > _HIGHEST_DAMAGE:
            yield f"{tool.name} with damage {sheet.damage_with(tool)}"
