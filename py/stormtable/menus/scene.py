"""What the gamemaster can do in a scene: its prepared rolls, its task, and going on."""

from collections.abc import Iterator

from stormtable.game.campaign import calls, scenes
from stormtable.game.core.state import Game
from stormtable.game.fight import lifecycle, tasks
from stormtable.game.systems.traits import TRAITS
from stormtable.menus.model import Option, checked, legal, option
from stormtable.rules.words import sentence

_AWARDS = {"act": "Ends the act", "adventure": "Ends the adventure"}


def next_scene_option(game: Game, prominence: str = "") -> Option | None:
    """The option to go to the next scene or end this one.

    It is not checked in advance, because trying the move would be as slow as making it.
    """
    following = scenes.what_follows(game)
    if game.current_scene and following.award:
        note = _AWARDS[following.award]
        return option("next-scene", "To the award", scenes.EndScene(), note, prominence=prominence)
    is_in_an_adventure = game.playing and scenes.position_of(game, game.playing.key)
    if following.scene and (is_in_an_adventure or not game.current_scene):
        move, title = scenes.StartScene(following.scene), game.scenes[following.scene].title
        return option("next-scene", "Next scene", move, title, prominence=prominence)
    if game.current_scene:
        return option("end-scene", "End the scene", scenes.EndScene(), prominence=prominence)
    return None


def prepared_rolls(game: Game) -> Iterator[Option]:
    scene, dn_name = game.current_scene, TRAITS[game.table.system].dn_name
    for at, roll in enumerate(scene.rolls if scene else ()):
        skill, dn, description = roll.skill, roll.dn, roll.description
        if roll.is_secret:
            move: calls.CallInSecret | calls.CallForRoll = calls.CallInSecret(
                skill, dn, (), description
            )
        else:
            move = calls.CallForRoll(skill, dn, (), description, roll.is_dn_shown)
        facts = [skill, "" if dn is None else f"{dn_name} {dn}", "secret" if roll.is_secret else ""]
        label = description or sentence(skill if dn is None else f"{skill} {dn}")
        note = ", ".join(filter(None, facts if description else facts[2:]))
        yield checked(game, option(f"prepared:{at}", label, move, note))


def starting_rounds(game: Game) -> list[Option]:
    """The option to start rounds without foes, for a task or a chase that was not prepared."""
    scene = game.current_scene
    heroes = tuple(each.id for each in game.party if not each.health.dead)
    move = lifecycle.StartFight(heroes, *((scene.title, scene.dramatic) if scene else ()))
    return legal(game, option("start-rounds", "Start rounds", move, "For a task or a chase"))


def task_corrections(game: Game) -> list[Option]:
    fight, found = game.fight, []
    if fight:
        for task in fight.tracks:
            whose = f"{sentence(task.side)}: " if task.is_chase else ""
            for id, label, step in (("forward", "a step forward", 1), ("back", "a step back", -1)):
                move = tasks.SetProgress(task.side, task.done + step)
                found.append(option(f"task-{id}:{task.side}", sentence(whose + label), move))
            restart = tasks.RestartTask(task.side)
            found.append(
                option(f"task-restart:{task.side}", sentence(f"{whose}start anew"), restart)
            )
    if fight and fight.rounds_left is not None:
        for id, label, step in (("more", "A round more", 1), ("fewer", "A round fewer", -1)):
            found.append(
                option(f"rounds-{id}", label, tasks.SetRoundsLeft(fight.rounds_left + step))
            )
    return legal(game, *found, option("task-drop", "Remove the task", tasks.DropTask()))
