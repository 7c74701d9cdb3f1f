"""A Markdown text as an adventure: its outline, its scenes and its stat blocks."""

import re
from typing import NamedTuple

from stormtable.content.foes import stock_foes
from stormtable.formats.adventures import stat_blocks
from stormtable.formats.adventures.foe_names import FoeNames
from stormtable.formats.adventures.labels import Vocabulary, label_of, read_scene
from stormtable.formats.adventures.sections import Line, Notice, Section, as_notes, sections_in
from stormtable.formats.adventures.stat_blocks import StatBlock
from stormtable.formats.adventures.values import SkillNames
from stormtable.game.campaign.adventure import (
    LONGEST_SCENE_NOTES,
    MOST_SCENES,
    Manuscript,
    Scene,
    WrittenAct,
)
from stormtable.game.characters.character import Character
from stormtable.game.characters.roster import name_key
from stormtable.game.core.limits import LONGEST_NAME, MOST_CHARACTERS
from stormtable.game.core.state import Game
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.skills import SYSTEM_NAMES, System

LARGEST_ADVENTURE = 1_000_000
"""Bytes, as UTF-8."""
MOST_LINES = 60_000
UNTITLED = "Untitled adventure"
_INVISIBLE = str.maketrans({"\ufeff": None, "\u200b": None, "\0": None, "\x1a": None, "\xa0": " "})
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_WHOLE_FENCE = re.compile(r"(`{3,})(?:md|markdown)?\n(#.*)\n\1", re.DOTALL)
"""As a chat program gives a file back."""
_APPENDIX = re.compile(
    r"\b(?:stats?|statistics|appendix|cast|foes|enemies|villains|npcs?|characters|bestiary)\b",
    re.IGNORECASE,
)
_RULE = re.compile(r"\s*(?:[-*_] ?){3,}|#{4,6} .*")


class ParsedAdventure(NamedTuple):
    manuscript: Manuscript
    system: System
    notices: tuple[Notice, ...]


def _tidied(text: str) -> str:
    if len(text.encode(errors="replace")) > LARGEST_ADVENTURE or text.count("\n") > MOST_LINES:
        raise Malformed(
            f"This adventure is too large: the limit is {LARGEST_ADVENTURE // 10**6} MB and "
            f"{MOST_LINES:,} lines. Divide it into several files."
        )
    text = _COLOUR_CODE.sub("", text).translate(_INVISIBLE)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    fenced = _WHOLE_FENCE.fullmatch(text.strip())
    return fenced[2] if fenced else text


def _is_blank(section: Section) -> bool:
    return all(not line.text or _RULE.fullmatch(line.text[:200]) for line in section.lines)


def _apart(sections: list[Section], notices: list[Notice]) -> tuple[list[Section], list[StatBlock]]:
    """Takes the stat blocks out. A heading that was only there for them goes too."""
    kept: list[Section] = []
    blocks: list[StatBlock] = []
    emptied = 0
    for at, whole in reversed(list(enumerate(sections))):
        section, found = stat_blocks.take_from(whole, notices, len(blocks))
        blocks += reversed(found)
        has_parts = bool(kept) and kept[-1].level > section.level
        title = section.heading.text
        is_theirs = _APPENDIX.search(title) or any(each.sheet.name in title for each in found)
        held_blocks = (found and is_theirs) or emptied > section.level
        if at > 1 and held_blocks and _is_blank(section) and not has_parts:
            emptied = section.level
        else:
            kept.append(section)
            emptied = 0
    return kept[::-1], blocks[::-1]


def _distinct(blocks: list[StatBlock], notices: list[Notice]) -> tuple[Character, ...]:
    """A stat block may be repeated in each scene that needs it."""
    sheets: dict[str, Character] = {}
    for line, sheet, remarks in blocks:
        first = sheets.setdefault(name_key(sheet.name), sheet)
        if first != sheet:
            reason = "Another stat block has this name. This one is imported under a number."
            sheet = sheet._replace(name=f"{sheet.name[: LONGEST_NAME - 16]} (line {line})")
            sheets[name_key(sheet.name)], remarks = sheet, (*remarks, reason)
        elif first is not sheet:
            continue
        notices += [Notice(line, sheet.name, remark) for remark in remarks]
    return tuple(sheets.values())


def _system_for(game: Game, sheets: tuple[Character, ...]) -> System:
    """A table that nobody is at takes up the system of the stat blocks."""
    is_empty = not (game.characters or game.bestiary)
    system = sheets[0].system if sheets and is_empty else game.table.system
    if other := next((each for each in sheets if each.system != system), None):
        raise Malformed(
            f"{other.name} has a stat block for {SYSTEM_NAMES[other.system]}, and this table "
            f"plays {SYSTEM_NAMES[system]}. Start a table of that system under Tables."
        )
    return system


def vocabulary(game: Game, system: System, sheets: tuple[Character, ...] = ()) -> Vocabulary:
    everyone = (*game.characters.values(), *sheets)
    return Vocabulary(
        game.cosms,
        SkillNames(system, dict.fromkeys(skill.name for each in everyone for skill in each.skills)),
        FoeNames(
            (each.name for each in sheets),
            (each.name for each in game.bestiary.values()),
            (each.sheet.name for each in stock_foes(system)),
        ),
    )


def _title_of(section: Section, notices: list[Notice], usual: str) -> str:
    number, title, _ = section.heading
    if len(title) > LONGEST_NAME:
        notices.append(Notice(number, title, f"The title is cut to {LONGEST_NAME} characters."))
        section.lines[:0] = [Line(number, f"#### {title}"), Line(number, "")]
    return title[:LONGEST_NAME].rstrip() or usual


def _checked_notes(notes: str, title: str) -> str:
    if len(notes) > LONGEST_SCENE_NOTES:
        raise Malformed(
            f"The notes of {quoted(title)} are longer than {LONGEST_SCENE_NOTES:,} characters. "
            "Divide them among several scenes."
        )
    return notes


def _notes_outside_a_scene(lines: list[Line], title: str, notices: list[Notice]) -> str:
    reason = "It stands outside any scene. The line is kept in the notes."
    notices += [Notice(line.number, line.text, reason) for line in lines if label_of(line)]
    return _checked_notes(as_notes(lines), title)


def _has_a_title(levels: list[int]) -> bool:
    """Whether the first heading is the adventure's own, and not that of an act or a scene."""
    first, *others = levels
    if not others or first < min(others):
        return True
    count = len(set(levels))
    return first == min(others) and (count == 3 or (count == 2 and others[0] == first))


def _acts_in(
    sections: list[Section], words: Vocabulary, notices: list[Notice]
) -> tuple[WrittenAct, ...]:
    """The deepest headings are scenes. So is the text of an act that has labels and no scene."""
    scene_level = max(each.level for each in sections)
    acts: list[tuple[str, str, list[Scene]]] = []
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        is_scene = section.level == scene_level
        title = _title_of(section, notices, "Untitled scene" if is_scene else "Untitled act")
        if not is_scene:
            has_scenes = following is not None and following.level == scene_level
            is_scene = not has_scenes and any(map(label_of, section.lines))
            notes = "" if is_scene else _notes_outside_a_scene(section.lines, title, notices)
            acts.append((title, notes, []))
        elif not acts:
            acts.append(("", "", []))
        if is_scene:
            scene = read_scene(Scene(title), section.lines, words, notices)
            acts[-1][2].append(scene._replace(notes=_checked_notes(scene.notes, title)))
    return tuple(WrittenAct(title, notes, tuple(scenes)) for title, notes, scenes in acts)


def read(text: str, game: Game) -> ParsedAdventure:
    """`game` gives the system, and the names of the cosms, the skills and the foes on file."""
    notices: list[Notice] = []
    sections = sections_in(_tidied(text), notices)
    if len(sections) > MOST_SCENES + MOST_CHARACTERS:
        raise Malformed(f"This has more than {MOST_SCENES:,} scenes. Divide it into several files.")
    (preface, *sections), blocks = _apart(sections, notices)
    sheets = _distinct(blocks, notices)
    system = _system_for(game, sheets)
    title, lines = UNTITLED, preface.lines
    if sections and _has_a_title([each.level for each in sections]):
        top, *sections = sections
        title, lines = _title_of(top, notices, UNTITLED), [*lines, Line(0, ""), *top.lines]
        if not sections and any(map(label_of, top.lines)):
            sections, lines = [top._replace(heading=Line(0, title))], preface.lines
    if not sections:
        raise Malformed(
            "This has no scenes. Start the adventure with a line like “# The Night Train”, and "
            "each scene with a line like “## The dining car”."
        )
    notes = _notes_outside_a_scene(lines, title, notices)
    acts = _acts_in(sections, vocabulary(game, system, sheets), notices)
    manuscript = Manuscript(title, notes, acts, sheets)
    if len(manuscript.scenes) > MOST_SCENES:
        raise Malformed(f"This has more than {MOST_SCENES:,} scenes. Divide it into several files.")
    return ParsedAdventure(manuscript, system, tuple(sorted(notices, key=lambda each: each.line)))


def typed_lines(text: str) -> list[Line]:
    """Notes from the page, with each heading made into one that would start no scene in a file."""
    lines: list[Line] = []
    for section in sections_in(_tidied(text), []):
        if section.level:
            lines.append(section.heading._replace(text=f"#### {section.heading.text}"))
        lines += section.lines
    return lines


def typed_notes(text: str) -> tuple[list[Line], tuple[Character, ...]]:
    """A scene's notes from the page, and the stat blocks that are taken out of them."""
    section, blocks = stat_blocks.take_from(Section(0, Line(0, ""), typed_lines(text)), [])
    return section.lines, _distinct(blocks, [])
