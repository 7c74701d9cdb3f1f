"""Undoes what PDFs, forums and wikis do to a stat block."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from stormtable.formats.sheets import columns
from stormtable.formats.sheets.vocabulary import ATTRIBUTE_NAMES, LABELS, plain_words

_BREAKS = re.compile(r"<br ?/?>|</(?:p|div|li|tr|h\d)>", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?(?:b|i|u|p|em|strong|span|div|ul|li|td|tr|th|table|h\d)\b[^<>]{0,200}>"
    r"|\[/?(?:b|i|u|\*|list|size|color|font|quote|code|center|spoiler)(?:=[^\[\]]{0,60})?\]"
    r"|'{2,5}|[*`]|\[\[|\]\]|={2,}|(?<![^\W_])_|_(?![^\W_])|[\u00ad\u200b-\u200f\u2060\ufeff]",
    re.IGNORECASE,
)
_LEADER = re.compile(r"^(?:[\s#>|!•·▪◦:;]|- )+")
_DASHES = str.maketrans("−–—‐‑\t", "----- ")
_VERBATIM = re.compile(r"(Name|Cosm|Group|Tool|Note|GM note|Skills):(?: |$)(.*)")
_BLANK_LINES = re.compile(r"\n(?:[^\w\n]*+\n){2,}+")
_LABEL_CELL = re.compile(
    r"(?:^|(?<=[\t|]))[ *]*([^\W\d][\w -]{0,30}?)[ *]*(?:[\t|]| {2})[\t| ]*(?=\w)"
)
_SCORE = re.compile(r"(?<!\S)(?:\d{1,3}(?: ?\(\d{1,3}\))?|\?)(?!\S)")
_DANGLING = re.compile(r"\d\)?[,;] [^\d,;:.]{1,40}$")
_BARE_NUMBER = re.compile(r"[+(]?\d\d?\)?(?:$|[,;]| ?\()")


class Line(NamedTuple):
    text: str
    verbatim: str | None = None
    """After a label as we write it, the rest of the line, untouched."""
    beside: bool = False
    """It stood in one of several columns."""


def _clean(line: str) -> str:
    line = unicodedata.normalize("NFKC", _MARKUP.sub("", line)).translate(_DASHES)
    line = _LEADER.sub("", " ".join(line.split())).rstrip("|# ")
    return line if any(letter.isalnum() for letter in line) else ""


def _with_colon(cell: re.Match[str]) -> str:
    """`Name | Ada` as `Name: Ada`."""
    labelled = LABELS.get(plain_words(cell[1])) in ("name", "cosm", "kind", "notes", "gm notes")
    is_skill = cell[1].lower() == "reality" and re.search(r"\d", cell.string[cell.end() :])
    return f" {cell[1]}: " if labelled and not is_skill else cell[0]


def _score_titles(line: str) -> list[str]:
    """The attributes, and perhaps Possibilities, of a line that heads a table of scores."""
    words = line.replace("|", " ").split() if len(line) < 200 else []
    known = [
        w for w in words if w.lower() in ATTRIBUTE_NAMES or LABELS.get(w.lower()) == "possibilities"
    ]
    return known if len(known) > 2 and known in (words, words[1:]) else []


def _as_row(titles: list[str], line: str) -> str | None:
    """A line of scores, which may start with a name, as a run-in stat block."""
    line = line.replace("|", " ")
    scores = list(_SCORE.finditer(line))[-len(titles) :] if len(line) < 200 else []
    if len(scores) < len(titles) or _SCORE.sub("", line[scores[0].start() :]).strip():
        return None
    name = line[: scores[0].start()].strip(" :")
    row = ", ".join(f"{title} {score[0]}" for title, score in zip(titles, scores, strict=True))
    return f"{name}: {row}" if name else row


def _with_titles(lines: list[Line]) -> Iterator[Line]:
    """A table of scores as a line for each of its rows."""
    titles: list[str] = []
    for line, following in zip(lines, [*lines[1:], Line("")], strict=False):
        if titles and (row := _as_row(titles, line.text)):
            yield Line(row)
            continue
        titles = _score_titles(line.text) if line.verbatim is None else []
        if not titles or not _as_row(titles, following.text):
            yield line


def _joined(last: str, line: str) -> str | None:
    """Two lines that are one thought, as a narrow column breaks it."""
    if not last or not line or len(last) > 1000:
        return None
    if last[-1] == "-" and last[-2:-1].isalpha() and line[0].islower():
        return last[:-1] + line
    if (last[-1].isalpha() or last[-1] in "):") and _BARE_NUMBER.match(line):
        return f"{last} {line}"
    first_word = re.split(r"[ :]", line, maxsplit=1)[0].lower()
    starts_afresh = first_word in ATTRIBUTE_NAMES or plain_words(line.split(":")[0]) in LABELS
    if (
        _DANGLING.search(last[-50:])
        and not starts_afresh
        and ":" not in line
        and line.lstrip("(")[:1].islower()
    ):
        return f"{last} {line}"
    return None


def tidy_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    for raw, beside in columns.unfolded(_BLANK_LINES.sub("\n\n", text + "\n").split("\n")):
        ours = _VERBATIM.fullmatch(raw.rstrip() if beside else raw)
        if ours and (ours[1] != "Skills" or '"' in raw):
            lines.append(Line(f"{ours[1]}: {_clean(ours[2])}", ours[2]))
            continue
        if re.fullmatch(r"[|: -]*", raw) and "|" in raw:
            continue
        if not _score_titles(raw) and not re.search(r"(?i)\b(?:adds?|damage|value)\b", raw):
            raw = _LABEL_CELL.sub(_with_colon, raw)
        for part in _BREAKS.split(raw):
            line = _clean(html.unescape(part) if len(part) < 4000 else part)
            joinable = lines and lines[-1].verbatim is None and not _score_titles(lines[-1].text)
            if joinable and (joined := _joined(lines[-1].text, line)):
                lines[-1] = Line(joined, beside=beside)
            elif line or part is raw or not raw.strip() or not _BREAKS.search(raw):
                lines.append(Line(line, beside=beside))
    return list(_with_titles(lines))
