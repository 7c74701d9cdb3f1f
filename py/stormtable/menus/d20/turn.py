"""The menu of a combatant or a mob in a d20 fight."""

from collections.abc import Iterable, Iterator

from stormtable.game.cards import named_cards
from stormtable.game.cards.named_cards import PlayHaste
from stormtable.game.characters import reality
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.trial import is_legal
from stormtable.game.fight import tasks, turns
from stormtable.game.fight.state import Task
from stormtable.game.systems import actors
from stormtable.game.systems.d20 import recovery, turn_taking
from stormtable.game.systems.d20.aiming import targets_of
from stormtable.game.systems.d20.planning import ResumeRoll
from stormtable.game.systems.d20.setup import action_of, is_hostile, plan_of, turn_in_mob
from stormtable.menus.common import rows_of, step_names, target_request
from stormtable.menus.d20 import planning, roll
from stormtable.menus.model import Menu, Option, legal, option
from stormtable.rules.d20.conflict import STEP_LETTERS
from stormtable.rules.errors import Refusal


def fill(menu: Menu) -> None:
    game, actor, is_gamemaster = menu.game, menu.actor, menu.viewer.is_gamemaster
    held, turn = action_of(game, actor).roll, turns.whose_turn(game)
    menu.say(name=actors.name_of(game, actor), is_waited_for=turn == actor)
    if held:
        _during_a_roll(menu)
    elif is_gamemaster or turns.may_act(game, actor):
        _before_the_dice(menu)
    else:
        _out_of_turn(menu, turn)
    if is_gamemaster:
        menu.include("turn", turn_changes(game, actor))


def _is_knocked_down(game: Game, actor: str) -> bool:
    return all(each.health.knocked_down for each in turns.members_of(game, actor))


def _offer_plan(menu: Menu) -> None:
    if not _is_knocked_down(menu.game, menu.actor):
        planning.offer_attacks(menu)
        planning.offer_targets(menu)
        planning.offer_refinements(menu)


def _during_a_roll(menu: Menu) -> None:
    """Only the gamemaster can change a roll after seeing its dice."""
    game, actor = menu.game, menu.actor
    roll.fill(menu)
    held = action_of(game, actor).roll
    assert held
    if held.outcome and held.outcome.glory and not actors.is_mob(actor):
        glory = named_cards.PlayOnRoll(actor, "Glory", actor)
        choice = option("glory", "Glory! Play the card", glory, prominence="spend", key="g")
        menu.add("steps", *legal(game, choice))
    if menu.viewer.is_gamemaster:
        planning.offer_refinements(menu)
        if held.is_attack and not held.aims[0].care:
            planning.offer_targets(menu)
        if held.hits:
            menu.include("instead", _defences_by_targets(game, actor))


def _before_the_dice(menu: Menu) -> None:
    game, actor, is_gamemaster = menu.game, menu.actor, menu.viewer.is_gamemaster
    plan, is_mob = plan_of(game, actor), actors.is_mob(actor)
    needs_a_target = is_hostile(plan) and not plan.targets and plan.dn is None
    is_down = _is_knocked_down(game, actor)
    try:
        # A player chooses the target before the die. The gamemaster may do either first.
        if is_gamemaster or not needs_a_target or is_down:
            roll.fill(menu)
    except Refusal as refusal:
        menu.say(warning=refusal.sentence)
    if needs_a_target and not menu.prompt.warning:
        menu.say(stage="target", aside=target_request(game, actor))
    _offer_plan(menu)
    if is_down:
        stand = option("stand", "Stand up", turn_taking.Pass(actor), prominence="primary", key="e")
        menu.add("steps", stand)
    elif not action_of(game, actor).acted:
        steps = list(_task_steps(game, actor))
        menu.include("deeds", steps)
        if not steps and (why := _why_no_step(game, actor)):
            menu.say(note=f"{why} {menu.prompt.note}".strip())
    if not (is_down or is_mob):
        menu.include("deeds", first_aid(game, actor, _patients(game, actor)))
    if not is_mob:
        defend = turn_taking.Defend(actor)
        menu.add("instead", option("defend", "Only defend", defend, is_selected=plan.defence))
    if is_gamemaster and not (plan.defence or is_down):
        menu.include("instead", _defences_by_targets(game, actor))
    if not action_of(game, actor).acted:
        if not is_down:
            menu.add("instead", option("pass", "End turn", turn_taking.Pass(actor), key="e"))
        menu.add("instead", option("wait", "Act later", turn_taking.Wait(actor), key="w"))
    menu.include("other", _taking_aim(game, actor))
    if is_gamemaster:
        menu.include("deeds", _setback(game, actor))
        menu.include("corrections", last_miss(game, but_for=actor))


def _out_of_turn(menu: Menu, turn: str) -> None:
    """A player can choose a weapon and a target ahead, and can defend when attacked."""
    game, who = menu.game, menu.actor
    acting = f"{actors.name_of(game, turn)} acts" if turn else "The round is over"
    plan = plan_of(game, who)
    menu.say(stage="wait", name="", headline=acting, tone="quiet")
    menu.say(targets=plan.targets if is_hostile(plan) else ())
    if turn and who in possible_defenders(game, turn):
        menu.say(headline=f"{acting}, against you", tone="waiting")
        move, note = turn_taking.Defend(who, turn), "It takes your action"
        menu.add("steps", option(f"defend:{who}", "Defend", move, note, prominence="spend"))
    _offer_plan(menu)


def _taking_aim(game: Game, actor: str) -> Iterator[Option]:
    aim = turn_taking.TakeAim(actor)
    yield from legal(game, option("take-aim", "Take aim", aim, "It takes this round’s action"))


def _setback(game: Game, actor: str) -> Iterator[Option]:
    """Offers the usual result of a setback, which is that the side loses the round."""
    side = turns.side_of(game, actor)
    if side and turns.conflict_line_of(game).on(side) == "setback":
        yield option("setback", f"Setback: the {side} lose the round", turn_taking.PassSide(side))


def last_miss(game: Game, but_for: str = "") -> Iterator[Option]:
    """Offers to bring back an ord's miss, which passed the turn on, so as to change its target."""
    who = turns.fight_of(game).last_miss
    if who not in ("", but_for) and turns.members_of(game, who):
        label = f"Correct the miss of {game.name_of(who)}"
        yield from legal(game, option(f"resume:{who}", label, ResumeRoll(who, as_it_was=True)))


def possible_defenders(game: Game, attacker: str) -> list[str]:
    """The targets who have an action left, and are not defending already."""
    plan, side = plan_of(game, attacker), turns.side_of(game, attacker)
    if plan.defence or reality.is_reconnecting(actors.sheet_of(game, attacker), plan):
        return []
    targets = targets_of(plan, turn_in_mob(game, attacker, plan))
    return [
        who
        for who in dict.fromkeys((*targets, *(each.target for each in plan.also)))
        if turns.members_of(game, who) and turns.side_of(game, who) != side
        if turns.actions_left(game, who) and not game.characters[who].guards
        if not ((held := action_of(game, who).roll) and held.is_open)
    ]


def _defences_by_targets(game: Game, attacker: str) -> Iterator[Option]:
    for place, who in enumerate(possible_defenders(game, attacker)):
        label, move = f"Let {game.name_of(who)} defend", turn_taking.Defend(who, attacker)
        yield option(f"defend:{who}", label, move, key="" if place else "d")


def _patients(game: Game, medic: str) -> list[Character]:
    """The medic's own side. Ords among the foes are left out, to keep a villain's menu short."""
    side = game.combatants[medic].side
    return [each for each in turns.on_side(game, side) if side == "heroes" or each.kind != "ord"]


def first_aid(game: Game, medic: str, patients: Iterable[Character]) -> Iterator[Option]:
    plan = plan_of(game, medic)
    for patient in (each for each in patients if recovery.needs_aid(game, each)):
        label, move = f"First aid for {patient.name}", turn_taking.GiveFirstAid(medic, patient.id)
        is_set_up = plan.skill == recovery.FIRST_AID and plan.targets == (patient.id,)
        yield from legal(game, option(f"aid:{patient.id}", label, move, is_selected=is_set_up))


def _open_task_of(game: Game, actor: str) -> Task | None:
    """The task of the actor's side, while it can still be tried."""
    fight, side = turns.fight_of(game), turns.side_of(game, actor)
    task = next((each for each in fight.tracks if each.side == side), None)
    return task if fight.has_open_task else None


def _task_steps(game: Game, actor: str) -> Iterator[Option]:
    """The options for trying a task's steps. For a mob, one of its members tries."""
    task = _open_task_of(game, actor)
    if task is None:
        return
    sheet = max(turns.members_of(game, actor), key=lambda each: turns.actions_left(game, each.id))
    problem, plan = turns.conflict_line_of(game).problem, plan_of(game, sheet.id)
    counts = range(1, max(1, tasks.steps_shown(game, task.side)) + 1)
    tries = {f"task:{count}": turn_taking.TryTask(sheet.id, count) for count in counts}
    tries["task:last-ditch"] = turn_taking.TryTask(sheet.id, last_ditch=True)
    for id, move in tries.items():
        if not is_legal(game, move):
            continue
        steps = tasks.steps_to_roll(game, task.side, move.steps, move.last_ditch)
        steps = tasks.as_rolled_by(sheet, steps)
        if move.last_ditch:
            label = "Last-ditch effort"
        elif problem != "none":
            label = f"Face the {problem}"
        else:
            label = step_names(task, len(steps))
        is_planned = (plan.dn, 1 + len(plan.also)) == (steps[0].dn, len(steps))
        note = ", ".join(f"{step.skill}, DN {step.dn}" for step in steps)
        yield option(id, label, move, note, is_selected=bool(plan.purpose) and is_planned)


def _why_no_step(game: Game, actor: str) -> str:
    """A sentence for when the round's card does not show the task's next step, or else nothing."""
    task = _open_task_of(game, actor)
    if task and not tasks.steps_shown(game, task.side):
        return f"{task.name}: step {STEP_LETTERS[task.done]} is not on this round's card."
    return ""


def turn_changes(game: Game, actor: str) -> Iterator[Option]:
    """The rows that take the turn when they are tapped. The others are targets."""
    side, held = turns.side_of(game, actor), action_of(game, actor).roll if actor else None
    attacker = next(iter(turns.fight_of(game).turns), actor)
    attackers = turns.members_of(game, attacker) if attacker != actor else []
    for row, standing in rows_of(game):
        taker = row
        if standing[0] in attackers and not (held and held.is_open):
            taker = attacker  # The defence is over, or is not made after all.
        elif side and turns.side_of(game, row) != side and not (held and held.plan.defence):
            continue
        yield option(f"turn:{row}", actors.name_of(game, row), turn_taking.TakeTurn(taker))


def overrides(game: Game, who: str) -> Iterator[Option]:
    sheet = game.characters[who]
    yield option("act-now", "Let them act now", turn_taking.TakeTurn(who))
    yield option("pass", "End their turn", turn_taking.Pass(who))
    yield option("resume", "Correct the last miss", ResumeRoll(who, as_it_was=True))
    if sheet.is_hero or sheet.hand.ordinary:
        yield option("haste", "Haste", PlayHaste(who))
