"""Whether a table's adventures, scenes, people and call for a roll are within their limits."""

from stormtable.game.campaign.adventure import (
    LONGEST_DESCRIPTION,
    LONGEST_SCENE_NOTES,
    MOST_ADVENTURES,
    MOST_IN_A_SCENE,
    MOST_SCENES,
    Scene,
)
from stormtable.game.core.limits import (
    HIGHEST_SCORE,
    LARGEST_NUMBER,
    MOST_FOES_AT_ONCE,
    check_all,
    check_id,
    check_name,
    check_optional_name,
)
from stormtable.game.core.state import Game
from stormtable.game.fight.state import Task
from stormtable.rules.d20.conflict import STEP_LETTERS
from stormtable.rules.errors import Illegal, Malformed, check_range


def _check_length(text: str, longest: int, field: str) -> None:
    if len(text) > longest:
        raise Malformed(f"the limit is {longest:,} characters.", field)


def check_task(task: Task) -> None:
    check_name(task.name)
    check_range(len(task.steps), 1, len(STEP_LETTERS), "steps")
    check_range(task.done, 0, len(task.steps), "steps")
    check_range(task.rounds, 0, LARGEST_NUMBER, "rounds")
    for step in task.steps:
        check_name(step.skill, "skill")
        check_range(step.dn, 0, HIGHEST_SCORE, "dn")
        _check_length(step.description, LONGEST_DESCRIPTION, "step")


def _check_scene(game: Game, scene: Scene) -> None:
    check_name(scene.title, "title")
    _check_length(scene.notes, LONGEST_SCENE_NOTES, "notes")
    for field in ("foes", "people", "rolls"):
        check_range(len(getattr(scene, field)), 0, MOST_IN_A_SCENE, field)
    for band in scene.foes:
        check_range(band.how_many, 1, MOST_FOES_AT_ONCE, "how-many")
        if band.foe not in game.bestiary:
            raise Malformed(f"{scene.title} has a foe who is not in the bestiary.")
    for role in scene.people:
        check_name(role.name, "people")
    for roll in scene.rolls:
        check_name(roll.skill, "skill")
        check_all((roll.dn,), 0, HIGHEST_SCORE, "dn")
        _check_length(roll.description, LONGEST_DESCRIPTION, "rolls")
    if scene.task:
        check_task(scene.task)


def _check_scenes(game: Game, already_checked: dict[str, Scene]) -> None:
    if len(game.scenes) > MOST_SCENES:
        raise Illegal(f"A table can hold at most {MOST_SCENES:,} scenes. Delete an adventure.")
    for key, scene in game.scenes.items():
        if scene is not already_checked.get(key):
            check_id(key)
            _check_scene(game, scene)


def _check_adventures(game: Game) -> None:
    if len(game.adventures) > MOST_ADVENTURES:
        raise Illegal(f"A table can hold at most {MOST_ADVENTURES} adventures. Delete one.")
    placed = [key for each in game.adventures.values() for key in each.scenes]
    if len(set(placed) & game.scenes.keys()) < len(placed):
        raise Malformed("An adventure lists a scene twice, or one that is not there.")
    for key, adventure in game.adventures.items():
        check_id(key)
        check_name(adventure.title, "title")
        check_range(len(adventure.acts), 1, MOST_SCENES, "acts")
        _check_length(adventure.notes, LONGEST_SCENE_NOTES, "notes")
        for act in adventure.acts:
            check_optional_name(act.title, "title")
            _check_length(act.notes, LONGEST_SCENE_NOTES, "notes")


def _check_play(game: Game) -> None:
    if game.playing and game.playing.key not in game.scenes:
        raise Malformed("The scene in play is not there.")
    call = game.call
    if any(who not in game.characters for who in (*game.unasked, *(call.answers if call else ()))):
        raise Malformed("A call for a roll names a character who is not at the table.")
    if call and call.person and call.person not in game.people:
        raise Malformed("A call for a roll names a person who is not there.")


def check_adventures(game: Game, since: Game | None) -> None:
    """Checks only what differs from `since`, so that long adventures do not slow other moves."""
    has_new_scenes = since is None or game.scenes is not since.scenes
    if has_new_scenes:
        _check_scenes(game, since.scenes if since else {})
    if since is None or has_new_scenes or game.adventures is not since.adventures:
        _check_adventures(game)
    _check_play(game)
