"""What may be done in a d20 fight, and after one. No move that is listed here is refused."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar, get_args

from stormtable.game import actors, armoury, reality, recovery
from stormtable.game.character import Character
from stormtable.game.commands import GameMove
from stormtable.game.d20.action import Plan
from stormtable.game.d20.aiming import targets_of
from stormtable.game.d20.planning import PlanAction
from stormtable.game.d20.setup import action_of, plan_of, turn_in_mob
from stormtable.game.fight import cards, lifecycle, rounds, tasks, turn_taking, turns
from stormtable.game.offers import offer
from stormtable.game.state import Game
from stormtable.rules.d20.conflict import STEP_LETTERS, opposite
from stormtable.rules.skills import INTERACTIONS

M = TypeVar("M", bound=GameMove)


class Use(NamedTuple):
    """A skill, and the tool that goes with it."""

    skill: str
    tool: str = ""


def live(game: Game, moves: Iterable[M]) -> list[M]:
    return [move for move in moves if not offer(game, move).barred]


def planning(actor: str, plan: Plan, *parts: str) -> PlanAction:
    return PlanAction(actor, plan, parts)


def choosing(actor: str, use: Use) -> PlanAction:
    return planning(actor, Plan(*use), "skill", "tool", "defence", "purpose", "also")


def for_row(game: Game, tapped: str) -> GameMove | None:
    """A tap on a combatant or a mob: one's own side takes the turn, and the other is the target."""
    actor, standing = turns.whose_turn(game), turns.behind(game, tapped)
    if not standing:
        return None
    if actor and turns.side_of(game, actor) != turns.side_of(game, tapped):
        roll, (attacker, *_) = action_of(game, actor).roll, turns.fight_of(game).turns or (actor,)
        is_attacker = attacker != actor and standing[0] in turns.behind(game, attacker)
        if is_attacker and not (roll and roll.is_open):
            return turn_taking.TakeTurn(attacker)  # The defence is over, or is not made.
        if roll and roll.plan.defence:  # A defence has no target to move.
            return turn_taking.TakeTurn(tapped)
        return None if roll and roll.aims[0].care else turn_taking.Target(actor, standing[0].id)
    return turn_taking.TakeTurn(tapped)


def may_act(game: Game, who: str) -> bool:
    """In their own turn, or with an action left in that of their side."""
    turn = turns.whose_turn(game)
    is_ours = bool(turn) and turns.side_of(game, turn) == turns.side_of(game, who)
    return turn == who or (is_ours and turns.actions_left(game, who) > 0)


def opponents(game: Game, actor: str) -> list[Character]:
    side = turns.side_of(game, actor)
    return [each for each in turns.on_side(game, opposite(side)) if each.standing] if side else []


def uses_of(game: Game, actor: str) -> list[Use]:
    """Each weapon with its skill, bare hands for one who is trained, and every interaction."""
    sheet, habits = actors.sheet_of(game, actor), action_of(game, actor).habits
    if sheet is None:
        return []
    weapons = (tool for tool in sheet.tools if sheet.damage_with(tool) is not None)
    uses = [Use(armoury.skill_for(sheet, tool, habits), tool.name) for tool in weapons]
    if not (uses and sheet.is_unskilled_in("unarmed combat")):
        uses.append(Use("unarmed combat"))
    if "disconnected" in sheet.conditions and sheet.skill(reality.RECONNECTING_SKILL):
        uses.insert(0, Use(reality.RECONNECTING_SKILL))
    return uses + [Use(skill) for skill in sorted(INTERACTIONS, key=sheet.is_unskilled_in)]


def defences(game: Game, actor: str) -> list[turn_taking.Defend]:
    """By the targets who have an action left, and are not defending already."""
    plan = plan_of(game, actor)
    reconnects = reality.is_reconnecting(actors.sheet_of(game, actor), plan)
    targets = () if reconnects else targets_of(plan, turn_in_mob(game, actor, plan))
    return [
        turn_taking.Defend(who, actor)
        for who in dict.fromkeys((*targets, *(each.target for each in plan.also)))
        if turns.behind(game, who) and turns.side_of(game, who) != turns.side_of(game, actor)
        if turns.actions_left(game, who) and not game.characters[who].guards
        if not ((roll := action_of(game, who).roll) and roll.is_open)
    ]


def first_aid(
    game: Game, medic: str, patients: Iterable[Character]
) -> list[turn_taking.GiveFirstAid]:
    in_need = (each for each in patients if recovery.needs_aid(game, each))
    return live(game, (turn_taking.GiveFirstAid(medic, each.id) for each in in_need))


def task_steps(game: Game, who: str) -> list[turn_taking.TryTask]:
    fight = turns.fight_of(game)
    if fight.task is None or not fight.task.left or actors.is_mob(who):
        return []
    counts = range(1, max(1, tasks.steps_shown(game)) + 1)
    tries = [turn_taking.TryTask(who, count) for count in counts]
    return live(game, (*tries, turn_taking.TryTask(who, last_ditch=True)))


def task_in_words(game: Game, move: turn_taking.TryTask) -> tuple[str, str, bool]:
    """What to call a try, its skills and DNs, and whether it is the one that is set up."""
    task, problem, plan = tasks.task_of(game), turns.line_of(game).problem, plan_of(game, move.who)
    steps = tasks.steps_to_roll(game, move.steps, move.last_ditch)
    letters = STEP_LETTERS[task.done : task.done + len(steps)]
    label = f"Face the {problem}" if problem != "none" else f"Step {', '.join(letters)}"
    is_on = bool(plan.purpose) and (plan.dn, 1 + len(plan.also)) == (steps[0].dn, len(steps))
    note = ", ".join(f"{step.skill} {step.dn}" for step in steps)
    return "Last ditch" if move.last_ditch else label, note, is_on


def holders(game: Game) -> list[str]:
    """Those who play cards: the heroes, and anyone else who has been dealt some."""
    sheets = (game.characters[who] for who in game.combatants if turns.behind(game, who))
    return [each.id for each in sheets if each.is_hero or each.hand.ordinary]


def card_plays(game: Game, actor: str) -> list[GameMove]:
    able = holders(game)
    moves: list[GameMove] = [cards.PlayHaste(actor)] * (actor in able)
    if action_of(game, actor).roll:
        for card in get_args(cards.RollCard):
            is_anothers = card in ("Supporter", "Opponent Fails")
            whose = [who for who in able if (who != actor) == is_anothers]
            if card == "Supporter":
                whose = [w for w in whose if turns.side_of(game, w) == turns.side_of(game, actor)]
            moves += [cards.PlayOnRoll(actor, card, who) for who in whose]
    return live(game, moves)


def flight(game: Game) -> lifecycle.SetPresence | None:
    """At the end of a round with a Break."""
    breaking = tuple(each.id for each in rounds.breaking(game))
    return lifecycle.SetPresence(breaking, "fled") if breaking else None


def care(game: Game) -> list[GameMove]:
    """Outside a fight: first aid by the best medic who stands, and the day's recovery rolls."""
    if game.table.system != "d20":
        return []
    heroes = game.party
    medics = sorted(heroes, key=lambda each: -(each.value(recovery.FIRST_AID) or 0))
    moves: list[GameMove] = []
    for patient in heroes:
        medic = next((each for each in medics if each.standing), None)
        moves += first_aid(game, medic.id, [patient]) if medic else []
        moves += live(game, [turn_taking.TryRecovery(patient.id)] * bool(patient.health.wounds))
    return moves
