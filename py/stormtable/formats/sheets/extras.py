"""The parts of our sheet that other layouts lack, as text that reads back the same."""

import json
import re
from typing import Any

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
_FACTS = (
    r"(?:used|(?P<cast>cast)) with (?P<skill>.{1,80}?)(?=, |\))",
    r"difficulty (?P<difficulty>\d\d?)",
    rf"(?:damage|effect) (?P<damage>\d\d?|STR[-+\d/]{{2,6}}|{_TERM}(?:, {_TERM})?)",
    r"range (?P<range>[-\d/]{5,27})",
    r"armour (?P<armour>TOU[+\d/]{2,6})",
    rf"(?P<attack>{'|'.join(ATTACK_KINDS)}) attack",
    rf"(?P<axiom>{'|'.join(AXIOMS)}) (?P<level>\d\d?)",
)
"""In the order in which a tool gives them. Each may be left out."""
_IN_BRACKETS = "".join(f"(?:{fact}(?:, )?)?" for fact in _FACTS)
_TOOL = re.compile(rf" \({_IN_BRACKETS}\)(?:: (?P<notes>.+)(?<! \(\)))?$", re.IGNORECASE)
MOST_UNSIGNED_ARMOUR = 5
"""A higher number without a sign may be Toughness with armour."""
_QUOTED = re.compile(r'"(?:[^"\\]|\\[\\"]|\\u00..)*"')
_MARKS = ("k held", "knocked out", "knocked down")
_CARDS = [f"{kind} cards" for kind in Hand._fields]


def read_tool(text: str) -> Tool | None:
    """One tool as we write it. None for a list of equipment."""
    facts = _TOOL.search(text)
    if facts is None or (facts["difficulty"] and not facts["cast"]):
        return None if equipment.has_numbers(text) else Tool(text)
    axiom = next((each for each in AXIOMS if each == (facts["axiom"] or "").lower()), None)
    attack = next((each for each in ATTACK_KINDS if each == (facts["attack"] or "").lower()), None)
    tool = Tool(text[: facts.start()], axiom=axiom, level=int(facts["level"] or 0), attack=attack)
    skill, notes = facts["skill"] or "", facts["notes"] or ""
    if facts["cast"]:
        difficulty = int(facts["difficulty"]) if facts["difficulty"] else None
        tool = tool._replace(power=Power(skill, difficulty, notes))
    else:
        tool = tool._replace(skill=skill, notes=notes)
    return read_numbers(tool, facts.groupdict(""))


def _write_tool(tool: Tool) -> str:
    misleads = _TOOL.search(tool.name) or equipment.has_numbers(tool.name)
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


def _state(character: Character) -> dict[str, Any]:
    """Each count, and whether each mark or condition is held, by the name that we write."""
    health, damage = character.health, character.damage
    return {
        "shock": health.shock + damage.shock,
        "wounds": health.wounds,
        "killing": damage.killing,
        "bubble seconds": character.bubble,
        **dict(zip(_CARDS, character.hand, strict=True)),
        **dict(zip(_MARKS, map(bool, health[2:]), strict=True)),
        **{each: each in character.conditions for each in CONDITIONS},
    }


def with_state(character: Character, text: str) -> Character | None:
    """Changes only the parts that the text names."""
    state = _state(character)
    for name, count in _counts(text).items():
        if name not in state or isinstance(state[name], bool) != (count is None):
            return None
        state[name] = True if count is None else count
    if character.injuries.damage is not None:
        character = character._replace(
            health=Health(*map(state.__getitem__, ("shock", "wounds", *_MARKS)))
        )
    else:
        character = character._replace(damage=Damage(state["shock"], state["killing"]))
    return character._replace(
        conditions=tuple(each for each in CONDITIONS if state[each]),
        bubble=state["bubble seconds"],
        hand=Hand(*(state[each] for each in _CARDS)),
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


def write(character: Character, gm_notes: bool) -> dict[str, str]:
    """What follows the attributes, by label. A part that is as usual is empty."""
    armour = character.armour
    state = (name if n is True else f"{name} {n}" for name, n in _state(character).items() if n)
    looks_like_a_hero = character.possibilities or not character.is_unskilled_in("reality")
    return {
        "Skills": write_list(character),
        "Kind": "" if character.is_hero and looks_like_a_hero else KIND_NAMES[character.kind],
        "Group": character.group,
        "Armour": f"{armour:+}" if armour > MOST_UNSIGNED_ARMOUR else str(armour or ""),
        "Maxima": ", ".join(f"{name} {most}" for name, most in character.maxima.items()),
        "Tools": "\n".join(map(_write_tool, character.tools)),
        "Specialisations": "\n".join(map(_write_specialisation, character.specialisations)),
        "State": ", ".join(state),
        "Emblem": character.emblem or "",
        "Notes": character.notes,
        "GM notes": character.gm_notes if gm_notes else "",
    }
