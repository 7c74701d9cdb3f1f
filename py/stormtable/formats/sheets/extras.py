"""The parts of our sheet that other layouts lack, as text that reads back the same."""

import json
import re

from stormtable.formats.sheets import equipment
from stormtable.formats.sheets.skills import write_list
from stormtable.formats.sheets.tool_numbers import read_numbers
from stormtable.formats.sheets.vocabulary import ATTRIBUTE_NAMES, in_system
from stormtable.game.characters.character import (
    CONDITIONS,
    EMBLEMS,
    KIND_NAMES,
    Character,
    Hand,
    Power,
    Specialisation,
    Tool,
)
from stormtable.rules.cosms import AXIOMS
from stormtable.rules.d20.damage import Health
from stormtable.rules.pool.damage import Damage
from stormtable.rules.pool.threat import ATTACK_KINDS

_TERM = r"(?:W(?:[-+]\d\d?)?|\d\d?) (?:shock|killing)"
_DAMAGE = rf"(?P<damage>\d\d?|STR[-+\d/]{{2,6}}|{_TERM}(?:, {_TERM})?)"
_OTHER_FACTS = (
    r"(?:range (?P<range>[-\d/]{5,27}))?(?:, )?(?:armour (?P<armour>TOU[+\d/]{2,6}))?(?:, )?"
    rf"(?:(?P<attack>{'|'.join(ATTACK_KINDS)}) attack)?(?:, )?"
    rf"(?:(?P<axiom>{'|'.join(AXIOMS)}) (?P<level>\d\d?))?\)"
)
_FACTS = re.compile(
    r" \((?:used with (?P<skill>.{1,80}?)(?=, |\)))?(?:, )?"
    rf"(?:damage {_DAMAGE})?(?:, )?{_OTHER_FACTS}(?:: (?P<notes>.+)(?<! \(\)))?$",
    re.IGNORECASE,
)
_POWER = re.compile(
    r"(?P<name>.{1,80}?) \(cast with (?P<skill>.{1,80}?)(?=, |\))(?:, )?"
    rf"(?:difficulty (?P<difficulty>\d\d?))?(?:, )?(?:effect {_DAMAGE})?(?:, )?"
    rf"{_OTHER_FACTS}(?:: (?P<notes>.*))?$",
    re.IGNORECASE,
)
MOST_UNSIGNED_ARMOUR = 5
"""A higher number without a sign may be Toughness with armour."""
_QUOTED = re.compile(r'"(?:[^"\\]|\\[\\"]|\\u00..)*"')
_MARKS = ("k held", "knocked out", "knocked down")
_COUNTS = ("shock", "wounds", "killing", "bubble seconds", *(f"{k} cards" for k in Hand._fields))


def is_one_tool(text: str) -> bool:
    """As we write it, rather than a list of equipment."""
    return bool(_FACTS.search(text) or _POWER.match(text)) or not equipment.has_numbers(text)


def read_tool(text: str) -> Tool:
    cast = _POWER.match(text)
    facts = cast or _FACTS.search(text)
    if facts is None:
        return Tool(text)
    axiom = next((each for each in AXIOMS if each == (facts["axiom"] or "").lower()), None)
    attack = next((each for each in ATTACK_KINDS if each == (facts["attack"] or "").lower()), None)
    tool = Tool(text[: facts.start()], axiom=axiom, level=int(facts["level"] or 0), attack=attack)
    if cast:
        difficulty = int(cast["difficulty"]) if cast["difficulty"] else None
        power = Power(cast["skill"], difficulty, cast["notes"] or "")
        tool = tool._replace(name=cast["name"], power=power)
    else:
        tool = tool._replace(skill=facts["skill"] or "", notes=facts["notes"] or "")
    return read_numbers(tool, facts.groupdict(""))


def _write_tool(tool: Tool) -> str:
    misleads = _FACTS.search(tool.name) or _POWER.match(tool.name) or not is_one_tool(tool.name)
    return f"{tool} ()" if str(tool) == tool.name and misleads else str(tool)


def _counts(text: str) -> dict[str, int | None]:
    """`shock 3, stymied` as `{"shock": 3, "stymied": None}`."""
    found: dict[str, int | None] = {}
    for item in text.lower().split(","):
        name, _, last = item.strip().rpartition(" ")
        counted = name and re.fullmatch(r"[0-9]{1,3}", last)
        found[name if counted else item.strip()] = int(last) if counted else None
    return found


def with_maxima(character: Character, text: str) -> Character | None:
    maxima = {}
    for name, most in _counts(text).items():
        attribute = in_system(ATTRIBUTE_NAMES.get(name, ""), character.system)
        if attribute is None or most is None:
            return None
        maxima[attribute] = most
    return character._replace(maxima=maxima)


def with_state(character: Character, text: str) -> Character | None:
    """Changes only the parts that the text names."""
    found = _counts(text)
    for name, number in found.items():
        if name not in ((*_MARKS, *CONDITIONS) if number is None else _COUNTS):
            return None

    def count(name: str, held: int) -> int:
        given = found.get(name)
        return held if given is None else given

    health, damage, hand = character.health, character.damage, character.hand
    if character.system == "d20":
        health = Health(
            count("shock", health.shock),
            count("wounds", health.wounds),
            health.k or "k held" in found,
            health.knocked_out or "knocked out" in found,
            health.knocked_down or "knocked down" in found,
        )
    else:
        damage = Damage(count("shock", damage.shock), count("killing", damage.killing))
    return character._replace(
        health=health,
        damage=damage,
        conditions=tuple(each for each in CONDITIONS if each in (*found, *character.conditions)),
        bubble=count("bubble seconds", character.bubble),
        hand=Hand(*(count(f"{kind} cards", held) for kind, held in hand._asdict().items())),
    )


def with_emblem(character: Character, text: str) -> Character | None:
    return next((character._replace(emblem=each) for each in EMBLEMS if each == text.lower()), None)


def _write_specialisation(held: Specialisation) -> str:
    name, skill, *tools = (
        json.dumps(each, ensure_ascii=False) for each in (held.name, held.skill, *held.tools)
    )
    return f"{name} gives {skill} +{held.bonus} with {', '.join(tools) or 'nothing'}"


def with_specialisations(character: Character, text: str) -> Character | None:
    found = []
    for line in text.split("\n"):
        try:
            name, skill, *tools = (json.loads(each) for each in _QUOTED.findall(line))
        except ValueError:
            return None
        found.append(Specialisation(name, skill, tuple(tools), "+2" in _QUOTED.sub("", line)))
    return character._replace(specialisations=tuple(found))


READERS = {
    "maxima": with_maxima,
    "state": with_state,
    "emblem": with_emblem,
    "specialisations": with_specialisations,
}
"""By label. Each gives None for a text that it does not understand."""


def _write_state(character: Character) -> str:
    health, damage = character.health, character.damage
    numbers = (health.shock + damage.shock, health.wounds, damage.killing, character.bubble)
    counts = zip(_COUNTS, (*numbers, *character.hand), strict=True)
    marks = [mark for mark, held in zip(_MARKS, health[2:], strict=True) if held]
    return ", ".join([*(f"{name} {n}" for name, n in counts if n), *marks, *character.conditions])


def write(character: Character, gm_notes: bool) -> dict[str, str]:
    """What follows the attributes, by label. A part that is as usual is empty."""
    armour = character.armour
    looks_like_a_hero = character.possibilities or not character.is_unskilled_in("reality")
    return {
        "Skills": write_list(character),
        "Kind": "" if character.is_hero and looks_like_a_hero else KIND_NAMES[character.kind],
        "Group": character.group,
        "Armour": f"{armour:+}" if armour > MOST_UNSIGNED_ARMOUR else str(armour or ""),
        "Maxima": ", ".join(f"{name} {most}" for name, most in character.maxima.items()),
        "Tools": "\n".join(map(_write_tool, character.tools)),
        "Specialisations": "\n".join(map(_write_specialisation, character.specialisations)),
        "State": _write_state(character),
        "Emblem": character.emblem or "",
        "Notes": character.notes,
        "GM notes": character.gm_notes if gm_notes else "",
    }
