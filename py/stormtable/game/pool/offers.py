"""What may be done with a pool or a waiting Torglike blow."""

from stormtable.game import actors, spending
from stormtable.game.blows import NEW
from stormtable.game.offers import Offer, offer
from stormtable.game.pool import buyoff, hits, rolling
from stormtable.game.pool.contests import DealPool, Oppose
from stormtable.game.pool.setup import action_of, plan_of, roll_of
from stormtable.game.state import Game
from stormtable.rules.errors import Refusal
from stormtable.rules.pool import roll as rules


def for_action(game: Game, actor: str, counterer: str | None = None) -> list[Offer]:
    """First comes Roll, which stands for real dice too. None takes the likely counterer."""
    action, dice = action_of(game, actor), rolling.RollPool(actor)
    try:
        next_roll = rolling.roll_for_dice(game, actor)
    except Refusal as refusal:
        offers = [Offer(dice, refusal.sentence)]
    else:
        is_known = next_roll.setup.size or next_roll.dice.sets_only
        offers = [Offer(dice, "" if is_known else "Give the size, or type the faces.")]
        offers += _before_the_dice(game, actor, counterer)
    for hit in hits.hits_of(game, actor):
        offers.append(offer(game, DealPool(hit.attack, hit.target)))
        is_contested = plan_of(game, hit.attack).contest != "none"
        if hit.through is None and not (action.answer or is_contested):
            offers.append(offer(game, Oppose(hit.attack, hit.target, "defend")))
    roll = action.roll
    if roll and roll.plan.contest == "none" and hits.counting_sets(roll) and not roll.reconnects:
        racer = next(iter(roll.targets), "")
        if not hits.parts_of(game, actor):
            offers.append(offer(game, Oppose(actor, racer, "race")))
    ending = (offer(game, rolling.EndPool(actor)), offer(game, rolling.ClearPool(actor)))
    return offers + [each for each in ending if not each.barred]


def _before_the_dice(game: Game, actor: str, counterer: str | None) -> list[Offer]:
    roll = roll_of(game, actor)
    if roll.dice.begun or roll.dice.countered or actors.is_mob(actor):
        return []
    offers = [] if roll.dice.possibility else [offer(game, rolling.SpendOnPool(actor))]
    if rules.can_be_countered(roll.setup, roll.dice) and not any(each.barred for each in offers):
        by = spending.likely_counterer(game, roll, roll.targets) if counterer is None else counterer
        offers.append(offer(game, rolling.CounterPool(actor, by)))
    card = offer(game, rolling.PlayPoolCard(actor))
    return offers if card.barred else [*offers, card]


def for_blow(case: buyoff.Case, number: int = NEW) -> list[buyoff.TakePoolBlow]:
    """The ways to take it: the advised one first, which spends only if that is worth it."""
    if not any(case.plan.blow):
        return []
    choices = case.choices()
    ways = (
        (*choices[:1], None, *choices[1:]) if case.question.is_worth_spending else (None, *choices)
    )
    return [buyoff.TakePoolBlow(number, choice) for choice in ways]
