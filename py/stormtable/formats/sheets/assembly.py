"""Builds a character from the pieces that a reader found, and accounts for every other piece."""

import re
import unicodedata
from typing import NamedTuple

from stormtable.formats.sheets import equipment, extras, unrecognised
from stormtable.formats.sheets.skill_names import ARCANE_KNOWLEDGES, full_name, is_usual
from stormtable.formats.sheets.skill_text import Mention, read_list
from stormtable.formats.sheets.vocabulary import (
    EQUIPMENT_LABELS,
    FOES,
    KINDS,
    in_system,
    plain_words,
    system_of,
)
from stormtable.game.characters.character import Character, Kind, Skill, Tool
from stormtable.game.core.limits import MOST_ROWS, check_character
from stormtable.rules.advancement import STARTING_POSSIBILITIES
from stormtable.rules.cosms import find_cosm
from stormtable.rules.errors import Malformed, Refusal, quoted
from stormtable.rules.skills import ATTRIBUTES, AVERAGE, usual_attribute
from stormtable.rules.words import listed

ETERNITY = (
    "This has the five attributes of Torg Eternity, and no Perception. Stormtable plays classic "
    "Torg and Torglike, and converts nothing: enter the character as a new sheet."
)
_ETERNITY_ATTRIBUTES = {"CHA", "DEX", "MIN", "SPI", "STR"}
_PLACEHOLDERS = ("", "x", "xx", "tbd", "tba", "tbc", "todo", "n a", "na", "unknown", "varies")
_MOST_UNSIGNED_ADDS = 5
_MOST_LIKELY_ADDS = 15
_COUNT = re.compile(r"'?\+?([0-9]{1,9}(?:[.,]0+|(?:[.,][0-9]{1,15})?[Ee]\+0*[0-9])?)")
_LEADING_COUNT = re.compile(r"([0-9]{1,9})(?![0-9]|[.,][0-9]| ?[-–] ?[0-9])")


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


Outcome = Found | str | Malformed
"""What a reader makes of a part of its text: a character, a notice, or why it is no character."""


def count_in(text: str) -> int | None:
    """A whole number, also as a spreadsheet writes it: `10`, `+10`, `10.0`, `10,00`, `1E+01`."""
    match = _COUNT.fullmatch(unicodedata.normalize("NFKC", text).strip())
    number = float(match[1].replace(",", ".")) if match else None
    return int(number) if number is not None and number.is_integer() else None


def is_left_open(text: str) -> bool:
    """`?`, `9?`, `TBD`, or a dash."""
    if text.startswith("#"):  # A spreadsheet's error, such as #NAME?.
        return False
    return "?" in text or plain_words(text) in _PLACEHOLDERS


def means_none(text: str) -> bool:
    return plain_words(text) in ("none", "nil", "no", "n a", "ord") or text in ("-", "–", "—")


def without_duplicate_armour(character: Character) -> Character:
    """Armour that a tool accounts for belongs to the tool alone, and goes when the tool does."""
    bare = character._replace(armour=0)
    return bare if bare.armour_adds == character.armour_adds else character


class Assembly:
    def __init__(self) -> None:
        self.attributes: dict[str, int] = {}
        self.armoured: int | None = None
        """Toughness with armour."""
        self.mentions: list[Mention] = []
        self.notes: list[str] = []
        self.gm_notes: list[str] = []
        self.notices: list[str] = []
        self.tools: list[Tool] = []
        self.titles: list[str] = []
        """What stands over the table that the character is in."""
        self.is_whole = False
        """The source would list the reality skill if the character had it."""
        self._labelled: dict[str, str] = {}
        self._tools: list[str] = []
        self._equipment: list[str] = []
        self._doubts: list[Skill] = []
        self._unknowns: list[Unknown] = []
        self._unsigned: dict[str, int] = {}
        self._assumptions: list[str] = []

    @property
    def name(self) -> str:
        return self._labelled.get("name", "")

    def ask(self, field: str, text: str) -> None:
        """An attribute, or `possibilities`, for which the source has no number."""
        self._unknowns.append(Unknown(field, text))

    def keep(self, text: str, why: str = "Kept as a note") -> None:
        """Text that has no other place on the sheet."""
        self.notes.append(text)
        self.notices.append(f"{why}: “{text}”")

    def _assume(self, notice: str) -> None:
        self.notices.append(notice)
        self._assumptions.append(notice)

    def has(self, label: str) -> bool:
        return label in self._labelled

    def put(self, label: str, text: str) -> None:
        """The text that goes with one of `vocabulary.LABELS`."""
        if label == "notes":
            self.notes.append(text)
        elif label == "gm notes":
            self.gm_notes.append(text)
        elif not (text := text.strip()):
            return
        elif label == "tools":
            for line in filter(None, map(str.strip, text.split("\n"))):
                (self._tools if extras.is_one_tool(line) else self._equipment).append(line)
        elif label in EQUIPMENT_LABELS:
            self._equipment.append(text)
        elif label == "armour" and count_in(text) is None:
            self._equipment.append(f"Armour: {text}")
        elif label == "possibilities" and is_left_open(text) and not means_none(text):
            self.ask(label, text)
        elif label == "skills":
            mentions, rest = read_list(text)
            self.mentions += mentions
            for part in rest:
                self.keep(part, "Not read as a skill")
        elif label in self._labelled or label == "attributes":
            self.keep(f"{label.capitalize()}: {text}")
        else:
            self._labelled[label] = text

    def outcome(self) -> Found | Malformed:
        """The character, or why this is none."""
        eternity = self.attributes.keys() >= _ETERNITY_ATTRIBUTES and "PER" not in self.attributes
        if self._has_reality or eternity:
            return self.finish()
        given = {*self.attributes, *(unknown.field for unknown in self._unknowns)}
        rest = [*self.notes, *(each.text for each in self.mentions if not is_usual(each.name))]
        likely = self.has("possibilities")
        objection = unrecognised.of_another_game(self.name, given, rest, likely)
        if not objection and not likely:
            objection = unrecognised.table_of_limits(self.name, self.titles, rest)
        return objection or self.finish()

    @property
    def _has_reality(self) -> bool:
        return any(mention.name == "reality" for mention in self.mentions)

    def finish(self) -> Found:
        name = self.name
        if not name:
            self.notices.append("No name was found.")
        character = Character("", " ".join(name.split()) or "Unnamed", self._scores())
        character = self._with_tools(self._with_extras(character))
        character = self._with_skills(self._with_possibilities(character))
        notes, gm_notes = ("\n".join(lines).strip() for lines in (self.notes, self.gm_notes))
        try:
            character = check_character(character._replace(notes=notes, gm_notes=gm_notes))
        except Refusal as error:
            raise Malformed(f"{quoted(character.name)} cannot be imported. {error}") from error
        unknowns = []
        for field, text in self._unknowns:
            field = field if field == "possibilities" else in_system(field, character.system) or ""
            if field:
                used = character.attributes.get(field, character.possibilities)
                self.notices.append(f"{field} is given as {quoted(text)}: {used} is used for now.")
                unknowns.append(Unknown(field, text))
        if gm_notes:
            self.notices.append("The gamemaster's notes are kept apart, for the gamemaster alone.")
        armoured = None if self.has("armour") else self.armoured
        return Found(
            character,
            tuple(self.notices),
            tuple(self._doubts),
            tuple(unknowns),
            self._unsigned,
            armoured,
            self._assumed(character),
            tuple(self._assumptions),
            self._labelled.get("state", ""),
        )

    def _assumed(self, character: Character) -> frozenset[str]:
        scored = {in_system(name, character.system) for name in self.attributes}
        is_given = {
            **{name: name in scored for name in character.attributes},
            "kind": plain_words(self._labelled.get("kind", "")) in KINDS,
            "cosm": character.cosm,
            "possibilities": self.has("possibilities"),
            "armour": self.has("armour") or self.armoured is not None or character.armour,
        }
        return frozenset(field for field, given in is_given.items() if not given)

    def _scores(self) -> dict[str, int]:
        given = {*self.attributes, *(unknown.field for unknown in self._unknowns)}
        if given >= _ETERNITY_ATTRIBUTES and "PER" not in given:
            raise Malformed(ETERNITY)
        system = system_of(given)
        scores = {}
        for name, score in self.attributes.items():
            if attribute := in_system(name, system):
                scores[attribute] = score
            else:
                self.keep(f"{name} {score}")
        named = {in_system(name, system) for name in given}
        if missing := [name for name in ATTRIBUTES[system] if name not in named]:
            self._assume(f"No {listed(missing, 'or')} was given: {AVERAGE[system]} is used.")
        return {name: scores.get(name, AVERAGE[system]) for name in ATTRIBUTES[system]}

    def _with_extras(self, character: Character) -> Character:
        given = self._labelled
        of_reality = next((each.home for each in self.mentions if each.home), "")
        home = " ".join(given.get("cosm", of_reality).split())
        if of_reality and (find_cosm(of_reality) or of_reality) != (find_cosm(home) or home):
            self.keep(f"reality ({of_reality})", "Not the home cosm")
        cosm = find_cosm(home)
        if home and cosm is None:
            self.notices.append(f"{quoted(home)} is not one of the usual cosms.")
        armour = count_in(given.get("armour", ""))
        if armour is None and self.armoured is not None:
            armour = max(0, self.armoured - self.attributes["TOU"])
        character = character._replace(
            cosm=cosm.name if cosm else home,
            group=given.get("group", ""),
            armour=armour or 0,
            tools=tuple(map(extras.read_tool, self._tools)),
        )
        for label, read in extras.READERS.items():
            if label in given:
                changed = read(character, given[label])
                if changed is None:
                    self.keep(f"{label.capitalize()}: {given[label]}")
                character = changed or character
        return character

    def _with_tools(self, character: Character) -> Character:
        for text in self._equipment:
            tools, rest = equipment.read(text, character.attributes)
            self.tools += tools
            for part in rest:
                self.keep(part)
        stated = self.has("armour") or self.armoured is not None
        for tool in dict.fromkeys(self.tools):
            if len(character.tools) == MOST_ROWS:
                self.keep(str(tool), f"A sheet holds {MOST_ROWS} tools")
                continue
            if tool.armour and character.system == "pool":
                if not stated:
                    character = character._replace(armour=max(character.armour, tool.armour.adds))
                tool = tool._replace(armour=None)
            elif stated and character.with_tool(tool).armour_adds > character.armour_adds:
                self.keep(str(tool), "Better than the armour given with Toughness, so not worn")
                tool = tool._replace(armour=None)
            names = (tool.name, *(f"{tool.name[:70]} {n}" for n in range(2, MOST_ROWS + 2)))
            name = next(name for name in names if not character.tool(name))
            character = character.with_tool(tool._replace(name=name))
        if self.armoured is not None or any(tool.armour for tool in self.tools):
            return without_duplicate_armour(character)
        return character

    def _unstated_kind(self, character: Character, points: int | None) -> Kind:
        """Whoever has neither Possibilities nor the reality skill is an ord."""
        natural = any(text.lower().startswith("natural") for text in self._equipment)
        foe = plain_words(self._labelled.get("kind", "")) in FOES
        if points is not None or self.has("possibilities") or self._asks_possibilities:
            return "stormer" if foe else "hero"
        if self._has_reality:
            return "stormer" if foe or natural else "hero"
        if foe or natural or (self.is_whole and character.system == "d20"):
            self._assume("No Possibilities and no reality skill: read as an ord.")
            return "ord"
        return "hero"

    @property
    def _asks_possibilities(self) -> bool:
        return any(unknown.field == "possibilities" for unknown in self._unknowns)

    def _with_possibilities(self, character: Character) -> Character:
        given = self._labelled
        kind = KINDS.get(plain_words(given.get("kind", "")))
        if "kind" in given and kind is None:
            self.keep(f"Kind: {given['kind']}")
        text = given.get("possibilities", "")
        points = count_in(text)
        none = means_none(text)
        if text and points is None and not none:
            leading = _LEADING_COUNT.match(text)
            points = int(leading[1]) if leading else None
            self.keep(f"Possibilities: {text}")
        if "potential" in given:
            self.notes.append(f"Possibility Potential: {given['potential']}")
        if kind is None:
            ordinary = none or ("potential" in given and not points)
            kind = "ord" if ordinary else self._unstated_kind(character, points)
            if none:
                self.notices.append(f"Possibilities {quoted(text)}: read as an ord.")
        if kind == "ord" and points:
            self.keep(f"Possibilities: {text}", "An ord has none")
        if points is None and kind != "ord" and not none:
            points = STARTING_POSSIBILITIES
            if not self._asks_possibilities:
                self._assume(f"No number of Possibilities was found: {points} is used.")
        return character._replace(kind=kind, possibilities=0 if kind == "ord" else points or 0)

    def _with_skills(self, character: Character) -> Character:
        if len(self.mentions) > 2 * MOST_ROWS:
            raise Malformed(f"{quoted(character.name)} has more than {MOST_ROWS} skills.")
        skills: dict[str, Skill] = {}
        written = {mention.name for mention in self.mentions}
        for mention in self.mentions:
            name = self._meant(mention, character)
            if name not in written:
                self.notices.append(f"{quoted(mention.name)} is read as {name}.")
                mention = mention._replace(name=name)
            if mention.name in skills:
                self.keep(mention.text, "Given twice, and the first is used")
            elif skill := self._skill(mention, character):
                skills[skill.name] = skill
        return character._replace(skills=tuple(skills.values()))

    @staticmethod
    def _meant(mention: Mention, character: Character) -> str:
        """The usual skill that this is short for, or else its own name."""
        has_total = (mention.total or mention.number or 0) > AVERAGE["d20"]
        if mention.exact or (mention.name in ARCANE_KNOWLEDGES and not has_total):
            return mention.name
        return full_name(character.system, mention.name)

    def _skill(self, mention: Mention, character: Character) -> Skill | None:
        system, scores = character.system, character.attributes
        adds, number = mention.adds, mention.number
        if adds is None and number is None:
            self.keep(mention.text, "A defence only, which gives no adds")
            return None
        usual = usual_attribute(system, mention.name)
        attribute = in_system(mention.attribute or "", system) or usual
        if adds is not None and mention.total is not None:
            fitting = [name for name, score in scores.items() if score + adds == mention.total]
            if attribute is None and len(fitting) == 1:
                attribute = fitting[0]
            elif attribute is None and not fitting and "+" not in mention.text:
                adds = None
            elif attribute and attribute not in fitting:
                self.keep(mention.text, "The total does not fit the adds, which are used")
        if number is not None:
            score = scores[attribute] if attribute else None
            if system == "d20" and attribute:
                self._unsigned[mention.name] = number
            if system == "pool":
                adds = number
            elif score is not None and number > score:
                adds = number - score
            elif number <= _MOST_UNSIGNED_ADDS and number != score:
                adds = number
            elif attribute:
                self._doubts.append(Skill(mention.name, attribute, number))
                self.keep(mention.text, f"Adds or a total? {attribute} is {score}")
                return None
        if adds is None or (number and not usual and adds > _MOST_LIKELY_ADDS):
            self.keep(mention.text, f"If this is a skill, write it as “{mention.name} (DEX) +2”")
            return None
        if attribute is None:
            attribute = "MIN" if system == "d20" else "Knowledge"
            self.notices.append(f"{quoted(mention.name)} names no attribute: {attribute} is used.")
        if mention.leftover:
            self.keep(mention.text, "The number in brackets is kept as a note")
        return Skill(mention.name, attribute, adds)
