"""The menu of a d20 roll once it is set up: its dice, what can be spent on it, and its end."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from stormtable.game.characters import weapon_skills
from stormtable.game.core import ledger
from stormtable.game.core.secrecy import Reader
from stormtable.game.systems import actors, counters
from stormtable.game.systems.action import NOBODY
from stormtable.game.systems.d20 import planning, reports, rolling
from stormtable.game.systems.d20.action import Hit, Plan, Roll
from stormtable.game.systems.d20.chances import chance_now
from stormtable.game.systems.d20.setup import action_of, roll_of
from stormtable.menus.common import (
    counter_option,
    holds_a_possibility_card,
    note_on,
    possibility_card_name,
)
from stormtable.menus.model import APP_ROLLS, Menu, Option, Pad, checked, legal, option
from stormtable.rules.chances import chance, change
from stormtable.rules.d20.charts import SUCCESSES
from stormtable.rules.d20.dice import SIDES, Dice
from stormtable.rules.d20.odds import Odds
from stormtable.rules.d20.roll import Outcome
from stormtable.rules.errors import Refusal
from stormtable.rules.words import listed, sentence
from stormtable.wording import d20_roll as words
from stormtable.wording.events import phrases


def knows_the_numbers(menu: Menu, roll: Roll) -> bool:
    """Whether the viewer may see odds and levels of success, which would reveal a hidden DN."""
    return menu.viewer.is_gamemaster or reports.is_shown(menu.game, roll)


def lacks_damage(roll: Roll) -> bool:
    """Whether the roll is an attack that needs a damage value typed in, and has not missed."""
    is_aimed = roll.is_attack and roll.targets and weapon_skills.is_attack(roll.plan.skill)
    return bool(is_aimed and roll.damage_value is None and (roll.hits or not roll.is_finished))


def fill(menu: Menu) -> None:
    """Raises a `Refusal` if the actor cannot make the roll that is planned."""
    game, actor = menu.game, menu.actor
    roll, action = roll_of(game, actor), action_of(game, actor)
    _describe(menu, roll)
    if rolled := roll.outcome:
        _after_the_dice(menu, roll, rolled)
    elif roll.dice.first:
        _between_dice(menu, roll)
    else:
        _before_the_dice(menu, roll)
    if action.roll and menu.viewer.is_gamemaster:
        clear = option("clear", "Clear the dice", rolling.ClearDice(actor), key="Backspace")
        menu.add("corrections", clear)
    if action.last and not action.roll:
        note = f"The dice gave {action.last.reading.die_total}"
        resume = option("resume", "Use the last roll", planning.ResumeRoll(actor), note)
        menu.add("deeds", *legal(game, resume))
    if action.acted and not action.roll:
        rest = option("hold-back", "The others hold back", rolling.EndAction(actor), key="e")
        menu.add("instead", rest)


def _describe(menu: Menu, roll: Roll) -> None:
    game = menu.game
    name = actors.name_of(game, menu.actor) if roll.comrades else game.name_of(roll.who)
    if roll.base.defence:
        doing = f" defends with {roll.plan.skill}"
    elif roll.who in game.combatants and roll.is_attack and not roll.aims[0].care:
        names = listed(map(game.name_of, dict.fromkeys(roll.targets)))
        doing = f" › {names}" if names else ""
    else:
        doing = f": {words.title(game, roll)}"
    menu.say(name=name, doing=doing, targets=roll.targets)
    menu.say(working=sentence(words.circumstances(roll)))
    menu.say(note=note_on(game, roll.who, roll.plan.tool))
    if lacks_damage(roll):
        menu.say(asks_for_damage=True)
        menu.for_damage = lambda value: planning.PlanAction(
            menu.actor, Plan(damage=value), ("damage",)
        )


def _odds(menu: Menu, roll: Roll) -> str:
    """The chance of success in words, for each target or action."""
    places = range(len(roll.setup.tasks)) if knows_the_numbers(menu, roll) else ()
    odds = {at: chance_now(roll, roll.dice, at) for at in places}
    known = {at: chance(each) for at, each in odds.items() if each is not None}
    if len(odds) == 1:
        return "".join(known.values())
    return ", ".join(
        f"{each} for {words.name_at(menu.game, roll, at)}" for at, each in known.items()
    )


def _offer_dice(menu: Menu) -> None:
    roll = option(APP_ROLLS, "Roll", rolling.RollD20(menu.actor), prominence="primary", key="r")
    try:
        rolling.roll_for_dice(menu.game, menu.actor)
    except Refusal as refusal:
        menu.add("dice", roll._replace(choice=roll.choice._replace(reason=refusal.sentence)))
        return
    menu.add("dice", roll)
    menu.say(pad=Pad("faces", SIDES))
    menu.for_faces = partial(rolling.ThrowD20, menu.actor)


def _before_the_dice(menu: Menu, roll: Roll) -> None:
    _offer_dice(menu)
    menu.say(stage="dice")
    if roll.setup.tasks[0].dn is not None and knows_the_numbers(menu, roll):
        needs = (words.needs(menu.game, roll), _odds(menu, roll))
        menu.say(aside=(", " if len(roll.setup.tasks) == 1 else ". ").join(filter(None, needs)))


def _between_dice(menu: Menu, roll: Roll) -> None:
    _offer_dice(menu)
    odds = _odds(menu, roll)
    menu.say(stage="dice", headline=words.next_die(roll), tone="waiting", working="")
    menu.say(dice=roll.reading.thrown, aside=f"Chance now: {odds}" if odds else "")
    if menu.viewer.is_gamemaster and (roll.has_possibility_to_counter or roll.has_card_to_counter):
        menu.include("counter", _counters(menu, roll))


def _after_the_dice(menu: Menu, roll: Roll, rolled: Outcome) -> None:
    game, actor, is_known = menu.game, menu.actor, knows_the_numbers(menu, roll)
    headline, tone = words.verdict(roll, rolled, is_known)
    working = [words.working(roll, with_dn=is_known), words.circumstances(roll)]
    if roll.dice.countered:
        working.append("countered")
    menu.say(stage="result", headline=headline, tone=tone, dice=roll.reading.thrown)
    menu.say(working=sentence("; ".join(filter(None, working))))
    is_fighting = roll.who in game.combatants
    if menu.viewer.is_gamemaster and not is_fighting:
        _offer_dice(menu)  # The next die starts the next roll.
    _offer_endings(menu, roll, is_fighting)
    is_an_ord = is_fighting and game.characters[roll.who].kind == "ord"
    if roll.reading.disconnected or actors.is_mob(actor) or is_an_ord:
        return
    if roll.dice.possibility is None and not roll.dice.cards:
        spend = checked(game, _spend(menu, roll, rolled))
        menu.add("steps", spend)
        if menu.viewer.is_gamemaster and not spend.choice.reason:
            menu.include("spend-and-counter", _counters(menu, roll))
    if holds_a_possibility_card(game, roll.who):
        dice = roll.dice._replace(cards=(*roll.dice.cards, ()))
        gain = _gain(menu, roll, rolled, dice) or "one more die"
        name = possibility_card_name(game, roll.who)
        label, note = (name, sentence(gain)) if name else ("Play a card", f"Hero or Drama: {gain}")
        card = option("card", label, rolling.PlayCard(actor), note)
        menu.add("cards", checked(game, card))


def _effect(menu: Menu, hit: Hit) -> str:
    return hit.effect or phrases.blow(Reader(menu.game), hit.blow)


def _offer_endings(menu: Menu, roll: Roll, is_fighting: bool) -> None:
    game, end = menu.game, rolling.EndAction(menu.actor)
    if roll.has_hit_to_deal:
        hits = (hit for hit in roll.hits if hit.can_be_dealt)
        note = "; ".join(f"{game.name_of(hit.aim.target)}: {_effect(menu, hit)}" for hit in hits)
        deal = rolling.Deal(menu.actor)
        menu.add("steps", option("deal", words.dealing(roll), deal, note, prominence="primary"))
    if roll.has_hit_to_deal or lacks_damage(roll):
        is_no_blow = roll.has_care_to_give or any(hit.effect for hit in roll.hits)
        label = "Do not apply it" if is_no_blow else "End without damage"
        menu.add("corrections", option("end", label, end))
    elif is_fighting:
        menu.add("steps", option("end", "Next", end, prominence="primary", key="e"))
    elif roll.is_at_stake or not menu.viewer.is_gamemaster:
        menu.add("steps", option("end", "End the action", end, prominence="primary"))
    elif menu.actor != NOBODY:
        menu.add("other", option("end", "End the action", end))


def _spend(menu: Menu, roll: Roll, rolled: Outcome) -> Option:
    sheet = menu.game.characters.get(roll.who)
    facts = [f"{sheet.possibilities} left"] if sheet else []
    if sheet is None or ledger.can_pay(sheet, roll.rulings):
        facts.append(_gain(menu, roll, rolled, roll.dice._replace(possibility=())))
    note, move = ". ".join(filter(None, facts)), rolling.SpendOnDie(menu.actor)
    return option("spend", "Spend a Possibility", move, note, prominence="spend", key="p")


def _gain(menu: Menu, roll: Roll, rolled: Outcome, dice: Dice) -> str:
    """The chance that one more die brings each missing success, or else a better one."""
    results = rolled.results
    if not knows_the_numbers(menu, roll) or any(each.points is None for each in results):
        return ""
    odds = Odds(roll.setup, dice)
    failed = [place for place, each in enumerate(results) if not each.succeeded]
    chances = {place: chance(odds.of_success(0, place) or Fraction()) for place in failed}
    if failed and len(results) == 1:
        return f"{chances[0]} to succeed"
    if failed:
        return ", ".join(f"{chances[at]} for {words.name_at(menu.game, roll, at)}" for at in failed)
    points, worst = min((each.points or 0, place) for place, each in enumerate(results))
    better = [(needed, level) for needed, level in SUCCESSES if needed > points]
    for needed, level in better:
        if (likelihood := odds.of_success(needed, worst) or Fraction()) < 1:
            return f"{chance(likelihood)} for {level} success"
    return "Sure to be spectacular" if better else f"{chance(odds.of_glory())} for Glory"


def _counters(menu: Menu, roll: Roll) -> Iterator[Option]:
    game, effect = menu.game, _effect_of_a_counter(menu, roll)
    is_spent = roll.has_possibility_to_counter or roll.has_card_to_counter
    for place, by in enumerate(counters.counterers(game, roll)):
        move = rolling.CounterDie(menu.actor, by)
        yield from legal(game, counter_option(game, move, effect, is_spent, is_first=place == 0))


def _effect_of_a_counter(menu: Menu, roll: Roll) -> str:
    """What it does to each action's chance."""
    if roll.has_card_to_counter:
        bought, countered = roll.dice, roll.dice._replace(cards=roll.dice.cards[:-1])
    else:
        bought = roll.dice._replace(possibility=())
        countered = bought._replace(countered=True)
    count, changes = len(roll.setup.tasks), []
    for place in range(count):
        before, after = (
            Odds(roll.setup, each).of_success(0, place) for each in (bought, countered)
        )
        if before is not None and after is not None and before != after:
            whose = f"{words.name_at(menu.game, roll, place)}: " if count > 1 else ""
            changes.append(whose + change(before, after))
    return ", ".join(changes)
