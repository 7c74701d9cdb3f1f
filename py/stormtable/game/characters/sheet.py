"""Moves that overrule one part of a sheet by hand, and the list of all a sheet's own moves."""

from typing import Literal, NamedTuple, TypeVar

from stormtable.game.characters.character import (
    CONDITIONS,
    Character,
    Condition,
    Emblem,
    Kind,
    Skill,
    Tool,
)
from stormtable.game.characters.roster import edit
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.systems.readying import ReadyRoll
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.errors import Illegal, Malformed, quoted
from stormtable.rules.skills import SKILLS
from stormtable.rules.words import counted

TextPart = Literal["name", "cosm", "group", "alias", "notes", "gm_notes", "picture"]
CountPart = Literal[
    "possibilities",
    "armour",
    "bubble",
    "shock",
    "wounds",
    "killing",
    "ordinary",
    "possibility",
    "special",
]
Mark = Condition | Literal["k", "knocked_out", "knocked_down"]
SkillOrTool = TypeVar("SkillOrTool", bound=Skill | Tool)


class SetText(NamedTuple):
    who: str
    part: TextPart
    text: str

    def apply(self, game: Game, _: Supply) -> Game:
        return edit(game, game.character(self.who)._replace(**{self.part: self.text}))  # type: ignore[arg-type]


def _containing_field(character: Character, part: CountPart) -> str:
    """The field of the sheet that contains this number, or `""` if the number is itself a field."""
    holders = {
        "shock": TRAITS[character.system].damage_field,
        "wounds": "health",
        "killing": "damage",
    }
    return "hand" if part in character.hand._fields else holders.get(part, "")


def count_of(character: Character, part: CountPart) -> int:
    holder = _containing_field(character, part)
    return int(getattr(getattr(character, holder) if holder else character, part))


class SetCount(NamedTuple):
    who: str
    part: CountPart
    number: int

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        holder, change = _containing_field(sheet, self.part), {self.part: self.number}
        change = {holder: getattr(sheet, holder)._replace(**change)} if holder else change  # type: ignore[dict-item]
        return edit(game, sheet._replace(**change))  # type: ignore[arg-type]


class SetScore(NamedTuple):
    who: str
    attribute: str
    score: int

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        return edit(
            game, sheet._replace(attributes=sheet.attributes | {self.attribute: self.score})
        )


class SetMaximum(NamedTuple):
    who: str
    attribute: str
    maximum: int | None
    """With None, the home cosm's maximum applies."""

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        maxima = {**sheet.maxima, self.attribute: self.maximum}
        return edit(game, sheet._replace(maxima={k: n for k, n in maxima.items() if n is not None}))


def has_mark(character: Character, mark: Mark) -> bool:
    return mark in character.conditions if mark in CONDITIONS else getattr(character.health, mark)


class SetMark(NamedTuple):
    who: str
    mark: Mark
    on: bool

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        if self.mark in CONDITIONS:
            return edit(game, sheet.with_condition(self.mark, self.on))
        return edit(game, sheet._replace(health=sheet.health._replace(**{self.mark: self.on})))


class SetKind(NamedTuple):
    who: str
    kind: Kind
    forfeits: bool = False
    """Confirms that a character who becomes an ord loses their Possibilities."""

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        balance = 0 if self.kind == "ord" else sheet.possibilities
        if balance != sheet.possibilities and not self.forfeits:
            lost = counted(sheet.possibilities, "Possibility")
            raise Illegal(f"an ord has none, so {lost} would be lost.", "kind")
        return edit(game, sheet._replace(kind=self.kind, possibilities=balance))


class SetEmblem(NamedTuple):
    """Chooses an emblem, and removes any picture."""

    who: str
    emblem: Emblem

    def apply(self, game: Game, _: Supply) -> Game:
        return edit(game, game.character(self.who)._replace(emblem=self.emblem, picture=""))


def _with_row(
    rows: tuple[SkillOrTool, ...], was: str, new: SkillOrTool | None
) -> tuple[SkillOrTool, ...]:
    """Replaces the row called `was`, or else the row with the new one's name, or else adds it."""
    names = [row.name for row in rows]
    if was and was not in names:
        raise Illegal(f"The sheet has no {quoted(was)} any more.")
    if new and was and new.name != was and new.name in names:
        raise Malformed(f"The sheet has {quoted(new.name)} already.")
    old = was or (new.name if new else "")
    at = names.index(old) if old in names else len(rows)
    return (*rows[:at], *([new] if new else []), *rows[at + 1 :])


def _with_skill_renamed(tool: Tool, was: str, skill: str) -> Tool:
    """The tool, updated for a skill that has been renamed."""
    if tool.skill == was:
        return tool._replace(skill=skill)
    if tool.power and tool.power.skill == was:
        return tool._replace(power=tool.power._replace(skill=skill))
    return tool


def _as_listed(sheet: Character, name: str) -> str:
    """The listed spelling of a skill:

    `fire combat` for `firecombat`, `dodge/escape` for `dodge`.
    """

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text))

    for listed in (*(each.name for each in sheet.skills), *SKILLS[sheet.system]):
        if letters(name) in map(letters, (listed, *listed.split("/"))):
            return listed
    return name


class SaveSkill(NamedTuple):
    """Adds, changes or renames a skill, or with None removes it."""

    who: str
    skill: Skill | None
    was: str = ""

    def apply(self, game: Game, _: Supply) -> Game:
        sheet, skill = game.character(self.who), self.skill
        if skill and not (skill.attribute or sheet.skill(skill.name) or self.was):
            skill = skill._replace(name=_as_listed(sheet, skill.name))
        if skill and not skill.attribute:
            known = sheet.skill(skill.name) or sheet.skill(self.was)
            if known is None:
                raise Illegal(f"choose the one that {skill.name} goes with.", "attribute")
            skill = skill._replace(attribute=known.attribute)
        if skill and self.was:
            sheet = sheet._replace(
                tools=tuple(_with_skill_renamed(t, self.was, skill.name) for t in sheet.tools),
                specialisations=tuple(
                    each._replace(skill=skill.name) if each.skill == self.was else each
                    for each in sheet.specialisations
                ),
            )
        return edit(game, sheet._replace(skills=_with_row(sheet.skills, self.was, skill)))


def _check_damage_fits(sheet: Character, tool: Tool, old: Tool | None) -> None:
    """Refuses damage that is written for the other system, unless the tool already had it."""
    damage = tool.numbers["damage"]
    if not damage or (old and old.numbers["damage"] == damage):
        return
    if bool(tool.formula) != TRAITS[sheet.system].has_damage_formulas:
        example = TRAITS[sheet.system].damage_example
        raise Illegal(
            f"{quoted(damage)} is for the other system. Write it like {example}.", "damage"
        )


def _with_tool_renamed(sheet: Character, was: str, name: str) -> Character:
    """A tool that is renamed keeps its specialisations."""

    def renamed(tools: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name if each == was else each for each in tools))

    following = (each._replace(tools=renamed(each.tools)) for each in sheet.specialisations)
    return sheet._replace(specialisations=tuple(following))


class SaveTool(NamedTuple):
    """Adds, changes or renames a tool or a power, or with None removes it."""

    who: str
    tool: Tool | None
    was: str = ""

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        if self.tool and self.tool.level and not self.tool.axiom:
            raise Illegal("choose the one that this level is in.", "axiom")
        if self.tool:
            old, power = sheet.tool(self.was or self.tool.name), self.tool.power
            if old and not self.was and bool(old.power) != bool(power):
                raise Illegal(f"The sheet has {quoted(old.name)} already.")
            if power and sheet.skill(power.skill) is None:
                raise Illegal(f"the sheet has none called {quoted(power.skill)}.", "skill")
            if self.tool.skill and sheet.skill(self.tool.skill) is None:
                raise Illegal(f"the sheet has none called {quoted(self.tool.skill)}.", "used-with")
            _check_damage_fits(sheet, self.tool, old)
            sheet = _with_tool_renamed(sheet, self.was, self.tool.name)
        return edit(game, sheet._replace(tools=_with_row(sheet.tools, self.was, self.tool)))


class EndDefence(NamedTuple):
    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        return edit(game, game.character(self.who)._replace(guards={}))


SheetMove = (
    SetText
    | SetCount
    | SetScore
    | SetMaximum
    | SetMark
    | SetKind
    | SaveSkill
    | SaveTool
    | EndDefence
    | SetEmblem
    | ReadyRoll
)
SAFE_TO_REPEAT = (SetText, SaveSkill, SaveTool, SetScore, SetMaximum)
"""Moves that are safe to repeat. If another tab saved first, these are made again."""
