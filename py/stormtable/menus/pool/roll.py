"""The menu of a pool outside a round: its dice, the answers to it, and dealing its hits."""

from collections.abc import Iterator
from functools import partial

from stormtable.game.campaign.open_call import is_judged_in_secret
from stormtable.game.systems import actors
from stormtable.game.systems.pool import hits, rolling
from stormtable.game.systems.pool.action import Roll
from stormtable.game.systems.pool.contests import DealPool, Oppose
from stormtable.game.systems.pool.setup import action_of, performer, plan_of, roll_of
from stormtable.menus.common import note_on
from stormtable.menus.model import APP_ROLLS, Menu, Option, legal, option
from stormtable.menus.pool import dice
from stormtable.rules.errors import Refusal
from stormtable.rules.words import listed
from stormtable.wording import pool_roll as words


def fill(menu: Menu) -> None:
    """Raises a `Refusal` if the actor cannot make the roll that is planned."""
    game, actor = menu.game, menu.actor
    roll = hits.as_judged(game, actor, roll_of(game, actor))
    menu.say(name=game.name_of(roll.who), doing=f": {words.title(game, roll)}")
    menu.say(note=note_on(game, roll.who, roll.plan.tool))
    is_rolled = roll.dice.begun and roll.is_finished
    if menu.viewer.is_gamemaster or not is_rolled:  # The next die starts the next roll.
        _offer_dice(menu, roll)
    if is_rolled:
        menu.say(stage="result", aside="")
        if roll.reading.successes and is_judged_in_secret(game, roll.who):
            menu.say(headline=words.sets_rolled(roll), tone="quiet")
        else:
            menu.say(headline=words.verdict(roll), tone="good" if roll.reading.successes else "bad")
        menu.say(working=words.result(game, roll))
    menu.include("steps", _after_the_dice(menu))
    dice.offer_clearing(menu, roll)


def _offer_dice(menu: Menu, on_show: Roll) -> None:
    actor = menu.actor
    moves = dice.DiceMoves(
        rolling.SpendOnPool(actor),
        rolling.PlayPoolCard(actor),
        rolling.RollPool(actor),
        partial(rolling.ThrowPool, actor),
        partial(rolling.ThrowSets, actor),
    )
    try:
        roll = rolling.roll_for_dice(menu.game, actor)
    except Refusal as refusal:
        menu.add("dice", option(APP_ROLLS, "Roll", moves.roll, reason=refusal.sentence))
        return
    if roll.setup.size or roll.dice.sets_only:
        dice.offer_pad(menu, roll, moves)
    elif menu.viewer.is_gamemaster:
        reason = "Give the size, or type the faces."
        menu.add("dice", option(APP_ROLLS, "Roll", moves.roll, reason=reason))
    else:
        menu.say(doing="", working="To roll, tap a skill or a stat on your sheet.")
        return
    dice.offer_spends(menu, on_show, moves)


def _after_the_dice(menu: Menu) -> Iterator[Option]:
    game, actor, is_gamemaster = menu.game, menu.actor, menu.viewer.is_gamemaster
    action, waiting = action_of(game, actor), hits.hits_of(game, actor)
    for hit in waiting:
        if hit.target or is_gamemaster:
            yield from legal(game, _deal(menu, hit, is_one_of_several=len(waiting) > 1))
        is_contested = action.answer or plan_of(game, hit.attack).contest != "none"
        if is_gamemaster and hit.through is None and not is_contested:
            name = game.name_of(hit.target)
            label = f"{name} defends" if len(waiting) > 1 else "Defend against it"
            id, move = f"defend:{hit.attack}:{hit.target}", Oppose(hit.attack, hit.target, "defend")
            yield from legal(game, option(id, label, move, _attacker(menu, hit)))
    roll = action.roll
    if is_gamemaster and roll and roll.plan.contest == "none" and not roll.reconnects:
        racer = next(iter(roll.targets), "")
        if not hits.parts_of(game, actor):
            yield from legal(game, option("race", "Race it", Oppose(actor, racer, "race")))
    yield from legal(game, _end(menu))


def _attacker(menu: Menu, hit: hits.Hit) -> str:
    """Says who made a hit, if it is one of a mob's."""
    name = menu.game.name_of(performer(menu.game, hit.attack)) if actors.is_mob(menu.actor) else ""
    return f"from {name}" if name else ""


def _deal(menu: Menu, hit: hits.Hit, is_one_of_several: bool) -> Option:
    name, note = menu.game.name_of(hit.target), ""
    if hit.landing:
        label = f"Blow to {name}" if name else "Enter the blow"
        blows = "; ".join(str(plan.blow) for plan in hits.blows_of(menu.game, hit))
        note = f"{listed(hit.landing)} {_attacker(menu, hit)}".strip() + f": {blows}"
    else:
        label = f"{name} has stopped it" if is_one_of_several else "Done"
    move = DealPool(hit.attack, hit.target)
    return option(f"deal:{hit.attack}:{hit.target}", label, move, note, prominence="primary")


def _end(menu: Menu) -> Option:
    action, end = action_of(menu.game, menu.actor), rolling.EndPool(menu.actor)
    if action.answer:
        label = "Done" if action.roll and action.roll.is_finished else "Withdraw"
        return option("end", label, end, "Back to the roll that it answers", prominence="quiet")
    if hits.has_hit_to_deal(menu.game, menu.actor):
        return option("end", "End the action", end, "The hit is not dealt", prominence="quiet")
    if menu.viewer.is_gamemaster:
        return option("end", "End the action", end, "To see odds or spend", prominence="quiet")
    return option("end", "End the action", end, prominence="primary")
