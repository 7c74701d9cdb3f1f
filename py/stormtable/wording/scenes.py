"""A scene and a called roll in a few words, for the gamemaster."""

from stormtable.game.campaign import foes
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.call_state import Verdict
from stormtable.game.core.place import Place
from stormtable.game.core.state import Game
from stormtable.rules.words import counted, listed, sentence


def place_name(place: Place) -> str:
    names = (f"Cant {name}" if name.isdigit() else name for name in (place.first, place.second))
    return " / ".join(filter(None, names)) + (", pure" if place.pure else "")


def summary_with(scene: Scene, its_foes: str) -> str:
    task = scene.task
    parts = (
        place_name(scene.place) if scene.place else "",
        "Dramatic" if scene.dramatic else "",
        listed(each.name for each in scene.people),
        its_foes and f"Foes: {its_foes}",
        counted(len(scene.rolls), "roll") if scene.rolls else "",
        f"{'Chase' if task.is_chase else 'Task'}: {task.name}" if task else "",
    )
    return " · ".join(filter(None, parts))


def summary_of(game: Game, scene: Scene) -> str:
    return summary_with(scene, foes.describe(game, scene.foes))


def outcome_of(verdict: Verdict) -> str:
    if verdict.has_succeeded is None:
        return ""
    if not verdict.has_succeeded:
        return f"Failure, {verdict.level}" if verdict.level else "Failure"
    words = sentence(f"{verdict.level} success".strip())
    return f"{words}: {verdict.effect}" if verdict.effect else words
