"""Knows what has attributes and yet is no Torg character: sums, limits, or another game's."""

import re
from collections.abc import Sequence, Set

from stormtable.formats.sheets.rows import Piece
from stormtable.formats.sheets.vocabulary import (
    NEVER_SKILLS,
    in_system,
    plain_words,
    system_of,
    word_set,
    words_pattern,
)
from stormtable.rules.cosms import COSMS
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.skills import ATTRIBUTES, SKILLS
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
    r"\D*\d+(?:[\s/]\d+){2,}|m(?:ax|in)(?:imum)?|or (?:more|less|higher|lower)", re.I
)
"""What is left of a line of limits once its first number has been taken for a score."""
_NO_CONVERSION = (
    "Stormtable plays classic Torg and Torglike, and converts nothing: "
    "enter the character as a new sheet."
)
_OF_ETERNITY = {"CHA", "DEX", "MIN", "SPI", "STR"}
_SURE = word_set(
    "total, totals, subtotal, subtotals, sum, sums, average, averages, avg, mean, median, maximum, "
    "minimum, highest, lowest, stdev, summe, gesamt, durchschnitt, mittelwert, moyenne, somme, "
    "promedio, totale, totaal, gemiddelde, party, everyone"
)
_ALSO_NAMES = word_set("max, min, best, worst, high, low, top, count, media, all, ø")
_FILLERS = word_set(
    "party, group, team, table, grand, sub, overall, running, combined, of, the, all, for, in, "
    "per, s, pc, pcs, npc, npcs, hero, heroes, player, players, character, characters, villains, "
    "foes, score, scores, stat, stats, attribute, attributes, value, values, points, rounded, "
    "gruppe, du, groupe"
)
_FIGURE = re.compile(r"\d{1,6}(?:[.,]\d{1,20})?")
_COMPUTED = re.compile(r"=[A-Za-z]+\(.*|\d+[.,]\d*[1-9]\d*")


def names_a_summary(name: str) -> bool:
    """`Total`, `Party average`, `Best in party`; but not `Average Joe`."""
    if len(name) > 60:
        return False
    if name.rstrip(":").rpartition(" ")[2] in _SURE:  # In small letters, unlike Joe Average's.
        return True
    words = {word for word in plain_words(name).split() if not word.isdigit()}
    telling = words & _SURE or (len(words) > 1 and words & _ALSO_NAMES and words & _FILLERS)
    return bool(telling) and words <= _SURE | _ALSO_NAMES | _FILLERS


def is_a_summary(name: str, scores: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """By its name, or where that leaves doubt, by being worked out from the rows above it."""
    if name.startswith("'"):  # That is how a character with such a name is exported.
        return False
    words = set(plain_words(name).split())
    is_in_doubt = not words or words & (_SURE | _ALSO_NAMES)
    computed = sum(bool(_COMPUTED.fullmatch(cell)) for cell in scores)
    if names_a_summary(name) or computed > 1 or (computed and is_in_doubt):
        return True
    rows = [row for row in above if is_in_doubt and all(map(_FIGURE.fullmatch, row))]
    if len(set(map(tuple, rows))) < 2 or not all(map(_FIGURE.fullmatch, scores)):
        return False
    own, *others = ([float(cell.replace(",", ".")) for cell in row] for row in (scores, *rows))
    columns = list(zip(own, zip(*others, strict=True), strict=True))
    return any(
        all(abs(score - figure(column)) <= 0.5 for score, column in columns)
        for figure in (sum, max, min, lambda column: sum(column) / len(column))
    )


def check_not_eternity(labels: Set[str | None]) -> None:
    if labels >= _OF_ETERNITY and "PER" not in labels:
        raise Malformed(
            f"This has the five attributes of Torg Eternity, and no Perception. {_NO_CONVERSION}"
        )


def objection(pieces: list[Piece], titles: list[str], is_a_table: bool) -> Malformed | None:
    """Why these pieces are no character, if so. `titles` stand at the top of the whole text."""
    given = {piece.label: piece.value for piece in reversed(pieces)}
    check_not_eternity(given.keys())
    skills = " ".join(piece.text for piece in pieces if piece.label in ("skill", "skills"))
    name = given.get("name") or ("" if skills else given.get("cosm", ""))
    has_points = "possibilities" in given
    called, system = quoted(name) if name else "This", system_of(set(given))
    if names_a_summary(name) and not (has_points or is_a_table):
        return Malformed(f"{called} seems to be a row of sums, not a character.")
    if "reality" in skills.lower():
        return None
    rest = [
        piece.text
        for piece in pieces
        if piece.label in ("", "notes", "skill") and piece.skill.lower() not in SKILLS[system]
    ]
    ours = {in_system(label, system) for label in given} - {None}
    missing = [each for each in ATTRIBUTES[system] if each not in ours]
    theirs = list(dict.fromkeys(word for text in rest for word in _THEIR_SCORE.findall(text)))
    unknown = [
        m[1] for m in map(_ANY_SCORE.fullmatch, rest) if m and m[1].lower() not in NEVER_SKILLS
    ]
    if len(missing) > 3 and len(unknown) > 2 and not has_points:
        theirs = theirs or unknown
    if missing and len(theirs) >= (3 if has_points else 2 if len(ours) > 5 else 1):
        return Malformed(
            f"{called} seems to be from another game: it has {listed(theirs[:3])}, and no "
            f"{listed(missing, 'or')}. {_NO_CONVERSION}"
        )
    if not has_points and (
        any(cosm.name.casefold() == name.casefold() for cosm in COSMS)
        or any(map(_LIMITS_TITLE.search, (name, *titles)))
        or any(map(_LIMITS.search, (name, *titles, *rest)))
        or sum(bool(_NO_SCORE.fullmatch(text)) for text in (*rest, *given.values())) > 2
    ):
        return Malformed(f"{called} seems to be a table of attribute limits, not a character.")
    return None
