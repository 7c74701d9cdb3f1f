"""Playing an adventure: starting a scene, ending it, and what comes next."""

from typing import Literal, NamedTuple

from stormtable.game.campaign import calls, clock, foes, people, world
from stormtable.game.campaign.adventure import (
    LONGEST_SHOWN_TEXT,
    Adventure,
    Progress,
    Scene,
    SceneInPlay,
)
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.scenes import TextShown
from stormtable.game.events.story import SceneBegan
from stormtable.game.fight import lifecycle, tasks
from stormtable.game.fight.state import Fight
from stormtable.rules.errors import Illegal, Malformed


class Position(NamedTuple):
    """Where a scene stands in its adventure."""

    key: str
    """The adventure's key."""
    adventure: Adventure
    act: int
    place: int
    """The scene's index within its act."""


def scene_of(game: Game, key: str) -> Scene:
    if key not in game.scenes:
        raise Illegal("There is no such scene.")
    return game.scenes[key]


def position_of(game: Game, scene: str) -> Position | None:
    """None for a scene that is in no adventure."""
    for key, adventure in game.adventures.items():
        for number, act in enumerate(adventure.acts):
            if scene in act.scenes:
                return Position(key, adventure, number, act.scenes.index(scene))
    return None


def single_scenes(game: Game) -> list[str]:
    """The keys of the scenes that belong to no adventure."""
    placed = {key for each in game.adventures.values() for key in each.scenes}
    return [key for key in game.scenes if key not in placed]


def _first_ahead(game: Game, keys: tuple[str, ...] | list[str]) -> str:
    return next((key for key in keys if game.scenes[key].progress == "ahead"), "")


class WhatFollows(NamedTuple):
    scene: str = ""
    award: Literal["", "act", "adventure"] = ""
    """The award that is due before that scene."""


def _current_act(game: Game) -> tuple[int, int]:
    return game.table.story.adventure, game.table.story.act


def what_follows(game: Game) -> WhatFollows:
    """The next scene that is neither played nor skipped."""
    at = position_of(game, game.playing.key) if game.playing else None
    if game.playing is None or at is None:
        firsts = (_first_ahead(game, each.scenes) for each in game.adventures.values())
        return WhatFollows(next(filter(None, firsts), ""))
    acts = at.adventure.acts
    if in_this_act := _first_ahead(game, acts[at.act].scenes[at.place + 1 :]):
        return WhatFollows(in_this_act)
    later = next(filter(None, (_first_ahead(game, act.scenes) for act in acts[at.act + 1 :])), "")
    if game.playing.act != _current_act(game):  # The award has been given.
        return WhatFollows(later)
    return WhatFollows(later, "act" if later else "adventure")


def with_progress(game: Game, key: str, progress: Progress) -> Game:
    scene = scene_of(game, key)
    if scene.progress == progress:
        return game
    return game._replace(scenes=game.scenes | {key: scene._replace(progress=progress)})


def _close_scene(game: Game, supply: Supply) -> Game:
    game = calls.close_call(game, supply)
    if game.fight:
        game = lifecycle.EndFight().apply(game, supply)
    return people.with_cast(game._replace(unasked={}, shown_text=""), ())


def _number_of_next_scene(game: Game) -> int:
    """An act begins with its clock at scene 1, so the first scene started keeps that number."""
    has_begun = game.playing is not None and game.playing.act == _current_act(game)
    number = game.table.clock.scene
    return number + 1 if has_begun or number > 1 else 1


def _with_adventure_title(game: Game, key: str) -> Game:
    """Names the campaign's current adventure after the scene's, unless it has a name."""
    at, story = position_of(game, key), game.table.story
    if at is None or story.title:
        return game
    return game._replace(table=game.table._replace(story=story._replace(title=at.adventure.title)))


def _start_rounds(game: Game, scene: Scene, supply: Supply) -> Game:
    combatants = foes.heroes_as_combatants(game)
    for band in scene.foes:
        game, copies = foes.copies_of_band(game, band, supply)
        combatants |= copies
    if not combatants:
        raise Illegal("This scene's task needs heroes. Add some under Party.")
    fight = Fight(scene.title, scene.dramatic)
    return lifecycle.begin(game, tasks.with_task(fight, scene.task), combatants)


class StartScene(NamedTuple):
    """Ends the last scene, and sets this one up. Rounds begin if it has foes or a task."""

    key: str

    def apply(self, game: Game, supply: Supply) -> Game:
        scene = scene_of(game, self.key)
        game, number = _close_scene(game, supply), _number_of_next_scene(game)
        game = with_progress(_with_adventure_title(game, self.key), self.key, "played")
        game = game._replace(playing=SceneInPlay(self.key, _current_act(game)))
        game = clock.begin_scene(game, number, SceneBegan(number, scene.title))
        if scene.place and scene.place != game.table.place:
            game = world.MoveTo(scene.place).apply(game, supply)
        game = people.with_cast(game, scene.people)
        return _start_rounds(game, scene, supply) if scene.foes or scene.task else game


class EndScene(NamedTuple):
    """Ends the scene without starting another, for example before an award."""

    def apply(self, game: Game, supply: Supply) -> Game:
        if game.playing is None or game.playing.is_over:
            raise Illegal("No scene is being played.")
        return _close_scene(game, supply)._replace(playing=game.playing._replace(is_over=True))


class ShowText(NamedTuple):
    """Puts a text on the players' screens. An empty one takes it away."""

    text: str

    def apply(self, game: Game, _: Supply) -> Game:
        text = self.text.strip()
        if len(text) > LONGEST_SHOWN_TEXT:
            raise Malformed(f"it is longer than {LONGEST_SHOWN_TEXT:,} characters.", "text")
        if text == game.shown_text:
            return game
        game = game._replace(shown_text=text)
        return game.record(TextShown()) if text else game
