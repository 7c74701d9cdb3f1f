"""The menu of a combatant in a Torglike round, in which all heroes declare and roll at once."""

from collections.abc import Iterator
from functools import partial

from stormtable.game.characters.sheet import SetMark
from stormtable.game.core.state import Game
from stormtable.game.core.trial import is_legal
from stormtable.game.fight import turns
from stormtable.game.systems import actors
from stormtable.game.systems.pool.round import order, resolving, rolling, task_steps
from stormtable.game.systems.pool.round.declaring import Declare, GoTo, intent_of
from stormtable.game.systems.pool.round.order import Attempt, Turn
from stormtable.game.systems.pool.round.state import Intent, Stage
from stormtable.game.systems.pool.setup import action_of
from stormtable.menus.common import note_on, rows_of
from stormtable.menus.model import Menu, Option, checksum, legal, option
from stormtable.menus.pool import declaration, dice
from stormtable.rules.errors import Refusal
from stormtable.rules.words import counted, listed
from stormtable.wording import pool_roll

_MOST_SETS_LISTED = 4


def _stage_for(game: Game, actor: str, now: Turn | None) -> Stage | None:
    """The stage at which the actor can act now, or None if they have to wait."""
    if now and now.actor == actor:
        return now.stage
    if any(order.must_declare(game, each.id) for each in turns.members_of(game, actor)):
        return "declare"
    may_roll = now and now.stage != "declare" and not actors.is_mob(actor)
    return "roll" if may_roll and order.must_roll(game, actor) else None


def fill(menu: Menu) -> None:
    game, actor = menu.game, menu.actor
    now, held = order.turn(game), action_of(game, actor).roll
    stage = _stage_for(game, actor, now)
    who = turns.members_of(game, actor)[0].id if actors.is_mob(actor) else actor
    declared = order.declaration_of(game, who)
    rolled = held and (held.id, held.dice)
    menu.say(situation=checksum(game.table.clock, rolled, declared.is_made, declared.held))
    menu.say(name=actors.name_of(game, actor), plan=checksum(declared.intent))
    if stage == "declare":
        declaration.fill(menu)
    elif stage == "roll":
        _roll(menu)
    elif stage == "resolve" and not order.waiting_blows(game):
        _resolve(menu)
    else:
        _wait(menu, now)
    if menu.viewer.is_gamemaster:
        menu.include("turn", turn_changes(game, Turn(stage, actor) if stage else None))


def _describe_declaration(menu: Menu) -> list[str]:
    intent = order.declaration_of(menu.game, menu.actor).intent
    targets = [each for each in dict.fromkeys(intent.targets) if each]
    names = listed(map(menu.game.name_of, targets))
    doing = f" › {names}" if names else f": {pool_roll.declaration(menu.game, intent)}"
    menu.say(doing=doing, targets=tuple(targets))
    return targets


def _roll(menu: Menu) -> None:
    game, who = menu.game, menu.actor
    targets = _describe_declaration(menu)
    menu.say(
        is_waited_for=True, note=note_on(game, who, order.declaration_of(game, who).intent.tool)
    )
    giving_up = option("give-up", "Do not roll", rolling.GiveUpRoll(who), key="e")
    try:
        roll = rolling.roll_of(game, who)
    except Refusal as refusal:
        menu.say(warning=refusal.sentence)
        menu.add("steps", *legal(game, _declaring_again(menu, "primary"), giving_up))
        return
    app_rolls = _with_their_mob(game, who)
    moves = dice.DiceMoves(
        rolling.PayForD6s(who),
        rolling.PayForD6s(who, "card"),
        app_rolls,
        partial(rolling.EnterFaces, who),
        partial(rolling.EnterSets, who),
    )
    dice.offer_pad(
        menu, roll, moves, f"for all {len(app_rolls.who)}" if len(app_rolls.who) > 1 else ""
    )
    dice.offer_spends(menu, roll, moves)
    if not menu.viewer.is_gamemaster:
        return
    dice.offer_clearing(menu, roll)
    if not roll.dice.begun:
        everyone = rolling.RollDeclared(tuple(order.to_roll(game)))
        menu.add("instead", *declaration.defence_by_a_target(game, targets))
        if len(everyone.who) > 1:
            choice = option("roll-all", "Roll for everyone", everyone, key="a")
            menu.add("instead", *legal(game, choice))
        resolving_now = option("go:resolve", "Resolve now", GoTo("resolve"), key="g")
        menu.add("instead", *legal(game, resolving_now, _declaring_again(menu)), giving_up)


def _with_their_mob(game: Game, who: str) -> rolling.RollDeclared:
    mob = turns.members_of(game, turns.actor_for(game, game.characters[who]))
    others = [each.id for each in mob if each.id != who and order.must_roll(game, each.id)]
    together = rolling.RollDeclared((who, *others))
    return together if others and is_legal(game, together) else rolling.RollDeclared((who,))


def _declaring_again(menu: Menu, prominence: str = "") -> Option:
    game, who = menu.game, menu.actor
    is_open = order.may_declare(game, who) and not menu.viewer.is_gamemaster
    move = Declare(who, intent_of(game, who), is_made=False) if is_open else GoTo("declare", who)
    return option("declare-again", "Declare again", move, prominence=prominence)


def _wait(menu: Menu, now: Turn | None) -> None:
    game = menu.game
    if not actors.is_mob(menu.actor):
        _describe_declaration(menu)
    if blows := order.waiting_blows(game):
        headline = f"{game.name_of(blows[0].owner)} is hit"
    elif now is None:
        headline = "The round is over"
    elif now.stage != "resolve":
        headline = (
            "The others are declaring" if now.stage == "declare" else "The others are rolling"
        )
    else:
        attempt = order.attempts(game)[0]
        target = f" at {game.name_of(attempt.target)}" if attempt.target else ""
        headline = f"{game.name_of(attempt.who)} acts with {attempt.set}{target}"
    menu.say(stage="wait", headline=headline, tone="quiet")
    if now and now.stage == "declare" and not actors.is_mob(menu.actor):
        menu.add("instead", *legal(game, _declaring_again(menu)))


def _explanation(menu: Menu, attempt: Attempt) -> str:
    game, is_gamemaster = menu.game, menu.viewer.is_gamemaster
    if not attempt.is_attack:
        intent = order.declaration_of(game, attempt.who).intent
        if intent.task_step is None:
            return intent.skill
        achieved = task_steps.steps_achieved(game, attempt.who, intent)
        return f"{counted(achieved, 'step')} done" if achieved else "It adds no step to the task"
    if not order.is_fighting(game, attempt.target):
        return "Tap another target, or go on"
    if not resolving.lands(game, attempt):
        return (
            f"It is not high enough for {attempt.threat}"
            if attempt.is_too_low and is_gamemaster
            else ""
        )
    armour = game.characters[attempt.target].armour if is_gamemaster else 0
    return pool_roll.damage_working(resolving.blow_of(game, attempt).strike._replace(armour=armour))


def _resolve(menu: Menu) -> None:
    game, who = menu.game, menu.actor
    attempt, later = order.attempts(game)[0], order.sets_to_come(game)
    lands, target = resolving.lands(game, attempt), game.name_of(attempt.target)
    to_come = ", ".join(f"{game.name_of(by)} with {each}" for each, by in later[:_MOST_SETS_LISTED])
    is_gamemaster = menu.viewer.is_gamemaster
    working = (_explanation(menu, attempt), f"Next: {to_come}" if later and is_gamemaster else "")
    menu.say(
        stage="resolve",
        note=note_on(game, who, order.declaration_of(game, who).intent.tool),
        doing=f" › {target}" if target else "",
        targets=(attempt.target,) if attempt.target else (),
        aside=f"{len(later)} more to come" if later and is_gamemaster else "",
        headline=pool_roll.resolution(game, attempt),
        tone="good" if lands or not attempt.is_attack else "quiet",
        working=". ".join(filter(None, working)),
        is_waited_for=True,
    )
    label = f"Deal {resolving.blow_of(game, attempt).blow}" if lands else "Go on"
    note = f"to {target}" if lands else ""
    menu.add("steps", option("resolve", label, resolving.Resolve(who), note, prominence="primary"))
    keeping = option("keep", "Keep it to defend", resolving.KeepForDefence(who), key="f")
    menu.add("steps", *legal(game, keeping))
    # A player would be choosing after seeing the dice, so may only replace a target who is gone.
    if is_gamemaster or not order.is_fighting(game, attempt.target):
        menu.include("target", _other_targets(game, attempt))
    if is_gamemaster:
        menu.add("steps", *declaration.defence_by_a_target(game, [attempt.target]))
        back_to_dice = option("go:roll", "Back to the dice", GoTo("roll"), key="r")
        back_to_declaring = option("go:declare", "Back to declaring", GoTo("declare"), key="w")
        menu.add("corrections", *legal(game, back_to_dice, back_to_declaring))


def _other_targets(game: Game, attempt: Attempt) -> Iterator[Option]:
    for foe in turns.opponents(game, attempt.who):
        if foe.id != attempt.target:
            move = resolving.Redirect(attempt.who, foe.id)
            yield from legal(game, option(f"target:{foe.id}", foe.name, move))


def turn_changes(game: Game, now: Turn | None) -> Iterator[Option]:
    """The rows that go next when they are tapped. While targets are chosen, only one's own side."""
    is_aiming = now is not None and now.stage != "roll"
    for row, standing in rows_of(game):
        if now and is_aiming and turns.side_of(game, row) != turns.side_of(game, now.actor):
            continue
        rollers = [GoTo("roll", each.id) for each in standing if order.must_roll(game, each.id)]
        moves = [*rollers[:1], GoTo("declare", row)]
        if now and now.stage == "declare":
            moves.reverse()
        if move := next((each for each in moves if is_legal(game, each)), None):
            yield option(f"turn:{row}", actors.name_of(game, row), move)


def overrides(game: Game, who: str) -> Iterator[Option]:
    is_down = game.characters[who].health.knocked_down
    yield option("declare-now", "Declare now", GoTo("declare", who))
    yield option("roll-now", "Roll now", GoTo("roll", who))
    yield option("pass", "Do nothing", Declare(who, Intent(actions=0)))
    knocking = SetMark(who, "knocked_down", not is_down)
    yield option("knock-down", "Stand up" if is_down else "Knock down", knocking)
