"""The third stage: finds each character in the lines, and hands the pieces to an `Assembly`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stormtable.formats.sheets import equipment_lines, summary_rows, tables
from stormtable.formats.sheets.accounting import unaccounted
from stormtable.formats.sheets.assembly import Assembly, Outcome
from stormtable.formats.sheets.cleaning import Cleaner
from stormtable.formats.sheets.lines import SKILL_COLUMNS, Line
from stormtable.formats.sheets.names import attribute_of, is_skill
from stormtable.formats.sheets.pieces import Labelled, Mention, Piece, Scanner, Score
from stormtable.formats.sheets.vocabulary import (
    ATTRIBUTE_SCORE,
    FEWEST_ATTRIBUTES,
    FOES,
    KINDS,
    plain_words,
    system_of,
)
from stormtable.game.core.limits import LONGEST_NAME
from stormtable.rules.cosms import find_cosm
from stormtable.rules.errors import Malformed
from stormtable.rules.skills import System
from stormtable.rules.words import listed

_TALK = re.compile(r"^I | (?:is|are|was|were|my|her|his|here|have|has)\b")
_NAME_AND_MORE = re.compile(r"(.{1,80}?) ?(?:\(([^()]{1,40})\)|(?:,| -) ([^,]{1,40}))")
_SKILL_HEADER = re.compile(
    rf"(?:^|(?<=\t))(?:\b(?:{'|'.join(SKILL_COLUMNS)})\b\W*){{2,12}}$", re.IGNORECASE
)


class NoCharacter(Malformed):
    pass


class _Row(NamedTuple):
    text: str
    pieces: list[Piece]
    columns: list[int]
    """Where each piece stands across the page."""
    is_settled: bool = False

    @property
    def attributes(self) -> set[str]:
        return {piece.attribute for piece in self.pieces if isinstance(piece, Score)}

    @property
    def has_a_skill(self) -> bool:
        return any(isinstance(piece, Mention) and is_skill(piece.name) for piece in self.pieces)

    def has(self, *labels: str) -> bool:
        return any(isinstance(piece, Labelled) and piece.label in labels for piece in self.pieces)

    @property
    def could_be_a_name(self) -> bool:
        text, pieces = self.text, self.pieces
        if not pieces or self.is_settled or len(text) > LONGEST_NAME or ":" in text[:-1]:
            return False
        if isinstance(pieces[0], Mention) and len(pieces) == 1:
            return not self.has_a_skill and "+" not in text
        is_a_sentence = text[-1] in ".,;" and len(text.split()) > 3
        is_a_title = plain_words(text) == "attributes skills" or find_cosm(text)
        is_plain = all(isinstance(piece, str) for piece in pieces) and any(map(str.isalpha, text))
        return is_plain and not (is_a_sentence or is_a_title) and len(text.split()) < 10


def _scanned(lines: list[Line]) -> Iterator[_Row]:
    table, scored = frozenset[str](), frozenset[str]()
    for text, settled, places in equipment_lines.gathered(lines):
        if settled is not None:
            row = _Row(text, [settled], [0], is_settled=True)
        else:
            is_short = len(text) < 200 and not text.startswith("Name:")
            header = _SKILL_HEADER.search(text) if is_short else None
            titles = plain_words(header[0]).split() if header else []
            columns = frozenset(SKILL_COLUMNS.get(title, "") for title in titles)
            heads_a_table = (
                header and {"skill", "skills"} & {*titles} and columns & {"adds", "total"}
            )
            rest = text[: header.start()] if header and heads_a_table else text
            found = list(Scanner(rest, table, scored).pieces())
            cells = (text.count("\t", 0, min(start, 400)) for start, _ in found)
            row = _Row(text, [p for _, p in found], [sum(places[at : at + 1]) for at in cells])
            if heads_a_table:
                table = columns
                row.pieces.append(Labelled(text[len(rest) :], "skills"))
                row.columns.append(0)
            elif text and not any(isinstance(piece, Mention) for piece in row.pieces):
                table = frozenset()
        scored = frozenset(row.attributes) | (set() if row.attributes & scored else scored)
        yield row


def _name_row(rows: list[_Row], start: int, first_score: int) -> int | None:
    """Which row before a character's first attribute names them."""
    if rows[first_score].has("heading", "name"):
        return first_score
    before = range(first_score - 1, start - 1, -1)
    names = [at for at in before if rows[at].could_be_a_name]
    talk = {at for at in names if rows[at].text.count(",") > 2 or _TALK.search(rows[at].text)}
    names = [at for at in names if at not in talk] or names
    opening = [at for at in names if at == 0 or not rows[at - 1].text]
    return next(iter([at for at in before if rows[at].has("name")] + opening + names), None)


def _blocks(rows: list[_Row]) -> Iterator[tuple[list[_Row], int | None]]:
    """Each character's rows, and which of them names them. A repeated attribute starts the next."""
    start, named, last_score = 0, None, -1
    seen: set[str] = set()
    for at, row in enumerate(rows):
        if not row.attributes:
            continue
        if not seen:
            named = _name_row(rows, 0, at)
        elif row.attributes & seen or row.has("heading"):
            following = _name_row(rows, last_score + 1, at)
            end = at if following is None else following
            yield rows[start:end], None if named is None else named - start
            start, named, seen = end, following, set()
        seen |= row.attributes
        last_score = at
    yield rows[start:], None if named is None else named - start


class _BlockReader:
    def __init__(self, system: System) -> None:
        self.sheet, self.system = Assembly(), system
        self._headings: dict[int, str] = {}
        """The attribute that each column of the page has reached."""
        self._within = ""
        """What a line goes on with if it has no label: `prose`, `gm notes` or `skills`."""
        self._settled = self._before_the_last_heading = 0
        """How many of the skills have something known after them, and how many a heading."""
        self._is_in_columns = False

    def name(self, text: str) -> None:
        """It may have a cosm or a kind after it: `Sefa (Living Land)`."""
        self.sheet.taken.append(text)
        text = " ".join(text.rstrip(":").split())
        match = _NAME_AND_MORE.fullmatch(text)
        more = (match[2] or match[3]) if match else ""
        if match and (find_cosm(more) or plain_words(more) in (*KINDS, *FOES)):
            self.sheet.put("cosm" if find_cosm(more) else "kind", more)
            text = match[1]
        self.sheet.put("name", text)

    def read(self, row: _Row) -> None:
        sheet, is_prose = self.sheet, self._within in ("prose", "gm notes")
        has_a_label = any(isinstance(piece, Score | Labelled) for piece in row.pieces)
        is_clean = not any(isinstance(piece, str) for piece in row.pieces)
        has_skills = row.has_a_skill and (is_clean or not is_prose)
        if not row.text:
            self._within = ""
        elif self._within == "gm notes" and not (has_a_label or has_skills or row.is_settled):
            sheet.put("gm notes", row.text, row.text)
        elif find_cosm(row.text) and not sheet.has("cosm"):
            sheet.put("cosm", row.text, row.text)
        elif has_a_label or has_skills or (is_clean and sheet.attributes and not is_prose):
            self._within = "" if is_prose else self._within
            for piece, column in zip(row.pieces, row.columns, strict=True):
                self._take(piece, column, row)
            if len(row.attributes) > 2 and not row.has_a_skill:
                self._headings = {}
        else:
            self._within = "prose" if ":" in row.text else self._within
            sheet.keep(row.text)

    def _head(self, attribute: str, column: int) -> None:
        self._headings = {at: a for at, a in self._headings.items() if abs(at - column) > 3}
        self._headings[column] = attribute
        self._is_in_columns |= len(self._headings) > 1
        self._settled = self._before_the_last_heading = len(self.sheet.mentions)

    def _take(self, piece: Piece, column: int, row: _Row) -> None:
        sheet = self.sheet
        is_a_stat = self.system == "pool" and "Charm" not in sheet.attributes
        if is_a_stat and isinstance(piece, Mention) and piece.name.lower() == "charm":
            piece = Score(piece.text, "Charm", piece.figures)
        if isinstance(piece, str):
            self._within = "prose" if ":" in piece else self._within
            sheet.keep(piece)
        elif isinstance(piece, Score):
            sheet.put_score(piece)
            if not row.is_settled:
                self._head(piece.attribute, column)
                self._is_in_columns |= column > row.columns[0]
        elif isinstance(piece, Mention):
            nearest = min(self._headings, key=lambda at: abs(at - column), default=0)
            is_listed = row.has_a_skill or self._within == "skills" or bool(piece.table)
            heading = self._headings.get(nearest) if self.system == "d20" else None
            sheet.mentions.append(piece._replace(heading=heading, is_among_skills=is_listed))
            self._settled = len(sheet.mentions) if is_skill(piece.name) else self._settled
        elif piece.label == "heading":
            self.name(piece.value)
        elif piece.label in ("skills", "attributes", "attribute") and not row.is_settled:
            self._headings, self._within = {}, "skills" if piece.label == "skills" else ""
            if piece.value:
                self._head(piece.value, column)
        else:
            is_prose = piece.label in ("notes", "tools", "equipment")
            self._within = "prose" if is_prose else "gm notes" if piece.label == "gm notes" else ""
            self._headings = {}
            sheet.put(piece.label, piece.value, piece.text)

    def finish(self) -> Assembly:
        """A usual skill goes by its heading only where the others do, as in the books."""
        mentions = self.sheet.mentions
        usual = [attribute_of(self.system, each.name) for each in mentions]
        agree = [
            m.heading == own for m, own in zip(mentions, usual, strict=True) if own and m.heading
        ]
        are_by_chance = agree.count(False) > max(1, len(agree) // 3)
        headings_count = self._before_the_last_heading and not (
            are_by_chance or self._is_in_columns
        )
        for at, (mention, own) in enumerate(zip(mentions, usual, strict=True)):
            mentions[at] = mention._replace(
                heading=mention.heading if headings_count or not own else None,
                is_among_skills=mention.is_among_skills or at < self._settled,
            )
        return self.sheet


def _outcome(rows: list[_Row], named: int | None, titles: list[str]) -> Outcome:
    attributes = set().union(*(row.attributes for row in rows))
    source = "\n".join(row.text for row in rows).strip("\n")
    if len(attributes) < FEWEST_ATTRIBUTES and not all(row.is_settled for row in rows):
        lost = " / ".join(" ".join(row.text.split()) for row in rows if row.text)
        return f"Too few attributes for a character, so not imported: “{lost}”"
    reader = _BlockReader(system_of(attributes))
    for at, row in enumerate(rows):
        if at == named and row.could_be_a_name:
            reader.name(row.text)
        else:
            reader.read(row)
    sheet = reader.finish()
    is_a_table = all(row.is_settled for row in rows if row.attributes)
    sheet.lists_every_skill = not is_a_table or bool(sheet.mentions and sheet.has("possibilities"))
    if summary_rows.is_label(sheet.name) and not (sheet.has("possibilities") or is_a_table):
        return f"This is a row of sums, so it is not imported: “{source}”"
    return sheet.outcome(source, titles)


def _why_nobody(text: str) -> str:
    """The cause, for a text in which no character was found."""
    scored = list(dict.fromkeys(ATTRIBUTE_SCORE.findall(text, 0, 100_000)))
    if len(scored) >= FEWEST_ATTRIBUTES:
        return "Its attributes have no plain scores beside them, or stand in a sentence."
    if scored:
        return f"It gives only {listed(scored)}, and a character needs at least three attributes."
    if len(re.findall(r"(?i)\b(?:dex|str|tou|body|coord|sense)", text[:100_000])) > 2:
        return "It names attributes, but has no row of scores under them."
    return "It has no attribute with a score, such as “DEX 10” or “Body 3”."


def read(text: str) -> Iterator[Outcome]:
    """The characters in a text, and notices of all that belongs to none of them."""
    cleaner = Cleaner()
    rows = cleaner.rows(text)
    yield from cleaner.notices
    titles = [row.text for row in rows[:5] if not re.search(r"\d", row.text) and len(row.text) < 50]
    accounts: list[str] = []
    is_empty = True
    for section in tables.sections(rows):
        if isinstance(section, str):
            accounts.append(section)
            yield section
        elif any(line.text for line in section.lines):
            scanned = list(_scanned(section.lines))
            accounts += [row.text for row in scanned]
            for block, named in [(scanned, None)] if section.is_a_record else _blocks(scanned):
                outcome = _outcome(block, named, titles)
                is_empty &= isinstance(outcome, str)
                yield outcome
    if is_empty:
        raise NoCharacter(f"No character was found. {_why_nobody(text)}")
    yield from unaccounted((row.text for row in rows if not tables.header_of(row)), accounts)
