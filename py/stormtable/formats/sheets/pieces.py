"""Cuts a line of a stat block into its scores, skills and labelled parts."""

import re
from typing import NamedTuple

from stormtable.formats.sheets import equipment, skill_table
from stormtable.formats.sheets.skill_names import is_usual
from stormtable.formats.sheets.skill_text import (
    SEPARATORS,
    UP_TO_SEPARATOR,
    Mention,
    mention_at,
    skip,
)
from stormtable.formats.sheets.tidying import Line
from stormtable.formats.sheets.vocabulary import (
    ATTRIBUTE_NAMES,
    ATTRIBUTE_SCORE,
    EQUIPMENT_LABELS,
    FEWEST_ATTRIBUTES,
    LABELS,
    plain_words,
)
from stormtable.game.core.limits import LONGEST_NAME
from stormtable.rules.skills import usual_attribute

_LABEL = re.compile(r"([^\W\d][\w' ()-]{0,30}?) ?[:=] ?")
_POINTS = re.compile(
    r"(?:possibilit(?:ies|y points)|p-? ?points|poss|pp)\b[ .|-]{0,40}"
    r"(?P<after>\d{1,3}\b|none\b|\?+)"
    r"(?=$|[,;|]|\.(?!\d)| [^\W\d]{1,20}:)|(?P<before>\d{1,3}) possibilit(?:ies|y points|y)\b",
    re.IGNORECASE,
)
_SHORT_VALUE = re.compile(r"[^;|]*?(?=$|[;|]|[,.]? [^\W\d][\w-]{1,20}(?: [Pp]otential)?:)")
_SHORT_LABELS = ("name", "cosm", "possibilities", "potential", "kind", "armour")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_MORE_THAN_A_NAME = re.compile(
    rf"[:;|]|\d ?possibilit|\bpp\b|{ATTRIBUTE_SCORE.pattern}", re.IGNORECASE
)
_TALK = re.compile(r" (?:is|was|are|makes|means|gives|lets|seems|would|should|because|but|so) ")
_NEXT_LABEL = re.compile(r"[.,;|] ([A-Z][\w -]{1,24}):")
_UP_TO_SEMICOLON = re.compile(r"[^;]{1,400}")
_ITEM = re.compile(r"[^,;|]{1,80}(?:[,|] ?[^,;|]{1,40})?")


class Score(NamedTuple):
    attribute: str
    score: int | None
    """None for a question mark."""
    other: int | None


class Labelled(NamedTuple):
    label: str
    text: str


Piece = Score | Labelled | Mention | str
"""A `str` is text that was not understood."""


def _is_reality_skill(line: str, label: int, value: int) -> bool:
    """`Reality: 11` and `Reality: Aysle 11` are no home cosm."""
    skill = mention_at(line, label)
    return bool(re.match(r"[+(]?\d", line[value : value + 2]) or (skill and skill[0].home))


def _equipment_at(line: str, position: int) -> tuple[Labelled, int]:
    """Up to the next label that is about something else."""
    labels = _NEXT_LABEL.finditer(line, position)
    end = next((m.start() for m in labels if plain_words(m[1]) in LABELS), len(line))
    return Labelled("equipment", line[position:end]), end


def _unlabelled_equipment_at(line: str, position: int) -> tuple[Labelled, int] | None:
    """`bite, damage value 12`, up to a semicolon."""
    item, skill = _ITEM.match(line, position), mention_at(line, position)
    if item is None or (skill and skill[0].exact) or not equipment.has_numbers(item[0]):
        return None
    if skill and not equipment.has_numbers(skill[0].text):
        a_skill_comes_first = is_usual(skill[0].name) or line[skill[1] : skill[1] + 1] in ",;"
        if a_skill_comes_first:
            return None
    if equipment.title_of(item[0]):
        return _equipment_at(line, position)
    end = skip(_UP_TO_SEMICOLON, line, position)
    others = (ATTRIBUTE_SCORE.search(line, position, end), _POINTS.search(line, position, end))
    end = min((other.start() for other in others if other), default=end)
    text = line[position:end]
    return (Labelled("equipment", text), end) if equipment.has_numbers(text) else None


def _labelled_at(line: str, position: int) -> tuple[Labelled, int] | None:
    if points := _POINTS.match(line, position):
        return Labelled("possibilities", points["after"] or points["before"]), points.end()
    match = _LABEL.match(line, position)
    label = LABELS.get(plain_words(match[1])) if match else None
    if match is None or label is None:
        return None
    start = match.end()
    if label == "cosm" and _is_reality_skill(line, position, start):
        return None
    if label in EQUIPMENT_LABELS or (label == "armour" and "\n" in line):
        return _equipment_at(line, position)
    if label in ("skills", "attributes"):
        return Labelled(label, ""), start
    end = skip(_SHORT_VALUE, line, start) if label in _SHORT_LABELS else len(line)
    if label in _SHORT_LABELS and (score := ATTRIBUTE_SCORE.search(line, start, end)):
        end = score.start()
    text = line[start:end]
    return Labelled(label, text.rstrip(" ,.") if label in _SHORT_LABELS else text), end


def _run_in_name(line: str) -> tuple[str, int] | None:
    """The `Dock Thug` of `Dock Thug: DEX 9, ...`, and where the rest starts."""
    first = ATTRIBUTE_SCORE.search(line, 0, LONGEST_NAME + 60)
    if first is None or first.start() == 0 or _labelled_at(line, 0):
        return None
    lead = line[: first.start()].rstrip()
    if (known := mention_at(lead, 0)) and usual_attribute("d20", known[0].name):
        return None
    opens_a_block = lead[-1] == ":" and first["name"].lower() in ("dex", "dexterity", "body")
    words = lead.split()
    in_a_sentence = len(words) > 2 and words[-1].isalpha() and words[-1].islower()
    fewest = 2 * FEWEST_ATTRIBUTES if in_a_sentence else FEWEST_ATTRIBUTES
    if not opens_a_block and len(ATTRIBUTE_SCORE.findall(line, 0, 600)) < fewest:
        return None
    return lead.rstrip(" :.,-|"), first.start()


def _is_charm_skill(score: re.Match[str], context: skill_table.Context) -> bool:
    """Charm is a pool's stat, but a skill in a table, or with a total beside its adds."""
    if score["name"].lower() != "charm":
        return False
    line, start = score.string, score.start()
    skill = skill_table.row_at(line, start, context) or mention_at(line, start)
    return bool(skill and (context.columns or skill[0].total))


def pieces_of(line: Line, context: skill_table.Context) -> list[Piece]:
    text = line.text
    if line.verbatim is not None:
        label = LABELS[text.partition(":")[0].lower()]
        if label not in _SHORT_LABELS:
            return [Labelled(label, line.verbatim)]
        if _QUOTED.fullmatch(line.verbatim):
            return [Labelled(label, line.verbatim[1:-1].replace('""', '"'))]
        if not _MORE_THAN_A_NAME.search(line.verbatim):
            return [Labelled(label, line.verbatim)]
    pieces: list[Piece] = []
    position = 0
    if (first := ATTRIBUTE_SCORE.match(text)) and _TALK.match(text, first.end()):
        return [text]
    if not skill_table.row_at(text, 0, context) and (run_in := _run_in_name(text)):
        pieces, position = [Labelled("heading", run_in[0])], run_in[1]
    while (position := skip(SEPARATORS, text, position)) < len(text):
        score = ATTRIBUTE_SCORE.match(text, position)
        if score and not _is_charm_skill(score, context):
            other = int(score["other"]) if score["other"] else None
            number = int(score["score"]) if score["score"] else None
            pieces.append(Score(ATTRIBUTE_NAMES[score["name"].lower()], number, other))
            position = score.end()
        elif found := (
            _labelled_at(text, position)
            or skill_table.row_at(text, position, context)
            or _unlabelled_equipment_at(text, position)
            or mention_at(text, position)
        ):
            pieces.append(found[0])
            position = found[1]
        elif not pieces:
            return [Labelled("skills", "") if plain_words(text) == "skills" else text]
        else:
            start = position
            position = (
                len(text) if _LABEL.match(text, start) else skip(UP_TO_SEPARATOR, text, start)
            )
            pieces.append(text[start:position].strip())
    return pieces


def as_one_name(name: str) -> str:
    """In quotes if the reader would take it for something else."""
    misleads = _MORE_THAN_A_NAME.search(name) or _QUOTED.fullmatch(name)
    return '"' + name.replace('"', '""') + '"' if misleads else name
