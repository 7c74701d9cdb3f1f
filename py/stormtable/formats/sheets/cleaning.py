"""The first stage: any text becomes rows of plain cells, without markup or a page's furniture.

Whatever is taken out, other than the markup itself, is reported in `Cleaner.notices`.
"""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice

from stormtable.formats.sheets import markup, page_breaks
from stormtable.formats.sheets.names import is_known
from stormtable.formats.sheets.rows import Piece, Row
from stormtable.formats.sheets.vocabulary import ANY_ATTRIBUTE, LABELS, count_in, names_attributes
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.words import listed

_OWN_LINE = re.compile(
    r"^((?:Group|Tool|Specialisation|Note|GM note):(?: .*)?"
    r'|(?:Name|Cosm): ".*"|Skills: (?:.*, )?".*)$',
    re.MULTILINE,
)
"""A line as Stormtable writes it, which is taken exactly as it stands."""
_OWN_HEADER = "Name,Cosm,Possibilities,"
_REMOVED = {
    "Struck out, so not used": re.compile(
        r"~~([^~]+)~~|~([^~\s][^~]{0,40})(?<=\S)~|((?:.[\u0335\u0336])+)"
        r"|((?<!\d)\+?\d{1,3}) ?(?:→|[-=]>) ?(?=\+?\d++(?! (?:in|with) armo))|--(\+?\d{1,3})--"
    ),
    "Footnote marks are not used": re.compile(
        r"([⁰¹²³⁴-⁹₀-₉①-⑳ᵃ-ᶻ†‡]+|(?:^|(?<=[\w)]))\[\d\]|(?<=\d)\^\d)|\[\^([^\]]{1,200})\]:?"
    ),
}
_DASHES = str.maketrans("−–—‐‑", "-----", "\u00ad\u200b\u200e\u200f\u2060\ufeff")
_PLAIN = re.compile(r"(?:[A-Za-z0-9(),.:;/+?]|(?<=\w)-(?!>)|(?<! ) )*")
_BULLET = re.compile(r'^(?:[#>!•·▪◦:;]+ ?|- |(?:\+|h?\d\d?[.)]|\[x\]) (?=[^\W\d]))+(?=[\w+("])')
_HYPHENATED = re.compile(r"\b([^\W\d]{2,20})- ([a-z]{2,20})")
_SCORES_ABOVE_NAMES = re.compile(rf"(?im)(?:^\d\d?\n(?:{ANY_ATTRIBUTE}|poss\w*)$\n?){{6,8}}+(?!\d)")
_AXIOM_ROWS = re.compile(r"\bsocial[\W\d]*\nspirit[\W\d]*tech", re.IGNORECASE)
_DELIMITER = re.compile(r"[\t|│]|(?:^| )\^(?: |$)")
_SPACED_CELL = re.compile(r"\S+(?:\s\S+)*")
_ROWS_TO_JUDGE_BY = 100


def _own_row(text: str, number: int) -> Row:
    title, _, value = text.partition(":")
    label, value = LABELS[title.lower()], value[1:]
    if label in ("name", "cosm"):
        value = value[1:-1].replace('""', '"')
    return Row([text], number, pieces=(Piece(text, label, value),))


def _csv_rows(text: str, separator: str, is_strict: bool = False) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=is_strict)
    for number, cells in enumerate(reader, 1):
        content = "".join(cells).strip()
        if content and not content.lower().startswith("sep="):
            yield Row(cells, number)


def _separator_of(text: str) -> str | None:
    """A spreadsheet has attributes, and numbers, that stand in cells of their own."""
    for separator in filter(text.__contains__, ",;\t"):
        try:
            top = islice(_csv_rows(text, separator), _ROWS_TO_JUDGE_BY)
            cells = {cell for row in top for cell in row.cells[:1000]}
        except csv.Error:
            continue
        if names_attributes(cells) and any(count_in(cell) is not None for cell in cells):
            return separator
    return None


def _spreadsheet_rows(text: str, separator: str) -> list[Row]:
    for is_strict in (True, False):
        try:
            return list(_csv_rows(text, separator, is_strict))
        except csv.Error as error:
            if "expected after" not in str(error):  # A stray quote can be forgiven.
                break
    raise Malformed(
        "A quoted cell never ends, so this spreadsheet is cut short or damaged. "
        "Save it as CSV again."
    )


class Cleaner:
    def __init__(self) -> None:
        self._removed: dict[str, list[str]] = defaultdict(list)

    @property
    def notices(self) -> list[str]:
        return [f"{why}: {listed(map(quoted, out))}." for why, out in self._removed.items() if out]

    def cell(self, text: str) -> str:
        if "\n" in text:
            return "\n".join(map(self.cell, text.split("\n")))
        text = text.strip()
        if not _PLAIN.fullmatch(text):
            for why, pattern in _REMOVED.items():
                self._removed[why] += ("".join(groups).strip() for groups in pattern.findall(text))
                text = pattern.sub(" ", text)
            text = unicodedata.normalize("NFKC", markup.without_inline(text)).translate(_DASHES)
        text = _HYPHENATED.sub(lambda m: m[1] + m[2] if is_known(m[1] + m[2]) else m[0], text)
        return _BULLET.sub("", " ".join(text.split()))

    def _line(self, line: str, number: int) -> Row:
        if _DELIMITER.search(line):
            line = re.sub(r"\|\|~?", "|", line) if line.startswith("||") else line
            return Row([*map(self.cell, _DELIMITER.split(line))], number)
        found = {match.start(): self.cell(match[0]) for match in _SPACED_CELL.finditer(line)}
        found = {start: cell for start, cell in found.items() if cell.strip("•·▪◦>#")}
        return Row([*found.values()], number, tuple(found))

    def _tidied(self, row: Row, is_own: bool) -> Row:
        if len(row.cells) == 1 and "\n" not in row.cells[0]:
            return self._line(row.cells[0], row.number)
        return Row([*map(str.strip if is_own else self.cell, row.cells)], row.number)

    def _text_rows(self, text: str) -> Iterator[Row]:
        numbers = count(1)
        for at, part in enumerate(_OWN_LINE.split(f"\n{text}\n")):
            if at % 2:
                yield _own_row(part, next(numbers))
                continue
            for line in markup.without_blocks(part).removeprefix("\n").splitlines():
                yield self._line(line, next(numbers))

    def rows(self, text: str) -> list[Row]:
        """With no two blank rows together, and no empty cell at the end of a row."""
        text = _SCORES_ABOVE_NAMES.sub(lambda run: " ".join(run[0].split()) + "\n", text)
        separator = None if text.lstrip().startswith("Name: ") else _separator_of(text)
        if separator is None:
            found = self._text_rows(text)
        else:
            is_own = text.startswith(_OWN_HEADER)
            found = (self._tidied(row, is_own) for row in _spreadsheet_rows(text, separator))
        rows: list[Row] = []
        for row in found:
            while row.cells and not row.cells[-1]:
                row.cells.pop()
            if any(map(str.isalnum, row.text)):
                rows.append(row)
            elif rows and rows[-1].cells:
                rows.append(Row([], row.number))
        for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
            if _AXIOM_ROWS.search(f"{above.text[-80:]}\n{row.text[:80]} {below.text[:9]}"):
                row.cells[:] = [re.sub(r"(?i)^spirit", r"\g<0> axiom", c) for c in row.cells]
        rows, furniture = page_breaks.repaired(rows)
        self._removed["Taken for a page's number or heading, so not used"] += furniture
        return rows
