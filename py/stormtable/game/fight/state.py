"""A fight as values."""

from typing import Literal, NamedTuple

from stormtable.game.characters.character import Character, Condition
from stormtable.game.systems.pool.round.state import Declaration, Stage
from stormtable.rules.d20.conflict import ConflictLine, Side
from stormtable.rules.pool.threat import Range

Presence = Literal["present", "hidden", "fled"]
MOST_TASK_ROUNDS = 99


class Combatant(NamedTuple):
    """A character's state in the fight. The fields from `acted` on are reset each round."""

    side: Side
    presence: Presence = "present"
    is_copy: bool = False
    """Made from the bestiary for this fight."""
    has_aimed: bool = False
    is_shown: bool = False
    """The players at a shared table are told this foe's defences, and their odds."""
    cover: int = 0
    """In Torglike, the Threat that their cover gives them."""
    range: Range = "short"
    """In Torglike, how far they are from whomever they shoot at."""
    acted: int = 0
    hastened: int = 0
    """The number of extra actions this round, from Haste."""
    waits: int = 0
    """The higher this is, the later they go."""
    has_hit: bool = False
    has_drawn: bool = False
    is_exposed: bool = False
    """Easier to hit, after making an all-out attack."""
    given: Condition | None = None
    """A condition from the round's card, which lasts until it is used or the round ends."""
    declared: Declaration | None = None
    """In a Torglike round."""

    def for_a_new_round(self) -> "Combatant":
        return Combatant(
            self.side,
            self.presence,
            self.is_copy,
            self.has_aimed,
            self.is_shown,
            self.cover,
            self.range,
        )


class Entrant(NamedTuple):
    """A combatant as they were when they entered the fight."""

    sheet: Character
    combatant: Combatant


class TaskStep(NamedTuple):
    skill: str
    """It may name alternatives, as in `climbing or dodge`."""
    dn: int
    """In Torglike, the least height of a set."""
    description: str = ""


class Task(NamedTuple):
    """A task against the clock."""

    name: str
    steps: tuple[TaskStep, ...]
    done: int = 0
    complications: int = 0
    is_stuck: bool = False
    """A critical problem blocks the task until the step gets another skill or the task restarts."""
    side: Side = "heroes"
    """Whose task it is."""
    rounds: int = 0
    """How many rounds there are for it. With 0 it has no clock."""
    first_round: int = 1
    is_chase: bool = False

    @property
    def left(self) -> tuple[TaskStep, ...]:
        return self.steps[self.done :]


class Fight(NamedTuple):
    name: str
    dramatic: bool = False
    round: int = 1
    line: ConflictLine | None = None
    """None until the first card is turned."""
    is_drawn: bool = False
    """The conflict line came from the page, and not from a real card."""
    turns: tuple[str, ...] = ()
    """The actor who has taken the turn, and after them any who interrupt with a defence."""
    task: Task | None = None
    rival_task: Task | None = None
    """In a chase, the foes' own track. `task` is then that of the heroes."""
    glories: int = 0
    """The Glory cards that were played in this fight."""
    stage: Stage = "declare"
    """The stage of a Torglike round that the gamemaster has moved on to."""
    teaches: bool = False
    """This is the practice fight, whose screen says what to tap."""
    last_miss: str = ""
    """The ord whose miss has just passed the turn on, and can still be corrected."""

    @property
    def tracks(self) -> tuple[Task, ...]:
        """The task, or both sides of a chase."""
        return tuple(filter(None, (self.task, self.rival_task)))

    @property
    def finished_task(self) -> Task | None:
        """The task, if it is complete. In a chase, it is the winning side's track."""
        return next((task for task in self.tracks if not task.left), None)

    @property
    def rounds_left(self) -> int | None:
        """The rounds left for the task, including this one. None if it has no time limit."""
        if self.task is None or not self.task.rounds:
            return None
        return max(0, self.task.first_round + self.task.rounds - self.round)

    @property
    def has_open_task(self) -> bool:
        return bool(self.task) and not self.finished_task and self.rounds_left != 0


class Band(NamedTuple):
    """Copies of one stat block. More than one make a mob."""

    foe: str
    """Its key in the bestiary."""
    how_many: int = 1
    hidden: bool = False
