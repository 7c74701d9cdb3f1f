"""Cuts a line of a stat block into scores, skills, labelled parts and text that is not understood.

Each reader is given the rest of the line, and returns the piece that it starts with, if it knows
one. What a piece's numbers mean is decided later, when the whole character is known.
"""

import json
import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from stormtable.formats.sheets import equipment
from stormtable.formats.sheets.names import attribute_named, attribute_of, is_skill, label_named
from stormtable.formats.sheets.rows import Piece
from stormtable.formats.sheets.vocabulary import (
    ANY_ATTRIBUTE,
    ATTRIBUTE_NAMES,
    ATTRIBUTE_SCORE,
    EQUIPMENT_LABELS,
    FEWEST_ATTRIBUTES,
    NEVER_SKILLS,
    NOW,
)
from stormtable.rules.cosms import find_cosm
from stormtable.rules.skills import SKILLS

_ABBREVIATION = r"(?i:ev|evid|hvy|unarm|alt|div|conj|app|mel|miss|en)\.(?= [^\W\d])"
_WORD = rf"(?:{_ABBREVIATION}|[^\W\d_](?:[^\W\d_]|['’&]|[/-](?=[^\W\d])){{0,30}}+)"
_WORDS = rf"{_WORD}(?: {_WORD}){{0,14}}+"
_REMARK = r" ?[(\[](?! ?\+? ?\d{1,3}\b)[^()\[\]]{1,60}[)\]]"
_NAME = re.compile(rf"{_WORDS}(?:{_REMARK}){{0,2}}")
_SKILL_NAME = re.compile(rf'("(?:[^"\\]|\\.){{1,480}}")(?:{_REMARK})?|{_NAME.pattern}')
_SPECIALITY = re.compile(rf" ?[:/-] ?({_WORDS})")
_FIGURE = (
    r"(?:\+ ?)?\d{1,3}(?: ?(?:adds?|dice|die|d10|d)\b)?+"
    r"(?![\w%⁄]|[.-]\d|,\d{3}|/[x*]| to \d|\+(?! ?\d))"
    r"|[(\[](?=[^()\[\]]{0,40}\b\d{1,3}\b)[^()\[\]]{1,50}[)\]]"
)
_RUN = rf"(?:{_FIGURE})(?:[ \t/=]*(?:{_FIGURE})(?! ?poss\w*+(?![ \t:]*\d))){{0,3}}"
"""Up to four figures, but not the 4 of `4 Possibilities`."""
_GAP = r"[ \t.:=/>]{0,60}+(?:(?:(?<! )-|-(?=\s))\s*)?"
_SCORE = re.compile(rf"{_GAP}(\?+|(?!\D*\+){_RUN})", re.IGNORECASE)
_WEARING = r" (?:with(?:out)?|in|w/o?)(?: armou?r)?\b(?! [a-z])"
_TOUGHNESS = re.compile(rf"{_GAP}(\d\d?(?:{_WEARING})?[ ,;/>→-]+\d\d?{_WEARING})")
_FIGURES = re.compile(rf"{_GAP}({_RUN})", re.IGNORECASE)
_CELLS = re.compile(rf"((?:(?:[\s,;:=./]|-(?!\d))*+(?:{_FIGURE})){{1,4}})", re.IGNORECASE)
_TAG = re.compile(rf"(?:[\s,;:/]|-\s)*+(\()?({ANY_ATTRIBUTE})\b\)?", re.IGNORECASE)
_FIGURE_FIRST = re.compile(
    rf"(\+?\d{{1,3}}d?)[\s:]+({_WORDS}(?:{_REMARK})?)"
    rf"(?=(?:\s+\+?\d{{1,3}}d?\s{_WORDS}){{0,30}}\s*(?:[,;./•·]|$))"
)
_COUNT = re.compile(
    rf"{_GAP}(\+?\d(?:[^,;\t()]|\([^()]*\)|, ?(?=\d+ {NOW}|{NOW}:? \d))*|none\b|\?+)", re.I
)
_SCORE_EITHER_WAY = re.compile(
    rf"\b\d{{1,3}}\s(?={ANY_ATTRIBUTE}\b)|{ATTRIBUTE_SCORE.pattern}", re.IGNORECASE
)
_SEPARATORS = re.compile(r"(?:[\s,;./•·]|-(?!\d))*+(?:and )?+(?=.)")
_LABEL = re.compile(r"([^\W\d][\w' ()-]{0,30}?) ?(?:[:=\t]\s*|(?<=kills )- |$)")
_NEXT_LABEL = re.compile(r"(?:[.,;]?\s)([A-Z][\w-]{1,20}(?: [\w-]{1,20})?):|\t|;")
_SHORT_LABELS = ("name", "cosm", "potential", "kind", "possibilities", "former possibilities")
_TALK = re.compile(r" (?:is|was|are|makes|means|gives|lets|seems|would|should|because|but|so) ")
_AXIOM = re.compile(r"(?:^|[,;\t/]|\d)\s*(?:magic|social|tech)\W{1,3}(?=\d)", re.IGNORECASE)
_WITH_SPECIALITIES = ("reality", "scholar", "science", "language", "artist")
_MOST_WORDS_IN_A_SKILL = 5
_LONGEST_LINE = 20_000


def _score(text: str) -> Piece | None:
    """Charm is a skill too, and is read as one until the system is known."""
    name = _NAME.match(text)
    if name and (attribute := attribute_named(name[0])) and attribute != "Charm":
        value = _TOUGHNESS.match(text, name.end()) or _SCORE.match(text, name.end())
        if value and not (label_named(name[0]) == "armour" and value[1].isdecimal()):
            return Piece(text[: value.end()], attribute, value[1])
    return None


def _up_to_a_score(text: str) -> str:
    score = ATTRIBUTE_SCORE.search(text, 1)
    return text[: score.start()] if score else text


def _value_end(text: str, start: int, is_short: bool = False) -> int:
    """A value goes on to the next label, or a score in the next cell. A short one stops sooner."""
    score = ATTRIBUTE_SCORE.search(text, start, start + 200)
    limit = score.start() if score and (is_short or text[score.start() - 1] == "\t") else len(text)
    ends = _NEXT_LABEL.finditer(text, start, limit)
    return next(
        (end.start() for end in ends if (label_named(end[1]) if end[1] else is_short)), limit
    )


def _count(text: str) -> Piece | None:
    """`Possibilities 4` and `Armour +2`, which need no colon."""
    name = _NAME.match(text)
    if name and (label := label_named(name[0])).endswith(("possibilities", "armour")):
        count = _COUNT.match(text, name.end(), _value_end(text, name.end() + 2))
        value = count[1].rstrip(". ") if count else ""
        if count and (label != "armour" or value.lstrip("+").isdecimal()):
            return Piece(text[: count.end()], label, value)
    return None


def _labelled(text: str) -> Piece | None:
    title = _LABEL.match(text)
    if title is None or not (label := label_named(title[1])):
        return None
    if label in ("skills", "attributes"):
        named = filter(None, map(ATTRIBUTE_NAMES.get, re.split(r"\W+", title[1].lower())))
        return Piece(title[0], label, attribute=next(named, None))
    if label in EQUIPMENT_LABELS:
        text = text[: _value_end(text, title.end())]
        return Piece(text, "equipment", text)
    if label not in _SHORT_LABELS:
        return Piece(text, label, text[title.end() :])
    end = _value_end(text, title.end(), is_short=True)
    value = text[title.end() : end].rstrip(" ,.")
    has_lost_its_number = not value and is_skill(title[1])  # Reality is also a label.
    return None if has_lost_its_number else Piece(text[:end], label, value)


def _equipment(text: str) -> Piece | None:
    """With no label of ours before it: `bite, damage value 12`, up to a semicolon."""
    if not equipment.has_numbers(next(equipment.items(text[:120]), "")):
        return None
    text = text[: _value_end(text, 0)]
    if not equipment.title_of(text):
        text = _up_to_a_score(text.partition(";")[0])
    return Piece(text, "equipment", text) if equipment.has_numbers(text) else None


def _not_understood(text: str, is_prose: bool) -> Piece:
    """Prose takes the rest of its cell. Anything else stops where another piece may start."""
    text = re.split("\t" if is_prose else "[,;\t\n]", text, maxsplit=1)[0]
    return Piece((text if is_prose else _up_to_a_score(text)).rstrip())


class Scanner(NamedTuple):
    table: tuple[str, ...] = ()
    """The columns of the table of skills that the line is in."""
    scored: Set[str] = frozenset()
    """Attributes that have their score, so that a number after one is a skill's value."""

    def _split_name(self, name: str) -> tuple[str, str | None]:
        """A skill's name, and the attribute that stands before, after or in brackets behind it."""
        name = re.sub(r" ?[(\[]", " (", name).replace("]", ")")
        for rest, _, word in (name.rpartition(" "), name.partition(" ")[::-1]):
            attribute = ATTRIBUTE_NAMES.get(word.removeprefix("(").removesuffix(")").lower())
            is_a_column = "attribute" in self.table and word[:1].isupper()
            if rest and attribute and (word[0] == "(" or is_a_column or is_skill(rest)):
                return rest, attribute
        home, _, last = name.rpartition(" ")
        if last.lower() == "reality" and find_cosm(home):
            return f"reality ({home})", None
        stem, slash, speciality = name.partition("/")
        are_two = speciality.lower() in SKILLS["d20"] and stem.lower() not in _WITH_SPECIALITIES
        is_special = slash and is_skill(stem) and not (is_skill(name) or are_two)
        return f"{stem} ({speciality})" if is_special else name, None

    def _is_its_attribute(self, tag: re.Match[str], name: str, figures: str) -> bool:
        """Otherwise the attribute starts the next piece, as in `dodge 12 STR 8`."""
        attribute = ATTRIBUTE_NAMES[tag[2].lower()]
        are_adds = attribute in self.scored and not re.search(r"\d\d|[7-9]", figures)
        is_usual = attribute == attribute_of("d20", name) and not re.search("[,;]", tag[0])
        return bool(tag[1] or "attribute" in self.table or (is_usual and (are_adds or not figures)))

    def _skill(self, text: str) -> Piece | None:
        """Any name with figures after it, unless it cannot be a skill. One in quotes always is."""
        written = _SKILL_NAME.match(text)
        if written is None:
            return None
        (name, attribute), end = self._split_name(written[0]), written.end()
        speciality = _SPECIALITY.match(text, end)
        if speciality and name.title() == "Charm" and is_skill(speciality[1]):
            return None  # It heads the skills of that attribute.
        if speciality and is_skill(name) and speciality[1].lower() not in ATTRIBUTE_NAMES:
            name, end = f"{name} ({speciality[1]})", speciality.end()
        figures = ""
        for _ in range(2):  # The attribute's column can stand before, between or after the others.
            if found := (_CELLS if self.table else _FIGURES).match(text, end):
                figures, end = f"{figures} {found[1]}", found.end()
            tag = None if attribute else _TAG.match(text, end)
            if tag is None or not self._is_its_attribute(tag, name, figures):
                break
            attribute, end = ATTRIBUTE_NAMES[tag[2].lower()], tag.end()
        if name.lower() in _WITH_SPECIALITIES and (remark := re.match(_REMARK, text[end:])):
            name, end = f"{name} ({remark[0].strip(' ()[]')})", end + remark.end()
        words = name.lower().partition(" (")[0].split()
        if written[1]:
            try:
                name = json.loads(written[1]).encode(errors="replace").decode()
            except ValueError:
                return None
        elif not is_skill(name) and (
            words[-1] in NEVER_SKILLS or words == ["magic"] or len(words) > _MOST_WORDS_IN_A_SKILL
        ):
            return None
        piece = Piece(text[:end], "skill", figures, skill=name, attribute=attribute)
        return piece._replace(table=self.table) if figures else None

    def _known_skill(self, text: str) -> Piece | None:
        piece = self._skill(text)
        return piece if piece and (text[0] == '"' or is_skill(piece.skill)) else None

    def _heading(self, text: str) -> Piece | None:
        """The `DEX:` of `DEX: dodge 12`, or an attribute with nothing after it."""
        title = _LABEL.match(text)
        if title is None or not (attribute := attribute_named(title[1])):
            return None
        is_a_heading = self._skill(text[title.end() :]) or (title[0] == text and not is_skill(text))
        return Piece(title[0], "attributes", attribute=attribute) if is_a_heading else None

    def _figure_first(self, text: str) -> Piece | None:
        """`10 DEX`, `+2 dodge` and `4 Possibilities` are read as if turned round."""
        match = _FIGURE_FIRST.match(text)
        if match is None:
            return None
        turned = f"{match[2]} {match[1]}"
        piece = self._known(turned) or (self._skill(turned) if text[0] == "+" else None)
        return piece._replace(text=match[0]) if piece else None

    def _known(self, text: str) -> Piece | None:
        readers = (_score, self._known_skill, _count, _labelled, self._heading, self._figure_first)
        return next(filter(None, (read(text) for read in readers)), None)

    def _run_in_name(self, line: str) -> Piece | None:
        """The `Dock Thug` of `Dock Thug: DEX 9, ...`, but not the start of a sentence."""
        starts = [each.start() for each in _SCORE_EITHER_WAY.finditer(line, 0, 600)]
        start = next((at for at in starts if line[at].isalpha() or self._known(line[at:])), 0)
        words = line[:start].split()
        if not words or start > 140 or self._known(line):
            return None
        opens_a_block = words[-1][-1] == ":" and line[start:].lower().startswith(("dex", "body"))
        is_a_sentence = len(words) > 2 and words[-1].isalpha() and words[-1].islower()
        if opens_a_block or len(starts) >= FEWEST_ATTRIBUTES * (2 if is_a_sentence else 1):
            return Piece(line[:start], "run-in name", line[:start].rstrip(" \t:.,-"))
        return None

    def _opening(self, line: str) -> Piece | None:
        """What only a whole line shows: talk about a score, axioms or a name."""
        score = _score(line)
        if (score and _TALK.match(line, len(score.text))) or len(_AXIOM.findall(line, 0, 200)) > 2:
            return Piece(line)
        return self._run_in_name(line)

    def pieces(self, line: str, is_a_list: bool = False) -> Iterator[Piece]:
        """Each with the number of its cell. A line that starts as prose is prose, unless a list."""
        if len(line) > _LONGEST_LINE:
            yield Piece(line)
            return
        end = 0
        while gap := _SEPARATORS.match(line, end):
            rest, is_first = line[gap.end() :], not (end or is_a_list)
            piece = self._opening(rest) if is_first else None
            piece = piece or self._known(rest) or _equipment(rest) or self._skill(rest)
            if piece is None:
                title = re.match(r"[\w' ]{1,30}:", rest)
                has_a_title = title and not is_a_list and not is_skill(title[0])
                piece = _not_understood(rest, is_prose=bool(is_first or has_a_title))
            yield piece._replace(column=line.count("\t", 0, gap.end()))
            end = gap.end() + len(piece.text)
            if piece.label == "skills" and "adds" in piece.text.lower():
                self = self._replace(table=("adds",))
