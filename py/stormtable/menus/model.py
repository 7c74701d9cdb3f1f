"""What a menu is made of: a prompt, and choices in groups."""

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args
from zlib import crc32

from stormtable.game.core.state import Game
from stormtable.game.core.trial import reason_against
from stormtable.game.core.viewer import Viewer
from stormtable.rules.d20.dice import Thrown
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.sets import Set

if TYPE_CHECKING:
    from stormtable.game.core.commands import GameMove

ShownGroup = Literal[
    "steps",  # What usually comes next: dealing the hit, spending, taking the blow.
    "before-dice",  # A Torglike spend, which comes before the dice.
    "counter",
    "deeds",  # A task's steps and first aid.
    "attack",  # What to attack with.
    "unskilled",  # Attacks that the character has no skill in.
    "cards",
    "buy-off",  # The less usual ways to buy a blow off.
    "instead",  # What to do in place of an attack.
    "corrections",
]
FoldedGroup = Literal[
    "named-cards",
    "spend-and-counter",
    "options",
    "modifier",
    "also",
    "also-target",
    "defence",
    "other-skills",
    "order",
    "other",
]
"""These wait behind "Options", and are not worked out until it is opened."""
SheetGroup = Literal["sheet", "cover", "range", "hand", "tools", "skills", "attributes"]
CardGroup = Literal["held-card", "deck"]
"""What can be done with one of a hero's dealt cards, and with none in particular."""
Group = (
    ShownGroup | CardGroup | FoldedGroup | SheetGroup | Literal["target", "turn", "point", "dice"]
)
"""A target or a turn is chosen by tapping a row, and the keyboard points at a target."""

SHOWN_GROUPS: tuple[Group, ...] = get_args(ShownGroup)
FOLDED_GROUPS: tuple[Group, ...] = get_args(FoldedGroup)
SEAT_GROUPS: tuple[Group, ...] = (*SHOWN_GROUPS, *FOLDED_GROUPS, "target", "dice")
PLANNING_GROUPS = ("attack", "unskilled", "target", "options", "also", "also-target")

Prominence = Literal["", "primary", "spend", "quiet", "danger"]
Tone = Literal["", "good", "bad", "waiting", "quiet"]
PromptStage = Literal[
    "", "target", "dice", "result", "blow", "counter", "declare", "resolve", "wait"
]

APP_ROLLS = "roll"
"""The id of the choice that has the app roll the dice."""


class Choice(NamedTuple):
    id: str
    """Stable: it is the same for every viewer, and does not depend on the label."""
    group: Group
    label: str
    note: str = ""
    prominence: Prominence = ""
    is_selected: bool | None = None
    """None for a choice that does something, as opposed to one that can be on or off."""
    reason: str = ""
    """Why it is disabled."""
    key: str = ""
    """The key that presses it on a keyboard."""


class Option(NamedTuple):
    """A choice and its move. A seat is sent the choice alone."""

    choice: Choice
    move: "GameMove"


def option(id: str, label: str, move: "GameMove", note: str = "", **look: Any) -> Option:
    """Makes an option. `look` sets further fields of its choice, and the menu sets its group."""
    return Option(Choice(id, "other", label, note, **look), move)


def checked(game: Game, each: Option) -> Option:
    """The option, disabled with the reason if its move is not legal."""
    reason = reason_against(game, each.move)
    return each._replace(choice=each.choice._replace(reason=reason)) if reason else each


def legal(game: Game, *options: Option) -> list[Option]:
    return [each for each in options if not reason_against(game, each.move)]


def checksum(*values: object) -> str:
    """A short text that changes when the values do, without revealing them to a seat."""
    return f"{crc32(json.dumps(values).encode()):x}"


class Pad(NamedTuple):
    """Where real dice are entered."""

    kind: Literal["faces", "sets"]
    sides: int
    dice: int = 1
    """How many dice are in a pool."""
    actions: int = 1
    """How many sets a pool is rolled for."""


class Prompt(NamedTuple):
    """What the menu is about, in the words that stand above its choices."""

    actor: str = ""
    stage: PromptStage = ""
    situation: str = ""
    """Changes when the round, the roll or the blow does."""
    plan: str = ""
    """Changes when the skill, the tool or the targets do."""
    name: str = ""
    doing: str = ""
    """Follows the name, as in `Juno › Trooper 2`."""
    aside: str = ""
    headline: str = ""
    tone: Tone = ""
    working: str = ""
    warning: str = ""
    note: str = ""
    """What the sheet says of the weapon or the power in use."""
    dice: tuple[Thrown, ...] = ()
    targets: tuple[str, ...] = ()
    pad: Pad | None = None
    asks_for_damage: bool = False
    """The weapon is not on the sheet, so its damage value has to be typed."""
    is_waited_for: bool = False
    """The table is waiting for this actor."""
    is_paused: bool = False
    """The dice wait for an opponent who may counter."""

    @property
    def about(self) -> str:
        """Identifies the exact roll that is on show, so that a die can never land on another."""
        return f"{self.actor} {self.situation}|{self.plan}"

    @property
    def is_a_question(self) -> bool:
        """Whether it is about a blow or a counter, and not the actor's own action."""
        return self.stage in ("blow", "counter")


class Selection(NamedTuple):
    """What someone picked or entered, with the prompt that they had before them."""

    about: str
    choice: str = ""
    faces: tuple[int, ...] = ()
    sets: tuple[Set, ...] | None = None
    damage: int | None = None

    @property
    def is_dice(self) -> bool:
        return bool(self.faces) or self.sets is not None or self.choice == APP_ROLLS


class Outdated(Illegal):
    """A selection was made from a prompt that the table has moved on from."""


class Menu:
    def __init__(self, game: Game, actor: str, viewer: Viewer) -> None:
        self.game, self.actor, self.viewer = game, actor, viewer
        self.prompt = Prompt(actor)
        self.for_faces: Callable[[tuple[int, ...]], GameMove] | None = None
        self.for_sets: Callable[[tuple[Set, ...]], GameMove] | None = None
        self.for_damage: Callable[[int], GameMove] | None = None
        self._pending: dict[Group, list[Iterable[Option]]] = {}
        self._options: dict[Group, list[Option]] = {}
        self._by_id: dict[str, Option] = {}

    def say(self, **parts: Any) -> None:
        """Sets fields of the prompt."""
        self.prompt = self.prompt._replace(**parts)

    def include(self, group: Group, options: Iterable[Option]) -> None:
        """Adds options to a group. A generator is not run until someone asks for that group."""
        self._pending.setdefault(group, []).append(options)

    def add(self, group: Group, *options: Option) -> None:
        self.include(group, options)

    @property
    def groups(self) -> tuple[Group, ...]:
        return (*{**self._options, **self._pending},)

    def options(self, *groups: Group) -> list[Option]:
        """The options in these groups, or in all groups if none is named."""
        groups = groups or self.groups
        for group in groups:
            for source in self._pending.pop(group, ()):
                for choice, move in source:
                    each = self._by_id[choice.id] = Option(choice._replace(group=group), move)
                    self._options.setdefault(group, []).append(each)
        return [each for group in groups for each in self._options.get(group, ())]

    def choices(self, *groups: Group) -> list[Choice]:
        return [each.choice for each in self.options(*groups)]

    def find(self, id: str, *groups: Group) -> Option | None:
        """The option with this id.

        Naming the groups that it may be in avoids working out the others.
        """
        if id not in self._by_id:
            self.options(*groups)
        return self._by_id.get(id)

    def move_for(self, selection: Selection) -> "GameMove":
        """Raises `Outdated` unless the selection was made from this very prompt."""
        chosen = self.find(selection.choice) if selection.choice else None
        is_current = selection.about == self.prompt.about
        if chosen and chosen.choice.group in PLANNING_GROUPS:  # These change the plan anyway.
            is_current = selection.about.startswith(self.prompt._replace(plan="").about)
        if is_current:
            if chosen and chosen.choice.reason:
                raise Illegal(chosen.choice.reason)
            if chosen:
                return chosen.move
            if selection.faces and self.for_faces:
                return self.for_faces(selection.faces)
            if selection.sets is not None and self.for_sets:
                return self.for_sets(selection.sets)
            if selection.damage is not None and self.for_damage:
                return self.for_damage(selection.damage)
        if selection.is_dice:
            raise Outdated(
                "Those dice were not used, because the roll that they were for has changed."
            )
        raise Outdated("That came too late: the table has moved on.")
