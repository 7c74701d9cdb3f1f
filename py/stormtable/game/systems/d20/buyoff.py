"""A waiting d20 blow: what its owner can do about it, and the moves that do it."""

from math import ceil
from typing import NamedTuple

from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.characters import SpentOnBlow
from stormtable.game.events.damage import BlowFaced
from stormtable.game.systems import actors
from stormtable.game.systems import blows as queue
from stormtable.game.systems.blows import Payment
from stormtable.game.systems.d20.action import BuyOffPlan, RulesInForce, WaitingBlow
from stormtable.game.systems.d20.blows import hurt
from stormtable.rules.d20.buyoff import Allocation, BuyOff, packets_for
from stormtable.rules.d20.damage import Blow
from stormtable.rules.errors import Illegal


class BlowToTake(NamedTuple):
    """A blow with every number that its buy-off needs, so that it needs no table."""

    plan: BuyOffPlan
    in_force: RulesInForce
    restriction: str = ""
    """Why less can be spent than was asked for."""

    @property
    def payment(self) -> Payment:
        return Payment(self.plan.own, self.plan.cards)

    @property
    def buy_off(self) -> BuyOff:
        plan, (cant, rulings) = self.plan, self.in_force
        packets = packets_for(cant, plan.high_lord, self.payment.points)
        return BuyOff(plan.blow, packets, plan.health, plan.toughness, rulings)

    def price(self, choice: Allocation) -> Payment:
        """The least that pays for the choice."""
        each = packets_for(self.in_force.cant, self.plan.high_lord, 1)
        return self.payment.limited_to(ceil(sum(choice) / each))

    def choices(self) -> list[Allocation]:
        """The useful ways to spend the packets, the best first, without any wasted packets."""
        buy_off = self.buy_off
        return [
            each
            for each in dict.fromkeys(map(buy_off.without_wasted_packets, buy_off.choices()))
            if any(each)
        ]

    @property
    def best(self) -> Allocation:
        """The best use of the packets, for one who has decided to spend."""
        return next(iter(self.choices()), Allocation())

    @property
    def advised(self) -> Allocation:
        """What a sensible player does, which is often to spend nothing."""
        return self.best if self.buy_off.is_worth_a_possibility(self.best) else Allocation()


def front(game: Game) -> WaitingBlow:
    return game.blows[0] if game.blows else WaitingBlow(queue.NEW)


def blow_to_take(game: Game, waiting: WaitingBlow) -> BlowToTake:
    plan, in_force = waiting.plan, waiting.fell or RulesInForce(game.cant, game.table.rulings)
    payment = queue.available_payment(game, waiting.owner, plan.own, plan.cards, in_force.rulings)
    plan = plan._replace(own=payment.own, cards=payment.cards)
    if sheet := game.characters.get(waiting.owner):
        toughness, high_lord = sheet.attributes["TOU"], sheet.kind == "high-lord"
        plan = plan._replace(high_lord=high_lord, toughness=toughness, health=sheet.health)
    return BlowToTake(plan, in_force, payment.restriction)


class PlanBuyOff(NamedTuple):
    """Enters a blow, or changes one that waits, and brings it to the front."""

    number: int
    owner: str
    plan: BuyOffPlan = BuyOffPlan()

    def apply(self, game: Game, supply: Supply) -> Game:
        actors.check_present(game, self.owner and game.character(self.owner).id, "d20")
        earlier = queue.left_unfinished(game.blows, self.owner)
        if earlier and self.number == queue.NEW and self.plan == BuyOffPlan():
            return FaceBlow(earlier.number).apply(game, supply)
        old = queue.find_or_make(game.blows, self.number, WaitingBlow)
        new = old._replace(owner=self.owner, plan=self.plan)
        if old.was_dealt and (old.owner, old.plan.blow) != (new.owner, new.plan.blow):
            game = game.record(BlowFaced(new.plan.blow, instead_of=old.plan.blow), new.owner)
        return game._replace(blows=queue.move_to_front(game.blows, new))


class FaceBlow(NamedTuple):
    """Brings a waiting blow to the front."""

    number: int

    def apply(self, game: Game, _: Supply) -> Game:
        blow = queue.find(game.blows, self.number)
        return game._replace(blows=queue.move_to_front(game.blows, blow))


class TakeBlow(NamedTuple):
    """Pays for the packets chosen, if any, and takes what is left."""

    number: int
    choice: Allocation = Allocation()

    def apply(self, game: Game, supply: Supply) -> Game:
        waiting = queue.find(game.blows, self.number)
        to_take, blow = blow_to_take(game, waiting), waiting.plan.blow
        about = f"blow {supply.new_id()}"
        if blow == Blow():
            raise Illegal("Say what the blow is first.")
        if any(self.choice) and to_take.restriction and not to_take.payment.points:
            raise Illegal(to_take.restriction)
        left = to_take.buy_off.left(to_take.buy_off.checked(self.choice))
        price, rulings = to_take.price(self.choice), to_take.in_force.rulings
        game = queue.pay(game, waiting.owner, price, SpentOnBlow(blow), rulings, about)
        game = game._replace(blows=queue.without(game.blows, self.number))
        return hurt(game, waiting.owner, left, about=about)


class DropBlow(NamedTuple):
    number: int

    def apply(self, game: Game, _: Supply) -> Game:
        game, blows = queue.drop(game, game.blows, self.number, "by hand")
        return game._replace(blows=blows)
