"""A scene as the editor's fields, and back. They are read as the lines of a file are."""

from collections.abc import Callable
from typing import TypeVar

from stormtable.formats.adventures import cast, reading, values
from stormtable.formats.adventures.foe_names import write_foes
from stormtable.formats.adventures.labels import Vocabulary, read_scene, without_bullet
from stormtable.formats.adventures.sections import plain
from stormtable.formats.fields import Draft, Flag, Number
from stormtable.game.campaign import manuscripts
from stormtable.game.campaign.adventure import Scene
from stormtable.game.characters.character import Character
from stormtable.game.core.place import Place
from stormtable.game.core.state import Game
from stormtable.game.fight.state import MOST_TASK_ROUNDS, Band, Task
from stormtable.rules.d20.conflict import STEP_LETTERS
from stormtable.rules.errors import Malformed, Refusal, quoted

T = TypeVar("T")
_DRAMATIC, _PURE = Flag("dramatic"), Flag("pure")
_ROUNDS = Number("rounds", 0, MOST_TASK_ROUNDS)


def fields_of(game: Game, scene: Scene) -> dict[str, str]:
    place, task = scene.place or Place(""), scene.task or Task("", ())
    return {
        "title": scene.title,
        "notes": scene.notes,
        "first": place.first,
        "second": place.second,
        **_PURE.holding(place.pure),
        **_DRAMATIC.holding(scene.dramatic),
        "foes": write_foes(manuscripts.with_names(game, scene).foes),
        "people": values.write_people(scene.people),
        "rolls": "\n".join(map(values.write_roll, scene.rolls)),
        "task": task.name,
        "task-kind": "chase" if task.is_chase else task.side,
        **_ROUNDS.holding(task.rounds),
        "steps": "\n".join(map(values.write_step, task.steps)),
    }


def _each_line(fields: Draft, name: str, read: Callable[[str], tuple[T, ...]]) -> tuple[T, ...]:
    lines = filter(None, (plain(without_bullet(line)) for line in fields[name].splitlines()))
    try:
        return tuple(item for line in lines for item in read(line))
    except Refusal as refusal:
        raise Malformed(refusal.sentence, name) from refusal


def _place(game: Game, fields: Draft, old: Place | None) -> Place | None:
    first, second = fields["first"] or fields["second"], fields["first"] and fields["second"]
    if not first:
        return None
    if first == second:
        raise Malformed("a mixed zone has two different cosms.", "second")
    place = Place(first, second, None, _PURE(fields))
    game.zone_of(place).checked()
    return old if old and old._replace(pick=None) == place else place


def _task(fields: Draft, words: Vocabulary) -> Task | None:
    steps = _each_line(fields, "steps", lambda line: (values.read_step(line, words.skills),))
    name, kind = plain(fields["task"]), fields["task-kind"]
    if not (steps or name):
        return None
    if not 1 <= len(steps) <= len(STEP_LETTERS):
        raise Malformed(f"write 1 to {len(STEP_LETTERS)} of them, one on each line.", "steps")
    task = values.read_task(name, steps, kind == "chase")
    return task._replace(
        rounds=_ROUNDS(fields) or task.rounds, side="foes" if kind == "foes" else task.side
    )


def _with_keys(game: Game, scene: Scene, new: tuple[Character, ...]) -> tuple[Band, ...]:
    """A foe who is not on file yet keeps its name, by which the move finds its stat block."""
    keys = {each.name: key for key, each in game.bestiary.items()} | {b.name: b.name for b in new}
    return tuple(band._replace(foe=keys[band.foe]) for band in scene.foes)


def scene_from(game: Game, fields: Draft, old: Scene) -> tuple[Scene, tuple[Character, ...]]:
    """With the stat blocks that must be filed for it: stock foes, and any in its notes."""
    system, (lines, blocks) = game.table.system, reading.typed_notes(fields["notes"])
    words = reading.vocabulary(game, system, blocks)
    scene = Scene(
        plain(fields["title"]),
        place=_place(game, fields, old.place),
        dramatic=_DRAMATIC(fields),
        foes=_each_line(fields, "foes", words.foes.read),
        people=_each_line(fields, "people", values.read_people),
        rolls=_each_line(fields, "rolls", lambda line: values.read_rolls(line, words.skills)),
        task=_task(fields, words),
    )
    for band in scene.foes:
        if not words.foes.find(band.foe):
            cause = "is not in the bestiary or among the stock foes"
            raise Malformed(f"{quoted(band.foe)} {cause}. Pick one from the list.", "foes")
    scene = read_scene(scene, lines, words, [])
    scene = cast.recast(scene, {b.foe: "" for b in scene.foes if not words.foes.find(b.foe)})
    blocks += cast.stock_foes_among(game, system, scene.foes, blocks)
    return scene._replace(foes=_with_keys(game, scene, blocks)), blocks
