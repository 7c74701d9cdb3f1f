"""A hero's d20 action: choosing it, its dice, and what may follow them."""

from functools import partial

from stormtable.calculators.roll import chance_now
from stormtable.game import actors, reality, secrecy
from stormtable.game.d20 import narration, planning, rolling, words
from stormtable.game.d20 import offers as roll_offers
from stormtable.game.d20.action import Plan, Roll, SideAction
from stormtable.game.d20.setup import action_of, is_hostile, plan_of, roll_of, usual_plan
from stormtable.game.fight import cards, offers, turn_taking, turns
from stormtable.live.prompts.prompt import ROLL, Menu, Place
from stormtable.rules.chances import chance
from stormtable.rules.d20 import options
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.roll import Outcome
from stormtable.rules.errors import Refusal
from stormtable.rules.words import listed, sentence

_DAMAGE_VALUES = range(10, 31)
"""The gamemaster can enter any other."""


def fill(menu: Menu) -> None:
    game, who = menu.game, menu.who
    action, is_fighting = action_of(game, who), turns.is_present(game, who)
    turn = turns.whose_turn(game) if is_fighting else ""
    held = action.roll
    dice = f"{held.id} {held.dice}" if held else turns.acted(game, who)
    menu.say(about=f"{game.table.clock} {dice}")
    if held and (rolled := held.outcome):
        _result(menu, held, rolled)
    elif held:
        _take_dice(menu, held)
        menu.say(headline=words.next_die(held), tone="waiting", dice=held.reading.thrown)
    elif not is_fighting or offers.may_act(game, who):
        _before_the_dice(menu, is_fighting)
    else:
        _wait(menu, turn)
    menu.say(calls=turn == who)
    if is_fighting and not held:
        _plan(menu)
    if is_fighting:
        _on_anothers_roll(menu, turn)
        menu.add_if_live("more", "Haste", cards.PlayHaste(who), note="one more action")


def _odds(menu: Menu, roll: Roll, dice: Dice) -> str:
    is_known = narration.is_shown(menu.game, roll) and len(roll.setup.tasks) == 1
    odds = chance_now(roll, dice) if is_known else None
    return "" if odds is None else chance(odds)


def _describe(menu: Menu, roll: Roll) -> None:
    doing = "defends with " * roll.base.defence + narration.title(menu.game, roll)
    menu.say(
        title=sentence(doing), targets=roll.targets, working=sentence(words.circumstances(roll))
    )


def _take_dice(menu: Menu, roll: Roll) -> None:
    _describe(menu, roll)
    menu.say(pad="faces", aside=_odds(menu, roll, roll.dice))
    menu.add("pad", ROLL, rolling.RollD20(menu.who))
    menu.for_faces = partial(rolling.ThrowD20, menu.who)


def _before_the_dice(menu: Menu, is_fighting: bool) -> None:
    game, who = menu.game, menu.who
    try:
        roll = roll_of(game, who)
    except Refusal as refusal:
        menu.say(working=refusal.sentence)
    else:
        if is_fighting and is_hostile(roll.plan) and not roll.targets and roll.plan.dn is None:
            menu.say(title="You can act", aside="Tap a target")
        else:
            _take_dice(menu, roll)
            if menu.prompt.aside:
                menu.say(aside=f"{words.needs(game, roll)}, {menu.prompt.aside}")
    allies = turns.on_side(game, game.combatants[who].side) if is_fighting else game.party
    for aid in offers.first_aid(game, who, allies):
        menu.add("choices", f"First aid for {game.name_of(aid.patient)}", aid)
    if not is_fighting:
        return
    if menu.sheet.health.knocked_down:
        menu.add("steps", "Stand up", turn_taking.Pass(who), style="primary")
    for step in offers.task_steps(game, who):
        label, skills, is_on = offers.task_in_words(game, step)
        place: Place = "more" if step.last_ditch and not is_on else "choices"
        menu.add(place, label, step, note=skills, is_on=is_on, key=f"{label} {skills}")
    if action_of(game, who).last:
        menu.add_if_live("more", "Use the last roll", planning.ResumeRoll(who))
    menu.add("more", "Defend", turn_taking.Defend(who))
    menu.add_if_live("more", "Take aim", turn_taking.TakeAim(who), note="this round's action")
    menu.add("more", "Wait", turn_taking.Wait(who), note="the others go first")
    menu.add("more", "Done", turn_taking.Pass(who), note="no roll this round")
    _side_actions(menu)


def _side_actions(menu: Menu) -> None:
    """Other actions on the same dice, at the first target."""
    game, who = menu.game, menu.who
    plan = plan_of(game, who)
    if not (plan.targets and is_hostile(plan)):
        return
    for use in offers.uses_of(game, who):
        others = tuple(each for each in plan.also if each[:2] != use)
        is_on = others != plan.also
        also = others if is_on else (*others, SideAction(*use, plan.targets[0]))
        if is_on or (use != plan[:2] and is_hostile(Plan(*use))):
            move = offers.planning(who, Plan(also=also), "also")
            menu.add("more", f"Also {use.tool or use.skill}", move, note="same dice", is_on=is_on)


def _wait(menu: Menu, turn: str) -> None:
    game = menu.game
    acting = f"{actors.name_of(game, turn)} acts" if turn else "The round is over"
    menu.say(headline=acting, tone="quiet")
    for defence in offers.defences(game, turn) if turn else ():
        if defence.who == menu.who:
            menu.say(headline=f"{acting}, against you", tone="waiting")
            menu.add("steps", "Defend", defence, note="It takes your action", style="spend")


def _plan(menu: Menu) -> None:
    """A weapon and a target can be chosen ahead, while others act."""
    game, who, sheet = menu.game, menu.who, menu.sheet
    plan, action = plan_of(game, who), action_of(game, who)
    is_attack = is_hostile(plan)
    menu.say(targets=plan.targets * is_attack)
    for use in offers.uses_of(game, who):
        tool = sheet.tool(use.tool)
        damage = tool and sheet.damage_with(tool)
        is_unskilled = sheet.is_unskilled_in(use.skill)
        is_on = use == plan[:2] and not (plan.defence or plan.purpose)
        reconnects = reality.is_reconnecting(sheet, Plan(*use))
        menu.add(
            "more" if is_unskilled and not (tool or is_on or reconnects) else "choices",
            "Reconnect" if reconnects else sentence(use.tool or use.skill),
            offers.choosing(who, use),
            note=f"{sheet.value(use.skill)}"
            + f", dmg {damage}" * (damage is not None)
            + ", unskilled" * is_unskilled,
            is_on=is_on,
        )
    for foe in offers.opponents(game, who):
        if is_attack:
            kept = () if action.retargets else plan.targets
            aimed = offers.planning(
                who, Plan(targets=actors.toggled(kept, foe.id, False)), "targets"
            )
        else:
            usual = usual_plan(game, who)._replace(targets=(foe.id,))
            aimed = offers.planning(who, usual, "skill", "tool", "targets", "defence", "purpose")
        menu.add("target", foe.id, aimed)
    for name, option in options.OPTIONS.items():
        attack, harm = options.edge_of((name,), game.table.options)
        move = offers.planning(who, Plan(options=options.toggled(plan.options, name)), "options")
        note = f"{attack:+} to hit, {harm:+} damage"
        menu.add("more", option.title, move, note=note, is_on=name in plan.options)


def _result(menu: Menu, roll: Roll, rolled: Outcome) -> None:
    game, who, sheet = menu.game, menu.who, menu.sheet
    is_shown = narration.is_shown(game, roll)
    _describe(menu, roll)
    headline, tone = words.verdict(roll, rolled, is_shown)
    working = (
        narration.working(roll, rolled, with_dn=is_shown) + "; countered" * roll.dice.countered
    )
    menu.say(headline=headline, tone=tone, working=working, dice=roll.reading.thrown)
    offered = {type(each.move): each for each in roll_offers.for_action(game, who, "")}
    if deal := offered.get(rolling.Deal):
        hits = (hit for hit in roll.hits if hit.can_be_dealt)
        note = listed(f"{game.name_of(hit.aim.target)}: {hit.effect or hit.blow}" for hit in hits)
        menu.add("steps", words.dealing(roll), deal, note=note, style="primary")
        menu.add("more", "Give up the hit", rolling.EndAction(who))
    elif roll_offers.lacks_damage(roll):
        menu.say(working=f"{working}. Your sheet has no weapon for this. Its damage value?")
        for value in _DAMAGE_VALUES:
            menu.add("choices", str(value), offers.planning(who, Plan(damage=value), "damage"))
        menu.add("more", "Give up the hit", rolling.EndAction(who))
    else:
        menu.add("steps", "Done", rolling.EndAction(who), style="primary")
    if spend := offered.get(rolling.SpendOnDie):
        has_failed = any(each.success == "failure" for each in rolled.results)
        odds = _odds(menu, roll, roll.dice._replace(possibility=())) * has_failed
        note = f"{sheet.possibilities} left" + (odds and f", {odds} to succeed")
        menu.add("steps", "Spend a Possibility", spend, note=note, style="spend")
    if (card := offered.get(rolling.PlayCard)) and (
        sheet.hand.possibility or not game.table.track_hands
    ):
        menu.add("choices", "Hero or Drama card", card, note="one more die")
    for name, what in cards.WHAT_THEY_DO.items():
        move = cards.PlayOnRoll(who, name, who)
        menu.add_if_live("steps" if name == "Glory" else "more", name, move, note=what)


def _on_anothers_roll(menu: Menu, turn: str) -> None:
    game, who = menu.game, menu.who
    roll = action_of(game, turn).roll if turn not in ("", who) else None
    if not (roll and roll.is_finished and secrecy.is_seen(game, roll.who)):
        return
    is_ally = turns.side_of(game, turn) == turns.side_of(game, who)
    move = cards.PlayOnRoll(turn, "Supporter" if is_ally else "Opponent Fails", who)
    note = f"the card, on the roll of {game.name_of(roll.who)}"
    menu.add_if_live("more", move.card, move, note=note, key=f"{move.card} {roll.id}")
