"""The values of format 1. It left out every field at its default, so nothing here may change."""

from typing import Literal, NamedTuple

Contradiction = Literal["none", "one", "four"]
ResultTable = Literal["ord", "stormer", "intimidate", "taunt", "maneuver"]
Faces = tuple[int, ...]

RULINGS = {
    "edition": "1.5",
    "mixed-round": "up",
    "hand-at-2": "3",
    "knockdown-packet": "no",
    "stymie": "natural",
    "unskilled-dn": "2",
    "free-action": "uncounted",
    "pool-buyoff": "either",
    "torg-die": "apart",
    "foreign-double": "first",
    "disconnected-spend": "no",
}
PAGE = 50


class Rulings(NamedTuple):
    changed: tuple[tuple[str, str], ...] = ()


class Cosm(NamedTuple):
    name: str
    cant: int
    assumed: bool = False
    axioms: tuple[int, ...] | None = None
    maxima: tuple[int, ...] = (13,) * 7
    one_higher: bool = False


class Place(NamedTuple):
    first: str = "Core Earth"
    second: str = ""
    pick: int | None = None
    pure: bool = False


class Clock(NamedTuple):
    scene: int = 1
    round: int = 1


class Table(NamedTuple):
    id: str
    name: str = "My table"
    system: str = "d20"
    place: Place = Place()
    rulings: Rulings = Rulings()
    clock: Clock = Clock()
    track_hands: bool = False


class Skill(NamedTuple):
    name: str
    attribute: str
    adds: int


class Tool(NamedTuple):
    name: str
    damage: int | None = None
    axiom: str | None = None
    level: int = 0


class Health(NamedTuple):
    shock: int = 0
    wounds: int = 0
    k: bool = False
    knocked_out: bool = False
    knocked_down: bool = False


class Damage(NamedTuple):
    shock: int = 0
    killing: int = 0


class Hand(NamedTuple):
    ordinary: int = 0
    possibility: int = 0
    special: int = 0


class Character(NamedTuple):
    id: str
    name: str
    attributes: dict[str, int]
    kind: str = "hero"
    cosm: str = ""
    possibilities: int = 0
    maxima: dict[str, int] = {}
    skills: tuple[Skill, ...] = ()
    armour: int = 0
    tools: tuple[Tool, ...] = ()
    notes: str = ""
    group: str = ""
    health: Health = Health()
    damage: Damage = Damage()
    conditions: tuple[str, ...] = ()
    guards: dict[str, int] = {}
    bubble: int = 0
    tried_reconnecting: bool = False
    hand: Hand = Hand()


class Deed(NamedTuple):
    who: str = ""
    skill: str = ""
    tool: str = ""
    targets: tuple[str, ...] = ()
    reconnect: bool = False
    contradiction: Contradiction | None = None


class Intent(NamedTuple):
    deed: Deed = Deed()
    high_lord: bool = False
    unskilled: bool = False
    stymied: bool = False
    up: bool = False
    defence: bool = False
    unskilled_dn: int | None = None


class Numbers(NamedTuple):
    value: int | None = None
    dn: int | None = None
    modifier: int = 0
    actions: int = 1
    other_values: tuple[int | None, ...] = ()
    other_dns: tuple[int | None, ...] = ()
    damage: int | None = None
    damage_modifier: int = 0
    toughness: int | None = None
    targets: int = 1
    table: ResultTable | None = None


class Task(NamedTuple):
    value: int | None = None
    dn: int | None = None


class Setup(NamedTuple):
    cant: int = 3
    high_lord: bool = False
    tasks: tuple[Task, ...] = (Task(),)
    modifier: int = 0
    unskilled: bool = False
    stymied: bool = False
    defence: bool = False
    contradiction: Contradiction = "none"
    rulings: Rulings = Rulings()


class Aim(NamedTuple):
    target: str = ""
    dn: int | None = None
    toughness: int | None = None
    table: ResultTable | None = None


class Dice(NamedTuple):
    first: Faces = ()
    up: Faces | None = None
    possibility: Faces | None = None
    countered: bool = False
    cards: tuple[Faces, ...] = ()


class Action(NamedTuple):
    intent: Intent
    numbers: Numbers
    base: Setup
    actor: str = ""
    value: int | None = None
    damage: int | None = None
    aims: tuple[Aim, ...] = (Aim(),)
    dice: Dice = Dice()
    boost: int = 0
    damage_boost: int = 0
    turn: int = 0
    queue: tuple[str, ...] = ()


class PoolSetup(NamedTuple):
    size: int | None = None
    actions: int = 1
    difficulty: int = 1
    contradiction: Contradiction = "none"
    contest: Literal["none", "race", "attack", "defend"] = "none"
    against: Faces = ()
    rulings: Rulings = Rulings()


class PoolDice(NamedTuple):
    faces: Faces = ()
    torg: int | None = None
    possibility: bool = False
    countered: bool = False


class Pool(NamedTuple):
    deed: Deed
    setup: PoolSetup
    actor: str = ""
    typed_size: int | None = None
    dice: PoolDice = PoolDice()
    queue: tuple[str, ...] = ()


class Blow(NamedTuple):
    shock: int = 0
    wounds: int = 0
    knockout: str = "none"
    knockdown: bool = False


class PendingBlow(NamedTuple):
    who: str
    blow: Blow
    cant: int
    rulings: Rulings


class Play(NamedTuple):
    action: Action | None = None
    pool: Pool | None = None
    blows: tuple[PendingBlow, ...] = ()


class Entry(NamedTuple):
    text: str
    who: str = ""
    name: str = ""
    amount: int = 0
    at: int = 0
    undone: bool = False


class Patch(NamedTuple):
    """Whole parts of a game. A part that is None is left alone; a character that is None goes."""

    table: Table | None = None
    cosms: tuple[Cosm, ...] | None = None
    play: Play | None = None
    order: tuple[str, ...] | None = None
    characters: dict[str, Character | None] = {}


class Step(NamedTuple):
    start: int
    stop: int
    before: Patch
    after: Patch


class TableSetup(NamedTuple):
    id: str
    name: str
    system: str
    cosms: tuple[Cosm, ...]
    place: Place
    rulings: Rulings


class Shared(NamedTuple):
    character: Character | None = None
    setup: TableSetup | None = None
