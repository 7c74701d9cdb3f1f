"""Reads the lines of a scene that start with a label. All other lines are its notes."""

import re
from typing import NamedTuple

from stormtable.formats.adventures import values
from stormtable.formats.adventures.foe_names import FoeNames
from stormtable.formats.adventures.sections import Line, Notice, as_notes, plain
from stormtable.game.campaign.adventure import MOST_IN_A_SCENE, Scene
from stormtable.rules.cosms import Cosm
from stormtable.rules.d20.conflict import STEP_LETTERS
from stormtable.rules.errors import Malformed, Refusal

_LONGEST_LINE = 4000
_BULLET = r"(?:[-*+•–]|[0-9]{1,2}[.)]|[A-Da-d][.):])\s+"
_LIST_ITEM = re.compile(rf"\s*{_BULLET}")
_LABEL = re.compile(
    rf"\s*+(?:{_BULLET})?[*_]{{0,3}}(place|dramatic|foes?|people|person|rolls?|task|chase)"
    r"[*_]{0,3}\s?[:：]",
    re.IGNORECASE,
)
_STEP_LETTER = re.compile(r"^(?:step )?[A-D][.):] ", re.IGNORECASE)
_SYNONYMS = {"foe": "foes", "person": "people", "rolls": "roll"}
_LISTS = ("foes", "people", "roll")
_SAID_ONCE = {
    "place": "where it is",
    "dramatic": "whether it is dramatic",
    **dict.fromkeys(("task", "chase"), "what its task or chase is"),
}
_NOTHING = ("none", "nobody", "-", "–", "—")


class Vocabulary(NamedTuple):
    """The names that a scene can use."""

    cosms: tuple[Cosm, ...]
    skills: values.SkillNames
    foes: FoeNames


def label_of(line: Line) -> str:
    match = None if line.is_fenced else _LABEL.match(line.text)
    return _SYNONYMS.get(match[1].casefold(), match[1].casefold()) if match else ""


def is_list_item(text: str) -> bool:
    return bool(_LIST_ITEM.match(text))


def without_bullet(text: str) -> str:
    return _LIST_ITEM.sub("", text, count=1) if is_list_item(text) else text


def _value_of(text: str) -> str:
    if len(text) > _LONGEST_LINE:
        raise Malformed(f"It is longer than {_LONGEST_LINE:,} characters.")
    return plain(_LABEL.sub("", text, count=1)).removesuffix("\\").strip()


def _is_prose(line: Line) -> bool:
    is_block = line.is_fenced or line.text.lstrip().startswith((">", "#", "|"))
    return bool(line.text) and not (is_block or label_of(line) or is_list_item(line.text))


class _SceneReader:
    def __init__(
        self, scene: Scene, lines: list[Line], words: Vocabulary, notices: list[Notice]
    ) -> None:
        self.scene, self._lines, self._words, self._notices = scene, lines, words, notices
        given = {"place": scene.place, "dramatic": scene.dramatic, "task": scene.task}
        self._given = {_SAID_ONCE[label] for label, value in given.items() if value}

    def _list_at(self, start: int) -> tuple[list[str], int]:
        """The items of the list that starts there, and the place of the line after it."""
        items: list[str] = []
        stop, is_after_a_gap, is_loose = start, False, False
        for at in range(start, len(self._lines)):
            line = self._lines[at]
            if not line.text:
                is_after_a_gap = True
                continue
            if len(items) > MOST_IN_A_SCENE or len(line.text) > _LONGEST_LINE:
                break
            if is_list_item(line.text) and not (line.is_fenced or label_of(line)):
                is_loose = is_after_a_gap if len(items) == 1 else is_loose
                if items and is_after_a_gap and not (is_loose and re.search("[0-9]", line.text)):
                    break
                items.append(plain(without_bullet(line.text)))
            elif items and _is_prose(line) and line.text[0].isspace() and not is_after_a_gap:
                items[-1] = f"{items[-1]} {plain(line.text)}"[:_LONGEST_LINE]
            else:
                break
            stop, is_after_a_gap = at + 1, False
        return items, stop

    def _value_at(self, at: int) -> tuple[str, int]:
        """An editor may have wrapped a list after one of its commas."""
        text, stop = self._lines[at].text, at + 1
        while text.endswith(",") and stop < len(self._lines) and _is_prose(self._lines[stop]):
            text, stop = f"{text} {self._lines[stop].text}", stop + 1
            _value_of(text)
        return _value_of(text), stop

    def _with_items(self, label: str, items: list[str]) -> Scene:
        scene, words = self.scene, self._words
        for item in (each for each in items if each.casefold().rstrip(".") not in _NOTHING):
            if label == "foes":
                scene = scene._replace(foes=scene.foes + words.foes.read(item))
            elif label == "people":
                scene = scene._replace(people=scene.people + values.read_people(item))
            else:
                scene = scene._replace(rolls=scene.rolls + values.read_rolls(item, words.skills))
        if max(len(scene.foes), len(scene.people), len(scene.rolls)) > MOST_IN_A_SCENE:
            raise Malformed(f"A scene can list at most {MOST_IN_A_SCENE} of these.")
        return scene

    def _with_task(self, label: str, value: str, items: list[str]) -> Scene:
        if not 1 <= len(items) <= len(STEP_LETTERS):
            raise Malformed(
                f"It needs a list of 1 to {len(STEP_LETTERS)} steps under it, each like "
                "“- Open the hatch: lock picking 10”."
            )
        steps = []
        for letter, item in zip(STEP_LETTERS, items, strict=False):
            try:
                steps.append(values.read_step(_STEP_LETTER.sub("", item), self._words.skills))
            except Refusal as refusal:
                raise Malformed(f"Step {letter}: {refusal.sentence}") from refusal
        return self.scene._replace(task=values.read_task(value, tuple(steps), label == "chase"))

    def _take(self, at: int, label: str) -> int:
        """Reads the labelled line and any list under it. Gives the place of the next line."""
        value, stop = self._value_at(at)
        if label in _LISTS:
            items, stop = ([value], stop) if value else self._list_at(stop)
            if not items:
                raise Malformed("Nothing follows the label.")
            self.scene = self._with_items(label, items)
            return stop
        if _SAID_ONCE[label] in self._given:
            raise Malformed(f"This scene has said {_SAID_ONCE[label]} already.")
        if label == "place":
            self.scene = self.scene._replace(place=values.read_place(value, self._words.cosms))
        elif label == "dramatic":
            self.scene = self.scene._replace(dramatic=values.read_yes_or_no(value))
        else:
            items, stop = self._list_at(stop)
            self.scene = self._with_task(label, value, items)
        self._given.add(_SAID_ONCE[label])
        return stop

    def _mention_rare_skills(self, line: Line, before: Scene) -> None:
        task = self.scene.task if self.scene.task is not before.task else None
        skills = [each.skill for each in self.scene.rolls[len(before.rolls) :]]
        skills += [step.skill for step in task.steps] if task else []
        for doubt in filter(None, map(self._words.skills.doubt_about, dict.fromkeys(skills))):
            self._notices.append(Notice(line.number, line.text, doubt))

    def read(self) -> Scene:
        at, notes, is_after_a_label = 0, [], False
        while at < len(self._lines):
            line, before, following = self._lines[at], self.scene, at + 1
            if label := label_of(line):
                try:
                    following = self._take(at, label)
                except Refusal as refusal:
                    reason = f"{refusal.sentence} The line is kept in the notes."
                    self._notices.append(Notice(line.number, line.text, reason))
                else:
                    self._mention_rare_skills(line, before)
                    # A rule keeps a label that was not understood from getting a later list.
                    needs_a_rule = is_after_a_label and self._list_at(following)[0]
                    line = Line(line.number, "***" if needs_a_rule else "")
            is_after_a_label = bool(label_of(line)) if line.text else is_after_a_label
            notes.append(line)
            at = following
        return self.scene._replace(notes=as_notes(notes))


def read_scene(scene: Scene, lines: list[Line], words: Vocabulary, notices: list[Notice]) -> Scene:
    """Adds to the scene what the lines say."""
    return _SceneReader(scene, lines, words, notices).read()
