"""Cuts a line of a stat block into scores, skills, labelled parts and text that is not understood.

A score and a skill have one grammar: a name, and then some figures. What the figures mean is
decided later, when the whole character is known.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from stormtable.formats.sheets import equipment
from stormtable.formats.sheets.names import (
    attribute_named,
    attribute_of,
    is_known,
    is_skill,
    label_named,
)
from stormtable.formats.sheets.vocabulary import (
    ANY_ATTRIBUTE,
    ATTRIBUTE_NAMES,
    ATTRIBUTE_SCORE,
    EQUIPMENT_LABELS,
    FEWEST_ATTRIBUTES,
    NEVER_SKILLS,
)
from stormtable.rules.cosms import find_cosm

_ABBREVIATION = r"(?i:ev|evid|hvy|unarm|alt|div|conj|app|mel|miss|en)\.(?= [^\W\d])"
_WORD = rf"(?:{_ABBREVIATION}|[^\W\d_](?:[^\W\d_]|['’&]|[/-](?=[^\W\d])){{0,30}}+)"
_WORDS = rf"{_WORD}(?: {_WORD}){{0,14}}+"
_REMARK = r" ?[(\[](?! ?\+? ?\d{1,3}\b)[^()\[\]]{1,60}[)\]]"
_NAME = re.compile(rf'(?:"(?:[^"\\]|\\.){{1,480}}"|{_WORDS})(?:{_REMARK}){{0,2}}')
_SPECIALITY = re.compile(rf" ?[:/-] ?({_WORDS})")
_FIGURE = (
    r"(?:\+ ?)?\d{1,3}(?: ?(?:adds?|dice|die|d10|d)\b)?+"
    r"(?![\w%⁄]|[.-]\d|,\d{3}|/[x*]| to \d|\+(?! ?\d))"
    r"|[(\[](?=[^()\[\]]{0,40}\b\d{1,3}\b)[^()\[\]]{1,50}[)\]]"
)
_MORE_FIGURES = rf"(?:{_FIGURE})(?! ?poss\w*+(?![ \t:]*\d))"
_GAP = r"[ \t.:=/>]{0,60}+(?:(?:(?<! )-|-(?=\s))\s*)?"
_FIGURES = re.compile(rf"{_GAP}((?:{_FIGURE})(?:[ \t/=]*{_MORE_FIGURES}){{0,3}})", re.IGNORECASE)
_CELLS = re.compile(rf"((?:(?:[\s,;:=./]|-(?!\d))*+(?:{_FIGURE})){{1,4}})", re.IGNORECASE)
_NUMBER = re.compile(r"(\+ ?)?(?<!\dd)(\d+)( ?add)?", re.IGNORECASE)
_TAG = re.compile(rf"(?:[\s,;:/]|-\s)*+(\()?({ANY_ATTRIBUTE})\b\)?", re.IGNORECASE)
_FIGURE_FIRST = re.compile(
    rf"(\+?\d{{1,3}})[ :]+({_WORDS}(?:{_REMARK})?)"
    rf"(?=(?:\s+\+?\d{{1,3}} {_WORDS}){{0,30}}\s*(?:[,;./]|$))"
)
_COUNT = re.compile(
    rf"{_GAP}(\+?\d(?:[^,;\t()]|\([^()]*\)|, ?(?=\d+ (?:left|current|remain)))*|none\b|\?+)", re.I
)
_FIRST_SCORE = re.compile(rf"\b\d{{1,3}} (?:{ANY_ATTRIBUTE})\b", re.IGNORECASE)
_SEPARATORS = re.compile(r"(?:[\s,;./•·]|-(?!\d))*(?:and )?")
_LABEL = re.compile(r"([^\W\d][\w' ()-]{0,30}?) ?(?:[:=]\s*|\t\s*|$)")
_NEXT_LABEL = re.compile(r"(?:[.,;]?\s)([A-Z][\w-]{1,20}(?: [\w-]{1,20})?):|\t|;")
_SHORT_LABELS = ("name", "cosm", "potential", "kind", "possibilities", "former possibilities")
_TALK = re.compile(r" (?:is|was|are|makes|means|gives|lets|seems|would|should|because|but|so) ")
_AXIOM = re.compile(r"(?:^|[,;\t/]|\d)\s*(?:magic|social|tech)\W{1,3}(?=\d)", re.IGNORECASE)
_MOST_WORDS_IN_A_SKILL = 5
_LONGEST_LINE = 20_000


class Figure(NamedTuple):
    number: int
    is_signed: bool = False


class Score(NamedTuple):
    text: str
    attribute: str
    figures: tuple[Figure, ...] = ()
    """None for a question mark."""


class Mention(NamedTuple):
    """A skill as the text gives it."""

    text: str
    name: str
    figures: tuple[Figure, ...]
    attribute: str | None = None
    """The one that is named beside it."""
    is_exact: bool = False
    """The name was in quotes, so it is not to be mended."""
    table: frozenset[str] = frozenset()
    """The columns of the table of skills that it is in."""
    heading: str | None = None
    """The attribute that it stands under."""
    is_among_skills: bool = True


class Labelled(NamedTuple):
    text: str
    label: str
    """One of `vocabulary.LABELS`, `heading` for a name without a label, or `attribute` for an
    attribute that only heads some skills."""
    value: str = ""


Piece = Score | Mention | Labelled | str
Found = tuple[Piece, int] | None
"""A piece, and where it ends."""


def figures_in(text: str) -> tuple[Figure, ...]:
    return tuple(Figure(int(n[:9]), bool(sign or adds)) for sign, n, adds in _NUMBER.findall(text))


def _skip(pattern: re.Pattern[str], line: str, position: int) -> int:
    match = pattern.match(line, position)
    return match.end() if match else position


def _split_name(name: str, table: frozenset[str]) -> tuple[str, str | None]:
    """A skill's name, and the attribute that stands before, after or in brackets behind it."""
    name = re.sub(r" ?[(\[]", " (", name).replace("]", ")") if name[0] != '"' else name
    if (tag := re.search(r" \((\w+)\)$", name)) and tag[1].lower() in ATTRIBUTE_NAMES:
        return name[: tag.start()], ATTRIBUTE_NAMES[tag[1].lower()]
    for rest, _, word in (name.rpartition(" "), name.partition(" ")[::-1]):
        is_a_column = "attribute" in table and (word.isupper() or word.istitle())
        if rest and word.lower() in ATTRIBUTE_NAMES and (is_skill(rest) or is_a_column):
            return rest, ATTRIBUTE_NAMES[word.lower()]
    home, _, last = name.rpartition(" ")
    if last.lower() == "reality" and find_cosm(home):
        return f"reality ({home})", None
    stem, slash, speciality = name.partition("/")
    is_special = slash and is_skill(stem) and not is_skill(name)
    return f"{stem} ({speciality})" if is_special else name, None


class Scanner(NamedTuple):
    line: str
    table: frozenset[str] = frozenset()
    """The columns of the table of skills that the line is in."""
    scored: frozenset[str] = frozenset()
    """Attributes that have their score, so that a number after one is a skill's value."""

    def _score_at(self, start: int) -> Found:
        name = _NAME.match(self.line, start)
        attribute = attribute_named(name[0]) if name and name[0][0] != '"' else None
        if name is None or attribute in (None, "Charm"):  # Charm is a skill too, and read as one.
            return None
        if unknown := re.compile(rf"{_GAP}\?+").match(self.line, name.end()):
            return Score(self.line[start : unknown.end()], attribute or ""), unknown.end()
        run = _FIGURES.match(self.line, name.end())
        if run is None or figures_in(run[1])[0].is_signed:
            return None
        return Score(self.line[start : run.end()], attribute or "", figures_in(run[1])), run.end()

    def _is_its_attribute(self, tag: re.Match[str], name: str, figures: str) -> bool:
        """Otherwise the attribute starts the next piece, as in `dodge 12 STR 8`."""
        attribute = ATTRIBUTE_NAMES[tag[2].lower()]
        if tag[1] or "attribute" in self.table:
            return True
        are_adds = attribute in self.scored and all(f.number < 7 for f in figures_in(figures))
        is_usual = attribute == attribute_of("d20", name) and not re.search("[,;]", tag[0])
        return is_usual and (are_adds or not figures)

    def mention_at(self, start: int) -> tuple[Mention, int] | None:
        line, run = self.line, _CELLS if self.table else _FIGURES
        written = _NAME.match(line, start)
        if written is None:
            return None
        (name, attribute), end = _split_name(written[0], self.table), written.end()
        speciality = _SPECIALITY.match(line, end)
        if speciality and is_skill(name) and speciality[1].lower() not in ATTRIBUTE_NAMES:
            name, end = f"{name} ({speciality[1]})", speciality.end()
        figures = ""
        for _ in range(2):  # The attribute's column can stand before, between or after the others.
            if found := run.match(line, end):
                figures, end = f"{figures} {found[1]}", found.end()
            tag = None if attribute else _TAG.match(line, end)
            if tag is None or not self._is_its_attribute(tag, name, figures):
                break
            attribute, end = ATTRIBUTE_NAMES[tag[2].lower()], tag.end()
        remark = re.compile(_REMARK).match(line, end)
        if remark and name.lower() in ("reality", "scholar", "science", "language", "artist"):
            name, end = f"{name} ({remark[0].strip(' ()[]')})", remark.end()
        mention = self._mention(line[start:end], name, figures) if figures else None
        return (mention._replace(attribute=attribute), end) if mention else None

    def _mention(self, text: str, name: str, figures: str) -> Mention | None:
        mention = Mention(text, name, figures_in(figures), table=self.table)
        if name.startswith('"'):
            try:
                exact = json.loads(name).encode(errors="replace").decode()
            except ValueError:
                return None
            return mention._replace(name=exact, is_exact=True)
        words = name.lower().partition(" (")[0].split()
        is_no_skill = words[-1] in NEVER_SKILLS or words == ["magic"]
        if not is_skill(name) and (is_no_skill or len(words) > _MOST_WORDS_IN_A_SKILL):
            return None
        return mention

    def _known_mention_at(self, start: int) -> Found:
        found = self.mention_at(start)
        return found if found and (found[0].is_exact or is_skill(found[0].name)) else None

    def _figure_first_at(self, start: int) -> Found:
        """`10 DEX`, `+2 dodge`, `4 Possibilities`."""
        match = _FIGURE_FIRST.match(self.line, start)
        if match is None:
            return None
        number, name = match.groups()
        piece = next(Scanner(f"{name} {number}").pieces())[1]
        if isinstance(piece, str) or not (is_known(name) or number[0] == "+"):
            return None
        return piece._replace(text=match[0]), match.end()

    def _value_end(self, start: int, is_short: bool) -> int:
        """A value goes on to the next label or score. A short one also stops with its cell."""
        line = self.line
        score = ATTRIBUTE_SCORE.search(line, start, start + 200)
        if score and not is_short and line[score.start() - 1] != "\t":
            score = None
        limit = score.start() if score else len(line)
        ends = _NEXT_LABEL.finditer(line, start, limit)
        wanted = (m for m in ends if (label_named(m[1]) if m[1] else is_short))
        return next((m.start() for m in wanted), limit)

    def _labelled_at(self, start: int) -> Found:
        line, name = self.line, _NAME.match(self.line, start)
        label = label_named(name[0]) if name else None
        if name and label and label.endswith(("possibilities", "armour")):
            value = _COUNT.match(line, name.end(), self._value_end(name.end() + 2, False))
            if value and (label != "armour" or value[1].lstrip("+").rstrip(". ").isdecimal()):
                return Labelled(
                    line[start : value.end()], label, value[1].rstrip(". ")
                ), value.end()
        match = _LABEL.match(line, start)
        label = label_named(match[1]) if match else None
        if match is None or label is None:
            attribute = match and attribute_named(match[1])
            heads = match and (match.end() == len(line) or self.mention_at(match.end()))
            if match and attribute and heads and (match.end() < len(line) or start == 0):
                return Labelled(match[0], "attribute", attribute), match.end()
            return None
        if label in ("skills", "attributes"):
            attributes = (ATTRIBUTE_NAMES.get(word) for word in re.split(r"\W+", match[1].lower()))
            return Labelled(match[0], label, next(filter(None, attributes), "")), match.end()
        if label in (*EQUIPMENT_LABELS, "armour"):
            end = self._value_end(match.end(), is_short=False)
            return Labelled(line[start:end], "equipment", line[start:end]), end
        end = self._value_end(match.end(), True) if label in _SHORT_LABELS else len(line)
        text = line[match.end() : end]
        text = text.rstrip(" ,.") if label in _SHORT_LABELS else text
        if not text and is_skill(match[1]):  # Reality, which has lost its number.
            return None
        return Labelled(line[start:end], label, text), end

    def _equipment_at(self, start: int) -> Found:
        """With no label of ours before it: `bite, damage value 12`, up to a semicolon."""
        line = self.line.replace("\t", " ")
        item = re.compile(r"[^,;]{1,80}(?:, ?[^,;]{1,40})?").match(line, start)
        if item is None or not equipment.has_numbers(item[0]):
            return None
        skill = self.mention_at(start)
        if (
            skill
            and not equipment.has_numbers(skill[0].text)
            and line[skill[1] : skill[1] + 1] in ",;"
        ):
            return None
        end = self._value_end(start, is_short=False)
        if not equipment.title_of(item[0]):
            score = ATTRIBUTE_SCORE.search(line, start, end)
            end = _skip(re.compile("[^;]*"), line[: score.start() if score else end], start)
        text = line[start:end]
        return (Labelled(text, "equipment", text), end) if equipment.has_numbers(text) else None

    def _run_in_name(self) -> Found:
        """The `Dock Thug` of `Dock Thug: DEX 9, ...`."""
        first, turned = (each.search(self.line, 0, 140) for each in (ATTRIBUTE_SCORE, _FIRST_SCORE))
        is_turned = turned and (not first or turned.start() < first.start())
        if turned and is_turned and turned.start() and self._figure_first_at(turned.start()):
            lead = self.line[: turned.start()]
            if len(
                _FIRST_SCORE.findall(self.line, 0, 600)
            ) >= FEWEST_ATTRIBUTES and not self._labelled_at(0):
                return Labelled(lead, "heading", lead.rstrip(" \t:.,-")), turned.start()
        lead = self.line[: first.start()].rstrip() if first else ""
        if not (first and lead) or self._labelled_at(0) or self._score_at(0):
            return None
        if self._known_mention_at(0) or self._figure_first_at(0):
            return None
        opens_a_block = lead[-1] == ":" and first[1].lower() in ("dex", "dexterity", "body")
        words = lead.split()
        is_a_sentence = len(words) > 2 and words[-1].isalpha() and words[-1].islower()
        fewest = 2 * FEWEST_ATTRIBUTES if is_a_sentence else FEWEST_ATTRIBUTES
        if not opens_a_block and len(ATTRIBUTE_SCORE.findall(self.line, 0, 600)) < fewest:
            return None
        return Labelled(lead, "heading", lead.rstrip(" \t:.,-")), first.start()

    def pieces(self, is_a_list: bool = False) -> Iterator[tuple[int, Piece]]:
        """Each with where it starts. A line that starts as prose is all prose, unless a list."""
        line, position = self.line, 0
        score = self._score_at(0)
        is_talk = len(line) > _LONGEST_LINE or (score and _TALK.match(line, score[1]))
        if is_talk or len(_AXIOM.findall(line, 0, 200)) > 2:
            yield 0, line
            return
        if not is_a_list and (name := self._run_in_name()):
            yield 0, name[0]
            position = name[1]
        readers = (
            *(self._score_at, self._known_mention_at, self._labelled_at),
            *(self._figure_first_at, self._equipment_at, self.mention_at),
        )
        is_first = not (is_a_list or position)
        while (start := _skip(_SEPARATORS, line, position)) < len(line):
            found = next(filter(None, (read(start) for read in readers)), None)
            if found is None:
                is_prose = is_first or (
                    not is_a_list and re.match(r"[\w' ]{1,30}:", line[start : start + 32])
                )
                stop = re.compile(r"[^\t]*" if is_prose else r"[^,;\t\n]*")
                end = max(start + 1, _skip(stop, line, start))
                next_score = None if is_prose else ATTRIBUTE_SCORE.search(line, start + 1, end)
                end = next_score.start() if next_score else end
                found = line[start:end].strip(), end
            yield start, found[0]
            position, is_first = found[1], False
