"""The menu of a Torglike blow that waits."""

from stormtable.game.cards import holdings
from stormtable.game.systems import blows as queue
from stormtable.game.systems.pool import buyoff
from stormtable.game.systems.pool.action import BuyOffPlan
from stormtable.game.systems.pool.cards import FoilPoolBlow
from stormtable.menus import blows
from stormtable.menus.blows import Way, Ways
from stormtable.menus.model import Menu, legal, option


def state_after(to_take: buyoff.PoolBlowToTake, on_killing: int | None) -> str:
    """The character's state after this buy-off, or with None after the whole blow."""
    return to_take.buy_off.after(on_killing).describe(to_take.buy_off.capacity)


def ways_to_take(to_take: buyoff.PoolBlowToTake, number: int = queue.NEW) -> Ways | None:
    """The ways to take or buy off the blow. None if no damage has been entered yet."""
    if not any(to_take.plan.blow):
        return None
    spending = [
        Way(
            str(on_killing),
            f"Buy it down to {to_take.buy_off.left(on_killing)}",
            buyoff.TakePoolBlow(number, on_killing),
            to_take.price(on_killing),
            state_after(to_take, on_killing),
        )
        for on_killing in to_take.choices()
    ]
    whole = buyoff.TakePoolBlow(number)
    return Ways(whole, state_after(to_take, None), spending, to_take.buy_off.is_worth_spending)


def _paid_by(plan: BuyOffPlan, payment: queue.Payment) -> BuyOffPlan:
    return plan._replace(own=payment.own, cards=payment.cards)


def fill(menu: Menu, number: int) -> None:
    blow = queue.find(menu.game.pool_blows, number)
    to_take, drop = buyoff.blow_to_take(menu.game, blow), buyoff.DropPoolBlow(number)
    cause = blow.cause if menu.viewer.is_gamemaster else ""  # It may name a hidden attacker.
    blows.describe(menu, (number, blow.plan), to_take.plan.blow, to_take.restriction, cause)
    if ways := ways_to_take(to_take, number):
        blows.offer(menu, ways)
    elif blow.cause:
        menu.add("steps", option("go-on", "Go on", drop, prominence="primary"))
    blows.offer_cards(
        menu,
        to_take.payment,
        lambda paid: buyoff.PlanPoolBuyOff(number, blow.owner, _paid_by(blow.plan, paid)),
        lambda paid: ways_to_take(to_take._replace(plan=_paid_by(to_take.plan, paid))),
    )
    if blow.cause and holdings.can_play(menu.game, blow.owner, "Opponent Fails"):
        foil = option(
            "card:Opponent Fails", "Opponent Fails", FoilPoolBlow(number), "No damage at all"
        )
        menu.add("cards", *legal(menu.game, foil))
    if menu.viewer.is_gamemaster and not blow.is_blank:
        menu.add("other", option("drop", "Drop this blow", drop))
