"""Accounts for a character's text: what was taken, what was set aside, and what looks wrong."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stormtable.game.characters.character import Character
from stormtable.rules.errors import quoted
from stormtable.rules.skills import D20_ATTRIBUTES, System
from stormtable.rules.words import listed

_NUMBER = re.compile(r"\d+")
_STRETCH = re.compile(r"(?P<taken>\0+)|(?P<unused>\d+)|[^\0\d]+")


class Stretch(NamedTuple):
    text: str
    use: str | None
    """`taken` for a part of the source that is on the sheet, and `unused` for any other number."""


class Account:
    def __init__(self) -> None:
        self.taken: list[str] = []
        """The parts of the source that are on the sheet."""
        self.notes: list[str] = []
        self.notices: list[str] = []
        self.questions: list[str] = []
        self.assumptions: list[str] = []

    def ask(self, notice: str) -> None:
        """A notice that a preview puts as a question."""
        self.notices.append(notice)
        self.questions.append(notice)

    def assume(self, notice: str) -> None:
        """A notice of what is used for something that the source does not give."""
        self.notices.append(notice)
        self.assumptions.append(notice)

    def keep(self, text: str, why: str = "Kept as a note") -> None:
        """For text that has no other place on the sheet."""
        text = text.replace("\t", " ")
        self.notes.append(text)
        self.notices.append(f"{why}: “{text}”")

    def close(self, source: str) -> tuple[Stretch, ...]:
        """Marks the source, and adds a notice of any number that nothing has accounted for."""
        rest = source.replace("\t", " ")
        for text in sorted(self.taken, key=len, reverse=True):
            whole = re.escape(text.replace("\t", " "))
            whole = rf"(?<!\d){whole}(?!\d)" if text[:1].isdigit() else whole
            rest = re.sub(whole, "\0" * len(text), rest, count=1)
        self.notices += unaccounted([rest], self.notices)
        stretches = _STRETCH.finditer(rest)
        return tuple(
            Stretch(source[each.start() : each.end()], each.lastgroup) for each in stretches
        )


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
