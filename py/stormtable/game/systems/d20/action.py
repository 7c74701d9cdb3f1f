"""A d20 action as values: its plan, its roll, and the blows that wait."""

from functools import lru_cache
from typing import Literal, NamedTuple

from stormtable.game.systems.action import Costs
from stormtable.rules.d20 import charts, many
from stormtable.rules.d20 import dice as d20
from stormtable.rules.d20.buyoff import Allocation
from stormtable.rules.d20.damage import Blow, Health
from stormtable.rules.d20.options import Edge
from stormtable.rules.d20.results import DAMAGE_TABLES, ResultTable, blow_for, interaction_for
from stormtable.rules.d20.roll import Outcome, Setup, ValueAndDn, outcome
from stormtable.rules.reality import Contradiction
from stormtable.rules.rulings import Rulings


class SideAction(NamedTuple):
    """A further action on the same dice, with a skill of its own."""

    skill: str
    tool: str = ""
    target: str = ""
    dn: int | None = None


class Plan(NamedTuple):
    """What the actor means to do. A number that is given overrules the sheets."""

    skill: str = ""
    tool: str = ""
    targets: tuple[str, ...] = ()
    contradiction: Contradiction | None = None
    """With None, it is worked out from the tool."""
    high_lord: bool = False
    unskilled: bool = False
    stymied: bool = False
    up: bool = False
    defence: bool = False
    options: tuple[str, ...] = ()
    against: str = ""
    """The skill that the targets defend with, where it is not the usual one."""
    also: tuple[SideAction, ...] = ()
    together: bool = False
    """A mob rolls once, as Many-on-One."""
    purpose: Literal["", "task", "problem", "recovery"] = ""
    unskilled_dn: int | None = None
    value: int | None = None
    dn: int | None = None
    modifier: int = 0
    actions: int = 1
    other_values: tuple[int | None, ...] = ()
    other_dns: tuple[int | None, ...] = ()
    damage: int | None = None
    damage_modifier: int = 0
    toughness: int | None = None
    crowd: int = 1
    """How many targets there are, where they have no sheets."""
    table: ResultTable | None = None


JUDGING_FIELDS = frozenset(Plan._fields[Plan._fields.index("value") :])
"""The parts of a plan that judge the dice, and do not change how they are rolled."""


class Aim(NamedTuple):
    """One target, as the sheets have it."""

    target: str = ""
    dn: int | None = None
    toughness: int | None = None
    table: ResultTable | None = None
    care: Literal["", "first aid", "recovery"] = ""
    """Set instead of `table` if the target is a patient."""
    skill: str = ""
    """This, `value` and `damage` are set only for a side action."""
    value: int | None = None
    damage: int | None = None
    is_foiled: bool = False
    """The target has played Opponent Fails."""
    is_harmless: bool = False
    """A success does no damage, as with charm."""


class Hit(NamedTuple):
    """A success against one target.

    If it has neither blow nor effect, a number is still missing.
    """

    aim: Aim
    points: int | None
    blow: Blow | None = None
    effect: str | None = None
    hitters: int = 1

    @property
    def can_be_dealt(self) -> bool:
        return bool(self.aim.target) and self.points is not None


def _first_given(*numbers: int | None) -> int | None:
    return next((number for number in numbers if number is not None), None)


@lru_cache(maxsize=8)  # One tap asks about the same roll a dozen times.
def _setup(base: Setup, plan: Plan, value: int | None, aims: tuple[Aim, ...], boost: int) -> Setup:
    values, dns = (None, *plan.other_values), (None, *plan.other_dns)

    def task(place: int) -> ValueAndDn:
        aim = aims[place if place < len(aims) else 0]
        typed = ValueAndDn(
            _first_given(*values[place : place + 1]), _first_given(*dns[place : place + 1])
        )
        if aim.skill:
            return ValueAndDn(_first_given(typed.value, aim.value), _first_given(typed.dn, aim.dn))
        return ValueAndDn(
            _first_given(typed.value, plan.value, value),
            _first_given(typed.dn, plan.dn, aim.dn, aims[0].dn),
        )

    tasks = map(task, range(max(plan.actions, plan.crowd, len(aims), len(values), len(dns))))
    return base._replace(tasks=tuple(tasks), modifier=plan.modifier + boost)


class Roll(NamedTuple):
    """A plan with its dice.

    The Cant, rulings and sheets' numbers are fixed when the first die falls.
    """

    plan: Plan
    base: Setup
    """The set-up without the values, DNs and modifier, which `setup` adds."""
    who: str = ""
    value: int | None = None
    damage: int | None = None
    aims: tuple[Aim, ...] = (Aim(),)
    reconnects: bool = False
    dice: d20.Dice = d20.Dice()
    boost: int = 0
    damage_boost: int = 0
    costs: Costs = Costs()
    id: str = ""
    edge: Edge = Edge()
    """What the combat options add."""
    comrades: tuple[str, ...] = ()
    """The other members of a mob who share this roll, as Many-on-One."""
    has_glory: bool = False

    @property
    def rollers(self) -> tuple[str, ...]:
        return (self.who, *self.comrades)

    @property
    def rulings(self) -> Rulings:
        return self.base.rulings

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(aim.target for aim in self.aims if aim.target)

    @property
    def crowd(self) -> int:
        """The number of targets."""
        return max(len(self.aims), self.plan.crowd)

    @property
    def setup(self) -> Setup:
        added = self.boost + self.edge.attack + many.modifier_for(len(self.rollers))
        return _setup(self.base, self.plan, self.value, self.aims, added)

    @property
    def reading(self) -> d20.Reading:
        return d20.read(self.base.dice_rules, self.dice)

    def check_dice(self) -> None:
        """Refuses dice that could not have been rolled with this set-up."""
        d20.read(self.base.dice_rules, self.dice)

    @property
    def outcome(self) -> Outcome | None:
        return outcome(self.setup, self.reading)

    @property
    def damage_value(self) -> int | None:
        return _first_given(self.plan.damage, self.damage)

    @property
    def damage_modifier(self) -> int:
        return self.plan.damage_modifier + self.damage_boost + self.edge.damage

    @property
    def toughness_rise(self) -> int:
        has_several_skills = any(aim.skill for aim in self.aims)
        unhurt = [aim for aim in self.aims if aim.is_harmless or aim.table not in DAMAGE_TABLES]
        targets = self.crowd - len(unhurt) if has_several_skills else self.crowd
        return charts.look_up(charts.TOUGHNESS_RISES, max(1, targets))

    @property
    def is_attack(self) -> bool:
        return not (
            self.base.defence or self.reconnects or self.plan.purpose in ("task", "problem")
        )

    @property
    def is_finished(self) -> bool:
        return self.reading.waiting is None

    @property
    def is_paid(self) -> bool:
        bought = self.dice.possibility is not None or self.dice.cards or self.costs.payers
        return bool(bought or self.boost or self.damage_boost or self.has_glory)

    @property
    def has_possibility_to_counter(self) -> bool:
        dice = self.dice
        return dice.possibility == () and not (
            dice.countered or dice.cards or self.reading.swallowed
        )

    @property
    def has_card_to_counter(self) -> bool:
        allowed = self.rulings.of("card-counter") == "yes"
        return allowed and d20.card_is_unrolled(self.base.dice_rules, self.dice)

    @property
    def has_hit_to_deal(self) -> bool:
        return any(hit.can_be_dealt for hit in self.hits)

    @property
    def has_care_to_give(self) -> bool:
        """First aid or a recovery roll has succeeded, and is not applied yet."""
        return bool(self.aims[0].care) and self.has_hit_to_deal

    @property
    def patients_not_helped(self) -> list[str]:
        """Those on whom this roll's first aid has failed."""
        results = zip(self.aims, self.outcome.results if self.outcome else (), strict=False)
        return [aim.target for aim, got in results if aim.care == "first aid" and not got.succeeded]

    @property
    def counts_when_ended(self) -> bool:
        """Whether even a failure has an effect, so that another roll must not simply replace it."""
        return bool(self.plan.purpose or self.patients_not_helped)

    @property
    def is_open(self) -> bool:
        """Whether a die or a blow is still to come."""
        return not self.is_finished or self.has_hit_to_deal

    @property
    def is_at_stake(self) -> bool:
        """Whether something would be lost if another roll took its place."""
        return self.is_paid or self.is_open or self.counts_when_ended

    def aim(self, place: int) -> Aim:
        """A target, with the plan's numbers in place of the sheet's."""
        aim = self.aims[place if place < len(self.aims) else 0]
        toughness = _first_given(self.plan.toughness, aim.toughness)
        is_overruled = self.plan.table is not None or self.plan.damage is not None
        return aim._replace(
            toughness=toughness,
            table=self.plan.table or aim.table,
            is_harmless=aim.is_harmless and not is_overruled,
        )

    def margin(self, aim: Aim) -> int | None:
        """The damage's result points at a bonus of 0."""
        damage = aim.damage if aim.skill else self.damage_value
        if damage is None or aim.toughness is None or aim.is_harmless:
            return None
        return damage + self.damage_modifier - aim.toughness - self.toughness_rise

    @property
    def hits(self) -> list[Hit]:
        rolled = self.outcome
        if rolled is None or not self.is_attack:
            return []
        return [
            self._hit(self.aim(place), rolled.bonus, result.points or 0)
            for place, result in enumerate(rolled.results[: self.crowd])
            if result.succeeded and not self.aim(place).is_foiled
        ]

    def _hit(self, aim: Aim, bonus: int, points: int) -> Hit:
        table, margin = aim.table or "stormer", self.margin(aim)
        if aim.care:
            return Hit(aim, points, effect=aim.care)
        if table not in DAMAGE_TABLES:
            return Hit(aim, points, effect=interaction_for(table, points, self.rulings))
        if margin is None:
            return Hit(aim, None)
        hitters = many.hits_for(points, len(self.rollers))
        harm = margin + bonus + many.modifier_for(hitters)
        return Hit(aim, harm, blow_for(table, harm, self.rulings), hitters=hitters)


class Action(NamedTuple):
    """All that the game holds for one actor."""

    next: Plan = Plan()
    """The plan while there is no roll."""
    roll: Roll | None = None
    last: Roll | None = None
    """A miss that was set aside when the actor chose something else. It can be resumed."""
    acted: tuple[str, ...] = ()
    """The members of a mob who have already acted in this attack."""
    tally: tuple[str, ...] = ()
    """For each of those members who rolled, the target that they hit, or `""` for a miss."""
    retargets: bool = False
    """Dice have fallen since the targets were chosen, so tapping a target replaces them all."""
    habits: dict[str, str] = {}
    """The tool last used with each skill."""
    places: tuple[str, ...] = ()
    """The roll's targets when its dice fell, with `""` where one has been taken out since."""

    @property
    def is_under_way(self) -> bool:
        return bool(self.acted or self.roll)


class BuyOffPlan(NamedTuple):
    """A blow, and what its owner means to do about it."""

    blow: Blow = Blow()
    own: bool = True
    """Whether to spend one of the owner's own Possibilities."""
    cards: int = 0
    by_hand: Allocation = Allocation()
    high_lord: bool = False
    """This and the rest describe an owner who has no sheet."""
    toughness: int | None = None
    health: Health = Health()


class RulesInForce(NamedTuple):
    """The Cant and the rulings at the moment when a roll began or a blow was dealt."""

    cant: int
    rulings: Rulings


class WaitingBlow(NamedTuple):
    number: int
    owner: str = ""
    plan: BuyOffPlan = BuyOffPlan()
    fell: RulesInForce | None = None
    """The rules in force when it was dealt. A typed blow has None, and uses the present ones."""

    @property
    def was_dealt(self) -> bool:
        """Whether a hit dealt it, as opposed to its being typed in."""
        return self.fell is not None

    @property
    def is_blank(self) -> bool:
        return not self.was_dealt and self.plan.blow == Blow()

    @property
    def is_owed(self) -> bool:
        """Whether it is a part of the fight, and not only numbers in a calculator."""
        return bool(self.owner or self.was_dealt) and not self.is_blank
