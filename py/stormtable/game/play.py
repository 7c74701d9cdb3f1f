"""What is in progress at the table: a d20 action, a pool, and blows not yet taken.

Each holds the Cant, the rulings and the sheets' numbers as they were when it began.
"""

from functools import lru_cache
from typing import NamedTuple

from stormtable.rules.d20 import charts
from stormtable.rules.d20 import dice as d20
from stormtable.rules.d20.damage import Blow
from stormtable.rules.d20.results import DAMAGE_TABLES, Table, blow_for, interaction_for
from stormtable.rules.d20.roll import Outcome, Setup, Task, outcome
from stormtable.rules.pool import roll as pool
from stormtable.rules.reality import Contradiction
from stormtable.rules.rulings import Rulings

GROUP = "group:"
"""In place of a character's id, this and a group's name stand for all who are in it."""


class Deed(NamedTuple):
    """Who does what to whom, in either system. All of it may be left out."""

    who: str = ""
    skill: str = ""
    tool: str = ""
    targets: tuple[str, ...] = ()
    reconnect: bool = False
    contradiction: Contradiction | None = None
    """None leaves it to the tool."""

    @property
    def by_group(self) -> bool:
        return self.who.startswith(GROUP)


class Intent(NamedTuple):
    """What must be settled before a d20 is rolled. Another intent is another action."""

    deed: Deed = Deed()
    high_lord: bool = False
    unskilled: bool = False
    stymied: bool = False
    up: bool = False
    defence: bool = False
    unskilled_dn: int | None = None


class Numbers(NamedTuple):
    """What was typed by hand. It overrules the sheets, and may change after the dice."""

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
    table: Table | None = None


class Aim(NamedTuple):
    """One target, as the sheets have it."""

    target: str = ""
    dn: int | None = None
    toughness: int | None = None
    table: Table | None = None


class Hit(NamedTuple):
    """A success against one target. With neither blow nor effect, a number is missing."""

    aim: Aim
    points: int | None
    blow: Blow | None = None
    effect: str | None = None


def _first(*numbers: int | None) -> int | None:
    return next((number for number in numbers if number is not None), None)


@lru_cache(maxsize=8)
def _setup(
    base: Setup, typed: Numbers, value: int | None, aims: tuple[Aim, ...], crowd: int, boost: int
) -> Setup:
    value = _first(typed.value, value)
    first = Task(value, _first(typed.dn, aims[0].dn))
    count = max(typed.actions, crowd, 1 + len(typed.other_values), 1 + len(typed.other_dns))
    others = (
        Task(
            _first(*typed.other_values[i - 1 : i], value),
            _first(*typed.other_dns[i - 1 : i], *(aim.dn for aim in aims[i : i + 1]), first.dn),
        )
        for i in range(1, count)
    )
    return base._replace(tasks=(first, *others), modifier=typed.modifier + boost)


class Action(NamedTuple):
    intent: Intent
    numbers: Numbers
    base: Setup
    """The set-up, but for its tasks and modifier, which `setup` works out."""
    actor: str = ""
    value: int | None = None
    damage: int | None = None
    aims: tuple[Aim, ...] = (Aim(),)
    dice: d20.Dice = d20.Dice()
    boost: int = 0
    damage_boost: int = 0
    turn: int = 0
    """In a group's attack, how many have acted before this one."""
    queue: tuple[str, ...] = ()

    @property
    def crowd(self) -> int:
        """The number of targets."""
        return max(len(self.aims), self.numbers.targets)

    @property
    def setup(self) -> Setup:
        return _setup(self.base, self.numbers, self.value, self.aims, self.crowd, self.boost)

    @property
    def reading(self) -> d20.Reading:
        return d20.read(self.base.dice_rules, self.dice)

    @property
    def outcome(self) -> Outcome | None:
        return outcome(self.setup, self.reading)

    @property
    def damage_value(self) -> int | None:
        return _first(self.numbers.damage, self.damage)

    @property
    def damage_modifier(self) -> int:
        return self.numbers.damage_modifier + self.damage_boost

    @property
    def toughness_rise(self) -> int:
        return charts.look_up(charts.TOUGHNESS_RISES, self.crowd)

    def aim(self, place: int) -> Aim:
        """A target, with what was typed in place of the sheet's numbers."""
        aim = self.aims[place if place < len(self.aims) else 0]
        return aim._replace(
            toughness=_first(self.numbers.toughness, aim.toughness),
            table=self.numbers.table or aim.table,
        )

    def margin(self, aim: Aim) -> int | None:
        """The damage's result points at a bonus of 0."""
        if self.damage_value is None or aim.toughness is None:
            return None
        return self.damage_value + self.damage_modifier - aim.toughness - self.toughness_rise

    def hits(self, rolled: Outcome) -> list[Hit]:
        if self.base.defence or self.intent.deed.reconnect:
            return []
        return [
            self._hit(self.aim(place), rolled.bonus, result.points or 0)
            for place, result in enumerate(rolled.results[: self.crowd])
            if result.succeeded
        ]

    def _hit(self, aim: Aim, bonus: int, points: int) -> Hit:
        table, margin = aim.table or "stormer", self.margin(aim)
        if table not in DAMAGE_TABLES:
            return Hit(aim, points, effect=interaction_for(table, points, self.base.rulings))
        if margin is None:
            return Hit(aim, None)
        return Hit(aim, margin + bonus, blow_for(table, margin + bonus, self.base.rulings))


class Pool(NamedTuple):
    deed: Deed
    setup: pool.Setup
    actor: str = ""
    typed_size: int | None = None
    dice: pool.Dice = pool.Dice()
    queue: tuple[str, ...] = ()

    @property
    def reading(self) -> pool.Reading:
        return pool.read(self.setup, self.dice)


class PendingBlow(NamedTuple):
    who: str
    blow: Blow
    cant: int
    rulings: Rulings


class Play(NamedTuple):
    action: Action | None = None
    pool: Pool | None = None
    blows: tuple[PendingBlow, ...] = ()

    @property
    def involved(self) -> set[str]:
        """The characters that all this needs."""
        ids = {pending.who for pending in self.blows}
        if self.action:
            ids |= {self.action.actor, *self.action.queue, *self.action.intent.deed.targets}
            ids |= {aim.target for aim in self.action.aims}
        if self.pool:
            ids |= {self.pool.actor, *self.pool.queue, *self.pool.deed.targets}
        return ids - {""}

    def without(self, who: str) -> "Play":
        """What can go on once a character has left."""
        return Play(
            None if who in Play(action=self.action).involved else self.action,
            None if who in Play(pool=self.pool).involved else self.pool,
            tuple(pending for pending in self.blows if pending.who != who),
        )
