"""Stat blocks: one or many, with totals or adds, in either system."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stormtable.formats.sheets import extras
from stormtable.formats.sheets.assembly import Assembly, Found
from stormtable.formats.sheets.skill_text import (
    SEPARATORS,
    UP_TO_SEPARATOR,
    Mention,
    mention_at,
    skip,
)
from stormtable.formats.sheets.tidying import Line, tidy_lines
from stormtable.formats.sheets.vocabulary import (
    ATTRIBUTE_NAMES,
    KINDS,
    LABELS,
    in_system,
    plain_words,
    system_of,
)
from stormtable.game.character import Character
from stormtable.game.limits import LONGEST_NAME
from stormtable.rules.cosms import find_cosm
from stormtable.rules.skills import System, usual_attribute

FEWEST_ATTRIBUTES = 3
_NAMES = "|".join(sorted(ATTRIBUTE_NAMES, key=len, reverse=True))
_ATTRIBUTE = re.compile(
    rf"\b(?P<name>{_NAMES})(?: ?\((?:{_NAMES})\))?[ .:=|]{{0,40}}(?:- )?(?P<score>\d{{1,3}})"
    r"(?: ?[(\[/] ?(?P<other>\d{1,3})(?: [a-z /.]{1,30}(?=[)\]]))? ?[)\]]?)?(?:d\b)?(?!\w|\.\d)"
    r"(?: ?[:-](?= ))?",
    re.IGNORECASE,
)
_LABEL = re.compile(r"([^\W\d][\w' ()-]{0,30}?) ?[:=] ?")
_POINTS = re.compile(
    r"(?:possibilit(?:ies|y points)|p-? ?points|poss|pp)\b[ .|-]{0,40}(?P<after>\d{1,3}|none)\b"
    r"(?=$|[,;|]|\.(?!\d)| [^\W\d]{1,20}:)|(?P<before>\d{1,3}) possibilit(?:ies|y points|y)\b",
    re.IGNORECASE,
)
_SHORT_VALUE = re.compile(r"[^;|]*?(?=$|[;|]|[,.]? [^\W\d][\w-]{1,20}(?: [Pp]otential)?:)")
_SHORT_LABELS = ("name", "cosm", "possibilities", "potential", "kind", "armour")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_MORE_THAN_A_NAME = re.compile(rf"[:;|]|\d ?possibilit|\bpp\b|{_ATTRIBUTE.pattern}", re.IGNORECASE)
_NAME_AND_MORE = re.compile(r"(.{1,80}?) ?(?:\(([^()]{1,40})\)|(?:,| -) ([^,]{1,40}))")


class _Score(NamedTuple):
    attribute: str
    score: int
    other: int | None


class _Labelled(NamedTuple):
    label: str
    text: str


_Piece = _Score | _Labelled | Mention | str
"""A `str` is text that was not understood."""


def _labelled_at(line: str, position: int) -> tuple[_Labelled, int] | None:
    if points := _POINTS.match(line, position):
        return _Labelled("possibilities", points["after"] or points["before"]), points.end()
    match = _LABEL.match(line, position)
    label = LABELS.get(plain_words(match[1])) if match else None
    if match is None or label is None:
        return None
    start = match.end()
    if label == "cosm" and re.match(r"[+(]?\d", line[start : start + 2]):
        return None  # "Reality: 11" is the skill.
    if label in ("skills", "attributes"):
        return _Labelled(label, ""), start
    end = skip(_SHORT_VALUE, line, start) if label in _SHORT_LABELS else len(line)
    if label in _SHORT_LABELS and (score := _ATTRIBUTE.search(line, start, end)):
        end = score.start()
    text = line[start:end]
    return _Labelled(label, text.rstrip(" ,.") if label in _SHORT_LABELS else text), end


def _run_in_name(line: str) -> tuple[str, int] | None:
    """The `Dock Thug` of `Dock Thug: DEX 9, ...`, and where the rest starts."""
    first = _ATTRIBUTE.search(line, 0, LONGEST_NAME + 60)
    if first is None or first.start() == 0 or _labelled_at(line, 0):
        return None
    lead = line[: first.start()].rstrip()
    if (known := mention_at(lead, 0)) and usual_attribute("d20", known[0].name):
        return None
    opens_a_block = lead[-1] == ":" and first["name"].lower() in ("dex", "dexterity", "body")
    if not opens_a_block and len(_ATTRIBUTE.findall(line, 0, 600)) < FEWEST_ATTRIBUTES:
        return None
    return lead.rstrip(" :.,-|"), first.start()


def _pieces(line: Line) -> list[_Piece]:
    text = line.text
    if line.verbatim is not None:
        label = LABELS[text.partition(":")[0].lower()]
        if label not in _SHORT_LABELS:
            return [_Labelled(label, line.verbatim)]
        if _QUOTED.fullmatch(line.verbatim):
            return [_Labelled(label, line.verbatim[1:-1].replace('""', '"'))]
        if not _MORE_THAN_A_NAME.search(line.verbatim):
            return [_Labelled(label, line.verbatim)]
    pieces: list[_Piece] = []
    position = 0
    if run_in := _run_in_name(text):
        pieces, position = [_Labelled("heading", run_in[0])], run_in[1]
    while (position := skip(SEPARATORS, text, position)) < len(text):
        if score := _ATTRIBUTE.match(text, position):
            other = int(score["other"]) if score["other"] else None
            pieces.append(
                _Score(ATTRIBUTE_NAMES[score["name"].lower()], int(score["score"]), other)
            )
            position = score.end()
        elif found := _labelled_at(text, position) or mention_at(text, position):
            pieces.append(found[0])
            position = found[1]
        elif not pieces:
            return [_Labelled("skills", "") if plain_words(text) == "skills" else text]
        else:
            start = position
            position = (
                len(text) if _LABEL.match(text, start) else skip(UP_TO_SEPARATOR, text, start)
            )
            pieces.append(text[start:position].strip())
    return pieces


class _Row(NamedTuple):
    text: str
    pieces: list[_Piece]

    @property
    def attributes(self) -> set[str]:
        """Without Charm, which is also a d20 skill."""
        return {piece.attribute for piece in self.pieces if isinstance(piece, _Score)} - {"Charm"}

    def has(self, *labels: str) -> bool:
        return any(isinstance(piece, _Labelled) and piece.label in labels for piece in self.pieces)

    @property
    def could_be_name(self) -> bool:
        if len(self.pieces) != 1 or len(self.text) > LONGEST_NAME or ":" in self.text[:-1]:
            return False
        piece = self.pieces[0]
        if isinstance(piece, Mention):
            known = usual_attribute("d20", piece.name) or usual_attribute("pool", piece.name)
            return not known and piece.adds is None
        sentence = self.text[-1] in ".,;" and len(self.text.split()) > 3
        heading = plain_words(self.text) in LABELS or find_cosm(self.text)
        return isinstance(piece, str) and not (sentence or heading) and len(self.text.split()) < 10


def _name_row(rows: list[_Row], start: int, first_score: int) -> int | None:
    """Which row before a character's first attribute names them."""
    if rows[first_score].has("heading", "name"):
        return first_score
    before = range(first_score - 1, start - 1, -1)
    names = [at for at in before if rows[at].could_be_name]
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
    if match and (find_cosm(more) or plain_words(more) in KINDS):
        sheet.put("cosm" if find_cosm(more) else "kind", more)
        text = match[1]
    sheet.put("name", text)


class _BlockReader:
    def __init__(self, rows: list[_Row], system: System) -> None:
        self.sheet, self.system = Assembly(), system
        self.heading: str | None = None
        self.in_prose = False
        scored = [at for at, row in enumerate(rows) if row.attributes]
        order = [p for row in rows[scored[0] : scored[-1] + 1] for p in row.pieces]
        last = max(at for at, piece in enumerate(order) if isinstance(piece, _Score))
        self.interleaved = any(isinstance(piece, Mention) for piece in order[:last])

    def read(self, row: _Row) -> None:
        pieces = row.pieces
        structural = any(isinstance(piece, _Score | _Labelled) for piece in pieces)
        known = any(isinstance(p, Mention) and usual_attribute(self.system, p.name) for p in pieces)
        clean = not any(isinstance(piece, str) for piece in pieces)
        if not row.text:
            self.in_prose = False
        elif find_cosm(row.text) and not self.sheet.has("cosm"):
            self.sheet.put("cosm", row.text)
        elif structural or (known and (clean or not self.in_prose)) or (clean and self._in_skills):
            self.in_prose = False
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

    def _take(self, piece: _Piece) -> None:
        sheet = self.sheet
        if isinstance(piece, _Score) and (piece.attribute, self.system) == ("Charm", "d20"):
            adds = None if piece.other is None else f" ({piece.other})"
            text = f"charm {piece.score}{adds or ''}"
            piece = Mention(text, "charm", number=piece.score, leftover=bool(adds))
        if isinstance(piece, str):
            self.in_prose = ":" in piece
            sheet.keep(piece)
        elif isinstance(piece, Mention):
            known = usual_attribute(self.system, piece.name)
            under = self.heading if self.interleaved or not known else None
            sheet.mentions.append(piece._replace(attribute=piece.attribute or under))
        elif isinstance(piece, _Score):
            self._take_score(piece)
        elif piece.label == "heading":
            _put_heading(sheet, piece.text)
        else:
            self.heading = None
            self.in_prose = piece.label in ("notes", "tools")
            sheet.put(piece.label, piece.text)

    def _take_score(self, piece: _Score) -> None:
        sheet, name = self.sheet, piece.attribute
        if name in sheet.attributes:
            sheet.keep(f"{name} {piece.score}", "Given twice, and the first is used")
            return
        sheet.attributes[name] = piece.score
        self.heading = name if in_system(name, self.system) and self.system == "d20" else None
        if piece.other is not None and name == "TOU" and piece.other >= piece.score:
            sheet.armoured = piece.other
        elif piece.other is not None:
            sheet.keep(f"{name} {piece.score} ({piece.other})")


def read(text: str) -> Iterator[Found | str]:
    """The characters in a text, and notices of what belongs to none of them."""
    rows = [_Row(line.text, _pieces(line)) for line in tidy_lines(text)]
    for block, named in _blocks(rows):
        attributes = set().union(*(row.attributes for row in block))
        if len(attributes) < FEWEST_ATTRIBUTES:
            lost = " / ".join(row.text for row in block if row.text)
            yield f"Too few attributes for a character, so not imported: “{lost}”"
            continue
        reader = _BlockReader(block, system_of(attributes))
        for at, row in enumerate(block):
            if at == named and row.could_be_name:
                _put_heading(reader.sheet, row.text)
            else:
                reader.read(row)
        yield reader.sheet.finish()


def _as_one_name(name: str) -> str:
    """In quotes if the reader would take it for something else."""
    misleads = _MORE_THAN_A_NAME.search(name) or _QUOTED.fullmatch(name)
    return '"' + name.replace('"', '""') + '"' if misleads else name


def write(character: Character, *, gm_notes: bool = False) -> str:
    parts = {
        "Name": _as_one_name(character.name),
        "Cosm": _as_one_name(character.cosm),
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
