"""Undoes what a printed page does to a stat block: page numbers, headings and wrapped lines."""

import re
from itertools import groupby

from stormtable.formats.sheets.names import is_known, is_whole_name
from stormtable.formats.sheets.rows import Row
from stormtable.formats.sheets.vocabulary import ATTRIBUTE_NAMES, LABELS, plain_words

_PAGE_NUMBER = re.compile(r"\W{0,3}(?:(?:page|p\.)\s?)?\d{1,3}(?: of \d{1,3})?(?: -|\])?", re.I)
_HEADING = re.compile(r"(?:(\d{1,3})\W{1,3})?([A-Z][^\d,.;]{2,50}?)(?:\W{1,3}(\d{1,3}))?")
_STARTS_A_SHEET = re.compile(r"(?:d ?ex|body|name|attributes|stats|cosm)", re.IGNORECASE)
_STARTS_WITH_A_VALUE = re.compile(r"[+(]?\d\d?\)?(?:$|[,;]|\. | ?\(|/\d)")
_LAST_WORDS = re.compile(r"(?P<listed>\d\)?[,;] )?(?P<words>[^\d,;:.]{1,40})$")
_HIGHEST_LIKELY_VALUE = 25


def _page_number_in(row: Row) -> bool:
    """Alone, or beside a heading if it is too high to be the value of a skill."""
    if len(row.text) > 60 or row.pieces or row.text[:1] in ("+", "("):
        return False
    heading = _HEADING.fullmatch(row.text)
    highest = 0 if row.text.startswith(("Chapter ", "Act ")) else _HIGHEST_LIKELY_VALUE
    if heading and (heading[1] or int(heading[3] or 0) > highest):
        return len(heading[2].split()) > 1 and ":" not in heading[2] and not is_known(heading[2])
    return bool(_PAGE_NUMBER.fullmatch(row.text))


def _could_be_furniture(row: Row) -> bool:
    text = row.text
    if len(row.cells) == 1 and _HEADING.fullmatch(text) and not re.search(r"\d|:$", text):
        return not is_known(text.split(":")[0])
    return not text or _page_number_in(row)


def _furniture(run: list[Row], before: str, after: str) -> list[Row]:
    """Those of a run of doubtful rows that belong to the page, judged by the text around them."""
    numbers = [row for row in run if _page_number_in(row)]
    goes_on = _STARTS_WITH_A_VALUE.match(after) or _joined(before, after)
    if re.search(r"[^\W\d][):]?$", before[-2:]) and not goes_on:  # A name still lacks its value.
        values = [row for row in numbers if row.text.isdecimal()]
        likely = [row for row in values if int(row.text) <= _HIGHEST_LIKELY_VALUE] or values
        numbers = [row for row in numbers if row not in likely[-1:]]
        run = [row for row in run if row not in likely[-1:]]
    if before and after and numbers and not _STARTS_A_SHEET.match(after):
        return run
    return [row for row in numbers if _PAGE_NUMBER.fullmatch(row.text)]


def _joined(last: str, line: str) -> str | None:
    """Two lines that a narrow column has broken, as one."""
    if not last or not line or len(last) > 1000:
        return None
    if re.fullmatch(r"[^\W\d][-/]", last[-2:]) and line[0].isalpha():
        return (last.rstrip("-") if line[0].islower() == last[-2].islower() else last) + line
    if (last[-1].isalpha() or last[-1] in "):+") and _STARTS_WITH_A_VALUE.match(line):
        return f"{last} {line}"
    ending, opening = _LAST_WORDS.search(last[-50:]), re.split(r"[\d+:(]", line[:50])[0]
    if ending is None:
        return None
    starts_afresh = line.split()[0].lower() in ATTRIBUTE_NAMES or plain_words(opening) in LABELS
    is_in_a_list = ending["listed"] and ":" not in line and not starts_afresh
    is_one_name = opening and is_whole_name(ending["words"] + opening)
    is_in_brackets = re.match(r"[^()]*\([^()]*\n[^()]{1,40}\)", f"{ending['words']}\n{line}")
    if is_one_name or is_in_brackets or (is_in_a_list and (line[0] == "(" or line[0].islower())):
        return f"{last} {line}"
    return None


def repaired(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """The rows without furniture and with wrapped lines joined, and the furniture."""
    runs = [(is_doubtful, [*run]) for is_doubtful, run in groupby(rows, _could_be_furniture)]
    removed: dict[int, str] = {}
    for at, (is_doubtful, run) in enumerate(runs):
        if is_doubtful and len(run) < 12:
            before = runs[at - 1][1][-1].text if at else ""
            after = runs[at + 1][1][0].text if at + 1 < len(runs) else ""
            removed |= {row.number: row.text for row in _furniture(run, before, after)}
    kept: list[Row] = []
    for row in (row for row in rows if row.number not in removed):
        last = kept[-1] if kept else row
        can_join = (
            kept and len(last.cells) == len(row.cells) == 1 and not (last.pieces or row.pieces)
        )
        if joined := can_join and _joined(last.text, row.text):
            kept[-1] = last._replace(cells=[joined])
        else:
            kept.append(row)
    return kept, [text for text in removed.values() if text]
