"""The fields of a sheet: how each is shown from a character, and the move that it makes."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, get_args

from stormtable.formats.fields import (
    Draft,
    Field,
    FieldList,
    Flag,
    MaybeChoice,
    MaybeNumber,
    Number,
    OneOf,
    Text,
)
from stormtable.formats.sheets.tool_numbers import read_numbers
from stormtable.game.characters import sheet
from stormtable.game.characters.character import CONDITIONS, Character, Kind, Power, Skill, Tool
from stormtable.game.core.commands import GameMove
from stormtable.game.core.limits import HIGHEST_SCORE, MOST_DAMAGE, MOST_POSSIBILITIES, check_name
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.cosms import AXIOMS, HIGHEST_AXIOM
from stormtable.rules.errors import Malformed
from stormtable.rules.pool.threat import ATTACK_KINDS
from stormtable.rules.pool.weapons import Formula
from stormtable.rules.reality import BUBBLE_SECONDS
from stormtable.rules.skills import ATTRIBUTES, System


class Notes(Text):
    """Of any length, and with its lines kept."""

    def __call__(self, draft: Draft) -> str:
        return draft.get(self.name, "").strip()


class Needed(MaybeNumber):
    """A number that is never taken as 0 for being left empty."""

    def __call__(self, draft: Draft) -> int:
        number = super().__call__(draft)
        if number is None:
            raise Malformed("it needs a number.", self.name)
        return number


class SheetPart(NamedTuple):
    field: Field[Any]
    value_in: Callable[[Character], Any]
    move: Callable[[str, Any], GameMove]
    """From the character's id and the field's value."""

    def shown(self, character: Character) -> str:
        value = self.value_in(character)
        return "" if value is None else self.field.show(value)


def _text(field: Text, part: sheet.TextPart) -> SheetPart:
    return SheetPart(
        field, lambda c: getattr(c, part), lambda who, text: sheet.SetText(who, part, text)
    )


def _count(field: Field[Any], part: sheet.CountPart) -> SheetPart:
    return SheetPart(
        field, partial(sheet.count_of, part=part), lambda who, n: sheet.SetCount(who, part, n)
    )


def _mark(mark: sheet.Mark) -> SheetPart:
    field = Flag(mark.replace("_", "-"))
    return SheetPart(
        field, partial(sheet.has_mark, mark=mark), lambda who, on: sheet.SetMark(who, mark, on)
    )


def _scores(name: str) -> tuple[SheetPart, SheetPart]:
    score, most = Needed(name, 0, HIGHEST_SCORE), MaybeNumber(f"{name}-max", 0, HIGHEST_SCORE)
    return (
        SheetPart(
            score, lambda c: c.attributes.get(name), lambda who, n: sheet.SetScore(who, name, n)
        ),
        SheetPart(
            most, lambda c: c.maxima.get(name), lambda who, n: sheet.SetMaximum(who, name, n)
        ),
    )


_PARTS = (
    _text(Text("name"), "name"),
    _text(Text("cosm"), "cosm"),
    _text(Text("group"), "group"),
    _text(Text("alias"), "alias"),
    _text(Notes("notes"), "notes"),
    _text(Notes("gm-notes"), "gm_notes"),
    SheetPart(OneOf[Kind]("kind", get_args(Kind)), lambda c: c.kind, sheet.SetKind),
    _count(Needed("possibilities", 0, MOST_POSSIBILITIES), "possibilities"),
    _count(Number("armour", 0, HIGHEST_SCORE), "armour"),
    _count(Number("bubble", 0, BUBBLE_SECONDS), "bubble"),
    _count(Number("shock", 0, MOST_DAMAGE), "shock"),
    _count(Number("wounds", 0, MOST_DAMAGE), "wounds"),
    _count(Number("killing", 0, MOST_DAMAGE), "killing"),
    _count(Number("ordinary-cards", 0, HIGHEST_SCORE), "ordinary"),
    _count(Number("possibility-cards", 0, HIGHEST_SCORE), "possibility"),
    _count(Number("special-cards", 0, HIGHEST_SCORE), "special"),
    *(_mark("k"), _mark("knocked_out"), _mark("knocked_down"), *map(_mark, CONDITIONS)),
    *(part for names in ATTRIBUTES.values() for name in names for part in _scores(name)),
)
PARTS = {part.field.name: part for part in _PARTS}
"""Those that are saved one by one, as they are left."""


def draft_name(who: str) -> str:
    return f"sheet {who}"


def was_key(name: str) -> str:
    """In the draft, what a field or a row held when the user began to change it."""
    return f"{name} was"


def unsaved(draft: Draft, character: Character, typing: str = "") -> dict[str, str]:
    """A number that was typed over one which has changed since no longer says anything."""
    found = {}
    for name in [name for name in PARTS if name in draft]:
        now = PARTS[name].shown(character)
        is_stale = draft.get(was_key(name), now) != now and name != typing
        if draft[name] != now and (isinstance(PARTS[name].field, Notes) or not is_stale):
            found[name] = draft[name]
    return found


SKILL, ATTRIBUTE, ADDS = Text("skill"), Text("attribute"), Number("adds", 0, HIGHEST_SCORE, 1)
TOOL, AXIOM, LEVEL = Text("tool"), MaybeChoice("axiom", AXIOMS), Number("level", 0, HIGHEST_AXIOM)
USED_WITH, ATTACK = Text("used-with"), MaybeChoice("attack", ATTACK_KINDS)
TOOL_NOTES = Notes("tool-notes")
_TOOL_NUMBERS = {"damage": "damage", "range": "range", "armour": "protection"}
"""The input for each of a tool's numbers. The sheet has an `armour` of its own."""
POWER, CAST_WITH, EFFECT = Text("power"), Text("cast-with"), Text("effect")
DIFFICULTY, POWER_NOTES = MaybeNumber("difficulty", 0, HIGHEST_SCORE), Notes("power-notes")
POWER_AXIOM = MaybeChoice("power-axiom", AXIOMS)
POWER_ATTACK = MaybeChoice("power-attack", ATTACK_KINDS)
POWER_LEVEL = Number("power-level", 0, HIGHEST_AXIOM)
POWER_INPUTS = {
    "skill": CAST_WITH.name,
    "damage": EFFECT.name,
    "notes": POWER_NOTES.name,
    "axiom": POWER_AXIOM.name,
}
"""The input for each part of a power that a refusal may name."""
ROWS: dict[str, FieldList] = {
    "skill": (SKILL, ATTRIBUTE, ADDS),
    "tool": (TOOL, TOOL_NOTES, USED_WITH, ATTACK, AXIOM, LEVEL, *map(Text, _TOOL_NUMBERS.values())),
    "power": (
        POWER,
        CAST_WITH,
        DIFFICULTY,
        EFFECT,
        POWER_ATTACK,
        POWER_AXIOM,
        POWER_LEVEL,
        POWER_NOTES,
    ),
}
"""Those that are saved together, by a button."""


def read_skill(draft: Draft, was: str) -> Skill:
    name = check_name(SKILL(draft), "skill")
    return Skill(name if name == was else name.lower(), ATTRIBUTE(draft), ADDS(draft))


def write_skill(skill: Skill) -> dict[str, str]:
    return {"skill": skill.name, "attribute": skill.attribute, "adds": str(skill.adds)}


def read_tool(draft: Draft) -> Tool:
    name = check_name(TOOL(draft), "tool")
    tool = Tool(
        name, None, AXIOM(draft), LEVEL(draft), skill=USED_WITH(draft), attack=ATTACK(draft)
    )
    tool = tool._replace(notes=" ".join(TOOL_NOTES(draft).split()))
    try:
        return read_numbers(tool, {key: draft.get(name, "") for key, name in _TOOL_NUMBERS.items()})
    except Malformed as error:
        raise Malformed(error.cause, _TOOL_NUMBERS.get(error.field, error.field)) from error


def write_tool(tool: Tool) -> dict[str, str]:
    numbers = {_TOOL_NUMBERS[key]: text for key, text in tool.numbers.items()}
    names = {TOOL.name: tool.name, USED_WITH.name: tool.skill, TOOL_NOTES.name: tool.notes}
    names |= ATTACK.holding(tool.attack)
    return names | AXIOM.holding(tool.axiom) | LEVEL.holding(tool.level) | numbers


def read_power(draft: Draft, system: System, old: Tool | None) -> Tool:
    """In Torglike, an effect that is a bare number is so much shock on top of the width."""
    name = check_name(POWER(draft), "power")
    if not CAST_WITH(draft):
        raise Malformed("choose the skill that is rolled.", CAST_WITH.name)
    power = Power(CAST_WITH(draft), DIFFICULTY(draft), " ".join(POWER_NOTES(draft).split()))
    tool = Tool(
        name, None, POWER_AXIOM(draft), POWER_LEVEL(draft), power=power, attack=POWER_ATTACK(draft)
    )
    tool = read_numbers(tool, (old.numbers if old else {}) | {"damage": EFFECT(draft)})
    if TRAITS[system].has_damage_formulas and tool.damage is not None:
        return tool._replace(damage=None, formula=Formula(shock=tool.damage))
    return tool


def write_power(tool: Tool, power: Power) -> dict[str, str]:
    return {
        POWER.name: tool.name,
        CAST_WITH.name: power.skill,
        EFFECT.name: tool.numbers["damage"],
        POWER_NOTES.name: power.notes,
        **DIFFICULTY.holding(power.difficulty),
        **POWER_ATTACK.holding(tool.attack),
        **POWER_AXIOM.holding(tool.axiom),
        **POWER_LEVEL.holding(tool.level),
    }
