"""The menu of a Torglike blow that waits."""

from stormtable.game.cards import holdings
from stormtable.game.systems import blows as queue
from stormtable.game.systems.pool import buyoff
from stormtable.game.systems.pool.cards import FoilPoolBlow
from stormtable.menus import blows
from stormtable.menus.blows import Way, Ways
from stormtable.menus.model import Menu, legal, option


def state_after(case: buyoff.PoolBlowToTake, on_killing: int | None) -> str:
    """With None, nothing is spent."""
    return case.question.after(on_killing).describe(case.question.capacity)


def ways_to_take(case: buyoff.PoolBlowToTake, number: int = queue.NEW) -> Ways | None:
    """None until the blow has been given."""
    if not any(case.plan.blow):
        return None
    spending = [
        Way(
            str(on_killing),
            f"Buy it down to {case.question.left(on_killing)}",
            buyoff.TakePoolBlow(number, on_killing),
            case.price(on_killing),
            state_after(case, on_killing),
        )
        for on_killing in case.choices()
    ]
    whole = buyoff.TakePoolBlow(number)
    return Ways(whole, state_after(case, None), spending, case.question.is_worth_spending)


def fill(menu: Menu, number: int) -> None:
    blow = queue.find(menu.game.pool_blows, number)
    case, drop = buyoff.blow_to_take(menu.game, blow), buyoff.DropPoolBlow(number)
    cause = blow.cause if menu.viewer.is_gamemaster else ""  # It may name a hidden attacker.
    blows.describe(menu, (number, blow.plan), case.plan.blow, case.ban, cause)
    if ways := ways_to_take(case, number):
        blows.offer(menu, ways)
    elif blow.cause:
        menu.add("steps", option("go-on", "Go on", drop, prominence="primary"))
    blows.offer_cards(
        menu,
        blow.plan.cards,
        lambda count: buyoff.PlanPoolBuyOff(number, blow.owner, blow.plan._replace(cards=count)),
    )
    if blow.cause and holdings.can_play(menu.game, blow.owner, "Opponent Fails"):
        foil = option(
            "card:Opponent Fails", "Opponent Fails", FoilPoolBlow(number), "No damage at all"
        )
        menu.add("cards", *legal(menu.game, foil))
    if menu.viewer.is_gamemaster and not blow.is_blank:
        menu.add("other", option("drop", "Drop this blow", drop))
