"""One character about to be imported: shown as a form, so that it can be corrected."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

from stormtable.formats.fields import whole_number
from stormtable.formats.sheets.accounting import Account, unlikely_values
from stormtable.formats.sheets.assembly import Found, without_duplicate_armour
from stormtable.formats.sheets.skills import SkillReader, mentions_in, write_list
from stormtable.formats.sheets.updating import updated
from stormtable.game.campaign import bestiary
from stormtable.game.characters import roster, weapon_skills
from stormtable.game.characters.character import KIND_NAMES, Character, Kind, Skill, Tool
from stormtable.game.core.differences import sheet_differences
from stormtable.game.core.limits import HIGHEST_SCORE, MOST_POSSIBILITIES, check_character
from stormtable.game.core.state import Game
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.cosms import find_cosm
from stormtable.rules.errors import Illegal, Malformed, Refusal, quoted
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.views.transfer.questions import UNANSWERED, select
from stormtable.ui.views.transfer.source_text import source_text

Corrections = dict[tuple[str, str], str]
"""By field and by what was read for it: one lapses when the source itself is corrected."""

_KINDS: dict[str, str] = {str(kind): name for kind, name in KIND_NAMES.items()}
_REPEATS = {"both": "Keep both", "skip": "Leave this one out"}
_AS_A_SKILL = {"": "Yes, keep it", "no": "No, leave it out"}
_CONFIRMING = UNANSWERED | {"yes": "Yes, it is right"}
_AT_THE_TABLE = UNANSWERED | {"replace": "Update the sheet"} | _REPEATS
_ON_FILE = _REPEATS | {"replace": "Update the one on file"}


def _skills_as_given(found: Found) -> str:
    """A value stays a value, so that it holds when its attribute is corrected."""
    written = []
    for skill in (*found.character.skills, *found.doubts):
        text = write_list(found.character._replace(skills=(skill,)))
        number = found.unsigned.get(skill.name)
        written.append(text if number is None else f"{text.rpartition(' +')[0]} {number}")
    return ", ".join(written)


def _tools_of(sheet: Character) -> list[str]:
    def guess(tool: Tool) -> str:
        is_guessed = tool.numbers["damage"] and not (tool.power or tool.skill)
        return f", probably with {weapon_skills.skill_for(sheet, tool, {})}" if is_guessed else ""

    return [f"Tool: {tool}{guess(tool)}" for tool in sheet.tools]


def _fields_of(character: Character) -> dict[str, str]:
    return {
        "name": character.name,
        "kind": character.kind,
        "cosm": character.cosm,
        "possibilities": str(character.possibilities),
        "armour": str(character.armour_adds),
        **{name: str(score) for name, score in character.attributes.items()},
    }


class Preview:
    def __init__(
        self,
        number: int,
        found: Found,
        corrections: Corrections,
        is_repeat: bool,
        old: Character | None = None,
    ) -> None:
        """A repeat has the name of an earlier one in the text. `old` is the sheet to update."""
        self._number, self._found, self._corrections = number, found, corrections
        self._is_repeat, self._old = is_repeat, old
        self._unknowns = dict(found.unknowns)
        self._read = {
            **_fields_of(found.character),
            "skills": _skills_as_given(found),
            **dict.fromkeys(self._unknowns, ""),
        }
        if found.character.is_hero and "kind" in found.assumed:
            self._read["kind"] = ""  # The players see a hero, so that is never assumed.
        held = _fields_of(old) if old else {}
        has_points = found.character.possibilities and "possibilities" not in found.assumed
        if has_points and held.get("kind") == "ord":
            held["kind"] = "stormer"
        self._kept = {field: text for field, text in held.items() if field in found.assumed}

    def _over(self, old: Character | None) -> "Preview":
        """The same preview, with the old sheet's values wherever the text gives none."""
        if old and old.system != self._found.character.system:
            old = None  # It is refused when it is brought in.
        return Preview(self._number, self._found, self._corrections, self._is_repeat, old)

    def _key(self, field: str) -> tuple[str, str]:
        return field, self._read.get(field, "")

    def correct(self, field: str, text: str) -> None:
        self._corrections[self._key(field)] = text

    def _text(self, field: str) -> str:
        as_read = self._kept.get(field, self._read.get(field, ""))
        if field == "armour":
            with suppress(Refusal):
                as_read = str(self._armoured_as_read().armour_adds)
        return self._corrections.get(self._key(field), as_read)

    def _count(self, field: str, most: int = HIGHEST_SCORE) -> int:
        if field in self._unknowns and not self._text(field).strip():
            raise Illegal(f"it is given as {quoted(self._unknowns[field])}. Type a number.", field)
        return whole_number(self._text(field), 0, most, field)

    def _input(self, label: str, field: str, number: bool = False) -> Node:
        name, mode = f"{self._number}:{field}", "numeric" if number else None
        box = h.input(id=f"import-{name}", name=name, value=self._text(field), inputmode=mode)
        return h.label[label, box]

    def _select(self, label: str, field: str, choices: Mapping[Any, str]) -> Node:
        return select("import", f"{self._number}:{field}", label, choices, self._text(field))

    @property
    def name(self) -> str:
        return " ".join(self._text("name").split())

    def _at_the_table(self, game: Game) -> Character | None:
        return None if self._is_repeat else roster.named(game, self.name)

    def _on_file(self, game: Game) -> Character | None:
        return None if self._is_repeat else bestiary.find_by_name(game, self.name)

    def _is_left_out(self, question: str, namesake: Character | None) -> bool:
        if self._is_repeat:
            return self._text("repeat") == "skip"
        return bool(namesake) and self._text(question) == "skip"

    def _updating(self, question: str, namesake: Character | None) -> "Preview":
        return self._over(namesake if self._text(question) == "replace" else None)

    def joins_the_table(self, game: Game) -> bool:
        return not self._is_left_out("clash", self._at_the_table(game))

    def lacks_a_kind(self, game: Game) -> bool:
        """Whether nobody has said yet if this is a hero or a foe."""
        preview = self._updating("clash", self._at_the_table(game))
        return self.joins_the_table(game) and not preview._text("kind")

    def paint(self, game: Game) -> Node:
        preview = self._updating("clash", self._at_the_table(game))
        if not preview._old:
            preview = self._updating("on-file", self._on_file(game))
        return preview._form(game)

    def _form(self, game: Game) -> Node:
        found, name = self._found, f"{self._number}:skills"
        clash, filed = self._at_the_table(game), self._on_file(game)
        notices = [notice for notice in found.notices if notice not in found.questions]
        if self._old:
            notices = [notice for notice in notices if notice not in found.assumptions]
            notices.append("Whatever the text does not mention stays as it is.")
        form: Node = [
            h.div(class_="fields")[
                self._input("Name", "name"),
                self._select("Kind", "kind", {"": "Hero or foe?"} | _KINDS),
                self._input("Home cosm", "cosm"),
            ],
            h.div(class_="fields small")[
                (self._input(each, each, number=True) for each in found.character.attributes),
                self._input("Armour +", "armour", number=True),
                self._input("Poss.", "possibilities", number=True),
            ],
            h.div[
                (
                    w.warning(f"{sentence(field)} is given as {quoted(text)}. Type a number.")
                    for field, text in found.unknowns
                    if not self._text(field).strip()
                )
            ],
            h.label[
                "Skills", h.textarea(id=f"import-{name}", name=name, rows=3)[self._text("skills")]
            ],
            h.div(class_="fields asks")[
                self._questions(game),
                clash
                and self._select(f"{clash.name} is at the table already", "clash", _AT_THE_TABLE),
                filed
                and self._select(f"{filed.name} is in the bestiary already", "on-file", _ON_FILE),
                self._is_repeat and self._select("One above has the same name", "repeat", _REPEATS),
            ],
            clash and self._differences(game, clash),
            w.bullets([*_tools_of(found.character), *notices]),
        ]
        return h.fieldset(class_="panel preview")[
            h.legend[found.character.name], source_text(found.source), h.div[form]
        ]

    def _questions(self, game: Game) -> Node:
        """About the sheet as it is corrected so far, so that a correction settles its question."""
        questions: list[Node] = []
        with suppress(Refusal):
            skills = self._skills()
            questions += map(self._ask_about, skills.doubts)
            for name in skills.unheard_of:
                label = f"Nobody has heard of {quoted(name)}. Is it a skill?"
                questions.append(self._select(label, f"skill {name}", _AS_A_SKILL))
            for value in self._unlikely(self._corrected(game, "hero")):
                label = f"{sentence(value)} is unusual. Correct it above, or confirm it"
                questions.append(self._select(label, f"value {value}", _CONFIRMING))
        return questions

    def _unlikely(self, character: Character) -> list[str]:
        """Without those that the sheet to be updated has already."""
        held = set(unlikely_values(self._old)) if self._old else set()
        return [value for value in unlikely_values(character) if value not in held]

    def _ask_about(self, skill: Skill) -> Node:
        choices = UNANSWERED | {"adds": f"{skill.adds} adds", "total": "A total: no adds"}
        label = f"Is {skill.name} {skill.adds} adds or a total?"
        return self._select(label, f"doubt {skill.name}", choices)

    def _differences(self, game: Game, old: Character) -> Node:
        if self._text("clash") in ("both", "skip"):
            return None
        try:
            changes = sheet_differences(old, self._over(old)._corrected(game, old.kind))
        except Refusal:
            return w.hint("What updating would change is shown once the rest is filled in.")
        return [h.h3["What updating would change"], w.bullets(changes or ["Nothing"])]

    def _scores(self) -> dict[str, int]:
        return {name: self._count(name) for name in self._found.character.attributes}

    def _skills(self) -> SkillReader:
        account, scores = Account(), self._scores()
        skills = SkillReader(mentions_in(self._text("skills"), account), scores, account)
        doubted = tuple(skill.name.casefold() for skill in skills.doubts)
        if len(account.notes) > len(doubted):
            unclear = min(account.notes, key=lambda note: note.casefold().startswith(doubted))
            raise Malformed(f"“{unclear}” is not clear. Write it like “dodge +2”.", "skills")
        # A value that its corrected attribute has just reached is still a value.
        skills.doubts = [
            skill
            for skill in skills.doubts
            if skill in self._found.doubts
            or not skill.adds == scores[skill.attribute] == self._found.character.value(skill.name)
        ]
        return skills

    def _armoured_as_read(self) -> Character:
        """With the corrected scores. Toughness with armour, if that was given, stays."""
        character, armoured = self._found.character, self._found.armoured
        character = character._replace(attributes=self._scores())
        if self._old:
            character = updated(self._old, character, self._found)
            if "armour" in self._kept:
                return character._replace(armour=self._old.armour)
        if armoured is None or TRAITS[character.system].has_damage_formulas:
            return character
        adds = max(0, armoured - character.attributes["TOU"])
        return without_duplicate_armour(character._replace(armour=adds))

    def _armoured(self) -> Character:
        character, adds = self._armoured_as_read(), self._count("armour")
        if adds == character.armour_adds:
            return character
        tools = (
            tool._replace(armour=None)
            if character._replace(armour=0, tools=(tool,)).armour_adds > adds
            else tool
            for tool in character.tools
        )
        return without_duplicate_armour(character._replace(armour=adds, tools=tuple(tools)))

    def _corrected(self, game: Game, usual_kind: Kind | None) -> Character:
        skills, cosm = self._skills(), find_cosm(self._text("cosm"), game.cosms)
        kind = cast(Kind, self._text("kind")) or usual_kind
        if not kind:
            raise Illegal("say whether this is a hero or a foe.")
        character = self._armoured()._replace(
            name=self.name,
            kind=kind,
            cosm=cosm.name if cosm else self._text("cosm").strip(),
            possibilities=0 if kind == "ord" else self._count("possibilities", MOST_POSSIBILITIES),
            skills=self._old.skills if self._old else (),
        )
        for skill in skills.skills.values():
            if self._text(f"skill {skill.name}") != "no":
                character = character.with_skill(skill)
        for skill in skills.doubts:
            answer = self._text(f"doubt {skill.name}")
            if not answer:
                raise Illegal(f"say whether {skill.name} {skill.adds} is adds or a total.")
            if answer == "adds":
                character = character.with_skill(skill)
        return check_character(character)

    def _character(self, game: Game, usual_kind: Kind | None) -> Character:
        """It has the id of the sheet that it updates, or else none."""
        try:
            character = self._corrected(game, usual_kind)
            for value in self._unlikely(character):
                if not self._text(f"value {value}"):
                    raise Illegal(f"{value} is unusual. Correct it, or confirm it.")
        except Refusal as refusal:
            raise Illegal(f"{self._found.character.name}: {refusal}") from refusal
        return character._replace(id=self._old.id if self._old else "")

    def block(self, game: Game) -> Character | None:
        """For the bestiary. None for one that is left out."""
        filed = self._on_file(game)
        if self._is_left_out("on-file", filed):
            return None
        return self._updating("on-file", filed)._character(game, "stormer")

    def arrival(self, game: Game, usual_kind: Kind | None) -> roster.Arrival | None:
        """None for one that is left out. `usual_kind` is for one whose kind nobody has given."""
        if not self.joins_the_table(game):
            return None
        clash = self._at_the_table(game)
        if clash and not self._text("clash"):
            name = self._found.character.name
            raise Illegal(f"{name}: this name is at the table already. Choose what to do about it.")
        character = self._updating("clash", clash)._character(game, usual_kind)
        return roster.Arrival(character, character.id)


class Previews:
    """The previews of a text that is still being edited. Corrections outlast each rereading."""

    def __init__(self) -> None:
        self.each: list[Preview] = []
        self._last: dict[tuple[str, int], Character] = {}
        self._corrections: dict[tuple[str, int], Corrections] = {}
        """By name, and by how many before have that name."""

    def show(self, found: tuple[Found, ...]) -> None:
        names = [each.character.name for each in found]
        keys = [(name, names[:at].count(name)) for at, name in enumerate(names)]
        now = {key: each.character for key, each in zip(keys, found, strict=True)}
        for old, new in zip(self._last, now, strict=False):
            is_renamed = old not in now and new not in self._last
            if is_renamed and self._last[old].attributes == now[new].attributes:
                self._corrections[new] = self._corrections[old]
        self._last = now or self._last
        self.each = [
            Preview(
                at,
                each,
                self._corrections.setdefault(keys[at], {}),
                is_repeat=names[at] in names[:at],
            )
            for at, each in enumerate(found)
        ]
