"""The third stage: finds where each character starts, and puts each of their pieces in context."""

import re
from collections.abc import Iterator
from itertools import pairwise

from stormtable.formats.sheets import lists, lookalikes, tables
from stormtable.formats.sheets.accounting import unaccounted
from stormtable.formats.sheets.assembly import Assembly, Outcome
from stormtable.formats.sheets.cleaning import Cleaner
from stormtable.formats.sheets.names import attribute_named, attribute_of, is_skill
from stormtable.formats.sheets.pieces import Scanner
from stormtable.formats.sheets.rows import Piece, Row
from stormtable.formats.sheets.vocabulary import (
    ATTRIBUTE_SCORE,
    EVERY_ATTRIBUTE,
    FEWEST_ATTRIBUTES,
    FOES,
    KINDS,
    in_system,
    plain_words,
    system_of,
)
from stormtable.game.core.limits import LONGEST_NAME
from stormtable.rules.cosms import find_cosm
from stormtable.rules.skills import System
from stormtable.rules.words import listed

_TALK = re.compile(r"^I | (?:is|are|was|were|my|her|his|here|have|has)\b|(?:,.*){3}")
_NAME_AND_MORE = re.compile(r"(.{1,80}?) ?(?:\(([^()]{1,40})\)|(?:,| -) ([^,]{1,40}))")
_SLACK = 3
"""How many spaces a column that was aligned by hand may stray."""


def _one_below_the_other(rows: list[Row]) -> list[Row]:
    """Of two characters who stand side by side, the second is moved below the first."""
    gutters = []
    for row in rows:
        line = "\t".join(row.cells)
        scores = list(ATTRIBUTE_SCORE.finditer(line, 0, 300))
        if len(row.cells) > 1 and len(scores) == 2 and scores[0][1] == scores[1][1]:
            gutters.append(row.column_after(line.count("\t", 0, scores[1].start())) - _SLACK)
    if len(gutters) < FEWEST_ATTRIBUTES:
        return rows
    gutter, left, right = min(gutters), [], []
    for row in rows:
        cut = sum(at < gutter for at in row.columns)
        left.append(row._replace(cells=row.cells[:cut]))
        right.append(Row(row.cells[cut:], indents=row.columns[cut:]))
    return left + right


def _scanned(rows: list[Row]) -> Iterator[Row]:
    """The rows with their pieces. A header of skills holds until a row has no skill."""
    table: tuple[str, ...] = ()
    scored: set[str] = set()
    for row in rows:
        if row.pieces:
            table = ()
        elif lists.equipment_header(row.text):
            row, table = row._replace(pieces=(Piece(row.text, "equipment"),)), ()
        elif row.text:
            line, header = lists.split_off_skill_header("\t".join(row.cells))
            found = Scanner(table, scored).pieces(line)
            pieces = [piece._replace(column=row.column_after(piece.column)) for piece in found]
            if header or not any(piece.skill for piece in pieces):
                table = header
            row = row._replace(pieces=(*pieces, Piece("", "skills")) if header else tuple(pieces))
        scored = row.attributes if row.attributes & scored else row.attributes | scored
        yield row


def _could_be_a_name(row: Row) -> bool:
    text, words = row.text, len(row.text.split())
    if row.labels or row.has_a_skill or len(text) > LONGEST_NAME or ":" in text[:-1]:
        return False
    if any(piece.skill for piece in row.pieces):  # As in `Agent 47`.
        return len(row.pieces) == 1 and "+" not in text
    is_a_sentence = words > 9 or (words > 3 and text[-1] in ".,;")
    is_a_title = plain_words(text) in ("attributes skills", "storm knight") or find_cosm(text)
    return any(map(str.isalpha, text)) and not (is_a_sentence or is_a_title)


def _name_row(rows: list[Row], start: int, first_score: int) -> int:
    """Which row names the character: a labelled one, or else the likeliest before the scores."""
    before = range(first_score, start - 1, -1)
    labelled = [at for at in before if rows[at].labels & {"name", "run-in name"}]
    names = [at for at in before if _could_be_a_name(rows[at])]
    names = [at for at in names if not _TALK.search(rows[at].text)] or names
    opening = [at for at in names if at == 0 or not rows[at - 1].text]
    return [*labelled, *opening, *names, first_score][0]


def _blocks(rows: list[Row]) -> list[list[Row]]:
    """Each character's rows, with their name labelled. A repeated attribute starts the next.

    With no name, no gap before it and too few attributes, it only says more about the last one.
    """
    starts, last_score = [0], -1
    seen: set[str] = set()
    for at, row in enumerate(rows):
        if not row.attributes:
            continue
        if not seen or row.attributes & seen or "run-in name" in row.labels:
            named = _name_row(rows, last_score + 1, at)
            if not rows[named].labels:
                name = Piece(rows[named].text, "run-in name", rows[named].text)
                rows[named] = rows[named]._replace(pieces=(name,))
            if seen:
                starts, seen = [*starts, named], set()
        seen |= row.attributes
        last_score = at
    blocks: list[list[Row]] = []
    for start, end in pairwise([*starts, len(rows)]):
        labels = set().union(*(row.labels for row in rows[start:end]))
        stands_apart = not blocks or not rows[start - 1].text or labels & {"name", "run-in name"}
        if stands_apart or len(labels & EVERY_ATTRIBUTE) >= FEWEST_ATTRIBUTES:
            blocks.append([])
        blocks[-1] += rows[start:end]
    return blocks


def _name_and_more(name: Piece) -> list[Piece]:
    """A name without a label may have a cosm or a kind after it: `Sefa (Living Land)`."""
    name = name._replace(label="name", value=" ".join(name.value.rstrip(":").split()))
    match = _NAME_AND_MORE.fullmatch(name.value)
    more = (match[2] or match[3]) if match else ""
    if match and (find_cosm(more) or plain_words(more) in (*KINDS, *FOES)):
        label = "cosm" if find_cosm(more) else "kind"
        return [name._replace(value=match[1]), Piece("", label, more)]
    return [name]


def _in_context(rows: list[Row]) -> Iterator[Piece]:
    """The pieces of a character. A row without a label goes on with what the last one began."""
    within, has_scores = "", False
    for row in rows:
        is_prose = within in ("notes", "tools", "equipment", "gm notes")
        is_clean = all(piece.label for piece in row.pieces)
        has_a_skill = row.has_a_skill
        is_part_of_a_sheet = row.labels or (has_a_skill and (is_clean or not is_prose))
        has_scores |= bool(row.attributes)
        if not row.text:
            within = ""
        elif within == "gm notes" and not is_part_of_a_sheet:
            yield Piece(row.text, "gm notes", row.text)
        elif find_cosm(row.text):
            yield Piece(row.text, "cosm", row.text)
        elif is_part_of_a_sheet or (is_clean and has_scores and not is_prose):
            within = "" if is_prose else within
            for piece in row.pieces:
                if piece.label == "run-in name":
                    yield from _name_and_more(piece)
                    continue
                yield piece._replace(is_among_skills=has_a_skill or within == "skills")
                if piece.label not in ("", "skill", *EVERY_ATTRIBUTE):
                    within = piece.label
                elif not piece.label and ":" in piece.text:
                    within = "notes"
            if len(row.attributes) > max(2, len(row.pieces) - 2):
                yield Piece("", "attributes")  # In a row of little but scores, none is a heading.
        else:
            within = "notes" if ":" in row.text else within
            yield Piece(row.text)


def _under_headings(pieces: list[Piece]) -> list[Piece]:
    """Each skill is under the last attribute in its column of the page, unless a label came since.

    An unknown name with a heading or a known skill after it is among the skills too.
    """
    headings: dict[int, str] = {}
    last_known = 0
    for at, piece in enumerate(pieces):
        if piece.skill:
            nearest = min(headings, key=lambda column: abs(column - piece.column), default=0)
            pieces[at] = piece._replace(heading=headings.get(nearest))
        elif piece.label in EVERY_ATTRIBUTE:
            headings = {c: name for c, name in headings.items() if abs(c - piece.column) > _SLACK}
            headings[piece.column] = piece.label
        elif piece.label:
            headings = {piece.column: piece.attribute} if piece.attribute else {}
        if piece.label in EVERY_ATTRIBUTE or piece.attribute or is_skill(piece.skill):
            last_known = at
    return [p._replace(is_among_skills=True) for p in pieces[:last_known]] + pieces[last_known:]


def _is_grouped(rows: list[Row], pieces: list[Piece], system: System) -> bool:
    """Whether the skills are grouped by attribute, as in the books, and not just placed so."""
    is_in_columns = any(
        piece.label in EVERY_ATTRIBUTE and piece.column > row.pieces[0].column
        for row in rows
        for piece in row.pieces
    )
    headed = [(p.heading, attribute_of(system, p.skill)) for p in pieces if p.heading]
    astray = sum(usual not in (None, heading) for heading, usual in headed)
    last = [piece.label for piece in pieces if piece.label in EVERY_ATTRIBUTE][-1:]
    follow_the_scores = all(heading in last for heading, _ in headed)
    return astray <= max(1, len(headed) // 3) and not (is_in_columns or follow_the_scores)


def _outcome(rows: list[Row], titles: list[str]) -> Outcome:
    attributes = set().union(*(row.attributes for row in rows))
    source = "\n".join(row.text for row in rows).strip("\n")
    is_a_table = any(row.is_from_a_table for row in rows)
    if len(attributes) < FEWEST_ATTRIBUTES and not is_a_table:
        lost = " / ".join(" ".join(row.text.split()) for row in rows if row.text)
        return f"Too few attributes for a character, so not imported: “{lost}”"
    pieces, system = list(_in_context(rows)), system_of(attributes)
    if in_system("Charm", system) and "Charm" not in attributes:
        charms = [at for at, piece in enumerate(pieces) if attribute_named(piece.skill) == "Charm"]
        if charms:  # The scanner took this score for the other system's skill.
            pieces[charms[0]] = pieces[charms[0]]._replace(label="Charm", skill="")
    pieces = _under_headings(pieces)
    if not _is_grouped(rows, pieces, system):
        pieces = [p._replace(heading=None) if attribute_of(system, p.skill) else p for p in pieces]
    objection = lookalikes.objection(pieces, titles, is_a_table)
    return objection or Assembly(pieces).finish(source, is_a_table)


def why_nobody(text: str) -> str:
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
    for section in tables.sections(rows):
        if isinstance(section, str):
            accounts.append(section)
            yield section
        elif any(row.text for row in section):
            for block in map(lists.gathered, _blocks([*_scanned(_one_below_the_other(section))])):
                accounts += [row.text for row in block]
                yield _outcome(block, titles)
    yield from unaccounted((row.text for row in rows if not tables.header_of(row)), accounts)
