"""A character's sheet."""

from typing import Literal, NamedTuple, get_args
from zlib import crc32

from stormtable.game.events.parts import Injuries
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.advancement import TRADEMARK_BONUS, TYPE_BONUS
from stormtable.rules.arms import Boost, Ranges
from stormtable.rules.cosms import Axiom, Cosm
from stormtable.rules.d20.damage import Health
from stormtable.rules.d20.recovery import Mending
from stormtable.rules.pool.damage import Damage
from stormtable.rules.pool.threat import AttackKind
from stormtable.rules.pool.weapons import Formula
from stormtable.rules.skills import System, usual_attribute

Kind = Literal["hero", "stormer", "ord", "high-lord"]
KIND_NAMES: dict[Kind, str] = {
    "hero": "Hero",
    "stormer": "Stormer",
    "ord": "Ord",
    "high-lord": "High Lord",
}
Condition = Literal["stymied", "unskilled", "up", "disconnected", "out"]
CONDITIONS: tuple[Condition, ...] = ("stymied", "unskilled", "up", "disconnected", "out")
ONE_ACTION_CONDITIONS: tuple[Condition, ...] = ("stymied", "unskilled", "up")
# fmt: off
Emblem = Literal[
    "bolt", "compass", "feather", "flame", "leaf", "eye", "star", "moon", "sun",
    "sword", "tower", "crown", "key", "anchor", "chip", "claws", "mask", "skull",
]
# fmt: on
EMBLEMS: tuple[Emblem, ...] = get_args(Emblem)


class Skill(NamedTuple):
    name: str
    attribute: str
    adds: int


class Specialisation(NamedTuple):
    """A bonus to one skill when it is rolled with certain tools."""

    name: str
    """The type of thing, such as `pistols`, or the trademark item as it was first called."""
    skill: str
    tools: tuple[str, ...] = ()
    is_trademark: bool = False

    @property
    def bonus(self) -> int:
        return TRADEMARK_BONUS if self.is_trademark else TYPE_BONUS

    def applies(self, skill: str, tool: str) -> bool:
        return skill == self.skill and tool in self.tools

    def __str__(self) -> str:
        return f"{self.skill} +{self.bonus} with {', '.join(self.tools) or 'nothing'}"


class Power(NamedTuple):
    """What makes a tool a spell or a miracle. Its effect value is the tool's damage."""

    skill: str
    difficulty: int | None = None
    """In d20 a difficulty number; in Torglike, the least height of a set."""
    notes: str = ""


class Tool(NamedTuple):
    """A weapon, armour, a power, or any other item that can cause a contradiction."""

    name: str
    damage: int | None = None
    """A fixed damage value. A tool has at most one of this, `muscle` and `formula`."""
    axiom: Axiom | None = None
    level: int = 0
    muscle: Boost | None = None
    """A damage value that adds to Strength."""
    ranges: Ranges | None = None
    armour: Boost | None = None
    """What it adds to Toughness."""
    formula: Formula | None = None
    """Torglike damage."""
    power: Power | None = None
    skill: str = ""
    """The skill that a weapon is rolled with. If empty, `weapon_skills.skill_for` guesses it."""
    attack: AttackKind | None = None
    """In Torglike, the kind of attack. With None, it follows from whether there are ranges."""
    notes: str = ""
    """One line, which is shown when it is used. A power keeps its own in `power`."""

    @property
    def attack_kind(self) -> AttackKind:
        return self.attack or ("firearm" if self.ranges else "melee")

    @property
    def numbers(self) -> dict[str, str]:
        """Its damage, range and armour as text. Any that it lacks is empty."""
        fixed = "" if self.damage is None else str(self.damage)
        return {
            "damage": f"STR{self.muscle}" if self.muscle else str(self.formula or fixed),
            "range": str(self.ranges or ""),
            "armour": f"TOU{self.armour}" if self.armour else "",
        }

    @property
    def facts(self) -> list[str]:
        """Each of its numbers in words."""
        facts = [f"{label} {text}" for label, text in self.numbers.items() if text]
        if self.attack:
            facts.append(f"{self.attack} attack")
        if self.power:
            facts = [fact.replace("damage", "effect") for fact in facts]
            if self.power.difficulty is not None:
                facts.insert(0, f"difficulty {self.power.difficulty}")
        return [*facts, f"{self.axiom} {self.level}"] if self.axiom else facts

    def __str__(self) -> str:
        if power := self.power:
            facts = ", ".join((f"cast with {power.skill}", *self.facts))
            notes = f": {power.notes}" if power.notes else ""
            return f"{self.name} ({facts}){notes}"
        facts = ", ".join(([f"used with {self.skill}"] if self.skill else []) + self.facts)
        if self.notes:
            return f"{self.name} ({facts}): {self.notes}"
        return f"{self.name} ({facts})" if facts else self.name


class Hand(NamedTuple):
    """The numbers of cards in a real hand, where the page only counts them."""

    ordinary: int = 0
    possibility: int = 0
    special: int = 0

    @property
    def counting(self) -> int:
        """How many of the cards count towards the hand's limit."""
        return self.ordinary + self.possibility


class Character(NamedTuple):
    id: str
    name: str
    attributes: dict[str, int]
    kind: Kind = "hero"
    cosm: str = ""
    possibilities: int = 0
    """The sum of this character's ledger entries. Only `ledger` changes it."""
    maxima: dict[str, int] = {}
    """The attribute maxima that differ from those of the home cosm."""
    skills: tuple[Skill, ...] = ()
    armour: int = 0
    """Armour adds that are given as a plain number.

    In d20, a tool that protects better is used instead.
    """
    tools: tuple[Tool, ...] = ()
    notes: str = ""
    group: str = ""
    health: Health = Health()
    """Damage in the d20 system."""
    damage: Damage = Damage()
    """Damage in the pool system."""
    conditions: tuple[Condition, ...] = ()
    guards: dict[str, int] = {}
    """This round's active defence bonus, by skill; under `""` it holds for every skill."""
    bubble: int = 0
    """Seconds of reality bubble left."""
    tried_reconnecting: bool = False
    hand: Hand = Hand()
    gm_notes: str = ""
    """For the gamemaster alone: no link, print or export carries them unasked."""
    mending: Mending = Mending()
    is_benched: bool = False
    """Kept at the table, but out of the party, of awards and of fights."""
    emblem: Emblem | None = None
    picture: str = ""
    """The user's own, as a `data:` URL, shown in place of the emblem. No link carries it."""
    alias: str = ""
    """What the players call a foe, until the gamemaster reveals the real name."""
    specialisations: tuple[Specialisation, ...] = ()

    def __hash__(self) -> int:
        """Dicts cannot be hashed, so this uses the id and the fields that change in play."""
        return hash((self.id, self.possibilities, self.health, self.damage, self.hand))

    @property
    def system(self) -> System:
        return "d20" if "DEX" in self.attributes else "pool"

    @property
    def is_hero(self) -> bool:
        return self.kind == "hero"

    @property
    def public_name(self) -> str:
        return self.name if self.is_hero else self.alias or self.name

    @property
    def injuries(self) -> Injuries:
        taken = TRAITS[self.system].damage_taken(self)
        if isinstance(taken, Health):
            return Injuries(taken, None, self.shock_capacity, self.standing)
        return Injuries(None, taken, self.shock_capacity, self.standing)

    @property
    def shown_emblem(self) -> Emblem:
        """The chosen emblem, or else an arbitrary one that is the same for a whole mob."""
        return self.emblem or EMBLEMS[crc32((self.group or self.id).encode()) % len(EMBLEMS)]

    @property
    def standing(self) -> bool:
        """Whether the character is still able to act."""
        traits = TRAITS[self.system]
        is_conscious = traits.damage_taken(self).conscious(traits.shock_capacity(self))
        return is_conscious and "out" not in self.conditions

    @property
    def shock_capacity(self) -> int:
        """How much shock knocks the character out."""
        return TRAITS[self.system].shock_capacity(self)

    @property
    def state(self) -> str:
        """The damage taken, in words."""
        return TRAITS[self.system].damage_taken(self).describe(self.shock_capacity)

    def skill(self, name: str) -> Skill | None:
        """The skill on the sheet, or else a suggested skill or bare attribute with no adds."""
        for skill in self.skills:
            if skill.name == name:
                return skill
        attribute = name if name in self.attributes else usual_attribute(self.system, name)
        return Skill(name, attribute, 0) if attribute else None

    def value(self, name: str, tool: str = "") -> int | None:
        """The skill's value, with at most one type and one trademark bonus for the tool."""
        skill = self.skill(name)
        if skill is None:
            return None
        bonuses = {each.bonus for each in self.specialisations if each.applies(name, tool)}
        return self.attributes[skill.attribute] + skill.adds + sum(bonuses)

    def is_unskilled_in(self, name: str) -> bool:
        skill = self.skill(name)
        return bool(skill and skill.adds == 0 and skill.name != skill.attribute)

    def tool(self, name: str) -> Tool | None:
        return next((tool for tool in self.tools if tool.name == name), None)

    def power(self, name: str) -> Power | None:
        tool = self.tool(name)
        return tool.power if tool else None

    def damage_with(self, tool: Tool) -> int | None:
        """The damage value that this character deals with the tool, if it is a weapon."""
        return TRAITS[self.system].damage_value(self, tool)

    @property
    def armoured_toughness(self) -> int:
        """What a d20 blow is measured against. Only the best armour counts."""
        toughness = self.attributes["TOU"]
        worn = (tool.armour.on(toughness) for tool in self.tools if tool.armour)
        return max((toughness + self.armour, *worn))

    @property
    def armour_adds(self) -> int:
        """What armour is worth to this character, whether a number or a tool gives it."""
        return TRAITS[self.system].armour_adds(self)

    def maximum(self, attribute: str, home: Cosm | None) -> int:
        if attribute in self.maxima:
            return self.maxima[attribute]
        return TRAITS[self.system].usual_maximum(self, attribute, home)

    def with_condition(self, condition: Condition, on: bool = True) -> "Character":
        held = (c for c in CONDITIONS if (on if c == condition else c in self.conditions))
        return self._replace(conditions=tuple(held))

    def with_skill(self, skill: Skill) -> "Character":
        skills = {each.name: each for each in (*self.skills, skill)}
        return self._replace(skills=tuple(skills.values()))

    def with_tool(self, tool: Tool) -> "Character":
        tools = {each.name: each for each in (*self.tools, tool)}
        return self._replace(tools=tuple(tools.values()))

    def to_share(self) -> "Character":
        """The sheet as a link carries it, without the fields that stay at this table."""
        return self._replace(gm_notes="", picture="", is_benched=False)

    def refreshed(self) -> "Character":
        """The sheet without the conditions that last for one action."""
        kept = tuple(c for c in self.conditions if c not in ONE_ACTION_CONDITIONS)
        return self._replace(conditions=kept)
