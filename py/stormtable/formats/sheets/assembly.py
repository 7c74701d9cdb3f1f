"""The last stage: builds a character from their pieces."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from stormtable.formats.sheets import equipment, extras
from stormtable.formats.sheets.accounting import Account, Stretch, unlikely_values
from stormtable.formats.sheets.names import is_misspelt
from stormtable.formats.sheets.rows import Piece
from stormtable.formats.sheets.skills import SkillReader, mentions_in
from stormtable.formats.sheets.vocabulary import (
    CUSTOMS,
    EVERY_ATTRIBUTE,
    FOES,
    KINDS,
    NOW,
    count_in,
    in_system,
    is_left_open,
    plain_words,
    system_of,
)
from stormtable.game.characters.character import Character, Kind, Skill, Tool
from stormtable.game.core.limits import MOST_ROWS, check_character
from stormtable.rules.advancement import STARTING_POSSIBILITIES
from stormtable.rules.cosms import find_cosm
from stormtable.rules.errors import Malformed, Refusal, quoted
from stormtable.rules.skills import ATTRIBUTES, AVERAGE
from stormtable.rules.words import listed

_POINTS_LEFT = re.compile(rf"(\d{{1,9}}) {NOW}(?!:? \d)|{NOW}:? (\d{{1,9}})")
_LEADING_COUNT = re.compile(r"(\d{1,9})(?!\d|[.,]\d| ?- ?\d)")


class Found(NamedTuple):
    """A character without an id yet."""

    character: Character
    notices: tuple[str, ...] = ()
    doubts: tuple[Skill, ...] = ()
    """Skills whose number could be adds or a total. Each is left off the sheet until answered."""
    unknowns: tuple[tuple[str, str], ...] = ()
    """Each attribute, or `possibilities`, that is left open, with its `?` or the like."""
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
    def __init__(self, pieces: Sequence[Piece]) -> None:
        super().__init__()
        self._system = system_of({piece.label for piece in pieces})
        self.scores = dict.fromkeys(ATTRIBUTES[self._system], AVERAGE[self._system])
        self.tools: list[Tool] = []
        self._mentions: list[Piece] = []
        self._given: dict[str, str] = {}
        """By label, the values that a character has only one of."""
        self._lists: dict[str, list[str]] = defaultdict(list)
        self._unknowns: dict[str, str] = {}
        self._armoured: int | None = None
        for piece in pieces:
            self.put(piece)

    def put(self, piece: Piece) -> None:
        text, label, value = piece.text, piece.label, piece.value
        if label in EVERY_ATTRIBUTE:
            label = in_system(label, self._system) or ""
        if not label:
            self.keep(text)
        elif label == "skill":
            self._mentions.append(piece)
        elif label == "skills":
            self._mentions += mentions_in(value, self)
        elif label in ("tools", "equipment"):
            self._lists[label].append(value)
        elif label == "armour" and count_in(value) is None:
            self._lists["equipment"].append(f"Armour: {value}")
        elif label in ("notes", "gm notes", "specialisations"):
            (self.notes if label == "notes" else self._lists[label]).append(value)
            self.taken.append(text)
        elif label in self._given:
            self.keep(text, "Given twice, and the first is used")
        elif value:
            self._given[label] = value
            self.taken.append(text)
            if label in (*self.scores, "possibilities"):
                self._put_number(label, piece)

    def _put_number(self, label: str, piece: Piece) -> None:
        written = re.split(r"[\d?:(\[]", piece.text.lstrip("0123456789+: "))[0].strip(" \t.=+-")
        if is_misspelt(written):
            self.notices.append(f"{quoted(written)} is read as {label}.")
        if is_left_open(piece.value):
            self._unknowns[label] = piece.value
        elif label in self.scores:
            self.scores[label], *others = piece.numbers
            if others and not (label == "TOU" and self._put_toughness(piece)):
                self.keep(piece.text, f"Only the first number, {self.scores[label]}, is used")

    def _put_toughness(self, piece: Piece) -> bool:
        """A second number is with or without armour, whichever fits. Returns whether one does."""
        first, *others = piece.numbers
        plain, adds = {first, *(n for n in others if n not in piece.adds)}, sum(piece.adds)
        bare = first - adds if "incl" in piece.text and len(plain) == 1 else min(plain)
        armoured = bare + adds if adds else max(plain)
        if not plain <= {bare, armoured} or (bare != first and 2 * bare < armoured):
            return False
        self.scores["TOU"], self._armoured = bare, armoured
        if not re.fullmatch(rf"{bare}\s*[(\[/] ?{armoured}\W*", piece.value):
            self.notices.append(
                f"{quoted(piece.text)} is read as {bare}, and {armoured} with armour."
            )
        return True

    def finish(self, source: str, is_a_table: bool = False) -> Found:
        given = self._given
        name = " ".join(given.get("name", "Unnamed").split())
        if "name" not in given:
            self.notices.append("No name was found.")
        if missing := [each for each in self.scores if each not in given]:
            self.assume(f"No {listed(missing, 'or')} was given: {AVERAGE[self._system]} is used.")
        if len(self._mentions) > 2 * MOST_ROWS:
            raise Malformed(f"{quoted(name)} has more than {MOST_ROWS} skills.")
        skills = SkillReader(self._mentions, self.scores, self)
        cosm, armour = self._cosm(skills.home), self._armour()
        character = Character("", name, self.scores, cosm=cosm, armour=armour)
        character = self._with_tools(self._with_extras(character))
        has_reality = "reality" in (*skills.skills, *(each.name for each in skills.doubts))
        kind, points = self._kind_and_possibilities(has_reality, is_a_table)
        character = character._replace(
            kind=kind,
            possibilities=points,
            skills=tuple(skills.skills.values()),
            group=given.get("group", ""),
            notes="\n".join(self.notes).strip(),
            gm_notes="\n".join(self._lists["gm notes"]).strip(),
        )
        try:
            check_character(character)
        except Refusal as error:
            raise Malformed(f"{quoted(name)} cannot be imported. {error}") from error
        for field, text in self._unknowns.items():
            used = self.scores.get(field, points)
            self.ask(f"{field} is given as {quoted(text)}: {used} is used for now.")
        for value in unlikely_values(character):
            self.ask(f"Check {value}, which is outside what the game usually allows.")
        if character.gm_notes:
            self.notices.append("The gamemaster's notes are kept apart, for the gamemaster alone.")
        marked = self.close(source)
        return Found(
            character,
            tuple(self.notices),
            tuple(skills.doubts),
            tuple(self._unknowns.items()),
            skills.unsigned,
            self._armoured,
            self._assumed(character),
            tuple(self.assumptions),
            given.get("state", ""),
            marked,
            tuple(self.questions),
        )

    def _assumed(self, character: Character) -> frozenset[str]:
        is_given = {field: field in self._given for field in (*self.scores, "possibilities")} | {
            "kind": plain_words(self._given.get("kind", "")) in KINDS,
            "cosm": character.cosm,
            "armour": "armour" in self._given or self._armoured is not None or character.armour,
        }
        return frozenset(f for f, given in is_given.items() if not given or f in self._unknowns)

    def _cosm(self, of_reality: str) -> str:
        """The one that is given, or else that of `reality (Aysle)`."""
        home = " ".join(self._given.get("cosm", of_reality).split())
        cosm = find_cosm(home)
        if of_reality and (find_cosm(of_reality) or of_reality) != (cosm or home):
            self.keep(f"reality ({of_reality})", "Not the home cosm")
        if home and cosm is None:
            self.notices.append(f"{quoted(home)} is not one of the usual cosms.")
        return cosm.name if cosm else home

    def _armour(self) -> int:
        """The adds. A number without a sign that reaches Toughness is Toughness with armour."""
        text, toughness = self._given.get("armour", ""), self.scores.get("TOU")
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

    def _with_extras(self, character: Character) -> Character:
        given = self._given | {"specialisations": "\n".join(self._lists["specialisations"])}
        for label, read in extras.READERS.items():
            if text := given.get(label):
                changed = read(character, text)
                if changed is None:
                    self.keep(f"{label.capitalize()}: {text}")
                character = changed or character
        for line in filter(None, map(str.strip, "\n".join(self._lists["tools"]).split("\n"))):
            if tool := extras.read_tool(line):
                character = character._replace(tools=(*character.tools, tool))
                self.taken.append(line)
            else:
                self._lists["equipment"].append(line)
        return character

    def _with_tools(self, character: Character) -> Character:
        """Armour that the text states overrules that of the equipment."""
        for text in self._lists["equipment"]:
            self.tools += equipment.read(text, self.scores, self)
        is_stated = "armour" in self._given or self._armoured is not None
        for tool in dict.fromkeys(self.tools):
            if len(character.tools) == MOST_ROWS:
                self.keep(str(tool), f"A sheet holds {MOST_ROWS} tools")
                continue
            if tool.armour and "TOU" not in self.scores:  # Then armour is only ever a number.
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
        given = self._given
        if former := given.get("former possibilities"):
            why = "Not the number left now" if "possibilities" in given else "The only number given"
            self.keep(f"Possibilities at first or in all: {former}", why)
            given.setdefault("possibilities", former)
        text = given.get("possibilities", "")
        if plain_words(text) in ("none", "nil", "no", "ord"):
            return 0
        if count_in(text) is not None or is_left_open(text):
            return count_in(text)
        number = _POINTS_LEFT.search(text.lower()) or _LEADING_COUNT.match(text)
        points = int(number[number.lastindex or 0]) if number else None
        self.keep(
            f"Possibilities: {text}", "Kept as a note" if points is None else f"Read as {points}"
        )
        return points

    def _unstated_kind(self, points: int | None, has_reality: bool, is_a_table: bool) -> Kind:
        """Whoever has neither Possibilities nor the reality skill is an ord.

        A table may just have no column for them, so there it takes skills and a zero to show it.
        """
        is_a_beast = any(text.lower().startswith("natural") for text in self._lists["equipment"])
        is_a_foe = plain_words(self._given.get("kind", "")) in FOES
        text = self._given.get("possibilities", "")
        if has_reality or points or (text and points is None):
            return "stormer" if is_a_foe or (is_a_beast and not text) else "hero"
        is_said = "potential" in self._given or (points == 0 and not text.isdecimal())
        is_complete = not is_a_table or (self._mentions and text)
        lacks_reality = is_complete and CUSTOMS[self._system].heroes_have_reality
        if is_said or is_a_foe or is_a_beast or lacks_reality:
            self.assume("No Possibilities and no reality skill: read as an ord.")
            return "ord"
        return "hero"

    def _kind_and_possibilities(self, has_reality: bool, is_a_table: bool) -> tuple[Kind, int]:
        given, points = self._given, self._possibilities()
        kind = KINDS.get(plain_words(given.get("kind", "")))
        if "kind" in given and kind is None:
            self.keep(f"Kind: {given['kind']}")
        if "potential" in given:
            self.notes.append(f"Possibility Potential: {given['potential']}")
        kind = kind or self._unstated_kind(points, has_reality, is_a_table)
        if kind == "ord":
            self._unknowns.pop("possibilities", None)
            if points:
                self.keep(f"Possibilities: {points}", "An ord has none")
            return kind, 0
        if points is None and "possibilities" not in self._unknowns:
            self.assume(f"No number of Possibilities was found: {STARTING_POSSIBILITIES} is used.")
        return kind, STARTING_POSSIBILITIES if points is None else points
