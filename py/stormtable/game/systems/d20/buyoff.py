"""A waiting d20 blow: what its owner can do about it, and the moves that do it."""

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
    fell: RulesInForce
    ban: str = ""
    """Why less may be spent than was offered."""

    @property
    def means(self) -> Payment:
        return Payment(self.plan.own, self.plan.cards)

    @property
    def question(self) -> BuyOff:
        plan, (cant, rulings) = self.plan, self.fell
        packets = packets_for(cant, plan.high_lord, self.means.points)
        return BuyOff(plan.blow, packets, plan.health, plan.toughness, rulings)

    def price(self, choice: Allocation) -> Payment:
        """The least that pays for the choice."""
        each = packets_for(self.fell.cant, self.plan.high_lord, 1)
        return self.means.just(-(-sum(choice) // each))

    def choices(self) -> list[Allocation]:
        """Those that do some good, each without its idle packets, the best first."""
        question = self.question
        return [each for each in dict.fromkeys(map(question.lean, question.choices())) if any(each)]

    @property
    def best(self) -> Allocation:
        """The best use of the packets, for one who has decided to spend."""
        return next(iter(self.choices()), Allocation())

    @property
    def advised(self) -> Allocation:
        """What a sensible player does, which is often to spend nothing."""
        return self.best if self.question.is_worth_a_possibility(self.best) else Allocation()


def front(game: Game) -> WaitingBlow:
    return game.blows[0] if game.blows else WaitingBlow(queue.NEW)


def blow_to_take(game: Game, waiting: WaitingBlow) -> BlowToTake:
    plan, fell = waiting.plan, waiting.fell or RulesInForce(game.cant, game.table.rulings)
    own, cards, ban = queue.available_payment(
        game, waiting.owner, plan.own, plan.cards, fell.rulings
    )
    plan = plan._replace(own=own, cards=cards)
    if sheet := game.characters.get(waiting.owner):
        toughness, high_lord = sheet.attributes["TOU"], sheet.kind == "high-lord"
        plan = plan._replace(high_lord=high_lord, toughness=toughness, health=sheet.health)
    return BlowToTake(plan, fell, ban)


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
        if self.number == queue.NEW:
            old = WaitingBlow(queue.free_number(game.blows))
        else:
            old = queue.find(game.blows, self.number)
        new = old._replace(owner=self.owner, plan=self.plan)
        if old.fell and (old.owner, old.plan.blow) != (new.owner, new.plan.blow):
            game = game.record(BlowFaced(new.plan.blow, instead_of=old.plan.blow), new.owner)
        return game._replace(blows=queue.in_front(game.blows, new))


class FaceBlow(NamedTuple):
    """Brings a waiting blow to the front."""

    number: int

    def apply(self, game: Game, _: Supply) -> Game:
        return game._replace(blows=queue.in_front(game.blows, queue.find(game.blows, self.number)))


class TakeBlow(NamedTuple):
    """Pays for the packets chosen, if any, and takes what is left."""

    number: int
    choice: Allocation = Allocation()

    def apply(self, game: Game, supply: Supply) -> Game:
        waiting = queue.find(game.blows, self.number)
        case, blow, about = (
            blow_to_take(game, waiting),
            waiting.plan.blow,
            f"blow {supply.new_id()}",
        )
        if blow == Blow():
            raise Illegal("Say what the blow is first.")
        if any(self.choice) and case.ban and not case.means.points:
            raise Illegal(case.ban)
        left = case.question.left(case.question.checked(self.choice))
        price, rulings = case.price(self.choice), case.fell.rulings
        game = queue.pay(game, waiting.owner, price, SpentOnBlow(blow), rulings, about)
        game = game._replace(blows=queue.without(game.blows, self.number))
        return hurt(game, waiting.owner, left, about=about)


class DropBlow(NamedTuple):
    number: int

    def apply(self, game: Game, _: Supply) -> Game:
        game, blows = queue.drop(game, game.blows, self.number, "by hand")
        return game._replace(blows=blows)
