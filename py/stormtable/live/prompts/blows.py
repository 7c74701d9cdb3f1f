"""A blow that waits for a hero: buy it off?"""

from stormtable.game.d20 import buyoff as d20
from stormtable.game.d20 import offers as d20_offers
from stormtable.game.d20.action import WaitingBlow as D20Blow
from stormtable.game.fight import cards
from stormtable.game.pool import buyoff as pool
from stormtable.game.pool import offers as pool_offers
from stormtable.game.pool.action import WaitingBlow as PoolBlow
from stormtable.live.prompts.prompt import Menu
from stormtable.rules.words import sentence

_MOST_CHOICES = 6


def fill(menu: Menu) -> bool:
    """Whether there is one."""
    game = menu.game
    queue: tuple[D20Blow | PoolBlow, ...] = (*game.blows, *game.pool_blows)
    own = [each for each in queue if each.owner == menu.who and each.is_owed]
    if not own:
        return False
    blow, sheet = own[0], menu.sheet
    # Numbers are used again, so the blow is also known by what its owner has taken.
    about = f"blow {blow.number} {blow.plan} {len(own)} {sheet.health} {sheet.damage}"
    menu.say(
        about=about, title="You are hit: buy it off?", tone="bad", calls=True, is_question=True
    )
    menu.say(aside=f"{len(own) - 1} more waiting" * (len(own) > 1))
    if isinstance(blow, D20Blow):
        _d20(menu, blow)
    else:
        _pool(menu, blow)
    played = blow.plan.cards
    if not game.table.track_hands or played < sheet.hand.possibility:
        menu.add("choices", "Add a card", _with_cards(blow, played + 1), note="Hero or Drama")
    if played:
        menu.add("choices", "No cards", _with_cards(blow, 0))
    return True


def _with_cards(blow: D20Blow | PoolBlow, count: int) -> d20.PlanBuyOff | pool.PlanPoolBuyOff:
    if isinstance(blow, D20Blow):
        return d20.PlanBuyOff(blow.number, blow.owner, blow.plan._replace(cards=count))
    return pool.PlanPoolBuyOff(blow.number, blow.owner, blow.plan._replace(cards=count))


def _d20(menu: Menu, blow: D20Blow) -> None:
    case = d20.case_of(menu.game, blow)
    question = case.question
    menu.say(headline=sentence(blow.plan.blow), working=case.ban)
    for at, way in enumerate(d20_offers.for_blow(case, blow.number)[:_MOST_CHOICES]):
        then = f"Then {question.after(way.choice).describe(question.toughness)}"
        paid = f"{case.price(way.choice).in_words(menu.sheet)}. {then}"
        if not any(way.choice):
            menu.add("steps", "Take all of it", way, note=then, style="" if at else "primary")
        elif way.choice != case.best:
            menu.add("more", f"Buy off {question.removed(way.choice)}", way, note=paid)
        else:
            menu.add("steps", "Buy it off", way, note=paid, style="" if at else "primary")
    menu.add_if_live("choices", "Opponent Fails", cards.FoilBlow(blow.number), note="the card")


def _pool(menu: Menu, blow: PoolBlow) -> None:
    case = pool.case_of(menu.game, blow)
    menu.say(headline=sentence(case.plan.blow), working=case.ban or blow.cause)
    for at, way in enumerate(pool_offers.for_blow(case, blow.number)):
        left = case.plan.blow if way.on_killing is None else case.question.left(way.on_killing)
        then = f"Then {pool.hurt(menu.sheet, left).state}"
        if way.on_killing is None:
            menu.add("steps", "Take all of it", way, note=then, style="" if at else "primary")
            continue
        paid = f"{case.price(way.on_killing).in_words(menu.sheet)}. {then}"
        if way.on_killing == case.choices()[0]:
            menu.add("steps", "Buy it off", way, note=paid, style="" if at else "primary")
        else:
            menu.add("more", f"Buy it down to {left}", way, note=paid)
