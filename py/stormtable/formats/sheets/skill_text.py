"""Skills as text: `dodge +2, fire combat 13, scholar (maps) +2 (13), taunt (11)`."""

import json
import re
import unicodedata
from typing import NamedTuple

from stormtable.formats.sheets import equipment
from stormtable.formats.sheets.skill_names import full_name
from stormtable.formats.sheets.vocabulary import (
    ATTRIBUTE_NAMES,
    NEVER_SKILLS,
    SKILL_SPELLINGS,
    in_system,
)
from stormtable.game.characters.character import Character
from stormtable.rules.cosms import find_cosm
from stormtable.rules.skills import usual_attribute

_ABBREVIATION = r"(?i:ev|evid|hvy|unarm|alt|div|conj|app|mel|miss|en)\.(?= [^\W\d])"
_WORD = rf"(?:{_ABBREVIATION}|[^\W\d_](?:[^\W\d_]|['’/&]|-(?! ?\d)){{0,30}})"
NAME = rf"{_WORD}(?: {_WORD}){{0,4}}(?: ?\((?! ?[+\d])[^()]{{1,60}}\)){{0,2}}"
_QUOTED = r'"(?:[^"\\]|\\.){1,480}"(?: \(\w{1,12}\))?'
_BESIDE = r"(?:\ \|)?\ "
_SKILL = re.compile(
    rf"""(?P<name>(?-x:{_QUOTED}|{NAME}))[ .:=]{{0,40}}(?:[-|]\ )?
    (?: (?:\d\d?\ ?(?=\+\ ?\d\d?\ ?=))? \+\ ?(?P<adds>\d\d?)
        (?:(?:\ ?[(\[/=]\ ?|{_BESIDE})(?P<sum>\d\d?)(?!\ [Pp]oss)(?:\ ?[)\]])?)?
      | \(?(?P<counted>\d\d?)\ ?(?:adds?|dice|die|d10|d)\b\)?
      | (?P<total>\d\d?)(?:\ ?[(\[/]\ ?|{_BESIDE})\+(?P<shown>\d\d?)(?:\ ?[)\]])?
      | \(\+(?P<bracketed>\d\d?)\) (?:\ (?P<after>\d\d?)(?!\ [Pp]oss))?
      | (?P<few>\d){_BESIDE}(?P<beside>\d\d?)(?!\ [Pp]oss)
      | (?P<number>\d\d?) (?P<boosted>\ ?\(\d\d?\))?
      | \(\ ?(?P<defence>\d\d?)\ ?\)
    )(?![\w/%+-]|\.\d)""",
    re.VERBOSE,
)
_TAG = re.compile(r" ?\((\w+)\)$")
_TAG_AFTER = re.compile(r" ?\(([^\W\d][\w ]{1,30})\)")
_HOME = r"(?P<home>[^\W\d][^\d()\[\],;:]{1,30}?)"
_REALITIES = (
    re.compile(rf"reality ?[-(\[/:,]? ?{_HOME}[)\]]?(?=[ .:=]*[+(]?\d)", re.IGNORECASE),
    re.compile(rf"{_HOME} reality\b", re.IGNORECASE),
)
SEPARATORS = re.compile(r"[\s,;|.•·]*(?:and )?")
UP_TO_SEPARATOR = re.compile(r"[^,;|\n]*")


class Mention(NamedTuple):
    """A skill as a text gives it, before its attribute's score is known."""

    text: str
    name: str
    adds: int | None = None
    total: int | None = None
    """Given beside the adds."""
    number: int | None = None
    """Unsigned: a total, or adds."""
    attribute: str | None = None
    leftover: bool = False
    """Some of the text has no place on our sheet."""
    home: str = ""
    """The cosm of `reality (Aysle)`."""
    exact: bool = False
    """The name was in quotes, so it is no short form."""


def _reality_at(line: str, position: int) -> tuple[str, int] | None:
    """The cosm that goes with the reality skill here, and where the number starts."""
    for pattern in _REALITIES:
        if match := pattern.match(line, position):
            home = match["home"].strip()
            bracketed = match[0].endswith(")") and home.lower() not in ATTRIBUTE_NAMES
            if bracketed or find_cosm(home):
                return home, match.end()
    return None


def mention_at(line: str, position: int) -> tuple[Mention, int] | None:
    """The skill that starts here, and where it ends."""
    if reality := _reality_at(line, position):
        home, start = reality
        if rest := _plain_mention_at(f"reality{line[start : start + 80]}", 0):
            end = start + rest[1] - len("reality")
            return rest[0]._replace(text=line[position:end], home=home), end
    found = _plain_mention_at(line, position)
    if found and (tag := _TAG_AFTER.match(line, found[1])):
        if attribute := ATTRIBUTE_NAMES.get(tag[1].lower()):
            return found[0]._replace(attribute=attribute), tag.end()
        if found[0].name == "reality" and find_cosm(tag[1]):
            return found[0]._replace(home=tag[1]), tag.end()
    return found


def _plain_mention_at(line: str, position: int) -> tuple[Mention, int] | None:
    match = _SKILL.match(line, position)
    if match is None:
        return None
    name, attribute = match["name"], None
    exact = name.startswith('"')
    if (tag := _TAG.search(name)) and tag[1].lower() in ATTRIBUTE_NAMES:
        name, attribute = name[: tag.start()], ATTRIBUTE_NAMES[tag[1].lower()]
    if exact:
        try:
            name = json.loads(name).encode(errors="replace").decode()
        except ValueError:
            return None
    else:
        name = re.sub(r" ?\(", " (", name.lower())
        name = SKILL_SPELLINGS.get(name, name)
        if name in NEVER_SKILLS or name.split()[-1] == "value":
            return None

    def number(*groups: str) -> int | None:
        return next((int(match[group]) for group in groups if match[group]), None)

    adds = number("adds", "counted", "shown", "bracketed", "few")
    total = number("sum", "total", "after", "beside")
    if match["few"] and int(match["few"]) > int(match["beside"]):
        adds, total = total, adds
    leftover = bool(match["boosted"] or match["defence"])
    mention = Mention(
        match[0], name, adds, total, number("number"), attribute, leftover, exact=exact
    )
    return mention, match.end()


def skip(pattern: re.Pattern[str], line: str, position: int) -> int:
    match = pattern.match(line, position)
    return match.end() if match else position


def read_list(text: str) -> tuple[list[Mention], list[str]]:
    """The skills in a list, and the parts that are none."""
    mentions, rest = [], []
    text = re.sub(r"[^\S\n]+", " ", text)
    position = 0
    while (position := skip(SEPARATORS, text, position)) < len(text):
        if found := mention_at(text, position):
            mentions.append(found[0])
            position = found[1]
        else:
            start, position = position, skip(UP_TO_SEPARATOR, text, position)
            rest.append(text[start:position].strip())
    return mentions, rest


def write_list(character: Character) -> str:
    """A list that reads back the same. It names an attribute only where it is not the usual."""
    written = []
    for skill in character.skills:
        usual = usual_attribute(character.system, skill.name) == skill.attribute
        tail = f"{'' if usual else f' ({skill.attribute})'} +{skill.adds}"
        found = mention_at(skill.name + tail, 0)
        safe = (
            found is not None
            and found[0].name == skill.name == full_name(character.system, skill.name)
            and in_system(found[0].attribute or "", character.system) in (None, skill.attribute)
            and not skill.name.startswith("and ")
            and not equipment.has_numbers(skill.name + tail)
            and unicodedata.is_normalized("NFKC", skill.name)
        )
        written.append((skill.name if safe else json.dumps(skill.name, ensure_ascii=False)) + tail)
    return ", ".join(written)
