"""The menu of a d20 blow that waits."""

from stormtable.game.cards import named_cards
from stormtable.game.core.secrecy import Reader
from stormtable.game.systems import blows as queue
from stormtable.game.systems.d20 import buyoff
from stormtable.game.systems.d20.action import BuyOffPlan
from stormtable.menus import blows
from stormtable.menus.blows import Way, Ways
from stormtable.menus.model import Menu, legal, option
from stormtable.rules.d20.buyoff import Allocation
from stormtable.rules.d20.damage import Blow
from stormtable.wording.events import phrases


def ways_to_take(to_take: buyoff.BlowToTake, number: int = queue.NEW) -> Ways | None:
    """The ways to take or buy off the blow. None if no damage has been entered yet."""
    if to_take.plan.blow == Blow():
        return None
    buy_off = to_take.buy_off

    def state_after(choice: Allocation) -> str:
        return buy_off.after(choice).describe(buy_off.toughness)

    spending = [
        Way(
            ",".join(map(str, choice)),
            f"Buy off {buy_off.removed(choice)}",
            buyoff.TakeBlow(number, choice),
            to_take.price(choice),
            state_after(choice),
        )
        for choice in to_take.choices()
    ]
    return Ways(buyoff.TakeBlow(number), state_after(Allocation()), spending, any(to_take.advised))


def _paid_by(plan: BuyOffPlan, payment: queue.Payment) -> BuyOffPlan:
    return plan._replace(own=payment.own, cards=payment.cards)


def fill(menu: Menu, number: int) -> None:
    game = menu.game
    blow = queue.find(game.blows, number)
    to_take, owner = buyoff.blow_to_take(game, blow), game.characters.get(blow.owner)
    blows.describe(
        menu, (number, blow.plan), phrases.blow(Reader(game), blow.plan.blow), to_take.restriction
    )
    if ways := ways_to_take(to_take, number):
        blows.offer(menu, ways)
    blows.offer_cards(
        menu,
        to_take.payment,
        lambda paid: buyoff.PlanBuyOff(number, blow.owner, _paid_by(blow.plan, paid)),
        lambda paid: ways_to_take(to_take._replace(plan=_paid_by(to_take.plan, paid))),
    )
    if owner and blow.was_dealt and (owner.is_hero or owner.hand.ordinary):
        foil = option(
            "card:Opponent Fails",
            "Opponent Fails",
            named_cards.FoilBlow(number),
            "No damage at all",
        )
        menu.add("cards", *legal(game, foil))
    if menu.viewer.is_gamemaster and not blow.is_blank:
        menu.add("other", option("drop", "Drop this blow", buyoff.DropBlow(number)))
