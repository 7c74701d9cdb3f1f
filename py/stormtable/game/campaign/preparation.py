"""Writing an adventure in the page: its scenes, their order, and its acts."""

from typing import Literal, NamedTuple

from stormtable.game.campaign import bestiary, foes, people, scenes
from stormtable.game.campaign.adventure import Act, Adventure, Progress, Scene
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.scenes import AdventureRemoved, SceneRemoved, SceneSaved
from stormtable.rules.errors import Illegal, check_range


def adventure_of(game: Game, key: str) -> Adventure:
    if key not in game.adventures:
        raise Illegal("There is no such adventure.")
    return game.adventures[key]


def _with_acts(game: Game, key: str, acts: list[Act]) -> Game:
    """Sets an adventure's acts.

    An untitled first act is dropped if it is empty and others follow.
    """
    if len(acts) > 1 and not (acts[0].title or acts[0].scenes):
        acts = acts[1:]
    adventure = adventure_of(game, key)._replace(acts=tuple(acts) or (Act(),))
    return game._replace(adventures=game.adventures | {key: adventure})


def _insert_scene(game: Game, scene: str, adventure: str, act: int, place: int) -> Game:
    acts = list(adventure_of(game, adventure).acts)
    keys = acts[check_range(act, 0, len(acts) - 1, "act")].scenes
    acts[act] = acts[act]._replace(scenes=(*keys[:place], scene, *keys[place:]))
    return _with_acts(game, adventure, acts)


def _without(acts: tuple[Act, ...], scene: str) -> list[Act]:
    return [act._replace(scenes=tuple(k for k in act.scenes if k != scene)) for act in acts]


def without_scenes(game: Game, keys: set[str]) -> Game:
    """Deletes the scenes. The caller must also remove them from their acts."""
    playing = None if game.playing and game.playing.key in keys else game.playing
    kept = {key: each for key, each in game.scenes.items() if key not in keys}
    return game._replace(scenes=kept, playing=playing)


def _with_new_foes(
    game: Game, scene: Scene, blocks: tuple[Character, ...], supply: Supply
) -> tuple[Game, Scene]:
    """Files the stat blocks. A band that gives the name of one gets its key."""
    keys = {}
    for block in blocks:
        game = bestiary.add_if_new(game, block, supply)
        keys[block.name] = (bestiary.same_block(game, block) or block).id
    bands = tuple(band._replace(foe=keys.get(band.foe, band.foe)) for band in scene.foes)
    return game, scene._replace(foes=bands)


def _save_scene(game: Game, key: str, scene: Scene) -> Game:
    for band in scene.foes:
        foes.block_of(game, band.foe)
    game = game._replace(scenes=game.scenes | {key: scene._replace(is_edited=True)})
    return game.record(SceneSaved(scene.title))


class AddScene(NamedTuple):
    scene: Scene
    adventure: str = ""
    """Left empty, the scene stands alone."""
    act: int = 0
    place: int | None = None
    """Its index among the scenes of the act. With None it goes last."""
    new_foes: tuple[Character, ...] = ()
    """Stat blocks that are not on file yet, such as stock foes."""

    def apply(self, game: Game, supply: Supply) -> Game:
        game, scene = _with_new_foes(game, self.scene, self.new_foes, supply)
        key = supply.new_id()
        game = _save_scene(game, key, scene)
        if not self.adventure:
            return game
        place = len(game.scenes) if self.place is None else self.place
        return _insert_scene(game, key, self.adventure, self.act, place)


class ChangeScene(NamedTuple):
    """Saves an edited scene. If it is being played, any people who were added arrive at once."""

    key: str
    scene: Scene
    new_foes: tuple[Character, ...] = ()

    def apply(self, game: Game, supply: Supply) -> Game:
        old = scenes.scene_of(game, self.key)
        game, scene = _with_new_foes(game, self.scene, self.new_foes, supply)
        scene = scene._replace(progress=old.progress, is_edited=old.is_edited)
        if scene == old:
            return game
        if game.current_scene is old:
            game = people.with_newcomers(
                game, tuple(r for r in scene.people if r not in old.people)
            )
        return _save_scene(game, self.key, scene)


class ImproviseScene(NamedTuple):
    """A scene that is made up on the spot. It follows the one in play, and starts at once."""

    scene: Scene

    def apply(self, game: Game, supply: Supply) -> Game:
        at = scenes.position_of(game, game.playing.key) if game.playing else None
        adding = AddScene(self.scene, at.key, at.act, at.place + 1) if at else AddScene(self.scene)
        # The event of saving it is dropped, since it would tell the players the scene's title.
        game = adding.apply(game, supply)._replace(news=game.news)
        return scenes.StartScene(next(reversed(game.scenes))).apply(game, supply)


class RemoveScene(NamedTuple):
    key: str

    def apply(self, game: Game, _: Supply) -> Game:
        title = scenes.scene_of(game, self.key).title
        if at := scenes.position_of(game, self.key):
            game = _with_acts(game, at.key, _without(at.adventure.acts, self.key))
        return without_scenes(game, {self.key}).record(SceneRemoved(title))


class MoveScene(NamedTuple):
    """Moves a scene one place earlier or later. At the end of its act it crosses into the next."""

    key: str
    step: Literal[-1, 1]

    def apply(self, game: Game, _: Supply) -> Game:
        scenes.scene_of(game, self.key)
        at = scenes.position_of(game, self.key)
        if at is None:
            raise Illegal("Only the scenes of an adventure have an order.")
        acts, act, place = _without(at.adventure.acts, self.key), at.act, at.place + self.step
        if not 0 <= place <= len(acts[act].scenes):
            act += self.step
            if not 0 <= act < len(acts):
                raise Illegal(f"It is the {'first' if self.step < 0 else 'last'} scene already.")
            place = len(acts[act].scenes) if self.step < 0 else 0
        keys = acts[act].scenes
        acts[act] = acts[act]._replace(scenes=(*keys[:place], self.key, *keys[place:]))
        return _with_acts(game, at.key, acts)


class MarkScene(NamedTuple):
    """Skips a scene, or brings one back that was skipped or played."""

    key: str
    progress: Progress

    def apply(self, game: Game, _: Supply) -> Game:
        return scenes.with_progress(game, self.key, self.progress)


class SaveAdventure(NamedTuple):
    key: str
    """`""` for a new one."""
    title: str
    notes: str = ""

    def apply(self, game: Game, supply: Supply) -> Game:
        old = adventure_of(game, self.key) if self.key else Adventure("")
        new = old._replace(title=self.title, notes=self.notes)
        return game._replace(adventures=game.adventures | {self.key or supply.new_id(): new})


class RemoveAdventure(NamedTuple):
    """Its scenes go with it. Its stat blocks stay in the bestiary."""

    key: str

    def apply(self, game: Game, _: Supply) -> Game:
        adventure = adventure_of(game, self.key)
        others = {key: each for key, each in game.adventures.items() if key != self.key}
        game = without_scenes(game._replace(adventures=others), set(adventure.scenes))
        return game.record(AdventureRemoved(adventure.title))


class SaveAct(NamedTuple):
    adventure: str
    act: int | None
    """The index of the act to change. With None, a new act is added at the end."""
    title: str
    notes: str = ""

    def apply(self, game: Game, _: Supply) -> Game:
        acts = list(adventure_of(game, self.adventure).acts)
        if not self.title.strip():
            raise Illegal("an act needs one.", "title")
        if self.act is None:
            acts.append(Act(self.title, self.notes))
        else:
            old = acts[check_range(self.act, 0, len(acts) - 1, "act")]
            acts[self.act] = old._replace(title=self.title, notes=self.notes)
        return _with_acts(game, self.adventure, acts)


class RemoveAct(NamedTuple):
    adventure: str
    act: int

    def apply(self, game: Game, _: Supply) -> Game:
        acts = list(adventure_of(game, self.adventure).acts)
        if acts.pop(check_range(self.act, 0, len(acts) - 1, "act")).scenes:
            raise Illegal("Move or delete its scenes first.")
        return _with_acts(game, self.adventure, acts)
