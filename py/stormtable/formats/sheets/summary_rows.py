"""Knows a row of sums or averages from a character, who may well be called Max."""

import re
from collections.abc import Sequence

from stormtable.formats.sheets.vocabulary import plain_words, word_set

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


def is_label(name: str) -> bool:
    """`Total`, `Party average`, `Best in party`; but not `Average Joe`."""
    if len(name) > 60:
        return False
    if name.rstrip(":").rpartition(" ")[2] in _SURE:  # In small letters, unlike Joe Average's.
        return True
    words = {word for word in plain_words(name).split() if not word.isdigit()}
    telling = words & _SURE or (len(words) > 1 and words & _ALSO_NAMES and words & _FILLERS)
    return bool(telling) and words <= _SURE | _ALSO_NAMES | _FILLERS


def is_summary(name: str, scores: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """By its name, or where that leaves doubt, by being worked out from the rows above it."""
    if name.startswith("'"):  # That is how a character with such a name is exported.
        return False
    if is_label(name) or sum(bool(_COMPUTED.fullmatch(cell)) for cell in scores) > 1:
        return True
    words = set(plain_words(name).split())
    if words and not words & (_SURE | _ALSO_NAMES):
        return False
    if any(map(_COMPUTED.fullmatch, scores)):
        return True
    rows = [row for row in above if all(map(_FIGURE.fullmatch, row))]
    if len(set(map(tuple, rows))) < 2 or not all(map(_FIGURE.fullmatch, scores)):
        return False
    own, *others = ([float(cell.replace(",", ".")) for cell in row] for row in (scores, *rows))
    columns = list(zip(own, zip(*others, strict=True), strict=True))
    return any(
        all(abs(score - figure(column)) <= 0.5 for score, column in columns)
        for figure in (sum, max, min, lambda column: sum(column) / len(column))
    )
