"""Undoes what PDFs, forums and wikis do to a stat block."""

import html
import re
import unicodedata
from typing import NamedTuple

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
_DANGLING = re.compile(r"\d\)?[,;] [^\d,;:.]{1,40}$")
_BARE_NUMBER = re.compile(r"[+(]?\d\d?\)?(?:$|[,;]| ?\()")


class Line(NamedTuple):
    text: str
    verbatim: str | None = None
    """After a label as we write it, the rest of the line, untouched."""


def _clean(line: str) -> str:
    line = unicodedata.normalize("NFKC", _MARKUP.sub("", line)).translate(_DASHES)
    line = _LEADER.sub("", " ".join(line.split())).rstrip("|# ")
    return line if any(letter.isalnum() for letter in line) else ""


def _as_row(head: str, numbers: str) -> str | None:
    """A line of attribute names over a line of their scores, as one line."""
    names = head.replace("|", " ").split()
    if len(names) < 3 or not all(name.lower() in ATTRIBUTE_NAMES for name in names):
        return None
    scores = re.findall(r"\d{1,3}(?: ?\(\d{1,3}\))?", numbers)
    if len(scores) != len(names) or re.search(r"[^\d ()|]", numbers):
        return None
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))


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
    if _DANGLING.search(last[-50:]) and not starts_afresh and ":" not in line and line[0].islower():
        return f"{last} {line}"
    return _as_row(last, line)


def tidy_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    for raw in text.split("\n"):
        ours = _VERBATIM.fullmatch(raw)
        if ours and (ours[1] != "Skills" or '"' in raw):
            lines.append(Line(f"{ours[1]}: {_clean(ours[2])}", ours[2]))
            continue
        if re.fullmatch(r"[|: -]*", raw) and "|" in raw:
            continue
        for part in _BREAKS.split(raw):
            line = _clean(html.unescape(part) if len(part) < 4000 else part)
            joinable = lines and lines[-1].verbatim is None
            if joinable and (joined := _joined(lines[-1].text, line)):
                lines[-1] = Line(joined)
            elif line or part is raw or not raw.strip() or not _BREAKS.search(raw):
                lines.append(Line(line))
    return lines
