"""A hero's Torglike pool. In a fight it is declared, rolled and resolved, all heroes at once."""

from functools import partial

from stormtable.game import actors
from stormtable.game.commands import GameMove
from stormtable.game.fight import turns
from stormtable.game.fight.offers import opponents
from stormtable.game.fight.pool import offers, order, resolving, rolling
from stormtable.game.fight.pool.declaring import Declare, in_words, plan_for
from stormtable.game.fight.pool.state import Intent
from stormtable.game.offers import offer
from stormtable.game.pool import narration
from stormtable.game.pool import rolling as plain
from stormtable.game.pool.action import Roll
from stormtable.game.pool.advice import spend_advice
from stormtable.game.pool.setup import action_of, prepare, roll_of
from stormtable.live.prompts.prompt import ROLL, Menu
from stormtable.rules.errors import Refusal
from stormtable.rules.pool.roll import MOST_DICE, MOST_SETS, TORG_SIDES
from stormtable.rules.words import counted, listed, sentence


def fill(menu: Menu) -> None:
    game, who = menu.game, menu.who
    held = action_of(game, who).roll
    dice = f"{held.id} {held.dice}" if held else ""
    menu.say(about=f"{game.table.clock} {dice}")
    try:
        if turns.is_present(game, who):
            _in_a_fight(menu)
        else:
            _outside_a_fight(menu)
    except Refusal as refusal:
        menu.say(working=refusal.sentence)


def _take_dice(menu: Menu, roll: Roll, spend: GameMove, card: GameMove) -> None:
    game, sheet, dice = menu.game, menu.sheet, roll.dice
    count = roll.setup.dice_count or MOST_DICE
    if roll.reading.waiting == "torg":
        menu.say(pad="faces", sides=TORG_SIDES, headline="The TORG die", tone="waiting")
    elif dice.begun:
        menu.say(pad="faces", sides=dice.sides, aside=f"{count - len(dice.faces)} more of the dice")
    else:
        aside = f"Roll {count}d{dice.sides}{', countered' * dice.countered}"
        menu.say(pad="sets", sides=dice.sides, pool=count, actions=roll.setup.actions, aside=aside)
    if dice.begun or dice.possibility:
        return
    advice = spend_advice(game, roll, for_players=True)
    note = ", ".join(filter(None, (f"{sheet.possibilities} left", advice.note)))
    style = "spend" if advice.is_advised else ""
    menu.add("choices", "Spend for d6s", offer(game, spend), note=note, style=style)
    if sheet.hand.possibility or not game.table.track_hands:
        menu.add_if_live(
            "choices", "A card for d6s", card, note="" if advice.is_advised else advice.note
        )


def _outside_a_fight(menu: Menu) -> None:
    game, who = menu.game, menu.who
    roll = roll_of(game, who)
    menu.say(title=sentence(narration.title(game, roll)))
    if roll.dice.begun and roll.is_finished:
        has_won, sets = roll.reading.successes, listed(roll.reading.sets or ())
        menu.say(headline=f"Success: {sets}" if has_won else "Failure")
        menu.say(tone="good" if has_won else "bad", working=narration.result(roll))
        menu.add("steps", "Done", plain.EndPool(who), style="primary")
        return
    _take_dice(menu, roll, plain.SpendOnPool(who), plain.PlayPoolCard(who))
    if roll.dice.possibility and not (roll.dice.begun or roll.dice.countered):
        what = "card" if roll.dice.by_card else "Possibility"
        menu.add("choices", f"Take the {what} back", plain.ClearPool(who))
    menu.add("pad", ROLL, plain.RollPool(who))
    menu.for_faces, menu.for_sets = partial(plain.ThrowPool, who), partial(plain.ThrowSets, who)


def _in_a_fight(menu: Menu) -> None:
    game, who = menu.game, menu.who
    now, declared = order.turn(game), order.declaration_of(game, who)
    menu.say(about=f"{menu.prompt.about} {declared.is_made} {declared.held}")
    if order.must_declare(game, who):
        return _declare(menu)
    menu.say(title=sentence(in_words(game, declared.intent)))
    menu.say(targets=tuple(filter(None, declared.intent.targets)))
    if now and now.stage != "declare" and order.must_roll(game, who):
        roll = rolling.roll_of(game, who)
        _take_dice(menu, roll, rolling.PayForD6s(who), rolling.PayForD6s(who, "card"))
        menu.say(calls=True)
        menu.add("pad", ROLL, rolling.RollDeclared((who,)))
        menu.for_faces = partial(rolling.EnterFaces, who)
        menu.for_sets = partial(rolling.EnterSets, who)
    elif now == ("resolve", who) and not order.waiting_blows(game):
        _resolve(menu)
    else:
        menu.say(headline=_meanwhile(menu, now), tone="quiet")
    if now and now.stage == "declare" and order.may_declare(game, who):
        menu.add("choices", "Declare again", Declare(who, offers.intent_of(game, who), False))
    return None


def _meanwhile(menu: Menu, now: order.Turn | None) -> str:
    game = menu.game
    if blows := order.waiting_blows(game):
        return f"{game.name_of(blows[0].owner)} is hit"
    if now is None:
        return "The round is over"
    if now.stage != "resolve":
        return f"Others {now.stage}"
    attempt = order.attempts(game)[0]
    target = f" at {game.name_of(attempt.target)}" if attempt.target else ""
    return f"{game.name_of(attempt.who)}: {attempt.set}{target}"


def _dice_for(menu: Menu, intent: Intent) -> str:
    """After further actions, a defence and conditions."""
    try:
        return f"{prepare(menu.game, menu.who, plan_for(intent)).setup.dice_count}d"
    except Refusal:
        return f"{menu.sheet.value(intent.skill)}d"


def _declare(menu: Menu) -> None:
    game, who, sheet = menu.game, menu.who, menu.sheet
    intent = offers.intent_of(game, who)
    missing = intent.actions - len(intent.targets)
    aside = f"Tap {missing} targets" if missing > 1 else "Tap a target"
    aside = f"Tap {counted(missing, 'more target')}" if missing and intent.targets else aside
    menu.say(title="Declare your action", aside=aside, targets=intent.targets, calls=True)
    for use in offers.uses_of(game, who):
        move = offers.choosing(game, who, use)
        dice = _dice_for(menu, intent._replace(skill=use.skill, tool=use.tool))
        menu.add(
            "choices", sentence(use.tool or use.skill), move, note=dice, is_on=use == intent[:2]
        )
    if ranging := offers.next_range(game, who):
        label = f"{sentence(offers.range_of(game, who))} range"
        menu.add("choices", label, ranging, note=f"to {ranging.range}")
    defending = Declare(who, intent._replace(defends=not intent.defends), False)
    menu.add("choices", "Also defend", defending, note="a die fewer", is_on=intent.defends)
    attacks = intent.actions % MOST_SETS + 1
    several = Declare(who, intent._replace(actions=attacks, targets=()), False)
    note = "add one" if attacks > 1 else "back to 1"
    menu.add("choices", counted(intent.actions, "attack"), several, note=note)
    menu.add("steps", "Only defend", offers.defence(game, who))
    menu.add(
        "steps", "Do nothing", Declare(who, intent._replace(actions=0, targets=(), defends=False))
    )
    for foe in opponents(game, who):
        menu.add("target", foe.id, offers.aiming(game, who, foe.id))
    for skill in offers.other_skills(sheet):
        deed = offers.other_deed(game, who, skill)
        menu.add("more", sentence(skill), deed, note=f"{sheet.value(skill)}d, against nobody")


def _resolve(menu: Menu) -> None:
    game, who = menu.game, menu.who
    attempt = order.attempts(game)[0]
    said, hits = resolving.in_words(game, attempt), resolving.lands(game, attempt)
    menu.say(headline=said, tone="good" if hits or not attempt.is_attack else "quiet", calls=True)
    label = f"Deal {resolving.blow_of(game, attempt).blow}" if hits else "Go on"
    note = f"to {actors.name_of(game, attempt.target)}" if hits else ""
    menu.add("steps", label, resolving.Resolve(who), note=note, style="primary")
    menu.add_if_live("steps", "Keep it to defend", resolving.KeepForDefence(who))
