"""Works out the adds of each skill from its figures, and writes skills so that they read back."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import permutations

from stormtable.content.skills import suggested_skills
from stormtable.formats.sheets.accounting import Account
from stormtable.formats.sheets.names import attribute_of, usual_skill
from stormtable.formats.sheets.pieces import Scanner
from stormtable.formats.sheets.rows import Piece
from stormtable.formats.sheets.vocabulary import CUSTOMS, in_system, system_of
from stormtable.game.characters.character import Character, Skill
from stormtable.rules.errors import quoted
from stormtable.rules.skills import AVERAGE, without_speciality

_MOST_UNSIGNED_ADDS = 5
_MOST_LIKELY_ADDS = 15
_ARCANE_KNOWLEDGES = ("air", "fire", "water")
"""Also the first words of skills. A mage has a few adds in these, and no total."""


class SkillReader:
    def __init__(
        self, mentions: Sequence[Piece], scores: Mapping[str, int], account: Account
    ) -> None:
        self._scores, self._account, self._system = scores, account, system_of(set(scores))
        self._customs = CUSTOMS[self._system]
        self.skills: dict[str, Skill] = {}
        self.doubts: list[Skill] = []
        """Those whose number could be adds or a total. They are left off the sheet."""
        self.unsigned: dict[str, int] = {}
        """The numbers without a sign, whose meaning depends on the attribute."""
        self.unheard_of: list[str] = []
        self.home = ""
        """The cosm of `reality (Aysle)`."""
        named = [self._named(each) for each in mentions]
        self._styles = {self._style(each) for each in named if self._usual(each.skill)} - {""}
        for mention in named:
            if mention.skill in self.skills:
                account.keep(mention.text, "Given twice, and the first is used")
            else:
                self._read(mention)

    def _usual(self, name: str) -> str | None:
        return suggested_skills(self._system).get(without_speciality(name))

    def _named(self, mention: Piece) -> Piece:
        """With its name mended, and its attribute if anything says which that is."""
        stem, bracket, speciality = mention.skill.partition(" (")
        name, usual = mention.skill, usual_skill(self._system, stem)
        has_a_total = max(mention.numbers) > AVERAGE["d20"]
        if not mention.text.startswith('"'):
            if usual == "reality" and bracket:
                self.home, bracket, speciality = speciality.rstrip(")"), "", ""
            if usual and usual != stem.lower() and (has_a_total or stem not in _ARCANE_KNOWLEDGES):
                self._account.notices.append(f"{quoted(stem)} is read as {usual}.")
                stem = usual
            name = f"{stem}{bracket}{speciality}".lower()
        named = in_system(mention.attribute or "", self._system)
        heading = in_system(mention.heading or "", self._system)
        if heading and not named and self._usual(name) not in (None, heading):
            self._account.notices.append(f"{quoted(name)} stands under {heading}, so it uses that.")
        return mention._replace(skill=name, attribute=named or heading or self._usual(name))

    def _style(self, mention: Piece) -> str:
        """Whether a lone unsigned number plainly is `adds` or a `total`."""
        number, *others = mention.numbers
        if mention.adds or others or not mention.attribute or "(" in mention.value:
            return ""
        if number > max(self._scores[mention.attribute], _MOST_UNSIGNED_ADDS):
            return "total"
        is_small = number <= _MOST_UNSIGNED_ADDS and number < self._scores[mention.attribute]
        return "adds" if is_small else ""

    def _of_one_number(self, mention: Piece, number: int, score: int | None) -> int | None:
        """Adds, judged by the column that the number is in, its size, and the other skills."""
        table, is_small = mention.table, number <= _MOST_UNSIGNED_ADDS
        if not self._customs.skills_may_be_totals and "total" in table and number > (score or 0):
            self._account.notices.append(f"{quoted(mention.text)} is read as dice, not a pool.")
        if not self._customs.skills_may_be_totals or ("adds" in table and "total" not in table):
            return number
        if score is None:
            return number if is_small and self._styles != {"total"} else None
        self.unsigned[mention.skill] = number
        if is_small and self._styles == {"adds"}:
            return number
        if is_small and number < score:
            self._account.notices.append(f"{quoted(mention.text)} is read as adds, not a total.")
            return number if self._usual(mention.skill) else None
        if number > score or ("total" in table and number == score):
            return None if is_small and "adds" in self._styles else number - score
        return None

    def _adds(self, mention: Piece, score: int | None) -> tuple[int | None, bool]:
        """The adds, and whether every figure agrees with them."""
        numbers, signed = mention.numbers, mention.adds
        fitting = [a for a, total in permutations(numbers, 2) if total - a == score]
        if signed or fitting:
            adds: int | None = (signed or fitting)[0]
        elif len(numbers) > 1 and ("adds" in mention.table or score in numbers):
            adds = min(numbers)
            adds = max(numbers) - adds if adds == score else adds
        else:
            adds = self._of_one_number(mention, numbers[0], score)
        agreeing = {adds, score, (adds or 0) + (score or 0)}
        return adds, len(signed) < 2 and all(each in agreeing for each in numbers)

    def _read(self, mention: Piece) -> None:
        name, attribute, account = mention.skill, mention.attribute, self._account
        numbers, is_usual = mention.numbers, bool(self._usual(name))
        if re.fullmatch(r" ?\( ?\d+ ?\)", mention.value):
            account.keep(mention.text, "A defence only, which gives no adds")
            return
        if attribute is None:  # Its adds and its total may show which one it has.
            gaps = {total - adds for adds, total in permutations(numbers, 2)}
            fitting = [each for each, score in self._scores.items() if score in gaps]
            attribute = fitting[0] if len(fitting) == 1 else None
        fallback = self._customs.attribute_of_unknown_skills
        if attribute is None and mention.is_among_skills and numbers[0] > self._scores[fallback]:
            attribute = fallback  # A total comes to the same value under any attribute.
        adds, agrees = self._adds(mention, self._scores[attribute] if attribute else None)
        is_marked = mention.adds or mention.text.startswith('"')
        is_likely = mention.is_among_skills and (adds or 0) <= _MOST_LIKELY_ADDS
        if adds is None and attribute and is_usual:
            self.doubts.append(Skill(name, attribute, numbers[0]))
            account.keep(mention.text, f"Adds or a total? {attribute} is {self._scores[attribute]}")
            return
        if adds is None or not (is_usual or is_marked or is_likely):
            account.keep(mention.text, f"If this is a skill, write it as “{name} (DEX) +2”")
            return
        account.taken.append(mention.text)
        if not agrees:
            account.keep(mention.text, f"Its numbers do not agree, and +{adds} is used")
        attribute = attribute or fallback
        if not is_usual:
            self.unheard_of.append(name)
            account.ask(f"{quoted(name)} is no known skill. It is put under {attribute}.")
        if adds or is_marked:
            self.skills[name] = Skill(name, attribute, adds)


def mentions_in(text: str, account: Account) -> list[Piece]:
    """The skills in a list. Its other parts are kept as notes."""
    mentions = []
    for piece in Scanner().pieces(text, is_a_list=True):
        if piece.skill:
            mentions.append(piece)
        else:
            account.keep(piece.text, "Not read as a skill")
    return mentions


def write_list(character: Character) -> str:
    """It names an attribute only where that is not the usual one, and quotes a misleading name."""
    written = []
    for skill in character.skills:
        is_usual = attribute_of(character.system, skill.name) == skill.attribute
        tail = f"{'' if is_usual else f' ({skill.attribute})'} +{skill.adds}"
        account = Account()
        read = SkillReader(mentions_in(skill.name + tail, account), character.attributes, account)
        if list(read.skills.values()) == [skill] and re.fullmatch(r"[a-z/ ()]+", skill.name):
            written.append(skill.name + tail)
        else:
            name = json.dumps(skill.name, ensure_ascii=False)
            written.append(f"{name} ({skill.attribute}) +{skill.adds}")
    return ", ".join(written)
