"""Recognises an attribute, a skill or a label, even if it is shortened, broken or misspelt."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache, lru_cache

from stormtable.content.skills import suggested_skills
from stormtable.formats.sheets.vocabulary import (
    ATTRIBUTE_NAMES,
    CUSTOMS,
    LABELS,
    NOW,
    plain_words,
    title_attribute,
)
from stormtable.rules.skills import SKILLS, System, without_speciality

_TOO_VAGUE = ("long", "first", "land", "space", "heavy", "beast", "char", "weapon", "weapons")
_FULL_ATTRIBUTES = {
    n: a for n, a in ATTRIBUTE_NAMES.items() if n not in ("tough", "coord", "know", "perc")
}
_LONG_LABELS = {label: label for label in ("possibilities", "equipment", "skills")}
_ARMOURED = re.compile(r"armou?red tou(?:ghness)?|tou(?:ghness)? (?:with |w |in )?armou?r(?:ed)?")
_FORMER = r"\b(?:at|start(?:ing)?|creation|initial|max(?:imum)?|total|earned|base|original)\b"


def _letters(text: str) -> str:
    return plain_words(text).replace(" ", "")


def _mended(text: str, known: Mapping[str, str]) -> str | None:
    """What the text means, allowing for stray spaces and for one slip of the finger."""
    letters = _letters(text)
    if letters in known or not 4 <= len(letters) <= 30:
        return known.get(letters)
    alike = [
        name
        for name in known
        if len(name) > 3
        and abs(len(name) - len(letters)) < 3
        and (name[0] == letters[0] or (len(letters) > 7 and name.endswith(letters)))
    ]
    close = get_close_matches(letters, alike, 1, 0.8 if len(letters) < 6 else 0.83)
    swapped = [name for name in alike if sorted(name) == sorted(letters)]
    return next((known[name] for name in close + swapped), None)


@cache
def _skills(system: System) -> dict[str, str]:
    usual = {skill: skill for skill in suggested_skills(system)}
    return {
        _letters(name): skill for name, skill in (CUSTOMS[system].other_skill_names | usual).items()
    }


def _shortens(words: list[str], skill: str) -> bool:
    """`unarmed`, `intim`, `hvy wpns`."""
    full = skill.split()
    if len(words) == 1:
        return len(words[0]) > 3 and skill.startswith(words[0])
    return len(words) == len(full) and all(
        re.match(".*?".join(map(re.escape, word)), whole)
        for word, whole in zip(words, full, strict=True)
    )


@lru_cache(maxsize=2048)
def usual_skill(system: System, name: str) -> str | None:
    """The usual skill that the name can only mean. Any speciality in brackets is ignored."""
    stem = plain_words(without_speciality(name))
    if _letters(stem) in _skills(system) or not stem or stem in _TOO_VAGUE:
        return _skills(system).get(_letters(stem))
    shortened = [skill for skill in SKILLS[system] if _shortens(stem.split(), skill)]
    return shortened[0] if len(shortened) == 1 else _mended(stem, _skills(system))


def attribute_of(system: System, skill: str) -> str | None:
    return suggested_skills(system).get(usual_skill(system, skill) or "")


@lru_cache(maxsize=2048)
def is_skill(name: str) -> bool:
    return any(usual_skill(system, name) for system in CUSTOMS)


@lru_cache(maxsize=2048)
def attribute_named(name: str) -> str | None:
    stem = without_speciality(name)
    mended = None if is_skill(stem) else _mended(stem, _FULL_ATTRIBUTES)
    return ATTRIBUTE_NAMES.get(_letters(stem), mended)


def _unqualified(name: str) -> str:
    return plain_words(re.sub(f"{NOW}|{_FORMER}", "", name.lower()))


@lru_cache(maxsize=2048)
def label_named(name: str) -> str:
    """One of the labels of `vocabulary.LABELS`, or `former possibilities`; or else empty."""
    words = plain_words(name[:60])
    if words not in LABELS and LABELS.get(_unqualified(words)) == "possibilities":
        return "possibilities" if re.search(NOW, words) else "former possibilities"
    if _ARMOURED.fullmatch(words):
        return "armour"
    if re.fullmatch(r"(?:\w+ ){1,2}skills|skills \w+", words):
        return "skills"
    mended = _mended(words, _LONG_LABELS) if len(words) > 5 else None
    return LABELS.get(words) or mended or ""


def is_misspelt(name: str) -> bool:
    """For a name that has been taken for an attribute or the Possibilities."""
    return bool(name) and not (title_attribute(name) or _unqualified(name) in LABELS)


def is_known(name: str) -> bool:
    return len(name) < 60 and bool(attribute_named(name) or is_skill(name) or label_named(name))


def is_whole_name(text: str) -> bool:
    """Whether its letters are exactly those of a skill or an attribute."""
    letters = _letters(text)
    return letters in ATTRIBUTE_NAMES or any(letters in _skills(system) for system in CUSTOMS)
