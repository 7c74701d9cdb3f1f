"""Kinds of field. One declaration parses a field's text, writes it, and words its errors.

A form's state is a `Draft`: each field's text as it was typed or linked. An empty or missing
text is the field's default.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

from stormtable.rules.errors import Malformed, check_range, quoted
from stormtable.rules.words import listed

T = TypeVar("T")
S = TypeVar("S", bound=str)
Draft = Mapping[str, str]

LONGEST_TEXT = 400
UNROLLED = "?"
"""In a draft, a die that is bought and has no face yet. A link leaves it empty."""

_SUM = re.compile(r"[+-]?\s*[0-9]+(?:\s*[+-]\s*[0-9]+)*")
_TERM = re.compile(r"([+-]?)\s*([0-9]+)")
_SIGNS = str.maketrans("−–—＋", "---+")


def whole_number(text: str, low: int, high: int, field: str) -> int:
    """A number, or a sum such as `12+5-2`."""
    text = text.strip().translate(_SIGNS)
    if not _SUM.fullmatch(text):
        raise Malformed(f"{quoted(text)} is not a whole number, or a sum like 12+5-2.", field)
    terms = _TERM.findall(text)
    if any(len(digits.lstrip("0")) > 9 for _, digits in terms):
        raise Malformed(f"{quoted(text)} is out of range: it must be from {low} to {high}.", field)
    return check_range(sum(int(s + (d.lstrip("0") or "0")) for s, d in terms), low, high, field)


class Field(Generic[T]):
    def __init__(self, name: str, default: T) -> None:
        self.name = name
        self.default = default

    def parse(self, text: str) -> T:
        raise NotImplementedError

    def show(self, value: T) -> str:
        return str(value)

    def spaced(self, raw: str) -> str:
        """A link's text with the spaces that it stands for. In a number, `+` is a plus."""
        return raw

    def __call__(self, draft: Draft) -> T:
        text = draft.get(self.name, "").strip()
        if len(text) > LONGEST_TEXT:
            raise Malformed(f"it is longer than {LONGEST_TEXT} characters.", self.name)
        return self.parse(text) if text else self.default

    def holding(self, value: T) -> dict[str, str]:
        """The part of a draft from which this field reads the value."""
        return {self.name: "" if value == self.default else self.show(value)}


class Number(Field[int]):
    def __init__(self, name: str, low: int, high: int, default: int = 0) -> None:
        super().__init__(name, default)
        self.low, self.high = low, high

    def parse(self, text: str) -> int:
        return whole_number(text, self.low, self.high, self.name)


class MaybeNumber(Field[int | None]):
    """A number with no default."""

    def __init__(self, name: str, low: int, high: int) -> None:
        super().__init__(name, None)
        self.low, self.high = low, high

    def parse(self, text: str) -> int:
        return whole_number(text, self.low, self.high, self.name)

    def needed(self, draft: Draft) -> int:
        number = self(draft)
        if number is None:
            raise Malformed(f"type a number from {self.low} to {self.high}.", self.name)
        return number


class GappedNumbers(Field[tuple[int | None, ...]]):
    """A list in which an entry may be left out: `12,,14`."""

    def __init__(self, name: str, low: int, high: int, longest: int) -> None:
        super().__init__(name, ())
        self.low, self.high, self.longest = low, high, longest

    def parse(self, text: str) -> tuple[int | None, ...]:
        items = [item.strip() for item in text.rstrip(", ").split(",")]
        if len(items) > self.longest:
            raise Malformed(f"it can hold at most {self.longest} numbers.", self.name)
        found = [whole_number(i, self.low, self.high, self.name) if i else None for i in items]
        return tuple(found) if any(items) else ()

    def show(self, value: tuple[int | None, ...]) -> str:
        return ",".join("" if number is None else str(number) for number in value)


class Numbers(Field[tuple[int, ...]]):
    def __init__(self, name: str, low: int, high: int, longest: int) -> None:
        super().__init__(name, ())
        self._gapped = GappedNumbers(name, low, high, longest)

    def parse(self, text: str) -> tuple[int, ...]:
        numbers = self._gapped.parse(text)
        if None in numbers:
            raise Malformed(f"{quoted(text)} has a gap between two commas.", self.name)
        return tuple(number for number in numbers if number is not None)

    def show(self, value: tuple[int, ...]) -> str:
        return self._gapped.show(value)


class BoughtDie(Field[tuple[int, ...] | None]):
    """The faces of a die that may not have been bought (None) or rolled (no faces)."""

    def __init__(self, faces: Numbers) -> None:
        super().__init__(faces.name, None)
        self._faces = faces

    def parse(self, text: str) -> tuple[int, ...]:
        return () if text == UNROLLED else self._faces.parse(text)

    def show(self, value: tuple[int, ...] | None) -> str:
        return self._faces.show(value) if value else UNROLLED


class BoughtDice(Field[tuple[tuple[int, ...], ...]]):
    """Any number of bought dice. A draft parts them with `;`, and a link repeats the field."""

    def __init__(self, faces: Numbers, most: int) -> None:
        super().__init__(faces.name, ())
        self._die, self._most = BoughtDie(faces), most

    def parse(self, text: str) -> tuple[tuple[int, ...], ...]:
        dice = [die.strip() for die in text.split(";") if die.strip()]
        if len(dice) > self._most:
            raise Malformed(f"at most {self._most} can be played on one action.", self.name)
        return tuple(self._die.parse(die) for die in dice)

    def show(self, value: tuple[tuple[int, ...], ...]) -> str:
        return ";".join(self._die.show(faces) for faces in value)


class Flag(Field[bool]):
    def __init__(self, name: str, default: bool = False) -> None:
        super().__init__(name, default)

    def parse(self, text: str) -> bool:
        if text.lower() not in ("yes", "no"):
            raise Malformed(f"{quoted(text)} is not yes or no.", self.name)
        return text.lower() == "yes"

    def show(self, value: bool) -> str:
        return "yes" if value else "no"


def _pick(text: str, options: tuple[S, ...], field: str) -> S:
    text = text.strip("+")
    for option in options:
        if option.casefold() == text.casefold():
            return option
    raise Malformed(f"{quoted(text)} is not {listed(options, 'or')}.", field)


class OneOf(Field[S]):
    """One of some words. The first is the default."""

    def __init__(self, name: str, options: tuple[S, ...]) -> None:
        super().__init__(name, options[0])
        self.options = options

    def parse(self, text: str) -> S:
        return _pick(text, self.options, self.name)


class MaybeChoice(Field[S | None]):
    def __init__(self, name: str, options: tuple[S, ...]) -> None:
        super().__init__(name, None)
        self.options = options

    def parse(self, text: str) -> S:
        return _pick(text, self.options, self.name)


class Text(Field[str]):
    def __init__(self, name: str) -> None:
        super().__init__(name, "")

    def parse(self, text: str) -> str:
        return " ".join(text.split())

    def spaced(self, raw: str) -> str:
        return raw.replace("+", " ")


FieldList = tuple[Field[Any], ...]


def by_name(fields: Iterable[Field[Any]]) -> dict[str, Field[Any]]:
    return {field.name: field for field in fields}


def draft_of(fields: Iterable[Field[Any]], values: Iterable[object]) -> dict[str, str]:
    """The draft in which each field holds its value."""
    draft: dict[str, str] = {}
    for field, value in zip(fields, values, strict=True):
        draft |= field.holding(value)
    return draft
