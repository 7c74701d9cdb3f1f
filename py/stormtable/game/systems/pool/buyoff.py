"""A waiting Torglike blow: what its owner can do about it, and the moves that do it."""

from typing import NamedTuple

from stormtable.game.characters.character import Character
from stormtable.game.core.limits import MOST_DAMAGE
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.characters import SpentOnBlow
from stormtable.game.events.damage import BlowTaken
from stormtable.game.events.rolls import BlowReassigned
from stormtable.game.systems import actors
from stormtable.game.systems import blows as queue
from stormtable.game.systems.blows import Payment
from stormtable.game.systems.pool.action import BuyOffPlan, WaitingBlow
from stormtable.game.systems.pool.round import losses
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.damage import BuyOff, Damage
from stormtable.rules.pool.weapons import Strike
from stormtable.rules.rulings import Rulings


class PoolBlowToTake(NamedTuple):
    """A blow with every number that its buy-off needs, so that it needs no table."""

    plan: BuyOffPlan
    rulings: Rulings
    restriction: str = ""
    """Why less can be spent than was asked for."""

    @property
    def payment(self) -> Payment:
        return Payment(self.plan.own, self.plan.cards)

    @property
    def buy_off(self) -> BuyOff:
        plan = self.plan
        return BuyOff(plan.blow, self.payment.points, self.rulings, plan.had, plan.capacity)

    def price(self, on_killing: int) -> Payment:
        """The least that pays for the choice."""
        return self.payment.limited_to(self.buy_off.points_needed(on_killing))

    def choices(self) -> list[int]:
        """The points on killing damage, for each choice that does some good, the best first."""
        return [each for each in self.buy_off.choices() if self.price(each).points]


def front(game: Game) -> WaitingBlow:
    return game.pool_blows[0] if game.pool_blows else WaitingBlow(queue.NEW)


def _armoured(game: Game, owner: str, strike: Strike) -> Strike:
    if owner and strike.is_given and strike.armour is None:
        return strike._replace(armour=game.character(owner).armour)
    return strike


def worked_out(game: Game, owner: str, plan: BuyOffPlan) -> BuyOffPlan:
    """The plan with the blow that its strike does to this owner, if it has a strike."""
    if not plan.strike.is_given:
        return plan
    return plan._replace(blow=_armoured(game, owner, plan.strike).damage)


def blow_to_take(game: Game, waiting: WaitingBlow) -> PoolBlowToTake:
    plan, rulings = worked_out(game, waiting.owner, waiting.plan), game.table.rulings
    plan = plan._replace(strike=_armoured(game, waiting.owner, plan.strike))
    if sheet := game.characters.get(waiting.owner):
        plan = plan._replace(had=sheet.damage, capacity=sheet.shock_capacity)
    payment = queue.available_payment(game, waiting.owner, plan.own, plan.cards, rulings)
    plan = plan._replace(own=payment.own, cards=payment.cards)
    return PoolBlowToTake(plan, rulings, payment.restriction)


def hurt(character: Character, blow: Damage) -> Character:
    taken = (min(part, MOST_DAMAGE) for part in character.damage.plus(blow))
    return character._replace(damage=Damage(*taken))


class PlanPoolBuyOff(NamedTuple):
    """Enters a blow, or changes one that waits, and brings it to the front."""

    number: int
    owner: str
    plan: BuyOffPlan = BuyOffPlan()

    def apply(self, game: Game, supply: Supply) -> Game:
        actors.check_present(game, self.owner and game.character(self.owner).id, "pool")
        earlier = queue.left_unfinished(game.pool_blows, self.owner)
        if earlier and self.number == queue.NEW and self.plan == BuyOffPlan():
            return FacePoolBlow(earlier.number).apply(game, supply)
        old = queue.find_or_make(game.pool_blows, self.number, WaitingBlow)
        if old.was_dealt and old.owner != self.owner:
            game = game.record(BlowReassigned(), self.owner)
        new = old._replace(owner=self.owner, plan=worked_out(game, self.owner, self.plan))
        return game._replace(pool_blows=queue.move_to_front(game.pool_blows, new))


class FacePoolBlow(NamedTuple):
    """Brings a waiting blow to the front."""

    number: int

    def apply(self, game: Game, _: Supply) -> Game:
        blows = game.pool_blows
        return game._replace(pool_blows=queue.move_to_front(blows, queue.find(blows, self.number)))


class TakePoolBlow(NamedTuple):
    """Pays for what is bought off, and takes what is left."""

    number: int
    on_killing: int | None = None
    """How many of the points go to killing damage instead of shock. With None, none is spent."""

    def apply(self, game: Game, supply: Supply) -> Game:
        waiting = queue.find(game.pool_blows, self.number)
        to_take, owner, about = (
            blow_to_take(game, waiting),
            waiting.owner,
            f"blow {supply.new_id()}",
        )
        left = blow = to_take.plan.blow
        if not any(blow):
            raise Illegal("Say what the blow is first.")
        if self.on_killing is not None:
            price, left = to_take.price(self.on_killing), to_take.buy_off.left(self.on_killing)
            if not price.points:
                raise Illegal(to_take.restriction or "Nothing of this blow would be bought off.")
            game = queue.pay(
                game, owner, price, SpentOnBlow(pool_blow=blow), to_take.rulings, about
            )
        game = game._replace(pool_blows=queue.without(game.pool_blows, self.number))
        if not owner:
            return game.record(BlowTaken(None, left, None), about=about)
        sheet = hurt(game.character(owner), left)
        taken = BlowTaken(None, left, sheet.injuries, game.characters[owner].standing)
        game = game.with_character(sheet).record(taken, owner, about=about)
        return losses.after_damage(game, owner) if any(left) else game


class DropPoolBlow(NamedTuple):
    number: int

    def apply(self, game: Game, _: Supply) -> Game:
        game, blows = queue.drop(game, game.pool_blows, self.number, "by hand")
        return game._replace(pool_blows=blows)
