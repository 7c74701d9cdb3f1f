"""A task or a chase in a Torglike round. Only a dealt card says which steps can be tried.

The next step is declared like any action, and its number is the least height of a set. In the last
round all that remain can be declared at once, as several actions with the smallest of their pools.
"""

from stormtable.game.core.state import Game
from stormtable.game.events.rolls import SetSucceeded
from stormtable.game.fight import tasks, turns
from stormtable.game.fight.state import TaskStep
from stormtable.game.systems.pool.round.holding import held_by, with_held
from stormtable.game.systems.pool.round.state import NO_TARGET, Intent
from stormtable.rules.d20.conflict import STEP_LETTERS
from stormtable.rules.errors import Illegal


def _is_shown(game: Game, step: int) -> bool:
    """Whether the round's card allows the step. In the last round, any step is allowed."""
    is_on_the_card = STEP_LETTERS[step] in turns.conflict_line_of(game).steps
    return is_on_the_card or not game.table.deals_cards or turns.fight_of(game).rounds_left == 1


def intent_for(game: Game, who: str, last_ditch: bool, defends: bool = False) -> Intent:
    sheet, task = game.characters[who], tasks.open_task(game, game.combatants[who].side)
    if last_ditch:
        tasks.check_last_ditch(game, task)
        if len(task.left) == 1:
            raise Illegal("Only one step is left.")
    elif not _is_shown(game, task.done):
        raise Illegal(f"This round’s card does not show step {STEP_LETTERS[task.done]}.")
    steps = tasks.as_rolled_by(sheet, task.left if last_ditch else task.left[:1])
    skill = min((step.skill for step in steps), key=lambda name: sheet.value(name) or 0)
    return Intent(skill, "", (NO_TARGET,) * len(steps), len(steps), defends, task.done)


def check_declared(game: Game, who: str, intent: Intent) -> None:
    if intent != intent_for(game, who, intent.actions > 1, intent.defends):
        raise Illegal("That is not the task's next step.")


def steps_of(game: Game, who: str, intent: Intent) -> tuple[TaskStep, ...]:
    """Those of the declared steps that are still to be done."""
    fight, side, first = turns.fight_of(game), game.combatants[who].side, intent.task_step
    task = next((each for each in fight.tracks if each.side == side), None)
    if task is None or first is None or fight.finished_task or task.done < first:
        return ()
    return task.steps[task.done : first + intent.actions]


def least_height(game: Game, who: str, intent: Intent) -> int:
    return max(1, min((step.dn for step in steps_of(game, who, intent)), default=1))


def steps_achieved(game: Game, who: str, intent: Intent) -> int:
    """Each step in turn takes the lowest set that is high enough for it."""
    heights, count = sorted(each.height for each in held_by(game, who).sets), 0
    for step in steps_of(game, who, intent):
        enough = next((height for height in heights if height >= step.dn), None)
        if enough is None:
            break
        heights.remove(enough)
        count += 1
    return count


def resolve(game: Game, who: str, intent: Intent) -> Game:
    """All of the declared steps are settled when the first of their sets comes up."""
    held, achieved = held_by(game, who), steps_achieved(game, who, intent)
    is_of_use = bool(steps_of(game, who, intent))
    game = with_held(game, who, held._replace(sets=(), targets=()))
    game = game.record(SetSucceeded(held.sets[0], intent.skill), who)
    return tasks.advance(game, game.combatants[who].side, achieved) if is_of_use else game
