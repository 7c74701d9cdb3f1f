"""Adventures, their acts and their scenes, as values."""

from typing import Literal, NamedTuple

from stormtable.game.characters.character import Character
from stormtable.game.core.place import Place
from stormtable.game.fight.state import Band, Task
from stormtable.rules.attitudes import Attitude

MOST_SCENES = 1000
MOST_ADVENTURES = 50
MOST_IN_A_SCENE = 100
"""The limit on each of a scene's lists: bands of foes, people and prepared rolls."""
LONGEST_SCENE_NOTES = 200_000
LONGEST_DESCRIPTION = 200
LONGEST_SHOWN_TEXT = 10_000

Progress = Literal["ahead", "played", "skipped"]


class Role(NamedTuple):
    """A person as a scene lists them."""

    name: str
    attitude: Attitude | None = None
    """With None they keep the attitude that they last had. Someone new is neutral."""


class PreparedRoll(NamedTuple):
    skill: str
    """It may name alternatives, as in `find or tracking`. Each hero then rolls their best."""
    dn: int | None = None
    description: str = ""
    """For the gamemaster alone."""
    is_secret: bool = False
    is_dn_shown: bool = False


class Scene(NamedTuple):
    title: str
    notes: str = ""
    """Markdown. Its block quotes are the text to read aloud."""
    place: Place | None = None
    """With None, the table stays where it is."""
    dramatic: bool = False
    foes: tuple[Band, ...] = ()
    people: tuple[Role, ...] = ()
    rolls: tuple[PreparedRoll, ...] = ()
    task: Task | None = None
    progress: Progress = "ahead"
    is_edited: bool = False
    """The scene was written or changed in the page, so importing its file must not drop it."""


class Act(NamedTuple):
    title: str = ""
    """Empty for the scenes that stand directly under the adventure."""
    notes: str = ""
    scenes: tuple[str, ...] = ()
    """Keys of `Game.scenes`."""


class Adventure(NamedTuple):
    title: str
    notes: str = ""
    acts: tuple[Act, ...] = (Act(),)
    stat_blocks: tuple[str, ...] = ()
    """The bestiary's keys for the stat blocks that came in the adventure's file."""

    @property
    def scenes(self) -> list[str]:
        return [key for act in self.acts for key in act.scenes]


class WrittenAct(NamedTuple):
    title: str = ""
    notes: str = ""
    scenes: tuple[Scene, ...] = ()


class Manuscript(NamedTuple):
    """An adventure as a file holds it. Its bands give a foe's name in place of a key."""

    title: str
    notes: str = ""
    acts: tuple[WrittenAct, ...] = ()
    stat_blocks: tuple[Character, ...] = ()

    @property
    def scenes(self) -> list[Scene]:
        return [scene for act in self.acts for scene in act.scenes]


class Person(NamedTuple):
    """A character in a scene who is not a foe. The table remembers them from scene to scene."""

    name: str
    attitude: Attitude = "neutral"
    as_written: Attitude = "neutral"
    """The attitude that a scene last gave them.

    A later scene that gives the same one does not undo the effect of a charm.
    """
    is_met: bool = False
    """The players see a person's name only once they have met."""
    is_present: bool = True


class SceneInPlay(NamedTuple):
    key: str
    act: tuple[int, int]
    """The numbers of the adventure and the act that the campaign was in when it began."""
    is_over: bool = False
