"""A Torglike action as values: its plan, its roll, and the blows that wait."""

from typing import NamedTuple

from stormtable.game.systems.action import Costs
from stormtable.rules.pool import roll as rules
from stormtable.rules.pool.damage import Damage
from stormtable.rules.pool.threat import Range, Threat
from stormtable.rules.pool.weapons import Strike
from stormtable.rules.reality import Contradiction
from stormtable.rules.rulings import Rulings

ARMED_SKILL = "weaponskill"
DEFENDING_SKILL = "dodge/escape"


class Plan(NamedTuple):
    """What the actor means to do. A size that is given overrules the sheet."""

    skill: str = ""
    tool: str = ""
    targets: tuple[str, ...] = ()
    contradiction: Contradiction | None = None
    """With None, it is worked out from the tool."""
    size: int | None = None
    actions: int = 1
    difficulty: int = 1
    contest: rules.Contest = "none"
    against: tuple[int, ...] = ()
    their_actions: int = 1
    their_difficulty: int | None = None
    defends: bool = False
    """One of several actions is a defence, so the smaller of the two pools is rolled."""
    threats: tuple[int, ...] = ()
    """If given, these overrule the targets' sheets: one for all of them, or one for each."""
    defended: bool = False
    """The targets are defending."""
    range: Range | None = None
    """With None it is the combatant's range in a fight, and otherwise short."""


JUDGING_FIELDS = frozenset(Plan._fields[Plan._fields.index("difficulty") :]) - {"defends"}
"""The parts of a plan that judge the dice, and do not change how they are rolled."""


class Roll(NamedTuple):
    """A plan with its dice, or with the Possibility that was spent before them."""

    plan: Plan
    rulings: Rulings
    who: str = ""
    size: int | None = None
    """The pool's size from the sheet, or else the number of dice that were typed."""
    contradiction: Contradiction = "none"
    reconnects: bool = False
    dice: rules.Dice = rules.Dice()
    costs: Costs = Costs()
    id: str = ""
    sheet_threats: tuple[Threat, ...] = ()
    """Each target's Threat when the roll was aimed. It is empty if the roll is not an attack."""

    @property
    def targets(self) -> tuple[str, ...]:
        return () if self.reconnects else self.plan.targets

    @property
    def threats(self) -> tuple[Threat, ...]:
        """The Threat of each target, after applying any that the plan overrules."""
        typed, threats = self.plan.threats, []
        for place in range(len(self.targets) or len(typed) or 1):
            own = self.sheet_threats[place] if place < len(self.sheet_threats) else Threat()
            height = typed[place % len(typed)] if typed else own.height
            threats.append(Threat(height, own.defended or self.plan.defended))
        return tuple(threats)

    @property
    def setup(self) -> rules.Setup:
        plan = self.plan
        return rules.Setup(
            plan.size or self.size,
            plan.actions,
            plan.difficulty,
            self.contradiction,
            plan.contest,
            plan.against,
            self.rulings,
            plan.their_actions,
            plan.their_difficulty,
            self.threats,
        )

    @property
    def reading(self) -> rules.Reading:
        return rules.read(self.setup, self.dice)

    def check_dice(self) -> None:
        """Refuses dice that could not have been rolled with this set-up."""
        rules.read(self.setup, self.dice)

    @property
    def is_finished(self) -> bool:
        return self.reading.waiting is None


class Opposition(NamedTuple):
    """Whose roll an action defends or races against, and who does so."""

    to: str
    who: str


class Action(NamedTuple):
    """All that the game holds for one actor.

    A finished roll by a mob's member has an action of its own, and so does each answer (a defence
    or a race against another roll). So a defence never displaces the defender's own action.
    """

    next: Plan = Plan()
    """The plan while there is no roll."""
    roll: Roll | None = None
    dealt: tuple[str, ...] = ()
    """The targets for whom this roll is over."""
    acted: tuple[str, ...] = ()
    """The members of a mob who have already acted in this attack."""
    retargets: bool = False
    """Dice have fallen since the targets were chosen, so tapping a target replaces them all."""
    habits: dict[str, str] = {}
    """The tool last used with each skill."""
    places: tuple[str, ...] = ()
    """The roll's targets when its dice fell, with `""` where one has been taken out since."""
    mob: str = ""
    """For a member's roll, the mob's actor."""
    answer: Opposition | None = None


class BuyOffPlan(NamedTuple):
    """A blow, and what its owner may spend on it."""

    blow: Damage = Damage()
    own: bool = True
    """Whether to spend one of the owner's own Possibilities."""
    cards: int = 0
    by_hand: int | None = None
    """The points that go to killing damage."""
    strike: Strike = Strike()
    """If given, the blow is worked out from this. If it has no armour, the owner's is used."""
    had: Damage = Damage()
    """The damage before the blow. If the blow has an owner, this and `capacity` are the sheet's."""
    capacity: int | None = None
    """The shock that knocks out."""


class WaitingBlow(NamedTuple):
    number: int
    owner: str = ""
    plan: BuyOffPlan = BuyOffPlan()
    cause: str = ""
    """The hit that dealt it."""

    @property
    def was_dealt(self) -> bool:
        """Whether a hit dealt it, as opposed to its being typed in."""
        return bool(self.cause)

    @property
    def is_blank(self) -> bool:
        return not (self.was_dealt or any(self.plan.blow) or self.plan.strike.is_given)

    @property
    def is_owed(self) -> bool:
        """Whether it is a part of the fight, and not only numbers in a calculator."""
        return bool(self.owner or self.was_dealt) and not self.is_blank
