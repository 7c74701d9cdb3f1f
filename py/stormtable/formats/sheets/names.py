"""Recognises an attribute, a skill or a label, even if it is shortened, broken or misspelt."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache, lru_cache

from stormtable.content.skills import suggested_skills
from stormtable.formats.sheets.vocabulary import (
    ATTRIBUTE_NAMES,
    LABELS,
    OTHER_SKILL_NAMES,
    plain_words,
)
from stormtable.rules.skills import SKILLS, System, without_speciality

_TOO_VAGUE = ("long", "first", "land", "space", "heavy", "beast", "char")
_FULL_ATTRIBUTES = {
    n: a for n, a in ATTRIBUTE_NAMES.items() if n not in ("tough", "coord", "know", "perc")
}
_POSSIBILITIES = re.compile(r"\b(?:poss(?:ibilit(?:ies|y)|ibs?)?|p ?points|pps?)\b")
_CURRENT = re.compile(r"\b(?:current(?:ly)?|left|remaining|now|unspent|available|in hand)\b")
_FORMER = re.compile(r"\b(?:start(?:ing)?|initial|max(?:imum)?|total|earned|base|original)\b")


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
    others = {n: s for s, names in OTHER_SKILL_NAMES[system].items() for n in names.split(", ")}
    usual = {skill: skill for skill in suggested_skills(system)}
    return {_letters(name): skill for name, skill in (others | usual).items()}


def _shortens(words: list[str], skill: str) -> bool:
    """`unarmed`, `intim`, `hvy wpns`, `languages`."""
    full = skill.split()
    if len(words) == 1:
        word = words[0]
        return word == f"{skill}s" or (len(word) > 3 and skill.startswith(word))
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
    shortened = [s for s in SKILLS["d20"] if system == "d20" and _shortens(stem.split(), s)]
    return shortened[0] if len(shortened) == 1 else _mended(stem, _skills(system))


def attribute_of(system: System, skill: str) -> str | None:
    return suggested_skills(system).get(usual_skill(system, skill) or "")


def is_skill(name: str) -> bool:
    return bool(usual_skill("d20", name) or usual_skill("pool", name))


@lru_cache(maxsize=2048)
def attribute_named(name: str) -> str | None:
    stem = without_speciality(name)
    return ATTRIBUTE_NAMES.get(_letters(stem)) or (
        None if is_skill(stem) else _mended(stem, _FULL_ATTRIBUTES)
    )


@lru_cache(maxsize=2048)
def label_named(name: str) -> str | None:
    """One of the labels of `vocabulary.LABELS`, or `former possibilities`."""
    words = plain_words(name)
    if _POSSIBILITIES.search(words) and words not in LABELS:
        unqualified = plain_words(_CURRENT.sub("", _FORMER.sub("", words)))
        if LABELS.get(unqualified) == "possibilities":
            return "possibilities" if _CURRENT.search(words) else "former possibilities"
    if re.fullmatch(r"(?:\w+ ){1,2}skills|skills \w+", words):
        return "skills"
    long_labels = {"possibilities": "possibilities", "equipment": "equipment", "skills": "skills"}
    return LABELS.get(words) or (_mended(words, long_labels) if len(words) > 5 else None)


def is_misspelt(text: str) -> bool:
    """For a text that has been taken for the Possibilities."""
    return not (_POSSIBILITIES.search(plain_words(text)) or plain_words(text).split()[0] in LABELS)


def is_known(name: str) -> bool:
    return len(name) < 60 and bool(attribute_named(name) or is_skill(name) or label_named(name))


def is_whole_name(text: str) -> bool:
    """Whether its letters are exactly those of a skill or an attribute."""
    letters = _letters(text)
    return letters in ATTRIBUTE_NAMES or letters in _skills("d20") or letters in _skills("pool")
