"""Knows what has attributes and yet is no Torg character: another game's, or a table of limits."""

import re
from collections.abc import Sequence

from stormtable.formats.sheets.vocabulary import in_system, system_of, words_pattern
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
_THEIR_SCORE = re.compile(rf"({_OTHER_GAMES.pattern})(?: ?\(\w+\))?[ .:=|]{{0,40}}d?\d", re.I)
_ANY_SCORE = re.compile(r"[^\W\d_]{3,20}:? \d\d?")
_LIMIT = r"(?:limits?|maxim(?:a|ums?)|minim(?:a|ums?)|max(?:es)?|caps?|ranges)"
_OF = r"(?:attributes?|stats?|scores?|racial|race|species|cosm|template)"
_LIMITS = re.compile(rf"\b(?:{_OF} {_LIMIT}|{_LIMIT} (?:\w+ )?{_OF}|min\W+max)\b", re.IGNORECASE)
_LIMITS_TITLE = re.compile(r"\b(?:limits|maximums|minimums|m(?:ax|in)im(?:a|um)\W*$)", re.I)
_ROW_OF_NUMBERS = re.compile(r"\d+(?: \d+)+")


def objection(titles: Sequence[str], attributes: set[str], rest: Sequence[str]) -> Malformed | None:
    """For a block with no sign of Torg but its attributes. `titles` starts with its name."""
    what = quoted(titles[0]) if titles[0] else "This"
    system = system_of(attributes)
    missing = set(ATTRIBUTES[system]) - {in_system(name, system) for name in attributes}
    theirs = list(dict.fromkeys(name for text in rest for name in _THEIR_SCORE.findall(text)))
    unknown = [text for text in rest if _ANY_SCORE.fullmatch(text)]
    if len(missing) > 3 and len(unknown) > 2:
        theirs = theirs or [text.split()[0].rstrip(":") for text in unknown]
    if missing and theirs and len(missing) + len(theirs) > 2:
        return Malformed(
            f"{what} seems to be from another game: it has {listed(theirs[:3])}, and no "
            f"{listed((each for each in ATTRIBUTES[system] if each in missing), 'or')}. "
            "Stormtable converts nothing: enter the character as a new sheet."
        )
    if (
        any(cosm.name.casefold() == titles[0].casefold() for cosm in COSMS)
        or any(map(_LIMITS_TITLE.search, titles))
        or any(map(_LIMITS.search, (*titles, *rest)))
        or sum(bool(_ROW_OF_NUMBERS.fullmatch(text)) for text in rest) > 2
    ):
        return Malformed(f"{what} seems to be a table of attribute limits, not a character.")
    return None
