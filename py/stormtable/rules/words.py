"""Small pieces of English that messages share."""

from collections.abc import Iterable

_PLURALS = {"Possibility": "Possibilities", "Glory": "Glories", "die": "dice", "entry": "entries"}


def counted(number: int, noun: str) -> str:
    """`1 wound`, `2 Possibilities`, `3 dice`."""
    if number != 1:
        noun = _PLURALS.get(noun, noun + "s")
    return f"{number} {noun}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def added(number: int) -> str:
    """A term of a sum, to follow another: `+ 3`, `- 2`."""
    return f"{'-' if number < 0 else '+'} {abs(number)}"


def sentence(text: object) -> str:
    return str(text)[:1].upper() + str(text)[1:]
