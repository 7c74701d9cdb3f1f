"""Knows what has attributes and yet is no Torg character: another game's, or a table of limits."""

import re
from collections.abc import Sequence

from stormtable.formats.sheets.vocabulary import NEVER_SKILLS, in_system, system_of, words_pattern
from stormtable.rules.cosms import COSMS
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.skills import ATTRIBUTES
from stormtable.rules.words import listed

_OTHER_GAMES = words_pattern(
    "constitution, con, intelligence, int, wisdom, wis, size, siz, power, pow, appearance, app, "
    "education, edu, sanity, stamina, sta, manipulation, wits, resolve, composure, presence, "
    "agility, agi, reaction, reflexes, ref, logic, intuition, essence, quickness, smarts, "
    "endurance, end, luck, lck, mechanical, technical, physique, intellect, confidence, "
    "fellowship, ws, bs, vitality, vit, brawn, cunning, brains, command, cool, empathy, soul, ego, "
    "iq, armou?r class, ac, hit points, hp, hit dice, thac0"
)
_THEIR_SCORE = re.compile(rf"({_OTHER_GAMES.pattern})(?: ?\(\w+\))?[\s.:=]{{0,40}}d?\d", re.I)
_ANY_SCORE = re.compile(r"([^\W\d_]{3,20}):? \d\d?")
_LIMIT = r"(?:limits?|maxim(?:a|ums?)|minim(?:a|ums?)|max(?:es)?|caps?|ranges)"
_OF = r"(?:attributes?|stats?|scores?|racial|race|species|cosm|template)"
_LIMITS = re.compile(rf"\b(?:{_OF} {_LIMIT}|{_LIMIT} (?:\w+ )?{_OF}|min\W+max)\b", re.IGNORECASE)
_LIMITS_TITLE = re.compile(r"\b(?:limits|maximums|minimums|m(?:ax|in)im(?:a|um)\W*$)", re.I)
_NO_SCORE = re.compile(
    r"\D*\d+(?:[ /]\d+){2,}|m(?:ax|in)(?:imum)?|or (?:more|less|higher|lower)", re.I
)
"""What is left of a line of limits once its first number has been taken for a score."""
ETERNITY = (
    "This has the five attributes of Torg Eternity, and no Perception. Stormtable plays classic "
    "Torg and Torglike, and converts nothing: enter the character as a new sheet."
)


def check_not_eternity(attributes: set[str]) -> None:
    if attributes >= {"CHA", "DEX", "MIN", "SPI", "STR"} and "PER" not in attributes:
        raise Malformed(ETERNITY)


def _called(name: str) -> str:
    return quoted(name) if name else "This"


def of_another_game(
    name: str, given: set[str], rest: Sequence[str], has_possibilities: bool
) -> Malformed | None:
    """It lacks some of our attributes, and has others in the `rest` of its text."""
    system = system_of(given)
    ours = {in_system(each, system) for each in given}
    missing = [each for each in ATTRIBUTES[system] if each not in ours]
    theirs = list(dict.fromkeys(word for text in rest for word in _THEIR_SCORE.findall(text)))
    unknown = [
        m[1] for m in map(_ANY_SCORE.fullmatch, rest) if m and m[1].lower() not in NEVER_SKILLS
    ]
    if len(missing) > 3 and len(unknown) > 2 and not has_possibilities:
        theirs = theirs or unknown
    fewest = 3 if has_possibilities else 2 if system == "d20" and len(missing) == 1 else 1
    if not missing or len(theirs) < fewest:
        return None
    return Malformed(
        f"{_called(name)} seems to be from another game: it has {listed(theirs[:3])}, and no "
        f"{listed(missing, 'or')}. Stormtable converts nothing: enter the character as a new sheet."
    )


def table_of_limits(name: str, titles: Sequence[str], rest: Sequence[str]) -> Malformed | None:
    if (
        any(cosm.name.casefold() == name.casefold() for cosm in COSMS)
        or any(map(_LIMITS_TITLE.search, (name, *titles)))
        or any(map(_LIMITS.search, (name, *titles, *rest)))
        or sum(bool(_NO_SCORE.fullmatch(text)) for text in rest) > 2
    ):
        return Malformed(
            f"{_called(name)} seems to be a table of attribute limits, not a character."
        )
    return None
