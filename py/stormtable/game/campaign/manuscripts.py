"""From an adventure as a file holds it to one at the table, and back."""

from collections import defaultdict
from typing import NamedTuple

from stormtable.game.campaign import bestiary, preparation, world
from stormtable.game.campaign.adventure import Act, Adventure, Manuscript, Scene, WrittenAct
from stormtable.game.characters import roster
from stormtable.game.characters.character import Character
from stormtable.game.characters.roster import name_key
from stormtable.game.core.limits import check_character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.scenes import AdventureImported
from stormtable.rules.errors import Illegal, quoted
from stormtable.rules.skills import System


def adventure_called(game: Game, title: str) -> str:
    """The key of the last adventure with this title, or `""`."""
    same = (key for key, each in game.adventures.items() if name_key(each.title) == name_key(title))
    return next(reversed(list(same)), "")


def own_block(game: Game, adventure: str, name: str) -> Character | None:
    """The stat block with this name that came in the adventure's last file."""
    keys = game.adventures[adventure].stat_blocks if adventure else ()
    blocks = (game.bestiary[key] for key in keys if key in game.bestiary)
    return next((each for each in blocks if bestiary.has_name(each, name)), None)


def matched_scenes(game: Game, adventure: str, scenes: list[Scene]) -> list[str]:
    """For each scene, the key of the one that it updates, or `""`.

    That is the first with the same title, or for a scene that was renamed, with the same notes.
    """
    unmatched = dict.fromkeys(game.adventures[adventure].scenes if adventure else ())
    matches = [""] * len(scenes)
    for feature in (lambda scene: name_key(scene.title), lambda scene: scene.notes):
        candidates: defaultdict[str, list[str]] = defaultdict(list)
        for key in reversed(unmatched):
            candidates[feature(game.scenes[key])].append(key)
        for at, scene in enumerate(scenes):
            if not matches[at] and feature(scene) and (same := candidates[feature(scene)]):
                matches[at] = same.pop()
                del unmatched[matches[at]]
    return matches


def unmatched_scenes(game: Game, adventure: str, matches: list[str]) -> tuple[list[str], list[str]]:
    """The keys of the scenes that the new file lacks, as those to remove and those to keep.

    A scene is kept, outside the adventure, if it was edited in the page or is being played.
    """
    matched = set(matches)
    old = game.adventures[adventure].scenes if adventure else []
    lacking = [key for key in old if key not in matched]
    kept = {key for key in lacking if game.scenes[key].is_edited}
    kept |= {game.playing.key} & set(lacking) if game.playing else set()
    return [key for key in lacking if key not in kept], [key for key in lacking if key in kept]


def _file_blocks(
    game: Game, blocks: tuple[Character, ...], adventure: str, supply: Supply
) -> tuple[Game, dict[str, str]]:
    """Files the stat blocks, and returns each one's key by its name.

    Only blocks that came with this adventure are ever replaced.
    """
    keys = {}
    for block in blocks:
        roster.check_system(game, check_character(block))
        own, same = own_block(game, adventure, block.name), bestiary.same_block(game, block)
        if same:
            keys[name_key(block.name)] = same.id
        elif own:
            keys[name_key(block.name)] = own.id
            game = bestiary.put(game, own.id, block._replace(name=own.name, picture=own.picture))
        else:
            key = keys[name_key(block.name)] = supply.new_id()
            game = bestiary.put(game, key, block)
    return game, keys


def _with_keys(scene: Scene, keys: dict[str, str]) -> Scene:
    for band in scene.foes:
        if name_key(band.foe) not in keys:
            raise Illegal(f"There is no stat block for {quoted(band.foe)}.")
    return scene._replace(foes=tuple(b._replace(foe=keys[name_key(b.foe)]) for b in scene.foes))


def _keys_by_name(game: Game) -> dict[str, str]:
    return {name_key(each.name): key for key, each in game.bestiary.items()}


def with_names(game: Game, scene: Scene) -> Scene:
    """The scene as a file would hold it, with its foes' names in place of their keys."""
    foes = tuple(band._replace(foe=game.bestiary[band.foe].name) for band in scene.foes)
    return scene._replace(foes=foes, progress="ahead", is_edited=False)


class ImportAdventure(NamedTuple):
    manuscript: Manuscript
    system: System
    updates: str = ""
    """The key of the adventure that it is a newer version of. That one's progress is kept."""

    def apply(self, game: Game, supply: Supply) -> Game:
        written, updates = self.manuscript, self.updates
        if updates:
            preparation.adventure_of(game, updates)
        game = world.SetSystem(self.system).apply(game, supply)
        game, own_keys = _file_blocks(game, written.stat_blocks, updates, supply)
        matches = matched_scenes(game, updates, written.scenes)
        game = preparation.without_scenes(game, set(unmatched_scenes(game, updates, matches)[0]))
        foe_keys, scenes, acts = _keys_by_name(game) | own_keys, dict(game.scenes), []
        keys = iter([key or supply.new_id() for key in matches])
        for act in written.acts:
            in_act = {next(keys): _with_keys(scene, foe_keys) for scene in act.scenes}
            for key, scene in in_act.items():
                progress = scenes[key].progress if key in scenes else "ahead"
                scenes[key] = scene._replace(progress=progress)
            acts.append(Act(act.title, act.notes, tuple(in_act)))
        blocks = tuple(dict.fromkeys(own_keys.values()))
        adventure = Adventure(written.title, written.notes, tuple(acts) or (Act(),), blocks)
        adventures = game.adventures | {updates or supply.new_id(): adventure}
        game = game._replace(scenes=scenes, adventures=adventures)
        return game.record(AdventureImported(written.title, len(matches), bool(updates)))


def manuscript_of(game: Game, key: str) -> Manuscript:
    """The adventure for export, with the stat block of every foe and person who has one."""
    adventure = preparation.adventure_of(game, key)
    scenes, by_name = [game.scenes[each] for each in adventure.scenes], _keys_by_name(game)
    foes = (band.foe for scene in scenes for band in scene.foes)
    people = (by_name.get(name_key(role.name), "") for scene in scenes for role in scene.people)
    keys = dict.fromkeys((*adventure.stat_blocks, *foes, *people))
    acts = (
        WrittenAct(a.title, a.notes, tuple(with_names(game, game.scenes[k]) for k in a.scenes))
        for a in adventure.acts
    )
    blocks = (game.bestiary[each]._replace(id="") for each in keys if each in game.bestiary)
    return Manuscript(adventure.title, adventure.notes, tuple(acts), tuple(blocks))
