"""The last stage: builds a character from the pieces that a reader found."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from stormtable.formats.sheets import equipment, extras, unrecognised
from stormtable.formats.sheets.accounting import Account, Stretch, unlikely_values
from stormtable.formats.sheets.names import is_misspelt
from stormtable.formats.sheets.pieces import Mention, Score
from stormtable.formats.sheets.skills import SkillReader, mentions_in
from stormtable.formats.sheets.vocabulary import (
    EQUIPMENT_LABELS,
    FOES,
    KINDS,
    count_in,
    in_system,
    is_left_open,
    plain_words,
    system_of,
    title_attribute,
)
from stormtable.game.characters.character import Character, Kind, Skill, Tool
from stormtable.game.core.limits import MOST_ROWS, check_character
from stormtable.rules.advancement import STARTING_POSSIBILITIES
from stormtable.rules.cosms import find_cosm
from stormtable.rules.errors import Malformed, Refusal, quoted
from stormtable.rules.skills import ATTRIBUTES, AVERAGE, SKILLS
from stormtable.rules.words import listed

_POINTS_LEFT = re.compile(r"(\d{1,9}) (?:left|remain|now|current)|(?:now|current\w*):? (\d{1,9})")
_LEADING_COUNT = re.compile(r"(\d{1,9})(?!\d|[.,]\d| ?- ?\d)")


class Unknown(NamedTuple):
    """A number that the source leaves open."""

    field: str
    """An attribute, or `possibilities`."""
    text: str
    """What stands in its place, such as `?`."""


class Found(NamedTuple):
    """A character without an id yet."""

    character: Character
    notices: tuple[str, ...] = ()
    doubts: tuple[Skill, ...] = ()
    """Skills whose number could be adds or a total. Each is left off the sheet until answered."""
    unknowns: tuple[Unknown, ...] = ()
    """Each has the usual number on the sheet until answered."""
    unsigned: dict[str, int] = {}
    """The numbers without a sign, by skill. What they mean depends on the attribute."""
    armoured: int | None = None
    """Toughness with armour, if the adds were worked out from that."""
    assumed: frozenset[str] = frozenset()
    """What the source does not give: attributes, `kind`, `cosm`, `possibilities` or `armour`."""
    assumptions: tuple[str, ...] = ()
    """Those of the notices that say what is used instead."""
    state: str = ""
    """The source's own words for the character's damage, conditions and cards."""
    source: tuple[Stretch, ...] = ()
    questions: tuple[str, ...] = ()
    """Those of the notices that a preview puts as questions."""


Outcome = Found | str | Malformed
"""What a reader makes of a part of its text: a character, a notice, or why it is no character."""


def without_duplicate_armour(character: Character) -> Character:
    """Armour that a tool accounts for belongs to the tool alone, and goes when the tool does."""
    bare = character._replace(armour=0)
    return bare if bare.armour_adds == character.armour_adds else character


class Assembly(Account):
    def __init__(self) -> None:
        super().__init__()
        self.attributes: dict[str, int] = {}
        self.mentions: list[Mention] = []
        self.tools: list[Tool] = []
        self.lists_every_skill = False
        """Whether the source would list the reality skill if the character had it."""
        self._armoured: int | None = None
        self._labelled: dict[str, str] = {}
        self._lists: dict[str, list[str]] = {"gm notes": [], "tools": [], "equipment": []}
        self._unknowns: dict[str, str] = {}
        self._assumptions: list[str] = []

    @property
    def name(self) -> str:
        return self._labelled.get("name", "")

    def has(self, label: str) -> bool:
        return label in self._labelled

    def _assume(self, notice: str) -> None:
        self.notices.append(notice)
        self._assumptions.append(notice)

    def put(self, label: str, value: str, source: str = "") -> None:
        """The value that goes with one of `vocabulary.LABELS`, and the text that it is from."""
        if label == "notes":
            self.notes.append(value)
        elif label == "gm notes":
            self._lists[label].append(value)
        elif not (value := value.strip()):
            return
        elif label == "tools":
            for line in filter(None, map(str.strip, value.split("\n"))):
                self._lists["tools" if extras.is_one_tool(line) else "equipment"].append(line)
            return
        elif label in EQUIPMENT_LABELS or (label == "armour" and count_in(value) is None):
            self._lists["equipment"].append(f"Armour: {value}" if label == "armour" else value)
            return
        elif label == "skills":
            self.mentions += mentions_in(value, self)
            return
        elif label == "specialisations":
            self._labelled[label] = f"{self._labelled.get(label, '')}\n{value}".strip()
        elif label in self._labelled or label == "attributes":
            self.keep(f"{label.capitalize()}: {value}", "Given twice, and the first is used")
            return
        else:
            self._labelled[label] = value
        if label == "possibilities" and source and is_misspelt(re.sub(r"\d", " ", source)):
            self.notices.append(f"{quoted(source)} is read as the Possibilities.")
        self.taken.append(source)

    def put_score(self, score: Score) -> None:
        """A second number beside Toughness is with or without armour, whichever fits."""
        text, name, figures = score
        if name in self.attributes:
            self.keep(text, "Given twice, and the first is used")
            return
        self.taken.append(text)
        written = re.sub(r"^[\d\s]*|[\W\d]*(?:[\d?(\[].*)?$", "", text, flags=re.DOTALL)
        if written and not title_attribute(written) and text[-1] not in "-?" and figures:
            self.notices.append(f"{quoted(written)} is read as {name}.")
        if not figures:
            self._unknowns[name] = text.split()[-1].lstrip(":")
            return
        self.attributes[name] = first = figures[0].number
        if len(figures) == 1:
            return
        adds = sum(figure.number for figure in figures if figure.is_signed)
        plain = [figure.number for figure in figures if not figure.is_signed]
        bare = first - adds if "incl" in text and len(plain) == 1 else min(plain)
        armoured = bare + adds if adds else max(plain)
        is_plausible = 2 * bare >= armoured or bare == first
        if name != "TOU" or not is_plausible or not set(plain) <= {bare, armoured}:
            self.keep(text, f"Only the first number, {first}, is used")
            return
        self.attributes[name], self._armoured = bare, armoured
        if not re.fullmatch(rf"\D*{bare}\s*[(\[/] ?{armoured}\W*", text):
            self.notices.append(f"{quoted(text)} is read as {bare}, and {armoured} with armour.")

    def outcome(self, source: str, titles: Sequence[str]) -> Found | Malformed:
        """The character, or why this is none. `titles` stand at the top of the whole text."""
        given = {*self.attributes, *self._unknowns}
        unrecognised.check_not_eternity(given)
        if any(each.name.lower().startswith("reality") for each in self.mentions):
            return self.finish(source)
        usual = SKILLS[system_of(given)]
        rest = [*self.notes, *(m.text for m in self.mentions if m.name.lower() not in usual)]
        objection = unrecognised.of_another_game(self.name, given, rest, self.has("possibilities"))
        if not (objection or self.has("possibilities")):
            name = self.name or ("" if self.mentions else self._labelled.get("cosm", ""))
            objection = unrecognised.table_of_limits(name, titles, rest)
        return objection or self.finish(source)

    def finish(self, source: str) -> Found:
        if not self.name:
            self.notices.append("No name was found.")
        character = Character("", " ".join(self.name.split()) or "Unnamed", self._scores())
        if len(self.mentions) > 2 * MOST_ROWS:
            raise Malformed(f"{quoted(character.name)} has more than {MOST_ROWS} skills.")
        skills = SkillReader(self.mentions, character.attributes, self)
        character = character._replace(skills=tuple(skills.skills.values()))
        character = self._with_tools(self._with_extras(character, skills.home))
        has_reality = "reality" in (*skills.skills, *(each.name for each in skills.doubts))
        character = self._with_possibilities(character, has_reality)
        notes, secrets = ("\n".join(each).strip() for each in (self.notes, self._lists["gm notes"]))
        try:
            character = check_character(character._replace(notes=notes, gm_notes=secrets))
        except Refusal as error:
            raise Malformed(f"{quoted(character.name)} cannot be imported. {error}") from error
        unknowns = [
            Unknown(in_system(f, character.system) or f, t) for f, t in self._unknowns.items()
        ]
        for field, text in unknowns:
            used = character.attributes.get(field, character.possibilities)
            self.ask(f"{field} is given as {quoted(text)}: {used} is used for now.")
        for value in unlikely_values(character):
            self.ask(f"Check {value}, which is outside what the game usually allows.")
        if secrets:
            self.notices.append("The gamemaster's notes are kept apart, for the gamemaster alone.")
        marked = self.close(source)
        return Found(
            character,
            tuple(self.notices),
            tuple(skills.doubts),
            tuple(unknowns),
            skills.unsigned,
            self._armoured,
            self._assumed(character),
            tuple(self._assumptions),
            self._labelled.get("state", ""),
            marked,
            tuple(self.questions),
        )

    def _assumed(self, character: Character) -> frozenset[str]:
        scored = {in_system(name, character.system) for name in self.attributes}
        is_given = {
            **{name: name in scored for name in character.attributes},
            "kind": plain_words(self._labelled.get("kind", "")) in KINDS,
            "cosm": character.cosm,
            "possibilities": self.has("possibilities") and "possibilities" not in self._unknowns,
            "armour": self.has("armour") or self._armoured is not None or character.armour,
        }
        return frozenset(field for field, given in is_given.items() if not given)

    def _scores(self) -> dict[str, int]:
        given = {*self.attributes, *self._unknowns}
        system = system_of(given)
        self._unknowns = {n: text for n, text in self._unknowns.items() if in_system(n, system)}
        scores = {in_system(name, system): score for name, score in self.attributes.items()}
        for name, score in self.attributes.items():
            if not in_system(name, system):
                self.keep(f"{name} {score}")
        named = {in_system(name, system) for name in given}
        if missing := [name for name in ATTRIBUTES[system] if name not in named]:
            self._assume(f"No {listed(missing, 'or')} was given: {AVERAGE[system]} is used.")
        return {name: scores.get(name, AVERAGE[system]) for name in ATTRIBUTES[system]}

    def _armour(self, character: Character) -> int:
        """A number without a sign that reaches Toughness is Toughness with armour."""
        text, toughness = self._labelled.get("armour", ""), character.attributes.get("TOU")
        armour = count_in(text)
        if toughness is None:
            return armour or 0
        if armour and "+" not in text and armour >= max(toughness, extras.MOST_UNSIGNED_ARMOUR + 1):
            self.notices.append(f"Armour {armour} is read as Toughness with armour.")
            self._armoured, armour = armour, None
        if armour is None:
            return max(0, (self._armoured or 0) - toughness)
        if self._armoured not in (None, toughness + armour):
            self.keep(
                f"Toughness {self._armoured} with armour", f"Armour +{armour} is used instead"
            )
        self._armoured = None
        return armour

    def _with_extras(self, character: Character, of_reality: str) -> Character:
        given = self._labelled
        home = " ".join(given.get("cosm", of_reality).split())
        if of_reality and (find_cosm(of_reality) or of_reality) != (find_cosm(home) or home):
            self.keep(f"reality ({of_reality})", "Not the home cosm")
        cosm = find_cosm(home)
        if home and cosm is None:
            self.notices.append(f"{quoted(home)} is not one of the usual cosms.")
        self.taken += self._lists["tools"]
        character = character._replace(
            cosm=cosm.name if cosm else home,
            group=given.get("group", ""),
            armour=self._armour(character),
            tools=tuple(map(extras.read_tool, self._lists["tools"])),
        )
        for label, read in extras.READERS.items():
            if label in given:
                changed = read(character, given[label])
                if changed is None:
                    self.keep(f"{label.capitalize()}: {given[label]}")
                character = changed or character
        return character

    def _with_tools(self, character: Character) -> Character:
        for text in self._lists["equipment"]:
            self.tools += equipment.read(text, character.attributes, self)
        is_stated = self.has("armour") or self._armoured is not None
        for tool in dict.fromkeys(self.tools):
            if len(character.tools) == MOST_ROWS:
                self.keep(str(tool), f"A sheet holds {MOST_ROWS} tools")
                continue
            if tool.armour and character.system == "pool":
                if not is_stated:
                    character = character._replace(armour=max(character.armour, tool.armour.adds))
                tool = tool._replace(armour=None)
            elif is_stated and character.with_tool(tool).armour_adds > character.armour_adds:
                self.keep(str(tool), "Better than the armour given with Toughness, so not worn")
                tool = tool._replace(armour=None)
            names = (tool.name, *(f"{tool.name[:70]} {n}" for n in range(2, MOST_ROWS + 2)))
            name = next(name for name in names if not character.tool(name))
            character = character.with_tool(tool._replace(name=name))
        if self._armoured is not None or any(tool.armour for tool in self.tools):
            return without_duplicate_armour(character)
        return character

    def _possibilities(self) -> int | None:
        """Those that are left now, if the source gives a number."""
        given = self._labelled
        if former := given.get("former possibilities"):
            why = (
                "Not the number left now" if self.has("possibilities") else "The only number given"
            )
            self.keep(f"Possibilities at first or in all: {former}", why)
            given.setdefault("possibilities", former)
        text = given.get("possibilities", "")
        if plain_words(text) in ("none", "nil", "no", "ord"):
            return 0
        if count_in(text) is not None or not text:
            return count_in(text)
        if is_left_open(text):
            self._unknowns["possibilities"] = text
            return None
        number = _POINTS_LEFT.search(text.lower()) or _LEADING_COUNT.match(text)
        points = int(number[number.lastindex or 0]) if number else None
        self.keep(
            f"Possibilities: {text}", "Kept as a note" if points is None else f"Read as {points}"
        )
        return points

    def _unstated_kind(self, character: Character, points: int | None, has_reality: bool) -> Kind:
        """Whoever has neither Possibilities nor the reality skill is an ord."""
        is_a_beast = any(text.lower().startswith("natural") for text in self._lists["equipment"])
        is_a_foe = plain_words(self._labelled.get("kind", "")) in FOES
        text = self._labelled.get("possibilities", "")
        if has_reality or points or (text and points is None):
            return "stormer" if is_a_foe or (is_a_beast and not text) else "hero"
        is_said = self.has("potential") or (points == 0 and not text.isdecimal())
        if (
            is_said
            or is_a_foe
            or is_a_beast
            or (self.lists_every_skill and character.system == "d20")
        ):
            self._assume("No Possibilities and no reality skill: read as an ord.")
            return "ord"
        return "hero"

    def _with_possibilities(self, character: Character, has_reality: bool) -> Character:
        given, points = self._labelled, self._possibilities()
        kind = KINDS.get(plain_words(given.get("kind", "")))
        if "kind" in given and kind is None:
            self.keep(f"Kind: {given['kind']}")
        if "potential" in given:
            self.notes.append(f"Possibility Potential: {given['potential']}")
        kind = kind or self._unstated_kind(character, points, has_reality)
        if kind == "ord":
            self._unknowns.pop("possibilities", None)
            if points:
                self.keep(f"Possibilities: {points}", "An ord has none")
            points = 0
        elif points is None:
            points = STARTING_POSSIBILITIES
            if "possibilities" not in self._unknowns:
                self._assume(f"No number of Possibilities was found: {points} is used.")
        return character._replace(kind=kind, possibilities=points)
