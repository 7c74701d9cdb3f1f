"""Buying off a d20 blow, packet by packet."""

from itertools import product
from math import ceil
from typing import NamedTuple

from stormtable.rules.cant import cant_for
from stormtable.rules.d20.damage import MORTAL_WOUNDS, Blow, Health, take
from stormtable.rules.errors import Illegal
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import counted

SHOCK_PER_PACKET = 3


class Allocation(NamedTuple):
    """The packets spent on each part of a blow."""

    shock: int = 0
    wounds: int = 0
    knockout: int = 0
    knockdown: int = 0


def packets_for(cant: int, high_lord: bool, spent: int) -> int:
    return cant_for(cant, high_lord).packets * spent


class BuyOff(NamedTuple):
    """A blow, who takes it, and the packets at hand."""

    blow: Blow
    packets: int
    health: Health
    toughness: int | None
    rulings: Rulings

    @property
    def whole(self) -> Allocation:
        """The packets that it would take to buy off the whole blow."""
        return Allocation(
            ceil(self.blow.shock / SHOCK_PER_PACKET),
            self.blow.wounds,
            int(self.blow.knockout != "none"),
            int(self.blow.knockdown and self.rulings.of("knockdown-packet") == "yes"),
        )

    def checked(self, choice: Allocation) -> Allocation:
        for part, wanted, there in zip(Allocation._fields, choice, self.whole, strict=True):
            if not 0 <= wanted <= there:
                held = counted(there, "packet")
                raise Illegal(f"this blow has {held} of {part} to buy off.", f"buy-{part}")
        if sum(choice) > self.packets:
            part = next(part for part, wanted in choice._asdict().items() if wanted)
            wanted_all = counted(sum(choice), "packet")
            raise Illegal(f"the choice takes {wanted_all}, of {self.packets}.", f"buy-{part}")
        return choice

    def left(self, choice: Allocation) -> Blow:
        return Blow(
            max(0, self.blow.shock - SHOCK_PER_PACKET * choice.shock),
            self.blow.wounds - choice.wounds,
            "none" if choice.knockout else self.blow.knockout,
            self.blow.knockdown and not choice.knockdown,
        )

    def removed(self, choice: Allocation) -> Blow:
        shock = self.blow.shock - self.left(choice).shock
        knockout = self.blow.knockout if choice.knockout else "none"
        return Blow(shock, choice.wounds, knockout, bool(choice.knockdown))

    def after(self, choice: Allocation) -> Health:
        return take(self.health, self.left(choice))

    def without_wasted_packets(self, choice: Allocation) -> Allocation:
        """The choice without the packets that change nothing, such as one on an O with no K."""
        for reduced in (choice._replace(knockout=0), choice._replace(knockdown=0)):
            if reduced != choice and self.after(reduced) == self.after(choice):
                return self.without_wasted_packets(reduced)
        return choice

    def choices(self) -> list[Allocation]:
        """Every choice that wastes no packet, the advised one first."""
        whole = self.whole
        spent = min(self.packets, sum(whole))
        found = []
        for wounds, knockout, knockdown in product(
            range(whole.wounds + 1), range(whole.knockout + 1), range(whole.knockdown + 1)
        ):
            shock = spent - wounds - knockout - knockdown
            if 0 <= shock <= whole.shock:
                found.append(Allocation(shock, wounds, knockout, knockdown))
        return sorted(found, key=self._harm)

    def is_worth_a_possibility(self, choice: Allocation) -> bool:
        """Whether the choice saves a wound or keeps the character conscious."""
        bought, taken = self.after(choice), self.after(Allocation())
        stays_awake = bought.conscious(self.toughness) and not taken.conscious(self.toughness)
        return not bought.dead and (bought.wounds < taken.wounds or stays_awake)

    def _harm(self, choice: Allocation) -> tuple[int, ...]:
        """The key by which choices are sorted. The worst consequences come first in it."""
        after = self.after(choice)
        return (
            after.dead,
            after.wounds >= MORTAL_WOUNDS,
            not after.conscious(self.toughness),
            after.wounds,
            after.k,
            after.shock,
            after.knocked_down,
        )
