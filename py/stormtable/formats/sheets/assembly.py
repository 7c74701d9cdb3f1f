"""Builds a character from the pieces that a reader found, and accounts for every other piece."""

import re
import unicodedata
from typing import NamedTuple

from stormtable.formats.sheets import extras
from stormtable.formats.sheets.skill_text import Mention, read_list
from stormtable.formats.sheets.vocabulary import KINDS, in_system, plain_words, system_of
from stormtable.game.character import Character, Skill
from stormtable.game.limits import MOST_ROWS, check_character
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
_MOST_UNSIGNED_ADDS = 5
_MOST_LIKELY_ADDS = 15
_COUNT = re.compile(r"'?\+?([0-9]{1,9})(?:[.,]0+)?(?:[Ee]\+0+)?")
_LEADING_COUNT = re.compile(r"([0-9]{1,9})(?![0-9]|[.,][0-9]| ?[-–] ?[0-9])")


class Found(NamedTuple):
    """A character without an id yet."""

    character: Character
    notices: tuple[str, ...] = ()
    doubts: tuple[Skill, ...] = ()
    """Skills whose number could be adds or a total. Each is left off the sheet until answered."""


def count_in(text: str) -> int | None:
    """A whole number, also as a spreadsheet writes it: `10`, `+10`, `10.0`, `10,00`."""
    match = _COUNT.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return int(match[1]) if match else None


def means_none(text: str) -> bool:
    return plain_words(text) in ("none", "nil", "no", "n a", "ord") or text in ("-", "–", "—")


class Assembly:
    def __init__(self) -> None:
        self.attributes: dict[str, int] = {}
        self.armoured: int | None = None
        """Toughness with armour."""
        self.mentions: list[Mention] = []
        self.notes: list[str] = []
        self.gm_notes: list[str] = []
        self.notices: list[str] = []
        self._labelled: dict[str, str] = {}
        self._tools: list[str] = []
        self._doubts: list[Skill] = []

    def keep(self, text: str, why: str = "Kept as a note") -> None:
        """Text that has no other place on the sheet."""
        self.notes.append(text)
        self.notices.append(f"{why}: “{text}”")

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
            self._tools += filter(None, map(str.strip, text.split("\n")))
        elif label == "skills":
            mentions, rest = read_list(text)
            self.mentions += mentions
            for part in rest:
                self.keep(part, "Not read as a skill")
        elif label in self._labelled or label == "attributes":
            self.keep(f"{label.capitalize()}: {text}")
        else:
            self._labelled[label] = text

    def finish(self) -> Found:
        name = self._labelled.get("name", "")
        if not name:
            self.notices.append("No name was found.")
        character = Character("", " ".join(name.split()) or "Unnamed", self._scores())
        character = self._with_skills(self._with_possibilities(self._with_extras(character)))
        notes, gm_notes = ("\n".join(lines).strip() for lines in (self.notes, self.gm_notes))
        try:
            character = check_character(character._replace(notes=notes, gm_notes=gm_notes))
        except Refusal as error:
            raise Malformed(f"{quoted(character.name)} cannot be imported. {error}") from error
        return Found(character, tuple(self.notices), tuple(self._doubts))

    def _scores(self) -> dict[str, int]:
        given = set(self.attributes)
        if given >= _ETERNITY_ATTRIBUTES and "PER" not in given:
            raise Malformed(ETERNITY)
        system = system_of(given)
        scores = {}
        for name, score in self.attributes.items():
            if attribute := in_system(name, system):
                scores[attribute] = score
            else:
                self.keep(f"{name} {score}")
        if missing := [name for name in ATTRIBUTES[system] if name not in scores]:
            self.notices.append(f"No {listed(missing, 'or')} was given: {AVERAGE[system]} is used.")
        return {name: scores.get(name, AVERAGE[system]) for name in ATTRIBUTES[system]}

    def _with_extras(self, character: Character) -> Character:
        given = self._labelled
        home = " ".join(given.get("cosm", "").split())
        cosm = find_cosm(home)
        if home and cosm is None:
            self.notices.append(f"{quoted(home)} is not one of the usual cosms.")
        armour = count_in(given.get("armour", ""))
        if armour is None and "armour" in given:
            self.keep(f"Armour: {given['armour']}")
        if armour is None and self.armoured is not None:
            armour = max(0, self.armoured - self.attributes["TOU"])
        character = character._replace(
            cosm=cosm.name if cosm else home,
            group=given.get("group", ""),
            armour=armour or 0,
            tools=tuple(map(extras.read_tool, self._tools)),
        )
        for label, read in (("maxima", extras.with_maxima), ("state", extras.with_state)):
            if label in given:
                changed = read(character, given[label])
                if changed is None:
                    self.keep(f"{label.capitalize()}: {given[label]}")
                character = changed or character
        return character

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
            kind = "ord" if none or ("potential" in given and not points) else "hero"
            if none:
                self.notices.append(f"Possibilities {quoted(text)}: read as an ord.")
        if kind == "ord" and points:
            self.keep(f"Possibilities: {text}", "An ord has none")
        if points is None and kind != "ord" and not none:
            points = STARTING_POSSIBILITIES
            self.notices.append(f"No number of Possibilities was found: {points} is used.")
        return character._replace(kind=kind, possibilities=0 if kind == "ord" else points or 0)

    def _with_skills(self, character: Character) -> Character:
        if len(self.mentions) > 2 * MOST_ROWS:
            raise Malformed(f"{quoted(character.name)} has more than {MOST_ROWS} skills.")
        skills: dict[str, Skill] = {}
        for mention in self.mentions:
            if mention.name in skills:
                self.keep(mention.text, "Given twice, and the first is used")
            elif skill := self._skill(mention, character):
                skills[skill.name] = skill
        return character._replace(skills=tuple(skills.values()))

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
            elif attribute and attribute not in fitting:
                self.keep(mention.text, "The total does not fit the adds, which are used")
        if number is not None:
            score = scores[attribute] if attribute else None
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
