"""What the players and the TV know of a scene. It has no title, no notes and no attitudes."""

from typing import NamedTuple

from stormtable.game.core.state import Game
from stormtable.game.fight.state import Task, TaskStep

_MOST_REMEMBERED = 12


class PublicScene(NamedTuple):
    people: tuple[str, ...] = ()
    """Those who are present, and whom the heroes have met."""
    met_earlier: tuple[str, ...] = ()
    shown_text: str = ""


def public_scene(game: Game) -> PublicScene:
    met = [each for each in game.people.values() if each.is_met]
    earlier = [each.name for each in met if not each.is_present]
    present = tuple(each.name for each in met if each.is_present)
    return PublicScene(present, tuple(earlier[-_MOST_REMEMBERED:]), game.shown_text)


def public_task(task: Task | None) -> Task | None:
    """The task as the players see it. For the foes' task, that leaves out the skills and DNs."""
    if task is None or task.side == "heroes":
        return task
    return task._replace(steps=(TaskStep("", 0),) * len(task.steps))
