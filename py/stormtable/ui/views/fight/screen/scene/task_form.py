"""The form that sets a task or a chase while rounds are running."""

from typing import Literal

from stormtable.formats.fields import Draft, FieldList, MaybeNumber, Number, OneOf, Text
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.game.core.state import Game
from stormtable.game.fight import tasks
from stormtable.game.fight.state import MOST_TASK_ROUNDS, Task, TaskStep
from stormtable.game.systems.traits import TRAITS
from stormtable.menus.scene import task_corrections
from stormtable.rules.d20.conflict import STEP_LETTERS, Side
from stormtable.rules.errors import Illegal, check_range
from stormtable.ui.components import controls as c
from stormtable.ui.components.choices import move_button
from stormtable.ui.markup import Node

NAME, ROUNDS = Text("task"), Number("rounds", 0, MOST_TASK_ROUNDS)
KIND = OneOf[Literal["heroes", "foes", "chase"]]("task-kind", ("heroes", "foes", "chase"))
_STEPS = [
    (Text(f"step-{at}"), Text(f"skill-{at}"), MaybeNumber(f"dn-{at}", 0, HIGHEST_SCORE))
    for at in STEP_LETTERS.lower()
]
FIELDS: FieldList = (NAME, ROUNDS, KIND, *(field for step in _STEPS for field in step))


def panel(game: Game) -> Node:
    corrections = c.group("By hand", map(move_button, task_corrections(game)))
    return c.panel("A task or a chase", corrections)


def draft_of(task: Task | None) -> dict[str, str]:
    draft = {field.name: "" for field in FIELDS}
    if task:
        draft |= {NAME.name: task.name, **ROUNDS.holding(task.rounds)}
        draft |= KIND.holding("chase" if task.is_chase else task.side)
        for (description, skill, dn), step in zip(_STEPS, task.steps, strict=False):
            draft |= {description.name: step.description, skill.name: step.skill}
            draft |= dn.holding(step.dn)
    return draft


def move_from(game: Game, draft: Draft) -> tasks.SetTask:
    # Imported late, since it loads the list of suggested skills.
    from stormtable.formats.adventures.values import SkillNames

    traits, steps = TRAITS[game.table.system], []
    on_sheets = (skill.name for each in game.characters.values() for skill in each.skills)
    skills = SkillNames(game.table.system, on_sheets)
    for description, skill, dn in _STEPS:
        if description(draft) and not skill(draft):
            raise Illegal("this step needs a skill.", skill.name)
        if skill(draft):
            typed = dn(draft)
            number = traits.usual_dn if typed is None else typed
            check_range(number, 0, traits.highest_dn, dn.name)
            steps.append(TaskStep(skills.read(skill(draft)), number, description(draft)))
    if not steps:
        raise Illegal("give at least the first step a skill.", "skill-a")
    kind = KIND(draft)
    name = NAME(draft) or ("The chase" if kind == "chase" else "The task")
    side: Side = "foes" if kind == "foes" else "heroes"
    return tasks.SetTask(name, tuple(steps), side, ROUNDS(draft), kind == "chase")


def placeholders(game: Game) -> dict[str, str]:
    return {dn.name: str(TRAITS[game.table.system].usual_dn) for _, _, dn in _STEPS}
