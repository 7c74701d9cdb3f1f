"""Stat blocks: one or many, with totals or adds, in either system."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from stormtable.formats.sheets import equipment_lines, extras, skill_table, summary_rows
from stormtable.formats.sheets.assembly import Assembly, Outcome
from stormtable.formats.sheets.pieces import Labelled, Piece, Score, as_one_name, pieces_of
from stormtable.formats.sheets.skill_names import attribute_of
from stormtable.formats.sheets.skill_text import Mention
from stormtable.formats.sheets.tidying import tidy_lines
from stormtable.formats.sheets.vocabulary import (
    FEWEST_ATTRIBUTES,
    FOES,
    KINDS,
    LABELS,
    in_system,
    plain_words,
    system_of,
)
from stormtable.game.characters.character import Character
from stormtable.game.core.limits import LONGEST_NAME
from stormtable.rules.cosms import find_cosm
from stormtable.rules.skills import ATTRIBUTES, System, usual_attribute

_MOST_TITLES = 10
_MOST_WORDS_IN_TITLE = 7
_TALK = re.compile(r"^I | (?:is|are|was|were|my|her|his|here|have|has)\b")
_NAME_AND_MORE = re.compile(r"(.{1,80}?) ?(?:\(([^()]{1,40})\)|(?:,| -) ([^,]{1,40}))")


class _Row(NamedTuple):
    text: str
    pieces: list[Piece]
    beside: bool = False

    @property
    def attributes(self) -> set[str]:
        """Without Charm, which is also a d20 skill."""
        return {piece.attribute for piece in self.pieces if isinstance(piece, Score)} - {"Charm"}

    def has(self, *labels: str) -> bool:
        return any(isinstance(piece, Labelled) and piece.label in labels for piece in self.pieces)

    @property
    def could_be_name(self) -> bool:
        if len(self.pieces) != 1 or len(self.text) > LONGEST_NAME or ":" in self.text[:-1]:
            return False
        piece = self.pieces[0]
        if isinstance(piece, Mention):
            known = usual_attribute("d20", piece.name) or usual_attribute("pool", piece.name)
            return not known and piece.adds is None
        sentence = self.text[-1] in ".,;" and len(self.text.split()) > 3
        words = plain_words(self.text)
        heading = words in LABELS or words == "attributes skills" or find_cosm(self.text)
        return isinstance(piece, str) and not (sentence or heading) and len(self.text.split()) < 10


def _is_talk(text: str) -> bool:
    """`Here are her scores`, or a list of three things, rather than a name."""
    return text.count(",") > 2 or bool(_TALK.search(text))


def _name_row(rows: list[_Row], start: int, first_score: int) -> int | None:
    """Which row before a character's first attribute names them."""
    if rows[first_score].has("heading", "name"):
        return first_score
    before = range(first_score - 1, start - 1, -1)
    names = [at for at in before if rows[at].could_be_name]
    names = [at for at in names if not _is_talk(rows[at].text)] or names
    opening = [at for at in names if at == 0 or not rows[at - 1].text]
    return next(iter([at for at in before if rows[at].has("name")] + opening + names), None)


def _blocks(rows: list[_Row]) -> Iterator[tuple[list[_Row], int | None]]:
    """Each character's rows, and which of them names them. A repeated attribute starts the next."""
    start, named, last_score = 0, None, -1
    seen: set[str] = set()
    for at, row in enumerate(rows):
        attributes = row.attributes
        if not attributes:
            continue
        if not seen:
            named = _name_row(rows, 0, at)
        elif attributes & seen or row.has("heading"):
            following = _name_row(rows, last_score + 1, at)
            end = at if following is None else following
            yield rows[start:end], None if named is None else named - start
            start, named, seen = end, following, set()
        seen |= attributes
        last_score = at
    yield rows[start:], None if named is None else named - start


def _put_heading(sheet: Assembly, text: str) -> None:
    """A name, which may have a cosm or a kind after it: `Sefa (Living Land)`."""
    text = text.rstrip(":")
    match = _NAME_AND_MORE.fullmatch(text)
    more = (match[2] or match[3]) if match else ""
    if match and (find_cosm(more) or plain_words(more) in (*KINDS, *FOES)):
        sheet.put("cosm" if find_cosm(more) else "kind", more)
        text = match[1]
    sheet.put("name", text)


def _headings_count(rows: list[_Row], system: System) -> bool:
    """Whether even a usual skill belongs to the attribute that it follows, as in the books."""
    pieces = [piece for row in rows for piece in row.pieces if isinstance(piece, Score | Mention)]
    last = max(at for at, piece in enumerate(pieces) if isinstance(piece, Score))
    order: list[str] = []
    agreeing = []
    for piece in pieces:
        if isinstance(piece, Mention):
            if order and (usual := attribute_of(system, piece.name)):
                agreeing.append(usual == order[-1])
        elif piece.attribute in ATTRIBUTES[system]:
            order.append(piece.attribute)
    shuffled = order != sorted(order, key=ATTRIBUTES[system].index)
    in_columns = any(row.beside or (shuffled and len(row.attributes) > 1) for row in rows)
    by_chance = agreeing.count(False) > max(1, len(agreeing) // 3)
    return any(isinstance(p, Mention) for p in pieces[:last]) and not (in_columns or by_chance)


class _BlockReader:
    def __init__(self, rows: list[_Row], system: System) -> None:
        self.sheet, self.system = Assembly(), system
        self.sheet.is_whole = True
        self.heading: str | None = None
        self.in_prose = False
        self.in_secret = False
        self.headings_count = _headings_count(rows, system)

    def read(self, row: _Row) -> None:
        pieces = row.pieces
        structural = any(isinstance(piece, Score | Labelled) for piece in pieces)
        known = any(isinstance(p, Mention) and attribute_of(self.system, p.name) for p in pieces)
        clean = not any(isinstance(piece, str) for piece in pieces)
        if not row.text:
            self.in_prose = self.in_secret = False
        elif self.in_secret and not structural and not (known and clean):
            self.sheet.put("gm notes", row.text)
        elif not structural and LABELS.get(plain_words(row.text)) == "gm notes":
            self.in_secret = True
        elif find_cosm(row.text) and not self.sheet.has("cosm"):
            self.sheet.put("cosm", row.text)
        elif structural or (known and (clean or not self.in_prose)) or (clean and self._in_skills):
            self.in_prose = self.in_secret = False
            for piece in pieces:
                self._take(piece)
            if len(row.attributes) > 1 and not any(isinstance(p, Mention) for p in pieces):
                self.heading = None
        elif plain_words(row.text) not in LABELS:
            self.in_prose = self.in_prose or ":" in row.text
            self.sheet.keep(row.text)

    @property
    def _in_skills(self) -> bool:
        return bool(self.sheet.attributes) and not self.in_prose

    def _take(self, piece: Piece) -> None:
        sheet = self.sheet
        if isinstance(piece, Score) and (piece.attribute, self.system) == ("Charm", "d20"):
            adds = None if piece.other is None else f" ({piece.other})"
            text = f"charm {piece.score}{adds or ''}"
            piece = Mention(text, "charm", number=piece.score, leftover=bool(adds))
        if isinstance(piece, str):
            self.in_prose = ":" in piece
            sheet.keep(piece)
        elif isinstance(piece, Mention):
            known = attribute_of(self.system, piece.name)
            under = self.heading if self.headings_count or not known else None
            sheet.mentions.append(piece._replace(attribute=piece.attribute or under))
        elif isinstance(piece, Score):
            self._take_score(piece)
        elif piece.label == "heading":
            _put_heading(sheet, piece.text)
        else:
            self.heading = None
            self.in_prose = piece.label in ("notes", "tools", "equipment")
            self.in_secret = piece.label == "gm notes"
            sheet.put(piece.label, piece.text)

    def _take_score(self, piece: Score) -> None:
        sheet, name = self.sheet, piece.attribute
        if name in sheet.attributes:
            sheet.keep(f"{name} {piece.score}", "Given twice, and the first is used")
            return
        if piece.score is None:
            sheet.ask(name, "?")
            return
        sheet.attributes[name] = piece.score
        self.heading = name if in_system(name, self.system) and self.system == "d20" else None
        if piece.other is not None and name == "TOU" and piece.other >= piece.score:
            sheet.armoured = piece.other
        elif piece.other is not None:
            sheet.keep(f"{name} {piece.score} ({piece.other})")


def _rows(text: str) -> Iterator[_Row]:
    columns, scored = skill_table.Context()
    for line in equipment_lines.gathered(tidy_lines(text)):
        if line.verbatim is None and (header := skill_table.header(line.text)):
            columns = header
            yield _Row(line.text, [Labelled("skills", "")])
            continue
        row = _Row(line.text, pieces_of(line, skill_table.Context(columns, scored)), line.beside)
        if line.text and not any(isinstance(piece, Mention) for piece in row.pieces):
            columns = ()
        here = frozenset(row.attributes)
        scored = here if here & scored else here | scored
        yield row


def read(text: str) -> Iterator[Outcome]:
    """The characters in a text, and notices of what belongs to none of them."""
    rows = list(_rows(text))
    above = takewhile(lambda row: not row.attributes, rows[:_MOST_TITLES])
    titles = [row.text for row in above if 0 < len(row.text.split()) < _MOST_WORDS_IN_TITLE]
    for block, named in _blocks(rows):
        attributes = set().union(*(row.attributes for row in block))
        if len(attributes) < FEWEST_ATTRIBUTES:
            lost = " / ".join(row.text for row in block if row.text)
            yield f"Too few attributes for a character, so not imported: “{lost}”"
            continue
        reader = _BlockReader(block, system_of(attributes))
        reader.sheet.titles = titles
        for at, row in enumerate(block):
            if at == named and row.could_be_name:
                _put_heading(reader.sheet, row.text)
            else:
                reader.read(row)
        if summary_rows.is_label(reader.sheet.name) and not reader.sheet.has("possibilities"):
            yield f"“{reader.sheet.name}” is no character, so it is not imported."
        else:
            yield reader.sheet.outcome()


def write(character: Character, *, gm_notes: bool = False) -> str:
    parts = {
        "Name": as_one_name(character.name),
        "Cosm": as_one_name(character.cosm),
        "Attributes": ", ".join(f"{name} {score}" for name, score in character.attributes.items()),
        "Possibilities": str(character.possibilities),
        **extras.write(character, gm_notes),
    }
    one_each = {"Tools": "Tool", "Notes": "Note", "GM notes": "GM note"}
    return "".join(
        f"{one_each.get(label, label)}: {line}\n"
        for label, text in parts.items()
        if text
        for line in text.split("\n")
    )
